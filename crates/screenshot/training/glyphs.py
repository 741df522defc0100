"""Numbers, flags and other symbols in styles without end, each on a clear square."""

import math
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIDE = 64
Colour = tuple[int, int, int]

FONT_FOLDERS = "dejavu liberation roboto open-sans cantarell lato inter quicksand comfortaa firacode oxygen play jura league-spartan comic-neue urw-base35"
UNFIT = ("symbol", "d050", "z003", "hairline", "thin", "math", "italic", "oblique")

# Strokes on a grid from 0 to 8, as pairs of digits: x, then y. Each number has several forms.
STROKES = {
    0: ["10 70 81 87 78 18 07 01 10", "00 80 88 08 00"],
    1: ["12 40 48, 08 88", "22 40 48, 18 78", "20 40 48, 18 78", "40 48", "22 50 58"],
    2: [
        "01 10 70 81 83 06 08 88",
        "00 80 84 04 08 88",
        "02 01 10 70 81 83 74 25 06 08 88",
    ],
    3: [
        "00 70 81 83 74 34, 74 85 87 78 08",
        "00 80 88 08, 24 84",
        "01 10 70 81 83 74 85 87 78 18 07, 34 74",
    ],
    4: ["20 04 84, 60 68", "00 04 84, 80 88", "68 60 50 05 85", "20 05 85, 62 68"],
    5: ["80 00 04 74 85 87 78 08", "80 00 04 84 88 08", "80 00 03 73 84 87 78 18 07"],
    6: ["70 10 01 07 18 78 87 85 74 04", "80 00 08 88 84 04"],
    7: ["00 80 82 48", "00 80 88", "00 80 82 45 48", "02 00 80 38"],
    8: ["10 70 81 83 74 14 03 01 10, 14 05 07 18 78 87 85 74", "00 80 88 08 00, 04 84"],
    9: ["18 78 87 81 70 10 01 03 14 84", "08 88 80 00 04 84"],
}
SEGMENTS = ["00 80", "80 84", "84 88", "08 88", "04 08", "00 04", "04 84"]
LIT = [
    "012345",
    "12",
    "01346",
    "01236",
    "1256",
    "02356",
    "023456",
    "012",
    "0123456",
    "012356",
]


@cache
def fonts() -> list[list[Path]]:
    """Those of each family."""
    found = []
    for name in FONT_FOLDERS.split():
        paths = sorted(Path("/usr/share/fonts").glob(f"*type/{name}*/**/*.[ot]tf"))
        found.append(
            [
                one
                for one in paths
                if not any(word in one.name.lower() for word in UNFIT)
            ]
        )
        if not found[-1]:
            raise SystemExit(f"the font {name} is missing")
    return found


@cache
def font(path: Path, size: int = 56) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def any_font(random: Random) -> Path:
    return random.choice(random.choice(fonts()))


def lettering(text: str, path: Path, boldness: int = 0) -> Image.Image:
    mask = Image.new("L", (64 * len(text) + 16, 96))
    ImageDraw.Draw(mask).text((8, 4), text, 255, font(path), stroke_width=boldness)
    return mask.crop(mask.getbbox())


def stroked(strokes: str, width: int, is_square: bool, gap: float = 0) -> Image.Image:
    mask = Image.new("L", (96, 96))
    pen, half = ImageDraw.Draw(mask), width / 2
    for stroke in strokes.split(","):
        points = [
            (16 + 8.0 * int(x), 16 + 8.0 * int(y))
            for x, y in map(tuple, stroke.split())
        ]
        if gap:
            (left, top), (right, bottom) = points
            across, down = (gap, 0.0) if top == bottom else (0.0, gap)
            points = [(left + across, top + down), (right - across, bottom - down)]
        pen.line(points, 255, width)
        for x, y in points:
            if is_square:
                pen.rectangle((x - half, y - half, x + half, y + half), 255)
            else:
                pen.regular_polygon((x, y, half), 4 if gap else 12, 45, 255)
    return mask.crop(mask.getbbox())


def placed(
    mask: Image.Image, width: float, height: float, shift: tuple[float, float] = (0, 0)
) -> Image.Image:
    """`mask` in the middle of a cell, of whose side the lengths are shares."""
    size = max(2, round(SIDE * width)), max(2, round(SIDE * height))
    corner = [
        round((SIDE - length) / 2 + SIDE * way)
        for length, way in zip(size, shift, strict=True)
    ]
    cell = Image.new("L", (SIDE, SIDE))
    cell.paste(mask.resize(size, Image.Resampling.BILINEAR), (corner[0], corner[1]))
    return cell


def pixelated(mask: Image.Image, pixels: int) -> Image.Image:
    small = mask.resize((pixels, pixels), Image.Resampling.BOX).point(
        lambda level: 255 * (level > 100)
    )
    return small.resize((SIDE, SIDE), Image.Resampling.NEAREST)


def digits(random: Random) -> list[Image.Image]:
    """0 to 9 in one style."""
    height, style = random.triangular(0.22, 0.88, 0.58), random.random()
    shift = random.gauss(0, 0.025), random.gauss(0, 0.03)
    if style < 0.65:
        path, boldness = any_font(random), random.choice([0, 0, 0, 1, 2, 3])
        masks = [lettering(str(digit), path, boldness) for digit in range(10)]
        stretch = random.choice([1, 1, random.uniform(0.8, 1.35)])
    elif style < 0.9:
        width, is_square = random.randint(9, 23), random.random() < 0.7
        masks = [
            stroked(random.choice(STROKES[digit]), width, is_square)
            for digit in range(10)
        ]
        height, stretch = random.uniform(0.45, 0.75), random.uniform(0.62, 1.08)
    else:
        width, gap = random.randint(11, 22), random.uniform(1, 8)
        masks = [
            stroked(",".join(SEGMENTS[int(one)] for one in lit), width, False, gap)
            for lit in LIT
        ]
        height, stretch = random.uniform(0.5, 0.8), random.uniform(0.48, 0.7)
    if random.random() < 0.06:
        slant = random.uniform(0.08, 0.22)
        masks = [
            mask.transform(
                (mask.width + round(slant * mask.height), mask.height),
                Image.Transform.AFFINE,
                (1, slant, -slant * mask.height, 0, 1, 0),
                Image.Resampling.BILINEAR,
            )
            for mask in masks
        ]
    cells = [
        placed(
            mask, min(0.85, height * stretch * mask.width / mask.height), height, shift
        )
        for mask in masks
    ]
    if height > 0.55 and random.random() < (0.5 if 0.65 < style < 0.9 else 0.08):
        thick = [
            cell.filter(ImageFilter.MaxFilter(3)) if style < 0.65 else cell
            for cell in cells
        ]
        return [pixelated(cell, 16) for cell in thick]
    return cells


def flag(random: Random, cloth: Colour, pole: Colour) -> Image.Image:
    picture = Image.new("RGBA", (128, 128))
    pen, thick = ImageDraw.Draw(picture), random.randint(3, 9)
    top, reach, drop = 24, random.uniform(30, 58), random.uniform(26, 56)
    foot, shape = max(random.uniform(72, 104), top + drop + 12), random.random()
    if shape < 0.55:
        outline = [
            (0.0, 0.0),
            (1, random.choice([0.5, 0.5, random.uniform(0.3, 1)])),
            (0, 1),
        ]
    else:
        wave, phase = (
            random.choice([0, random.uniform(0.04, 0.16)]),
            random.uniform(0, 6.3),
        )
        edge = [(step / 8, wave * math.sin(phase + step * 0.75)) for step in range(9)]
        if random.random() < 0.3:
            edge = [(0, 0), (0.58, 0), (0.62, 0.2), (1, 0.2)]
        notch = [(random.uniform(0.65, 0.85), 0.5)] if shape > 0.88 else []
        taper = random.choice([0, 0, random.uniform(0, 0.4)])
        outline = (
            [(x, y + taper * x) for x, y in edge]
            + notch
            + [(x, y + 1 - taper * x) for x, y in reversed(edge)]
        )
    corners = [(52 + reach * x, top + drop * y) for x, y in outline]
    pen.line(
        [(52, top - random.choice([0, 0, 6])), (52, foot)],
        pole,
        random.choice([thick, thick, 2]),
    )
    if random.random() < 0.9:
        pen.polygon(corners, cloth, random.choice([None, None, pole]), 2)
    else:
        pen.line(corners + corners[:1], cloth, thick)
    if random.random() < 0.1:
        pen.circle(
            (52 + reach * 0.35, top + drop / 2),
            random.uniform(4, 9),
            random.choice([(255, 255, 255), pole]),
        )
    base, wide = random.random(), random.uniform(12, 34)
    if base < 0.3:
        pen.rectangle((52 - wide, foot - 11, 52 + wide, foot), pole)
        pen.rectangle((52 - wide / 2, foot - 18, 52 + wide / 2, foot), pole)
    elif base < 0.42:
        pen.polygon(
            [(52 - wide, foot), (52, foot - random.uniform(10, 24)), (52 + wide, foot)],
            pole,
        )
    elif base < 0.6:
        random.choice([pen.ellipse, pen.rectangle])(
            (52 - wide * 0.7, foot - 8, 52 + wide * 0.7, foot + 2), pole
        )
    if random.random() < (0.7 if base < 0.42 else 0.2):
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    picture = picture.rotate(
        random.choice([0, 0, 0, random.uniform(-25, 25)]), Image.Resampling.BILINEAR
    )
    picture = picture.crop(picture.getbbox())
    scale = SIDE * random.triangular(0.33, 0.88, 0.62) / max(picture.size)
    picture = picture.resize(
        (round(picture.width * scale), round(picture.height * scale)),
        Image.Resampling.BILINEAR,
    )
    cell = Image.new("RGBA", (SIDE, SIDE))
    cell.paste(picture, ((SIDE - picture.width) // 2, (SIDE - picture.height) // 2))
    return cell


def letter(text: str, random: Random) -> Image.Image:
    mask, height = (
        lettering(text, any_font(random), random.randint(0, 3)),
        random.uniform(0.27, 0.75),
    )
    return placed(mask, min(0.85, height * mask.width / mask.height), height)


def symbol(random: Random) -> Image.Image:
    """What is neither a number nor a flag: a mine, a mark, a pointer, dots, or small print."""
    mask, kind = Image.new("L", (SIDE, SIDE)), random.random()
    pen = ImageDraw.Draw(mask)
    if kind < 0.22:
        radius, spikes = random.uniform(9, 21), random.choice([0, 4, 6, 8, 8])
        pen.circle((32, 32), radius, 255)
        for spike in range(spikes):
            angle = spike * math.tau / spikes
            pen.line(
                [
                    (32, 32),
                    (
                        32 + 1.35 * radius * math.cos(angle),
                        32 + 1.35 * radius * math.sin(angle),
                    ),
                ],
                255,
                4,
            )
        pen.circle((27, 27), random.choice([0, 3]), 0)
    elif kind < 0.32:
        for _ in range(random.randint(1, 6)):
            pen.circle(
                (random.choice([18, 32, 46]), random.choice([18, 32, 46])),
                random.uniform(4, 8),
                255,
            )
    elif kind < 0.42:
        x, y, scale = (
            random.uniform(0, 44),
            random.uniform(0, 40),
            random.uniform(1.2, 3),
        )
        arrow = [(0, 0), (0, 15), (4, 12), (7, 18), (9, 17), (7, 11), (11, 11)]
        pen.polygon(
            [(x + scale * across, y + scale * down) for across, down in arrow],
            random.choice([0, 255]),
            255,
            2,
        )
    elif kind < 0.67:
        return letter(random.choice("???????xX!*#@%&+=aekmnuvwyAHKMNRUVWY"), random)
    else:
        forms = [
            f"{random.randint(10, 100)}",
            f"{random.randint(0, 99)}%",
            f"{random.uniform(0, 99):.1f}",
        ]
        text, width = (
            lettering(random.choice(forms), any_font(random), random.randint(0, 2)),
            random.uniform(0.45, 0.9),
        )
        return placed(
            text,
            width,
            min(0.7, width * text.height / text.width),
            (random.gauss(0, 0.05), random.gauss(0, 0.1)),
        )
    return mask
