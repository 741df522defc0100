#!/usr/bin/env python3
"""A UMI bot that looks at one clue at a time, and guesses when that is not enough."""

import random
import sys
from itertools import product


def choose(rows: list[str]) -> str:
    cells = product(range(1, len(rows) + 1), range(1, len(rows[0]) + 1))
    tiles = dict(zip(cells, "".join(rows), strict=True))
    moves: dict[tuple[int, int], str] = {}
    for row, col in (cell for cell in tiles if tiles[cell] in "12345678"):
        near = list(product(range(row - 1, row + 2), range(col - 1, col + 2)))
        hidden = [cell for cell in near if tiles.get(cell) == "."]
        mines = int(tiles[row, col]) - [tiles.get(cell) for cell in near].count("F")
        if mines in (0, len(hidden)):
            moves |= dict.fromkeys(hidden, "flag" if mines else "step")
    moves = moves or {random.choice([at for at in tiles if tiles[at] == "."]): "step"}
    return "; ".join(f"{verb} {row} {col}" for (row, col), verb in moves.items())


for line in sys.stdin:
    match line.split():
        case ["umi", *_]:
            print("id name one-clue\numiok", flush=True)
        case ["newgame", _, _, _, _, number, *_]:
            random.seed(int(number))  # The same game gets the same guesses.
        case ["position", position, *_]:
            board = position.split("/")
        case ["go", *_]:
            print(choose(board), flush=True)
        case ["quit", *_]:
            break
