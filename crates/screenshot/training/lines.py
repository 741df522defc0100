"""Views across a side of a block of cells, for the network that tells what the next line is."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import boards
import numpy as np
from network import Floats, Layer
from numpy.typing import NDArray
from pages import Box, Page, widened
from PIL import Image
from skins import Skin, worn

# The classes, the layers and the measures of a view, as in src/lines.rs.
WHOLE, PART, NO_CELLS = range(3)
LAYERS = [
    Layer(4, 4, 2, 24),
    Layer(3, 3, 2, 48),
    Layer(3, 3, 1, 72),
    Layer(5, 1, 1, 112),
    Layer(1, 1, 1, 3),
]
CELL = 16
INWARDS, OUTWARDS, BREADTH = 24, 40, 32
PICTURES, EPOCHS = 14_000, 6
# The views of one line that make an example.
VIEWS = 4
# The cells' worth of page that is drawn around a board, and the most that a picture shows.
MARGIN, AMPLE = 4, 3
# The features are kept as multiples of this.
UNIT = 1 / 50

Views = NDArray[np.int8]
EXAMPLE = np.dtype((np.int8, (VIEWS, (INWARDS + OUTWARDS) // 2, BREADTH // 2, 6)))


def normalised(examples: Views) -> Floats:
    return examples.reshape(-1, *examples.shape[2:]) * np.float32(UNIT)


class Shot(NamedTuple):
    """Rows of pixels, CELL to a cell, and which of them are in the picture."""

    pixels: Floats
    is_shown: NDArray[np.bool]

    def turned(self, side: int) -> "Shot":
        """So that a side of a box is at the bottom."""
        axis, way = 1 - side % 2, 1 if side > 1 else -1
        return Shot(
            self.pixels.swapaxes(0, axis)[::way], self.is_shown.swapaxes(0, axis)[::way]
        )

    def features(self, rows: slice, ground: Floats) -> Views:
        """At half the size: how far each colour is from that of open cells, the edges each way, and what the picture lacks."""
        strip = rows, slice(MARGIN * CELL, -MARGIN * CELL)
        pixels, is_shown = self.pixels[strip], self.is_shown[strip]
        tint = np.moveaxis(pixels - ground, 2, 0)
        channels = list(np.sign(tint) * np.sqrt(abs(tint)) / 8)
        for axis in (0, 1):
            steps = np.diff(pixels, axis=axis, prepend=pixels.take([0], axis))
            red, green, blue = np.moveaxis(abs(steps), 2, 0)
            channels.append(np.log1p(np.maximum(np.maximum(red, green), blue) / 2) / 2)
        full = np.stack([*(channel * is_shown for channel in channels), ~is_shown])
        half = (
            full[:, ::2, ::2]
            + full[:, 1::2, ::2]
            + full[:, ::2, 1::2]
            + full[:, 1::2, 1::2]
        ) / 4
        return np.asarray(
            np.moveaxis(half / UNIT, 0, 2).round().clip(-127, 127), np.int8
        )


def fill(tile: Image.Image) -> Floats:
    """Its colour, an eighth of the way in."""
    small = np.asarray(tile.resize((CELL, CELL), Image.Resampling.BOX), np.float32)
    ring = [small[2, 3:-3], small[-3, 3:-3], small[3:-3, 2], small[3:-3, -3]]
    return np.asarray(np.median(np.concatenate(ring), 0))


def shot(
    picture: Image.Image, frame: Box, cells: tuple[int, int], random: Random
) -> Shot:
    """The `frame` of a picture that is so many `cells` wide and high, on a lattice that is a little off."""
    size, spread = (cells[0] * CELL, cells[1] * CELL), random.choice([0.02, 0.03, 0.06])
    pitch = picture.width / cells[0]
    box = [
        end + pitch + pitch * random.gauss(0, spread) for end in (0, 0, *picture.size)
    ]
    pad = round(pitch)
    margins = [
        (frame[axis] + pad, picture.size[axis] - frame[axis + 2] + 2 * pad)
        for axis in (1, 0)
    ]
    padded = np.pad(np.asarray(picture.crop(frame)), [*margins, (0, 0)], "edge")
    pixels = Image.fromarray(padded).resize(
        size, Image.Resampling.BILINEAR, (box[0], box[1], box[2], box[3])
    )

    def is_shown(axis: int) -> NDArray[np.bool]:
        step = (box[axis + 2] - box[axis]) / size[axis]
        places = box[axis] - pad + step * (np.arange(size[axis]) + 0.5)
        return (frame[axis] <= places) & (places < frame[axis + 2])

    return Shot(np.asarray(pixels, np.float32), np.outer(is_shown(1), is_shown(0)))


def views(seen: Views, side: int, starts: range, random: Random) -> Views:
    """Those across the row `side` of pixels, from some of the cells `starts`."""
    rows = seen[(side - INWARDS) // 2 : (side + OUTWARDS) // 2]
    if random.random() < 0.4:
        starts = starts[random.randint(0, len(starts) - VIEWS) :][:VIEWS]
    return np.array(
        [
            rows[:, start * CELL // 2 :][:, : BREADTH // 2]
            for start in random.sample(starts, VIEWS)
        ]
    )


def any_room(random: Random, is_cut: bool) -> float:
    """How far a picture reaches beyond a side, in cells."""
    if is_cut and random.random() < 0.45:
        return 0
    little = (
        random.uniform(0.1, 2),
        random.uniform(0.1, 0.6),
        random.uniform(-0.12, 0.1) * (not is_cut),
    )
    return random.choice([AMPLE] * 3 + list(little))


class Scene:
    """One picture of a board. Its sides are in the order of a box's."""

    def __init__(self, skin: Skin) -> None:
        self.random = random = skin.random
        pitch = random.choice([16, 16, 20, 24, 32])
        self.size = random.randint(7, 11), random.randint(7, 11)
        cells = self.size[0] + 2 * MARGIN, self.size[1] + 2 * MARGIN
        # The share of each outermost line that is out of sight.
        self.lost = [
            random.uniform(0.22, 0.9) if random.random() < 0.35 else 0 for _ in range(4)
        ]
        width, height = cells[0] * pitch, cells[1] * pitch
        insets = [-share * pitch for share in self.lost]
        view = widened(widened((0, 0, width, height), [-MARGIN * pitch] * 4), insets)
        picture = Page(skin, (width, height), view, pitch).picture
        board = boards.board(skin, self.size, pitch)
        picture.paste(board.crop(widened((0, 0, *board.size), insets)), view[:2])
        self.room = [any_room(random, share > 0) for share in self.lost]
        picture = worn(picture, random, pitch)
        frame = widened(view, [pitch * one for one in self.room])
        left, top, right, bottom = (round(picture.width / width * end) for end in frame)
        self.shot = shot(picture, (left, top, right, bottom), cells, random)
        # Until a number is found, hidden cells stand in for open ones.
        is_unknown = random.random() < 0.15 and not boards.is_borderless(
            skin.closed_tile
        )
        shade = np.float32(skin.checker * random.random() + random.gauss(0, 0.7))
        self.ground = fill(skin.closed_tile if is_unknown else skin.numbers[1]) - shade

    def examples(self, side: int) -> Iterator[tuple[Views, int]]:
        random, shot, room = self.random, self.shot.turned(side), self.room[side]
        is_cut = [share > 0 for share in self.lost]
        # The first line that is not whole, and the cells along it from which views start.
        end = MARGIN + self.size[side % 2] - is_cut[side]
        starts = range(
            is_cut[1 - side % 2], self.size[1 - side % 2] - 1 - is_cut[3 - side % 2]
        )
        lines = [(end - 1, WHOLE), (end - random.choice([2, 2, 3]), WHOLE)]
        if is_cut[side] or room > 0.1:
            lines += [(end, PART if is_cut[side] else NO_CELLS)] * 2
        if room > 1 and random.random() < 0.25:
            lines.append((end + 1, NO_CELLS))
        first = (end - 3) * CELL - INWARDS
        seen = shot.features(slice(first, (end + 1) * CELL + OUTWARDS), self.ground)
        for line, label in lines:
            yield views(seen, line * CELL - first, starts, random), label
        # A block that began on the page must not grow, least of all into the board.
        if room == AMPLE and random.random() < 0.5:
            page = shot.pixels[
                (end + 2) * CELL, (MARGIN + random.choice(starts)) * CELL
            ]
            seen = shot.features(slice((end + 3) * CELL, (end - 3) * CELL, -1), page)
            yield views(seen, random.choice([2, 3, 3]) * CELL, starts, random), NO_CELLS


def examples(random: Random) -> Iterator[tuple[Views, int]]:
    """Those of a few pictures in one skin, each with its class."""
    skin = boards.legible_skin(random)
    for _ in range(3):
        scene = Scene(skin)
        for side in range(4):
            yield from scene.examples(side)
