"""What surrounds a board: frames, bars, words, labels and wallpaper."""

from random import Random

import fonts
import numpy as np
from boards import clouds, is_borderless
from fonts import Colour
from PIL import Image, ImageDraw, ImageFilter
from skins import Skin, any_colour, ink_on, lit, shaded

WORDS = "Game Options Help Beginner Expert New Time: 12:48 040 999 Mines: 37 3BV/s 1.25 10/99 left click a square to open it, and the numbers tell"
# Its left, top, right and bottom.
Box = tuple[int, int, int, int]


def widened(box: Box, by: list[float]) -> Box:
    left, top, right, bottom = (round(length) for length in by)
    return box[0] - left, box[1] - top, box[2] + right, box[3] + bottom


class Page:
    """The picture around the `view` through which a board is seen."""

    def __init__(
        self, skin: Skin, size: tuple[int, int], view: Box, pitch: int
    ) -> None:
        self.skin, self.random, self.view, self.pitch = skin, skin.random, view, pitch
        random: Random = skin.random
        # That just around the board, on which words must stand out.
        self.colour = self.any_colour()
        self.picture = Image.new("RGB", size, self.colour)
        if random.random() < 0.2:
            light = clouds(random, size, random.choice([2, 3, 10, 30, 100]))
            self.picture = lit(self.picture, random.gauss(0, 30) * light)
        self.pen = ImageDraw.Draw(self.picture)
        if random.random() < 0.4:
            self.panel(
                [
                    pitch
                    * random.choice([random.uniform(0.1, 0.8), random.uniform(0.5, 3)])
                    for _ in view
                ]
            )
        for side in range(4):
            if random.random() < 0.3:
                self.bar(side)
        rims = [
            self.any_thickness() for _ in range(random.choice([0, 0, 0, 1, 1, 2, 3, 4]))
        ]
        for _ in range(random.choice([0, 2, 4, 6])):
            self.row(random.choice([0, 1, 1, 1, 2, 3, 3, 3]), sum(rims))
        if random.random() < 0.07:
            self.labels(sum(rims))
        if random.random() < 0.12:
            self.shadow(sum(rims))
        for count in range(len(rims), 0, -1):
            self.rim(sum(rims[:count]))

    def any_colour(self) -> Colour:
        """It is never that of hidden cells which nothing would then tell from it."""
        skin, random = self.skin, self.random
        near = (
            shaded(skin.open, random.gauss(0, 30)),
            shaded(skin.hidden, random.gauss(0, 40)),
        )
        plain = random.choice(
            [(255, 255, 255), (240, 240, 240), (0, 0, 0), (32, 33, 36)]
        )
        colour = random.choice(
            [
                skin.ground,
                skin.ground,
                skin.open,
                skin.open,
                skin.hidden,
                *near,
                plain,
                any_colour(random),
                any_colour(random),
            ]
        )
        is_lost = (
            is_borderless(skin.closed_tile)
            and np.abs(np.subtract(colour, skin.hidden)).max() < 20
        )
        return self.any_colour() if is_lost else colour

    def any_thickness(self) -> float:
        return self.random.choice(
            [
                1,
                self.pitch * self.random.uniform(0.04, 0.2),
                self.pitch * self.random.uniform(0.1, 0.6),
            ]
        )

    def beyond(self, side: int, near: float, far: float) -> Box:
        """The band between two distances from a side of the view, all along the picture."""
        band, way = [0, 0, *self.picture.size], 1 if side > 1 else -1
        band[side % 2 :: 2] = sorted(
            round(self.view[side] + way * distance) for distance in (near, far)
        )
        return band[0], band[1], band[2], band[3]

    def panel(self, margins: list[float]) -> None:
        self.colour = self.any_colour()
        self.picture.paste(self.colour, widened(self.view, margins))

    def bar(self, side: int) -> None:
        """A toolbar, a rule or a scroll bar."""
        near = self.pitch * self.random.choice([0, self.random.uniform(0, 2)])
        far = near + self.random.choice(
            [self.any_thickness(), self.pitch * self.random.uniform(0.6, 3)]
        )
        self.picture.paste(self.any_colour(), self.beyond(side, near, far))

    def rim(self, thickness: float) -> None:
        """It may be sunk or raised, be made of tiles, or lack two sides."""
        random, colour = self.random, self.any_colour()
        margins = random.choice([[1, 1, 1, 1]] * 8 + [[0, 0, 1, 1], [1, 1, 0, 0]])
        left, top, right, bottom = box = widened(
            self.view, [thickness * one for one in margins]
        )
        depth = random.choice([0, 0, random.gauss(0, 60)])
        self.picture.paste(shaded(colour, depth), box)
        self.picture.paste(shaded(colour, -depth), (*self.view[:2], right, bottom))
        if random.random() < 0.05:
            seam, width = (
                shaded(colour, random.gauss(0, 15)),
                random.randint(1, self.pitch // 2),
            )
            for x in range(self.view[0], self.view[2], self.pitch):
                self.picture.paste(seam, (x, top, x + width, bottom))
            for y in range(self.view[1], self.view[3], self.pitch):
                self.picture.paste(seam, (left, y, right, y + width))

    def shadow(self, thickness: float) -> None:
        mask = Image.new("L", self.picture.size)
        mask.paste(self.random.randint(60, 255), widened(self.view, [thickness] * 4))
        blur = ImageFilter.BoxBlur(self.pitch * self.random.uniform(0.1, 0.6))
        self.picture.paste(
            self.random.choice([(0, 0, 0), any_colour(self.random)]),
            mask=mask.filter(blur),
        )

    def write(
        self,
        text: str,
        font: str,
        ink: Colour,
        middle: tuple[float, float],
        height: float,
    ) -> int:
        """It gives the width."""
        mask = fonts.lettering(text, font)
        mask = mask.resize(
            (
                max(1, round(mask.width * height / 42)),
                max(1, round(mask.height * height / 42)),
            ),
            Image.Resampling.BOX,
        )
        self.picture.paste(
            ink,
            (round(middle[0] - mask.width / 2), round(middle[1] - mask.height / 2)),
            mask,
        )
        return mask.width

    def row(self, side: int, clearance: float) -> None:
        """Words, buttons or icons along a side."""
        random, pitch = self.random, self.pitch
        near, height = (
            clearance + pitch * random.triangular(0.05, 2, 0.2),
            pitch * random.uniform(0.3, 1.4),
        )
        band, font = self.beyond(side, near, near + height), fonts.any_font(random)
        across, ground = (
            (band[side % 2] + band[side % 2 + 2]) / 2,
            random.choice([None, None, self.any_colour()]),
        )
        ink, spacing = (
            ink_on(ground or self.colour, random),
            random.choice([0.5, random.uniform(0.5, 4)]),
        )
        along = random.uniform(0, 5 * pitch)
        while along < self.picture.size[1 - side % 2]:
            x, y = (along, across) if side % 2 else (across, along)
            width = height * (random.uniform(1, 3) if side % 2 else 1)
            if ground:
                box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
                self.pen.rounded_rectangle(
                    box,
                    random.choice([0, height / 4]),
                    ground,
                    random.choice([None, ink]),
                )
            if random.random() < 0.25:
                icon = fonts.icon(random, ink, random.random() < 0.3).resize(
                    (round(0.7 * height),) * 2
                )
                self.picture.paste(
                    icon, (round(x - icon.width / 2), round(y - icon.height / 2)), icon
                )
            else:
                written = self.write(
                    random.choice(WORDS.split()), font, ink, (x, y), 0.6 * height
                )
                width = max(width, written) if side % 2 else width
            along += width + spacing * height

    def labels(self, clearance: float) -> None:
        """The numbers or the letters of the rows and the columns."""
        random, pitch = self.random, self.pitch
        font, ink, height = (
            fonts.any_font(random),
            ink_on(self.colour, random),
            pitch * random.uniform(0.25, 0.55),
        )
        gap = clearance + pitch * random.uniform(0.3, 0.6)
        for side in random.choice([(0, 1), (0, 3), (0, 1, 2, 3)]):
            across, first = (
                self.beyond(side, gap, gap)[side],
                random.choice([0, 1, 1, 8, None]),
            )
            for count, along in enumerate(
                range(
                    self.view[1 - side % 2] + pitch // 2, self.view[3 - side % 2], pitch
                )
            ):
                text = chr(ord("A") + count) if first is None else str(first + count)
                self.write(
                    text,
                    font,
                    ink,
                    (along, across) if side % 2 else (across, along),
                    height,
                )
