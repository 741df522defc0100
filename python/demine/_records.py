"""Results, as plain data. A cell is a row and a column, counted from 1.

Stored pickles hold these by their fields' names, so a field that is added later needs a default.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from demine._names import Booleans, Cell, Loss, Tiles, Verb, Verdict


@dataclass(frozen=True)
class Move:
    """What a player does to one cell. `str` gives it as the line protocol does."""

    verb: Verb
    row: int
    col: int

    @property
    def cell(self) -> Cell:
        """(row, col)."""
        return self.row, self.col

    def __str__(self) -> str:
        return f"{self.verb} {self.row} {self.col}"


@dataclass(frozen=True)
class Deduction:
    """One step of a proof: some clues, and the hidden cells that they decide."""

    clues: list[Cell]
    """The open cells whose numbers it uses."""
    total: bool
    """Whether it uses the mine total."""
    safe: list[Cell]
    mines: list[Cell]


@dataclass(frozen=True)
class Hint:
    """A move of the built-in player, and why. `str` gives a line that can be played."""

    move: Move
    unflags_first: bool
    """Whether a flag has to be taken away before the step."""
    guess: bool
    reason: str
    proof: tuple[Deduction, ...]
    """The last one proves the move. There are none for a guess or a protected first step."""
    pattern: str | None = None
    """The name of its hardest deduction, such as "1-2-1", if that has one."""

    def __str__(self) -> str:
        unflag = f"{Move('unflag', *self.move.cell)}; " if self.unflags_first else ""
        return f"{unflag}{self.move}  # {self.reason}"


@dataclass(frozen=True)
class Best:
    """The step to take."""

    row: int
    col: int
    safety: float
    win_chance: float | None
    """The chance of winning with perfect play, if that was searched to the end."""

    @property
    def cell(self) -> Cell:
        """(row, col)."""
        return self.row, self.col


@dataclass(frozen=True)
class Candidate:
    """One of the best steps."""

    row: int
    col: int
    safety: float
    win_estimate: float
    """The chance of winning with this step, its own risk included."""

    @property
    def cell(self) -> Cell:
        """(row, col)."""
        return self.row, self.col


@dataclass(frozen=True)
class Stats:
    """A game's figures so far."""

    bbbv: int
    bbbv_solved: int
    openings: int
    clicks: int
    undos: int


@dataclass(frozen=True)
class ReviewedStep:
    """A step or a chord, judged by the position before it. What the budget did not reach is None."""

    move: Move
    risk: float | None
    exact: bool
    """Whether the risk is exact, and not an estimate."""
    verdict: Verdict | None
    cost: float | None
    """What it cost in chance of winning, against the best step."""
    cost_exact: bool
    better: Cell | None
    """The nearest cell that was proved safe; or else the best step, if this one was worse."""
    fatal: bool
    comment: str
    """All that in words."""
    proof: tuple[Deduction, ...] = ()
    """Why `better` was safe, if it was."""
    pattern: str | None = None
    """The name of the deduction by which it was safe, if that has one."""
    missed: str | None = None
    """Of a mistake, what would have prevented it: a pattern, "chain" or "guess"."""

    def __str__(self) -> str:
        return f"{self.move}  # {self.comment}"


@dataclass(frozen=True)
class Grade:
    """An answer to a problem."""

    solved: bool
    """Whether it is safe, or a best guess."""
    step: ReviewedStep


@dataclass(frozen=True)
class Pace:
    """Where a replay's time and clicks went, as `demine review --json` has it."""

    blind_clicks: int
    blind_ms: int
    pauses: list[dict[str, Any]]
    patterns: list[dict[str, Any]]
    wasted: dict[str, int]
    advice: list[str]


@dataclass(frozen=True)
class History:
    """Many games. `patterns`, `wasted` and `advice` are those of their paces together."""

    games: int
    won: int
    lost: int
    longest_streak: int
    current_streak: int
    boards: list[dict[str, Any]]
    """For each kind, the most played first: name, games, won, aided, lost, best_ms and bbbv_per_second."""
    trend: list[dict[str, Any]]
    """The same for each period on the first of those. Its name is its first day."""
    patterns: list[dict[str, Any]]
    wasted: dict[str, int]
    advice: list[str]


@dataclass(frozen=True)
class Review:
    """The steps of a game, in order. Flags risk nothing, and are left out."""

    steps: tuple[ReviewedStep, ...]
    luck: float | None
    """What chance gave the player, in wins; None for a loaded or a noguess board."""
    mistakes: tuple[int, ...] = ()
    """The indices of the mistakes among the steps, the costliest first."""
    loss: Loss | None = None
    """Whether the fatal step had to be risked; None without a loss."""


@dataclass(frozen=True)
class ReplayReview:
    """The review of a replay, by the reviewer of all other games."""

    moves: tuple[ReviewedStep | None, ...] = field(repr=False)
    """One for each of the replay's moves; None for a flag that was set or taken away."""
    mistakes: tuple[int, ...]
    """The indices of the mistakes among those, the costliest first."""
    avoidable_loss: bool | None
    """Whether the fatal step was a risk that need not have been taken; None without a loss."""
    loss: Loss | None = None
    """The same as a word, which tells an unknown loss from none."""
    pace: Pace | None = None
    """Where its time and clicks went."""


@dataclass(frozen=True)
class ReplayStats:
    """The figures of `demine review`. A ratio is None where it would divide by zero."""

    time_ms: int
    bbbv: int
    bbbv_solved: int
    openings: int
    islands: int
    left: int
    right: int
    chord: int
    clicks: int
    effective_clicks: int
    path: float
    bbbv_per_second: float | None
    ioe: float | None
    correctness: float | None
    throughput: float | None
    qg: float | None
    stnb: float | None
    rqp: float | None


@dataclass(frozen=True)
class FewestClicks:
    """The shortest way found to open every safe cell of a layout."""

    clicks: int
    exact: bool
    """Whether that is proved to be the minimum."""
    moves: tuple[Move, ...] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Batch:
    """Labelled positions. Each array has a row for each, and counts from 0."""

    tiles: Tiles
    """Shape (n, rows, cols): each cell's number, or HIDDEN."""
    mines: NDArray[np.int64]
    """The mine total."""
    probability: NDArray[np.float32]
    """Shape (n, rows, cols): each cell's chance of a mine, NaN where open."""
    exact: Booleans
    """Whether those were counted, and not estimated."""
    best: NDArray[np.int64]
    """The step that the player took, as the cell's index in reading order."""
    guess: Booleans
    """Whether that was a guess. If not, any cell whose chance is 0 is as good."""
    game: NDArray[np.int64]
    """The game's number in the seed's series, from 1 as in the arena."""

    def __len__(self) -> int:
        return len(self.best)
