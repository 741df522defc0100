"""Lettering and icons in the fonts of the Debian packages that fonts.txt lists."""

import subprocess
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

PACKAGES = (Path(__file__).parent / "fonts.txt").read_text().split()
UNFIT = ("symbols", "d050", "z003", "hairline", "thin", "math", "italic", "oblique")
# The packages that have icons: their flags, and their other symbols.
ICONS = {
    "fonts-font-awesome": (
        "\uf024\uf024\uf11d\uf11e",
        "\uf1e2\uf005\uf00d\uf128\uf013",
    ),
    "fonts-material-design-icons-iconfont": (
        "\ue153\ue153\ue16e\uef75",
        "\ue838\ue8b8",
    ),
    "fonts-noto-color-emoji": ("🚩🚩🚩🚩⛳🏴🏳🏁", "💣💣💥❓❌⭐🙂😎💀⏱"),
    "fonts-symbola": ("⚑⚐🚩", "💣★✱☠✓"),
}
# The one size that the emoji have.
ICON_SIZE = 109

Colour = tuple[int, int, int]


@cache
def files(package: str) -> list[str]:
    listed = subprocess.check_output(["dpkg", "--listfiles", package], text=True)
    return sorted(
        path
        for path in listed.splitlines()
        if path.endswith((".ttf", ".otf"))
        and not any(word in path.lower() for word in UNFIT)
    )


@cache
def font(path: str, size: int = 56) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def any_font(random: Random) -> str:
    return random.choice(
        files(random.choice([one for one in PACKAGES if one not in ICONS]))
    )


@cache
def lettering(text: str, path: str, boldness: int = 0) -> Image.Image:
    mask = Image.new("L", (64 * len(text) + 16, 112))
    ImageDraw.Draw(mask).text((8, 4), text, 255, font(path), stroke_width=boldness)
    return mask.crop(mask.getbbox())


def icon(random: Random, colour: Colour, is_a_flag: bool) -> Image.Image:
    """An emoji has its own colours."""
    package = random.choice([*ICONS, "fonts-noto-color-emoji"])
    picture = Image.new("RGBA", (160, 160), (*colour, 0))
    ImageDraw.Draw(picture).text(
        (8, 8),
        random.choice(ICONS[package][not is_a_flag]),
        colour,
        font(files(package)[0], ICON_SIZE),
        embedded_color=True,
    )
    return picture.crop(picture.getbbox())
