"""The looks of games, without end."""

import colorsys
import io
import math
from random import Random

import fonts
import glyphs
import numpy as np
from fonts import Colour
from glyphs import SIDE
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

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
        self.outline = (
            random.choice([3, 3, 3, 5, 5, 7, 9]) if random.random() < 0.17 else 0
        )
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
        # A number may stand in a ring, or on a badge.
        badge = random.uniform(22, 30) if random.random() < 0.08 else 0
        corners, is_filled = random.choice([badge, badge, 6]), random.random() < 0.4
        is_tinted = random.random() < 0.07
        for digit, mask in enumerate(glyphs.digits(random, badge / 44 or 0.88)):
            colour = (
                any_colour(random) if is_tinted or badge and is_filled else self.open
            )
            tile = self.tile(colour, False) if is_tinted else self.open_tile.copy()
            ink = ink_on(
                colour, random, single or (USUAL_INKS[digit] if is_usual else None)
            )
            if badge:
                box = 32 - badge, 32 - badge, 32 + badge, 32 + badge
                ImageDraw.Draw(tile).rounded_rectangle(
                    box,
                    corners,
                    colour if is_filled else None,
                    None if is_filled else ink,
                    2,
                )
            strength = random.choice([1] * 9 + [random.uniform(0.25, 0.6)])
            self.numbers.append(self.inked(tile, mask, ink, strength))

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
        pole = random.choice(
            [cloth, ink_on(colour, random, (0, 0, 0)), ink_on(colour, random)]
        )
        is_an_icon = random.random() < 0.2
        flag = glyphs.fitted(
            fonts.icon(random, cloth, True)
            if is_an_icon
            else glyphs.flag(random, cloth, pole),
            random,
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
        cell.paste(flag, mask=flag)
        return cell

    def marked(self, tile: Image.Image, colour: Colour) -> Image.Image:
        """`tile`, which has this `colour`, with a symbol."""
        random = self.random
        if random.random() < 0.2:
            icon = fonts.icon(random, ink_on(colour, random), False)
            icon = glyphs.fitted(icon, random)
            return Image.composite(icon.convert("RGB"), tile, icon)
        return self.inked(tile, glyphs.symbol(random), ink_on(colour, random))


def worn(picture: Image.Image, random: Random, pitch: int) -> Image.Image:
    """As it is after being rescaled, blurred or saved as JPEG."""
    across = picture.width / pitch
    if random.random() < 0.5:
        scale = random.uniform(max(0.5, 10 / pitch), 1.6)
        picture = picture.resize(
            (round(picture.width * scale), round(picture.height * scale)),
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
                random.uniform(0.01, 0.04) * picture.width / across
            )
        )
    if random.random() < 0.4:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=random.randint(35, 92))
        picture = Image.open(file)
    return picture
