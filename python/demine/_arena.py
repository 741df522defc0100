"""Matches and exams of functions in this process, and their logs."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from demine import _native
from demine._files import read_positions
from demine._names import Dealing, Preset, Rules
from demine._native import Position, Problem

if TYPE_CHECKING:
    from demine._native import _Moves

_Bot: TypeAlias = "Callable[[Position], _Moves | None] | str"
_Path: TypeAlias = str | os.PathLike[str]


def arena(
    bots: "Mapping[str, _Bot] | Iterable[_Bot] | _Bot",
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    rules: Rules = "classic",
    seed: int | None = None,
    *,
    preset: Preset | None = None,
    problems: Iterable[Problem] | _Path | None = None,
    games: int | None = None,
    movetime: float | None = None,
    review: bool = False,
    jobs: int = 1,
    log: _Path | None = None,
    resume: bool = False,
    redo_faults: bool = False,
) -> dict[str, Any]:
    """Plays a match as `demine arena` does, and gives what its `--json` prints.

    bots: functions as for `run_bot`, or commands such as "builtin:fast"; in a dict, under their names.
        An exception loses the game as a crash, and the first fault of each kind gives a warning.
    problems: makes it an exam, of these or of those in this file.
    movetime: in seconds. Without it a function may take as long as it likes.
    jobs: how many boards are in play at once. Functions are called on that many other threads.
    """
    if isinstance(bots, Mapping):
        named: list[tuple[object, str | None]] = [
            (bot, name) for name, bot in bots.items()
        ]
    else:
        listed = [bots] if isinstance(bots, str) or callable(bots) else bots
        named = [(bot, getattr(bot, "__name__", None)) for bot in listed]
    boards: tuple[Dealing, int | None] | list[Problem]
    if problems is None:
        usual: Preset | None = "expert" if rows is None and cols is None else None
        boards = (rows, cols, mines, rules, preset or usual, None), seed
    elif (rows, cols, mines, seed, preset) != (None,) * 5:
        raise TypeError("problems give the positions, so they take no size and no seed")
    elif isinstance(problems, str | os.PathLike):
        boards = list(map(Problem, read_positions(problems)))
    else:
        boards = [one if isinstance(one, Problem) else Problem(one) for one in problems]
    plan = {
        "games": games,
        "movetime": movetime,
        "review": review,
        "jobs": jobs,
        "log": log,
        "resume": resume,
        "redo_faults": redo_faults,
    }
    summary: dict[str, Any] = json.loads(_native.play_match(named, boards, plan))
    return summary


def report(
    *logs: _Path, review: bool = False, leaderboard: bool = False
) -> dict[str, Any]:
    """What `demine report --json` prints for these logs."""
    jobs = (os.cpu_count() or 1) if review else None
    summary: dict[str, Any] = json.loads(_native.report(list(logs), jobs, leaderboard))
    return summary


def read_log(log: _Path) -> list[dict[str, Any]]:
    """The records that a report counts, one for each bot's game, in the order of the games."""
    records: list[dict[str, Any]] = json.loads(_native.log_records(log))
    return records
