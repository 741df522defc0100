"""Bad input gets an exception that names its cause, and never a panic."""

import inspect
import io
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pytest

import demine
from demine import Board, Game, Position, analyze
from demine.gym import MinesweeperVectorEnv


def lost_game() -> Game:
    game = Game.load("x..")
    game.step(1, 1)
    return game


UNKNOWN: Any = "nonsense"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Game(0, 9, 1), demine.SettingsError, "not 0 by 9"),
        (lambda: Game(9, -9, 1), demine.SettingsError, "cols cannot be -9"),
        (lambda: Game(9, 9, 81), demine.SettingsError, "1 to 80 mines, not 81"),
        (lambda: Game(9, 9, 10, UNKNOWN), ValueError, "the rules are kata, classic"),
        (lambda: Game(9, 9, 10, seed=-1), ValueError, "a seed is 0 to"),
        (lambda: Game(9, 9, 10).step(-1, 1), demine.OffBoardError, "row -1 is not"),
        (lambda: Game(9, 9, 10).flag(1, 10), demine.OffBoardError, "column 10 is not"),
        (lambda: Game(9, 9, 10).play("jump 1 1"), demine.FormatError, "not a move"),
        (lambda: Game(9, 9, 10).play([1, 2, 3]), TypeError, "is not a move"),
        (lambda: Game(9, 9, 10).board(), demine.NotDealtError, "first step"),
        (lambda: Game(9, 9, 10).undo(), demine.NoMoveError, "no move to undo"),
        (lambda: lost_game().hint(), demine.GameOverError, "over"),
        (lambda: Game.restore(lost_game().save()[:-2]), demine.FormatError, "damaged"),
        (
            lambda: next(demine.generate(1, 4, 1, difficulty="chain")),
            demine.GaveUpError,
            "no layout",
        ),
        (lambda: analyze("4../...", 4), demine.ImpossibleError, "number at 1 1"),
        (lambda: analyze(".1.", 1, budget=-1), ValueError, "budget cannot be -1"),
        (lambda: Position([[0, 9]]), demine.FormatError, r"has 9 at \[0, 1\]"),
        (lambda: Position([[0, 255]]), demine.FormatError, "has 255"),
        (lambda: Position([[0.5, 1]]), demine.FormatError, "has 0.5"),
        (
            lambda: Position(np.int8(9) * np.ones((1, 1), np.int8)),
            demine.FormatError,
            "has 9",
        ),
        (lambda: Position([0, 1]), demine.FormatError, "two dimensions"),
        (lambda: Position(".1./.."), demine.FormatError, "line 1, column"),
        (lambda: Board([[0, 2]]), demine.FormatError, "True or 1 for a mine"),
        (lambda: Board("x./..\n.x/..\n"), demine.FormatError, "several boards"),
        (lambda: demine.Player().steps(".1."), ValueError, "mine total"),
        (lambda: next(demine.read_boards("missing")), FileNotFoundError, "missing"),
        (lambda: demine.generate(9, 9, 10, count=-1), ValueError, "count cannot be"),
        (
            lambda: demine.generate(9, 9, 10, "classic", difficulty="pair"),
            ValueError,
            "deals noguess",
        ),
        (lambda: demine.positions(9, 9, 10, batch_size=0), ValueError, "1 to 262144"),
        (
            lambda: demine.positions(255, 255, 10, batch_size=1033),
            ValueError,
            "1 to 1032",
        ),
        (lambda: MinesweeperVectorEnv(2**18 + 1), ValueError, "1 to 262144"),
    ],
)
def test_a_refusal_names_its_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()


ODD_VALUES: list[Any] = [
    *(None, True, 0, 1, -1, 3, 2**32, 2**64, float("nan")),
    *(
        "",
        "\ud800",
        "x",
        ".1.",
        "8",
        b"\xff",
        [],
        [[]],
        [[1], []],
        (1, 1),
        {},
        object(),
    ),
    np.zeros((0, 3), np.int8),
    np.full((2, 2), -128, np.int8),
    np.broadcast_to(np.int8(0), (2**20, 2**20)),
    np.array([[None]]),
    io.BytesIO(b"\0" * 9),
    Game.load("xx"),
]


def public_calls() -> Iterator[Callable[..., object]]:
    yield from (
        Board,
        Position,
        analyze,
        demine.Player,
        demine.Replay,
        demine.read_replay,
    )
    yield from (Game.load, Game.restore)
    for make in (
        lambda: Game.load("x.."),
        lambda: Game.load("xx"),
        lambda: Board("x"),
        lambda: Position("."),
        demine.Player,
    ):
        for name in dir(make()):
            if not name.startswith("__") and callable(getattr(make(), name)):
                yield getattr(make(), name)


def test_no_odd_argument_makes_a_call_panic() -> None:
    answers, refusals = 0, 0
    for call in public_calls():
        most = min(2, len(inspect.signature(call).parameters))
        for count in range(most + 1):
            for arguments in itertools.product(ODD_VALUES, repeat=count):
                try:
                    call(*arguments)
                    answers += 1
                except (demine.Error, TypeError, ValueError, OverflowError, OSError):
                    refusals += 1
    assert refusals > answers > 100
