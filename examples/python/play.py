#!/usr/bin/env python3
"""Plays a beginner's board through ctypes, always taking the built-in player's step.

Usage: play.py [SEED]

The library is loaded from $DEMINE_LIBRARY, or else from where the system keeps libraries.
"""

import ctypes
import os
import random
import sys
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p

RULES_NOGUESS = 3
LEVEL_STRONG = 1
STATUS_NAMES = ["playing", "won", "lost"]

library = ctypes.CDLL(os.environ.get("DEMINE_LIBRARY", "libdemine.so.1"))
library.demine_new.argtypes = [*[c_uint32] * 4, c_uint64, POINTER(c_void_p)]
library.demine_free.argtypes = [c_void_p]
library.demine_free.restype = None
library.demine_step.argtypes = [c_void_p, c_uint32, c_uint32]
library.demine_render.argtypes = [c_void_p, c_char_p, c_size_t]
library.demine_best_move.argtypes = [c_void_p, c_uint32, *[POINTER(c_uint32)] * 2]
library.demine_last_error.restype = c_char_p


def checked(result: int) -> int:
    """Raises the library's message if the result is an error."""
    if result < 0:
        raise RuntimeError(library.demine_last_error().decode())
    return result


def render(game: c_void_p) -> str:
    length = checked(library.demine_render(game, None, 0))
    board = ctypes.create_string_buffer(length + 1)
    checked(library.demine_render(game, board, len(board)))
    return board.value.decode()


def play(game: c_void_p) -> str:
    row, col = c_uint32(), c_uint32()
    status = "playing"
    while status == "playing":
        checked(library.demine_best_move(game, LEVEL_STRONG, byref(row), byref(col)))
        print("step", row.value, col.value)
        status = STATUS_NAMES[checked(library.demine_step(game, row, col))]
    return status


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else random.getrandbits(64)
    game = c_void_p()
    checked(library.demine_new(9, 9, 10, RULES_NOGUESS, seed, byref(game)))
    try:
        status = play(game)
        print(render(game) + status)
    finally:
        library.demine_free(game)


if __name__ == "__main__":
    main()
