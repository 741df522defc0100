"""Games in progress, drawn in random skins."""

from random import Random

import fonts
import numpy as np
from fonts import Colour
from glyphs import SIDE
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from skins import Skin, any_colour, ink_on, lit, shaded

# The tiles after the numbers 0 to 8.
HIDDEN, FLAG, MARKED = range(9, 12)

Grid = NDArray[np.int64]


class FlatSkin(Skin):
    """One whose cells have no borders, or faint ones."""

    def tile(self, colour: Colour, is_raised: bool) -> Image.Image:
        random, tile = self.random, Image.new("RGB", (SIDE, SIDE), colour)
        self.ground, last = self.open, SIDE - 1
        line = shaded(colour, (1 if sum(colour) < 384 else -1) * random.uniform(5, 40))
        pen, style = ImageDraw.Draw(tile), random.random() * (2 if is_raised else 1)
        if style < 0.4:
            inset = random.choice([0, 0, random.uniform(6, 20)])
            pen.rectangle((inset, 0, last - inset, random.randint(0, 1)), line)
            pen.rectangle((0, inset, random.randint(0, 1), last - inset), line)
        elif style < 0.6:
            gap, fill = random.uniform(1, 4), random.choice([None, line])
            box = gap, gap, last - gap, last - gap
            pen.rounded_rectangle(box, random.uniform(0, 14), fill, line)
        return tile


def legible_skin(random: Random) -> Skin:
    """One in which hidden cells differ from open ones."""
    while True:
        skin = (FlatSkin if random.random() < 0.35 else Skin)(random)
        closed, open_tile = (
            np.asarray(tile, float) for tile in (skin.closed_tile, skin.open_tile)
        )
        if abs(closed - open_tile).mean() > (
            30 if is_borderless(skin.closed_tile) else 10
        ):
            return skin


def is_borderless(tile: Image.Image) -> bool:
    return bool(np.asarray(tile).std((0, 1)).max() < 2.5)


def clouds(random: Random, size: tuple[int, int], count: int) -> NDArray[np.float64]:
    """From about -1 to 1, with so many lumps each way."""
    lumps = Image.frombytes("L", (count, count), random.randbytes(count * count))
    levels = np.asarray(lumps.resize(size, Image.Resampling.BILINEAR), np.float64)
    return levels / 128 - 1


def around(cells: NDArray[np.bool]) -> Grid:
    """How many of `cells` each one has around it, itself included."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1), (3, 3))
    return np.asarray(windows.sum((2, 3)))


def position(random: Random, size: tuple[int, int]) -> Grid:
    """The tiles of so many columns and rows."""
    chance = np.random.default_rng(random.getrandbits(32)).random
    mines = chance(size[::-1]) < random.uniform(0.08, 0.25)
    numbers = around(mines)
    is_open = (
        clouds(random, size, random.randint(2, 4)) < random.uniform(-0.7, 0.7)
    ) & ~mines
    while (flooded := (around(is_open & (numbers == 0)) > 0) & ~is_open).any():
        is_open |= flooded
    tiles = np.where(is_open, numbers, HIDDEN)
    is_flagged = chance(mines.shape) < random.choice([0, 0.7, 1, 1])
    tiles[mines & (around(is_open) > 1) & is_flagged] = FLAG
    is_marked = chance(mines.shape) < random.choice([0] * 9 + [random.random()])
    tiles[(tiles == HIDDEN) & (mines | (around(is_open) > 0)) & is_marked] = MARKED
    return tiles


def merged(board: Image.Image, skin: Skin, tiles: Grid, pitch: int) -> None:
    """Rounds off the hidden areas as wholes, or gives them a rim."""
    random = skin.random
    closed = np.pad(tiles >= HIDDEN, 1).repeat(pitch, 0).repeat(pitch, 1)
    blur = ImageFilter.BoxBlur(pitch * random.uniform(0.08, 0.22))
    level = np.asarray(Image.fromarray(closed).convert("L").filter(blur))
    rim = (closed & (level < random.uniform(130, 215)))[pitch:-pitch, pitch:-pitch]
    colour = random.choice([skin.open] * 3 + [shaded(skin.hidden, -40)])
    board.paste(colour, mask=Image.fromarray(rim))


def scribbled(board: Image.Image, skin: Skin, pitch: int) -> None:
    """Adds a floating button, a hand-drawn ring or a highlight."""
    random, pen = skin.random, ImageDraw.Draw(board, "RGBA")
    colour = random.choice([any_colour(random), any_colour(random), skin.open])
    x, y = (random.uniform(-pitch, side - pitch) for side in board.size)
    box = x, y, x + pitch * random.uniform(1, 3.5), y + pitch * random.uniform(1, 2)
    match random.choice(["button", "button", "ring", "highlight"]):
        case "button":
            pen.rounded_rectangle(box, pitch // 2, colour)
            for left in range(round(x + pitch / 5), round(box[2] - pitch / 2), pitch):
                icon = fonts.icon(
                    random, ink_on(colour, random), random.random() < 0.5
                ).resize((pitch * 3 // 5,) * 2)
                board.paste(icon, (left, round(y + pitch / 5)), icon)
        case "ring":
            pen.ellipse(
                box, None, ink_on(colour, random), random.randint(2, pitch // 4)
            )
        case _:
            pen.rectangle(
                [round(end / pitch) * pitch for end in box],
                (*colour, random.randint(60, 160)),
            )


def board(skin: Skin, size: tuple[int, int], pitch: int) -> Image.Image:
    random, tiles = skin.random, position(skin.random, size)
    [zero] = random.choices(
        [skin.open_tile, skin.numbers[0], skin.tile(any_colour(random), False)],
        [88, 5, 7],
    )
    faces = [
        zero,
        *skin.numbers[1:9],
        skin.closed_tile,
        skin.flagged(),
        skin.marked(skin.closed_tile, skin.hidden),
    ]
    small = np.array(
        [face.resize((pitch, pitch), Image.Resampling.BOX) for face in faces], np.int16
    )
    chequer = round(skin.checker) * (np.indices(tiles.shape).sum(0) % 2)
    pixels = (
        (small[tiles] - chequer[..., None, None, None].astype(np.int16))
        .clip(0, 255)
        .astype(np.uint8)
    )
    picture = Image.fromarray(pixels.swapaxes(1, 2).reshape(size[1] * pitch, -1, 3))
    if isinstance(skin, FlatSkin) and random.random() < 0.7:
        merged(picture, skin, tiles, pitch)
    elif random.random() < 0.2:
        light = clouds(random, picture.size, random.choice([2, 2, 3, 8, 40]))
        picture = lit(picture, random.gauss(0, 18) * light)
    for _ in range(random.choice([0, 0, 0, 0, 1, 2, 4])):
        scribbled(picture, skin, pitch)
    return picture
