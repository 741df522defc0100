"""The words and the arrays that the signatures share."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
"""A row and a column, counted from 1."""

Rules: TypeAlias = Literal[
    "kata", "classic", "modern", "noguess", "forgiving", "strict"
]
Status: TypeAlias = Literal["playing", "won", "lost"]
Level: TypeAlias = Literal["fast", "strong", "max"]
Difficulty: TypeAlias = Literal["single", "pair", "chain", "total", "guess"]
Preset: TypeAlias = Literal["beginner", "intermediate", "expert"]
Dealing: TypeAlias = tuple[
    int | None, int | None, int | None, Rules | None, Preset | None, Difficulty | None
]
"""Rows, columns, mines, rules, preset and difficulty."""
Reward: TypeAlias = Literal["win", "win_loss", "progress"]
Verb: TypeAlias = Literal["step", "flag", "unflag", "chord"]
Loss: TypeAlias = Literal["avoidable", "forced", "unknown"]
Verdict: TypeAlias = Literal[
    "safe", "best_guess", "worse_guess", "needless_guess", "known_mine"
]

Tiles: TypeAlias = NDArray[np.int8]
Booleans: TypeAlias = NDArray[np.bool_]
