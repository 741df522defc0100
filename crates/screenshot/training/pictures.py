"""Small boards in random skins, cut into the patches that the network sees."""

import colorsys
import io
import math
from collections.abc import Iterator
from random import Random

import glyphs
import numpy as np
from glyphs import SIDE, Colour
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

# The classes after the numbers 0 to 9, as in src/network.rs.
BLANK, FLAG, SYMBOL, NO_CELL = range(10, 14)
CLASSES = 14
PATCH, CELL = 20, 16
CELLS, MARGIN = 6, 2

USUAL_INKS = [
    (90, 90, 90),
    (0, 0, 255),
    (0, 128, 0),
    (255, 0, 0),
    (0, 0, 128),
    (128, 0, 0),
    (0, 128, 128),
    (0, 0, 0),
    (128, 128, 128),
    (90, 0, 90),
]
Patch = NDArray[np.uint8]


def any_colour(random: Random) -> Colour:
    saturation = random.choice([0, random.uniform(0, 0.25), random.random()])
    red, green, blue = colorsys.hsv_to_rgb(
        random.random(), saturation, random.uniform(0.05, 1)
    )
    return round(255 * red), round(255 * green), round(255 * blue)


def shaded(colour: Colour, by: float) -> Colour:
    red, green, blue = (min(255, max(0, round(part + by))) for part in colour)
    return red, green, blue


def ink_on(ground: Colour, random: Random, wish: Colour | None = None) -> Colour:
    """A colour that stands out, though perhaps by its hue alone."""
    vivid = random.choice(
        [(235, 40, 30), (30, 60, 240), (30, 170, 50), (250, 190, 20), (150, 30, 190)]
    )
    ink, least = (
        wish or random.choice([vivid, any_colour(random), any_colour(random)]),
        random.choice([40, 70, 100]),
    )
    while (
        abs(
            sum(
                weight * (one - other)
                for weight, one, other in zip(
                    (0.3, 0.55, 0.15), ink, ground, strict=True
                )
            )
        )
        < least / 4
        or math.dist(ink, ground) < 1.5 * least
    ):
        ink = any_colour(random)
    return ink


def texture(random: Random, side: int) -> NDArray[np.float64]:
    """Light and shade from about -1 to 1: grain, clouds, stripes, a gleam, or a raised middle."""
    down, across = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]
    count, reach = random.choice([3, 4, 6, 10, 16, 32]), random.uniform(0.4, 0.8)
    grain = Image.frombytes("L", (count, count), random.randbytes(count * count))
    x, y = random.uniform(-0.6, 0.2), random.uniform(-0.6, 0.2)
    shades = [
        np.asarray(grain.resize((side, side), Image.Resampling.BICUBIC)) / 128 - 1,
        np.sin(random.uniform(4, 20) * (down + random.choice([-1, 0, 1]) * across)) / 2,
        2 * np.exp(-((across - x) ** 2 + (down - y) ** 2) / random.uniform(0.04, 0.5)),
        (np.hypot(down, across) < reach + 0.15)
        * (1 - random.random() * (down + across)),
        (np.maximum(abs(down), abs(across)) < reach)
        * (1 - random.random() * (down + across)),
    ]
    return np.asarray(random.choice(shades))


def lit(picture: Image.Image, light: NDArray[np.float64]) -> Image.Image:
    return Image.fromarray(
        (np.asarray(picture) + light[..., None]).clip(0, 255).astype(np.uint8)
    )


class Skin:
    """The look of one game's cells."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.is_classic = random.random() < 0.3
        self.open = (
            shaded((0, 0, 0), random.choice([192, 198, 70, random.uniform(40, 235)]))
            if self.is_classic
            else any_colour(random)
        )
        self.hidden = (
            shaded(self.open, random.choice([0, 0, 15]))
            if self.is_classic
            else any_colour(random)
        )
        self.ground = random.choice(
            [self.open, shaded(self.open, random.gauss(0, 50)), any_colour(random)]
        )
        self.gap = (
            0 if self.is_classic else random.choice([0, 0, random.uniform(0.5, 6)])
        )
        self.radius = (
            0
            if self.is_classic
            else random.choice([0, random.uniform(2, 14), random.uniform(0, 24)])
        )
        self.checker = random.choice([0, 0, 0, random.uniform(3, 14)])
        self.closed_tile, self.open_tile = (
            self.tile(self.hidden, True),
            self.tile(self.open, False),
        )
        single = ink_on(self.open, random) if random.random() < 0.3 else None
        is_usual = random.random() < 0.5
        self.outline = random.choice([3, 5, 7, 9]) if random.random() < 0.15 else 0
        self.outline_ink = ink_on(
            self.open, random, random.choice([(0, 0, 0), (255, 255, 255)])
        )
        self.shadow = random.randint(1, 4) if random.random() < 0.12 else 0
        self.sheen = (
            random.gauss(0, 45) * texture(random, SIDE)
            if random.random() < 0.15
            else None
        )
        self.numbers = []
        ring, masks = (
            random.uniform(25, 30) if random.random() < 0.04 else 0,
            glyphs.digits(random),
        )
        for digit, mask in enumerate(masks):
            if ring and (mask.getbbox() or [0, 0])[1] > 13:
                ImageDraw.Draw(mask).circle((32, 32), ring, None, 255, 2)
            ink = single or ink_on(
                self.open, random, USUAL_INKS[digit] if is_usual else None
            )
            self.numbers.append(
                self.inked(
                    self.open_tile,
                    mask,
                    ink,
                    random.choice([1] * 9 + [random.uniform(0.25, 0.6)]),
                )
            )

    def tile(self, colour: Colour, is_raised: bool) -> Image.Image:
        random, gap = self.random, self.gap
        tile = Image.new("RGB", (SIDE, SIDE), colour)
        pen, last = ImageDraw.Draw(tile), SIDE - 1
        if random.random() < (0.8 if is_raised else 0.05) * (
            1.25 if self.is_classic else 0.4
        ):
            rim, depth = (
                random.uniform(3, 10) + gap,
                random.uniform(20, 80) * (1 if is_raised else -0.5),
            )
            pen.polygon([(0, 0), (last, 0), (0, last)], shaded(colour, depth))
            pen.polygon([(last, last), (last, 0), (0, last)], shaded(colour, -depth))
            pen.rectangle((rim, rim, last - rim, last - rim), colour)
        elif self.is_classic or random.random() < 0.45:
            line, width = (
                shaded(colour, random.choice([-1, -1, 1]) * random.uniform(12, 90)),
                random.randint(1, 4),
            )
            inset = (
                0
                if self.is_classic
                else random.choice([0, 0, 0, random.uniform(6, 20)])
            )
            pen.rectangle((inset, 0, last - inset, width), line)
            pen.rectangle((0, inset, width, last - inset), line)
        elif random.random() < 0.4:
            edge = shaded(colour, random.gauss(0, 70))
            pen.rounded_rectangle(
                (gap, gap, last - gap, last - gap),
                self.radius,
                None,
                edge,
                random.randint(2, 7),
            )
        if not self.is_classic and random.random() < 0.4:
            down, across = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]
            light = random.choice(
                [
                    down,
                    (down + across) / 2,
                    down**2 + across**2 - 0.6,
                    np.sign(down + 0.2) / 3,
                ]
            )
            tile = lit(tile, random.gauss(0, 20) * light)
        for _ in range(
            random.choices([0, 1, 2], [7, 2 if is_raised else 0.7, is_raised])[0]
        ):
            tile = lit(
                tile, random.gauss(0, 20 if is_raised else 10) * texture(random, SIDE)
            )
        shape = Image.new("L", (SIDE, SIDE))
        ImageDraw.Draw(shape).rounded_rectangle(
            (gap, gap, last - gap, last - gap), self.radius, 255
        )
        return Image.composite(tile, Image.new("RGB", (SIDE, SIDE), self.ground), shape)

    def inked(
        self, tile: Image.Image, mask: Image.Image, ink: Colour, strength: float = 1
    ) -> Image.Image:
        cell = tile.copy()
        if self.random.random() < 0.08:
            cell.paste(
                self.random.choice([(0, 0, 0), (255, 255, 255)]),
                mask=mask.filter(ImageFilter.BoxBlur(2)),
            )
        if self.shadow:
            cell.paste(self.outline_ink, (self.shadow, self.shadow), mask)
        if self.outline:
            cell.paste(
                self.outline_ink, mask=mask.filter(ImageFilter.MaxFilter(self.outline))
            )
            ink = ink_on(self.outline_ink, self.random, ink)
        paint = Image.new("RGB", cell.size, ink)
        faded = mask.point([round(level * strength) for level in range(256)])
        cell.paste(paint if self.sheen is None else lit(paint, self.sheen), mask=faded)
        return cell

    def flagged(self) -> Image.Image:
        random = self.random
        colour = random.choice(
            [self.hidden, self.hidden, self.hidden, any_colour(random)]
        )
        cell = (
            self.closed_tile.copy()
            if colour == self.hidden
            else self.tile(colour, True)
        )
        cloth = ink_on(
            colour, random, random.choice([None, (255, 0, 0), (220, 50, 20)])
        )
        if random.random() < 0.04:
            return self.inked(cell, glyphs.letter("F", random), cloth)
        flag = glyphs.flag(
            random,
            cloth,
            random.choice(
                [cloth, ink_on(colour, random, (0, 0, 0)), ink_on(colour, random)]
            ),
        )
        if self.is_classic and random.random() < 0.5:
            flag = flag.resize((16, 16), Image.Resampling.NEAREST).resize(
                flag.size, Image.Resampling.NEAREST
            )
        if random.random() < 0.35:
            light = (
                np.linspace(0, 1, SIDE)[:, None]
                * [1, 1, 1, 0]
                * random.choice([random.uniform(-120, 160), random.uniform(0, 200)])
            )
            waves = (
                np.sin(np.linspace(0, random.uniform(6, 20), SIDE))[:, None]
                * [1, 1, 1, 0]
                * random.uniform(0, 60)
            )
            flag = Image.fromarray(
                (
                    np.asarray(flag)
                    + random.choice([light[None], light[:, None]])
                    + waves[None]
                )
                .clip(0, 255)
                .astype(np.uint8)
            )
        if random.random() < 0.12:
            rim = flag.getchannel("A").filter(
                ImageFilter.MaxFilter(random.choice([3, 5]))
            )
            flag = Image.alpha_composite(
                Image.merge(
                    "RGBA", [*Image.new("RGB", rim.size, self.outline_ink).split(), rim]
                ),
                flag,
            )
        cell.paste(
            flag, (round(random.gauss(0, 2.5)), round(random.gauss(0, 2.5))), flag
        )
        return cell

    def any_cell(self) -> tuple[Image.Image, int]:
        random = self.random
        label = random.choices(
            range(SYMBOL + 1), [2, 5, 5, 5, 4, 4, 4, 4, 4, 2, 15, 11, 5]
        )[0]
        tile, colour = random.choice(
            [(self.closed_tile, self.hidden), (self.open_tile, self.open)]
        )
        if label == SYMBOL:
            return self.inked(
                tile, glyphs.symbol(random), ink_on(colour, random)
            ), label
        return (
            self.flagged()
            if label == FLAG
            else tile
            if label == BLANK
            else self.numbers[label],
            label,
        )


def surroundings(skin: Skin, pitch: int) -> Image.Image:
    """A frame, bars, boxes and words, with room for the board."""
    random, side = skin.random, pitch * (CELLS + 2 * MARGIN)
    picture = Image.new(
        "RGB", (side, side), random.choice([skin.ground, any_colour(random)])
    )
    if random.random() < 0.25:
        picture = lit(picture, random.gauss(0, 30) * texture(random, side))
    pen = ImageDraw.Draw(picture)
    for _ in range(random.randint(0, 7)):
        x, y = (
            random.uniform(-pitch, side),
            random.choice([random.uniform(-pitch, pitch), random.uniform(0, side)]),
        )
        box = x, y, x + pitch * random.uniform(1, 8), y + pitch * random.uniform(0.8, 2)
        pen.rounded_rectangle(
            box,
            random.choice([0, pitch // 4]),
            any_colour(random),
            any_colour(random),
            random.randint(0, 3),
        )
    for _ in range(random.randint(0, 9)):
        words = random.choice(
            [
                "Game Help",
                "Beginner Expert",
                "time 12:48",
                "040 999",
                "Mines: 37",
                "3BV/s 1.25",
                "New game",
            ]
        )
        face = glyphs.font(
            glyphs.any_font(random),
            max(6, 2 * round(pitch * random.uniform(0.12, 0.42))),
        )
        pen.text(
            (random.uniform(-pitch, side), random.uniform(0, side)),
            words,
            any_colour(random),
            face,
        )
    rims = [
        pitch * random.uniform(0.03, 0.35)
        for _ in range(random.choice([0, 1, 2, 3, 4]))
    ]
    for count in range(len(rims), 0, -1):
        near, far = (
            MARGIN * pitch - sum(rims[:count]),
            side - MARGIN * pitch + sum(rims[:count]) - 1,
        )
        pen.rectangle(
            (near, near, far, far),
            random.choice([shaded(skin.open, random.gauss(0, 60)), any_colour(random)]),
        )
    return picture


def worn(picture: Image.Image, random: Random, pitch: int) -> Image.Image:
    """As it is after being rescaled, blurred or saved as JPEG."""
    if random.random() < 0.5:
        side = round(picture.width * random.uniform(max(0.5, 10 / pitch), 1.6))
        picture = picture.resize(
            (side, side),
            random.choice(
                [
                    Image.Resampling.NEAREST,
                    Image.Resampling.BILINEAR,
                    Image.Resampling.LANCZOS,
                ]
            ),
        )
    if random.random() < 0.1:
        picture = picture.filter(
            ImageFilter.GaussianBlur(
                random.uniform(0.01, 0.04) * picture.width / (CELLS + 2 * MARGIN)
            )
        )
    if random.random() < 0.4:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=random.randint(35, 92))
        picture = Image.open(file)
    return picture


def cut(
    picture: Image.Image, random: Random, place: tuple[float, float], scale: float
) -> Patch:
    """The patch about the middle of the cell at `place`, which is counted in cells from the picture's corner."""
    pitch = picture.width / (CELLS + 2 * MARGIN)
    half = pitch * scale * random.gauss(1, 0.025) * PATCH / CELL / 2
    x, y = (
        min(
            max(pitch * (at + 0.5 + random.triangular(-0.11, 0.11)), half),
            picture.width - half - 0.01,
        )
        for at in place
    )
    return np.asarray(
        picture.resize(
            (PATCH, PATCH),
            Image.Resampling.BILINEAR,
            (x - half, y - half, x + half, y + half),
        )
    )


def patches(random: Random) -> Iterator[tuple[Patch, int]]:
    """Those of one picture, each with its class."""
    skin, pitch = (
        Skin(random),
        random.choice([16, 16, 20, 24, 32, 32, random.randint(12, 40)]),
    )
    board, labels = Image.new("RGB", (SIDE * CELLS, SIDE * CELLS)), {}
    for row, col in np.ndindex(CELLS, CELLS):
        cell, labels[MARGIN + col, MARGIN + row] = skin.any_cell()
        if skin.checker and (row + col) % 2:
            cell = cell.point(
                [max(0, round(level - skin.checker)) for level in range(256)] * 3
            )
        board.paste(cell, (SIDE * col, SIDE * row))
    picture = surroundings(skin, pitch)
    picture.paste(
        board.resize((pitch * CELLS, pitch * CELLS), Image.Resampling.BOX),
        (MARGIN * pitch, MARGIN * pitch),
    )
    picture = worn(picture, random, pitch)
    for place, label in labels.items():
        yield cut(picture, random, place, 1), label
    for _ in range(10):
        along, beyond = (
            random.randrange(1, CELLS + 3),
            random.choice([MARGIN - 1, MARGIN + CELLS]),
        )
        inside, off = (
            MARGIN + random.randrange(1, CELLS - 1),
            random.uniform(0.33, 0.67),
        )
        place_off, scale = random.choice(
            [
                ((along, beyond), 1.0),
                ((beyond, along), 1.0),
                ((along, beyond), 1.0),
                ((inside + off, inside + random.choice([0, random.random()])), 1.0),
                ((inside, inside + off), 1.0),
                ((inside + 0.5, inside + 0.5), random.choice([2.0, 3.0])),
            ]
        )
        patch = cut(picture, random, place_off, scale)
        contrast = np.ptp(patch[5:-5, 5:-5], axis=(0, 1)).max()
        if not 5 < contrast < 16:
            yield patch, BLANK if contrast <= 5 else NO_CELL
