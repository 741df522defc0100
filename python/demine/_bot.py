"""A function as a bot for the arena."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from demine import _native
from demine._native import Position

if TYPE_CHECKING:
    from demine._native import _Moves


def run_bot(
    choose: "Callable[[Position], _Moves | None]",
    name: str | None = None,
    *,
    on_new_game: Callable[[int], object] | None = None,
    on_game_over: Callable[[bool], object] | None = None,
) -> None:
    """Speaks UMI on standard input and output, until the arena says `quit`.

    choose: gets each Position, and returns whatever `Game.play` takes, such as (row, col) counted
        from 1, or a list of those. None resigns. What it prints goes to standard error.
        `time_left` tells it how long it may take, and `analyze` keeps within that by itself.
    name: the bot's name in the results; the script's unless given.
    on_new_game: gets each game's number, from which a bot can seed its own randomness.
    on_game_over: gets whether the game was won. Neither of the two is on the clock.
    """
    if name is None:
        name = Path(sys.argv[0]).stem
    if sys.stdin.isatty():
        print(
            f"This bot is waiting for an arena. Try: demine arena --bot 'python {sys.argv[0]}'",
            file=sys.stderr,
        )
    sys.stdout.flush()
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        _native.converse(choose, name, on_new_game, on_game_over, requests, answers)
