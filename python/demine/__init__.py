"""A Minesweeper engine: the rules, exact analysis, a strong player, and data to learn from.

Arrays are NumPy's and count from 0. Whatever names a cell gives its row and its column, counted
from 1. `import demine.gym` registers the Gymnasium environment.
"""

from demine import _native
from demine._arena import arena, read_log, report
from demine._bot import run_bot
from demine._errors import (
    Error,
    FormatError,
    GameOverError,
    GaveUpError,
    ImpossibleError,
    NoMoveError,
    NotDealtError,
    OffBoardError,
    SettingsError,
)
from demine._files import (
    read_boards,
    read_positions,
    read_replay,
    read_replays,
    write_boards,
)
from demine._names import Cell, Difficulty, Level, Loss, Preset, Rules, Status, Verdict
from demine._native import (
    FLAG,
    HIDDEN,
    MINE,
    Analysis,
    Board,
    Game,
    Player,
    Position,
    Problem,
    Replay,
    analyze,
    history,
    time_left,
)
from demine._records import (
    Batch,
    Best,
    Candidate,
    Deduction,
    FewestClicks,
    Grade,
    Hint,
    History,
    Move,
    Pace,
    ReplayReview,
    ReplayStats,
    Review,
    ReviewedStep,
    Stats,
)
from demine._series import generate, positions, problems

__version__ = _native.VERSION

__all__ = [
    "FLAG",
    "HIDDEN",
    "MINE",
    "Analysis",
    "Batch",
    "Best",
    "Board",
    "Candidate",
    "Cell",
    "Deduction",
    "Difficulty",
    "Error",
    "FewestClicks",
    "FormatError",
    "Game",
    "GameOverError",
    "GaveUpError",
    "Grade",
    "Hint",
    "History",
    "ImpossibleError",
    "Level",
    "Loss",
    "Move",
    "NoMoveError",
    "NotDealtError",
    "OffBoardError",
    "Pace",
    "Player",
    "Position",
    "Preset",
    "Problem",
    "Replay",
    "ReplayReview",
    "ReplayStats",
    "Review",
    "ReviewedStep",
    "Rules",
    "SettingsError",
    "Stats",
    "Status",
    "Verdict",
    "analyze",
    "arena",
    "generate",
    "history",
    "positions",
    "problems",
    "read_boards",
    "read_log",
    "read_positions",
    "read_replay",
    "read_replays",
    "report",
    "run_bot",
    "time_left",
    "write_boards",
]


def _adopt_public_names() -> None:
    """Has tracebacks and pickles name `demine`, and not a private module that may move."""
    for public in map(globals().__getitem__, __all__):
        if getattr(public, "__module__", "").startswith("demine._"):
            public.__module__ = __name__


_adopt_public_names()
