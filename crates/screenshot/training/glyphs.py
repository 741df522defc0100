"""Numbers, flags and other symbols in styles without end, each on a clear square."""

import math
from itertools import pairwise
from random import Random

import numpy as np
from fonts import Colour, any_font, lettering
from PIL import Image, ImageDraw, ImageFilter

SIDE = 64

# Strokes on a grid from 0 to 8, as pairs of digits: x, then y. Each number has several forms.
STROKES = {
    0: ["10 70 81 87 78 18 07 01 10", "00 80 88 08 00"],
    1: [
        "12 40 48, 08 88",
        "22 40 48, 18 78",
        "20 40 48, 18 78",
        "40 48",
        "22 50 58",
        "20 50 58",
    ],
    2: [
        "00 70 81 83 74 14 05 08 88",
        "01 10 70 81 83 06 08 88",
        "00 80 84 04 08 88",
        "02 01 10 70 81 83 74 25 06 08 88",
    ],
    3: [
        "00 80 33 73 84 87 78 18 07",
        "00 70 81 83 74 34, 74 85 87 78 08",
        "00 80 88 08, 24 84",
        "01 10 70 81 83 74 85 87 78 18 07, 34 74",
    ],
    4: [
        "20 04 84, 60 68",
        "00 04 84, 80 88",
        "68 60 50 05 85",
        "20 05 85, 62 68",
        "40 06 86, 63 68",
        "00 05 85, 60 68",
    ],
    5: ["80 00 04 74 85 87 78 08", "80 00 04 84 88 08", "80 00 03 73 84 87 78 18 07"],
    6: [
        "70 10 01 07 18 78 87 85 74 04",
        "80 00 08 88 84 04",
        "50 04 07 18 78 87 85 74 04",
    ],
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


def points(stroke: str) -> list[tuple[int, int]]:
    return [(int(point[0]), int(point[1])) for point in stroke.split()]


def dotted(strokes: str, size: tuple[int, int], pen: tuple[int, int]) -> Image.Image:
    """As in a bitmap font, with so many pixels across and down, and a `pen` of so many."""
    mask = Image.new("L", (size[0] + pen[0] - 1, size[1] + pen[1] - 1))
    for stroke in strokes.split(","):
        for across, down in np.ndindex(pen):
            path = [
                (
                    across + round(x * (size[0] - 1) / 8),
                    down + round(y * (size[1] - 1) / 8),
                )
                for x, y in points(stroke)
            ]
            ImageDraw.Draw(mask).line(path, 255)
    mask = mask.crop(mask.getbbox())
    return mask.resize((8 * mask.width, 8 * mask.height), Image.Resampling.NEAREST)


def stroked(strokes: str, width: int, is_square: bool, gap: float = 0) -> Image.Image:
    mask = Image.new("L", (96, 96))
    pen, half = ImageDraw.Draw(mask), width / 2
    for stroke in strokes.split(","):
        path = [(16 + 8.0 * x, 16 + 8.0 * y) for x, y in points(stroke)]
        if gap:
            (left, top), (right, bottom) = path
            across, down = (gap, 0.0) if top == bottom else (0.0, gap)
            path = [(left + across, top + down), (right - across, bottom - down)]
        pen.line(path, 255, width)
        for x, y in path:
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


def warped(mask: Image.Image, random: Random, slant: float, whim: float) -> Image.Image:
    """Each of its quarters is pulled by about the share `whim` of its height."""
    pad = mask.height // 3
    across, down = (
        np.linspace(0, length + 2 * pad, 3).astype(int).tolist() for length in mask.size
    )
    knots = {
        (x, y): (
            x - pad + slant * (y - down[1]) + random.gauss(0, whim) * mask.height,
            y - pad + random.gauss(0, whim) * mask.height,
        )
        for x in across
        for y in down
    }
    mesh = [
        (
            (left, top, right, bottom),
            knots[left, top]
            + knots[left, bottom]
            + knots[right, bottom]
            + knots[right, top],
        )
        for left, right in pairwise(across)
        for top, bottom in pairwise(down)
    ]
    mask = mask.transform(
        (across[2], down[2]), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR
    )
    return mask.crop(mask.getbbox())


def offset(random: Random) -> tuple[float, float]:
    """How far a skin's glyphs are from the middles of its cells."""
    spread = random.choice([0.02, 0.02, 0.06])
    return random.gauss(0, spread), random.gauss(0, 1.2 * spread)


def digits(random: Random, tallest: float) -> list[Image.Image]:
    """0 to 9 in one style."""
    height = random.triangular(0.22, tallest, 0.65 * tallest)
    style = random.choices(["font", "strokes", "dots", "segments"], [66, 17, 11, 6])[0]
    forms = [random.choice(STROKES[digit]) for digit in range(10)]
    if style == "font":
        path, boldness = any_font(random), random.choice([0, 0, 0, 1, 2, 3])
        masks = [lettering(str(digit), path, boldness) for digit in range(10)]
        stretch = random.choice([1, 1, random.uniform(0.75, 1.4)])
    elif style == "strokes":
        width, is_square = random.randint(9, 25), random.random() < 0.7
        masks = [stroked(form, width, is_square) for form in forms]
        height, stretch = random.uniform(0.4, 0.9) * tallest, random.uniform(0.62, 1.15)
    elif style == "dots":
        pen = random.choice([(1, 1), (2, 1), (2, 1), (3, 1), (2, 2), (3, 2)])
        size = random.randint(2 + pen[0], 7), random.choice([5, 7, 9][pen[1] - 1 :])
        masks = [dotted(form, size, pen) for form in forms]
        stretch = random.uniform(0.6, 1.15) * masks[8].height / masks[8].width
    else:
        width, gap = random.randint(11, 22), random.uniform(1, 8)
        masks = [
            stroked(",".join(SEGMENTS[int(one)] for one in lit), width, False, gap)
            for lit in LIT
        ]
        height, stretch = random.uniform(0.55, 0.9) * tallest, random.uniform(0.48, 0.7)
    if random.random() < 0.3:
        slant, whim = (
            random.choice([0, 0, random.uniform(-0.08, 0.25)]),
            random.uniform(0, 0.07),
        )
        masks = [warped(mask, random, slant, whim) for mask in masks]
    shift = offset(random)
    cells = [
        placed(
            mask, min(0.85, height * stretch * mask.width / mask.height), height, shift
        )
        for mask in masks
    ]
    if height > 0.55 and random.random() < {"strokes": 0.5, "font": 0.08}.get(style, 0):
        if style == "font":
            cells = [cell.filter(ImageFilter.MaxFilter(3)) for cell in cells]
        return [pixelated(cell, 16) for cell in cells]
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
    return picture.crop(picture.getbbox())


def fitted(picture: Image.Image, random: Random) -> Image.Image:
    """A flag or an icon, in a cell of its own."""
    scale = SIDE * random.triangular(0.33, 0.88, 0.62) / max(picture.size)
    picture = picture.resize(
        (round(picture.width * scale), round(picture.height * scale)),
        Image.Resampling.BILINEAR,
    )
    cell = Image.new("RGBA", (SIDE, SIDE))
    left, top = (
        round((SIDE - length) / 2 + SIDE * way)
        for length, way in zip(picture.size, offset(random), strict=True)
    )
    cell.paste(picture, (left, top))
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
