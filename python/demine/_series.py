"""What a seed deals, for as long as it is asked: boards, problems, and positions to learn from."""

import itertools
import operator
from collections.abc import Iterator

from demine import _native
from demine._names import Cell, Difficulty, Level, Rules
from demine._native import Board, Problem
from demine._records import Batch


def generate(
    rows: int,
    cols: int,
    mines: int | None,
    rules: Rules | None = None,
    seed: int | None = None,
    *,
    count: int | None = 1,
    start: Cell | None = None,
    difficulty: Difficulty | None = None,
) -> Iterator[Board]:
    """Deals the boards that `demine generate` does.

    rules: "classic" unless given, or implied by a difficulty.
    count: how many; None deals for ever.
    start: the first step. Where the rules protect it, the centre unless given.
    difficulty: deals puzzles of exactly this grade.
    """
    series = _native.BoardSeries(rows, cols, mines, rules, seed, start, difficulty)
    _check_count("count", count)
    return map(series.deal, itertools.islice(itertools.count(1), count))


def positions(
    rows: int,
    cols: int,
    mines: int | None,
    rules: Rules = "classic",
    seed: int | None = None,
    *,
    games: int | None = None,
    batch_size: int = 1024,
    level: Level = "fast",
    guesses_only: bool = False,
) -> Iterator[Batch]:
    """Streams positions from the built-in player's games, with exact chances and best steps.

    There is one for each turn after the first, in the order of play. A turn is a guess, or several
    steps that are proved safe.

    games: how many to play; None plays for ever. Only the last batch may be short.
    level: the player, whose guesses are the best steps.
    guesses_only: leaves out the positions in which a cell is safe.
    """
    _check_count("games", games)
    labeller = _native.Labeller(
        rows, cols, mines, rules, seed, games, batch_size, level, guesses_only
    )
    return _batches(labeller)


def problems(
    kind: str,
    rows: int = 16,
    cols: int = 30,
    mines: int | None = 99,
    rules: Rules = "modern",
    seed: int | None = None,
    *,
    count: int | None = 10,
) -> Iterator[Problem]:
    """Makes the problems that `demine problems` does.

    kind: a pattern such as "1-2-1", or "chain" or "guess".
    count: how many; None makes them for ever.
    """
    series = _native.ProblemSeries(kind, (rows, cols, mines), rules, seed)
    _check_count("count", count)
    return itertools.islice(iter(series.read, None), count)


def _batches(labeller: _native.Labeller) -> Iterator[Batch]:
    # A generator ends for good at its first exception, as the labeller must.
    yield from iter(labeller.read, None)


def _check_count(name: str, count: int | None) -> None:
    if count is not None and operator.index(count) < 0:
        raise ValueError(f"{name} cannot be {count}")
