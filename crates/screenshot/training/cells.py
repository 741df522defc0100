"""Single cells for the network that tells what they show, cut from small boards in random skins."""

from collections.abc import Iterator
from random import Random

import fonts
import numpy as np
from glyphs import SIDE
from network import Floats, Layer
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from skins import Skin, any_colour, lit, shaded, texture, worn

# The classes after the numbers 0 to 9, and the layers, as in src/glyphs.rs.
BLANK, FLAG, SYMBOL, NO_CELL = range(10, 14)
LAYERS = [
    Layer(4, 4, 2, 32),
    Layer(3, 3, 2, 64),
    Layer(3, 3, 1, 96),
    Layer(2, 2, 1, 192),
    Layer(1, 1, 1, 14),
]
PICTURES, EPOCHS = 70_000, 10
PATCH, CELL = 20, 16
CELLS, MARGIN = 6, 2
# A patch's contrast is raised as if it had at least this much.
LEAST_CONTRAST = 5.0

Patch = NDArray[np.uint8]
EXAMPLE = np.dtype((np.uint8, (PATCH, PATCH, 3)))


def normalised(patches: Patch) -> Floats:
    levels = patches.astype(np.float32)
    levels -= levels[:, 4:-4, 4:-4].mean((1, 2), keepdims=True)
    contrast = np.sqrt(np.square(levels[:, 4:-4, 4:-4]).mean((1, 2, 3), keepdims=True))
    scaled: Floats = (levels / (contrast + LEAST_CONTRAST)).clip(-4, 4)
    return scaled


def any_cell(skin: Skin) -> tuple[Image.Image, int]:
    shares = [2, 5, 5, 5, 4, 4, 4, 4, 4, 2, 15, 11, 5]
    [label] = skin.random.choices(range(SYMBOL + 1), shares)
    tile, colour = skin.random.choice(
        [(skin.closed_tile, skin.hidden), (skin.open_tile, skin.open)]
    )
    if label == SYMBOL:
        return skin.marked(tile, colour), label
    if label == FLAG:
        return skin.flagged(), label
    return tile if label == BLANK else skin.numbers[label], label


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
        face = fonts.font(
            fonts.any_font(random),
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


def examples(random: Random) -> Iterator[tuple[Patch, int]]:
    """Those of one picture, each with its class."""
    skin, pitch = (
        Skin(random),
        random.choice([16, 16, 20, 24, 32, 32, random.randint(12, 40)]),
    )
    board, labels = Image.new("RGB", (SIDE * CELLS, SIDE * CELLS)), {}
    for row, col in np.ndindex(CELLS, CELLS):
        cell, labels[MARGIN + col, MARGIN + row] = any_cell(skin)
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
