"""Long calls let other threads run, and answer Ctrl-C."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import demine


def endless_analysis() -> object:
    """Perfect play on an open board, with the budget of a year."""
    return demine.analyze(np.full((6, 6), -1), 5, budget=10**7, endgame=10**6)


def endless_stream() -> object:
    return next(
        demine.positions(16, 30, 99, "noguess", games=10**12, guesses_only=True)
    )


@pytest.mark.parametrize("call", [endless_analysis, endless_stream])
def test_another_thread_runs_during_a_long_call_and_can_interrupt_it(
    call: Callable[[], object],
) -> None:
    # A runner that starts the tests in the background may have had the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        call()
    assert demine.analyze(".1.", 1).win_estimate == 0.5


def test_threads_play_the_games_that_one_thread_does() -> None:
    def play(seed: int) -> str:
        game = demine.Game(16, 16, 40, seed=seed)
        game.play_out("fast")
        return game.save()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(40))) == list(map(play, range(40)))


DAEMONS = """
import threading, time, demine

def work(call):
    while True:
        call()

game = demine.Game(16, 30, 99, rules="modern", seed=1)
game.step(8, 8)
for call in (
    lambda: demine.analyze(game).best,
    lambda: demine.Game(16, 30, 99).play_out("max"),
    lambda: demine.analyze("/".join(["......"] * 6), 5, budget=999, endgame=10**6),
    lambda: demine.analyze([[1, -1], [1, -1]], 1),
    lambda: game.hint(),
    lambda: game.history,
):
    threading.Thread(target=work, args=(call,), daemon=True).start()
time.sleep(0.1)
"""


def test_python_exits_cleanly_while_daemon_threads_are_in_calls():
    for _ in range(20):
        ended = subprocess.run(
            [sys.executable, "-c", DAEMONS],
            capture_output=True,
            timeout=60,
            check=False,
        )
        assert (ended.returncode, ended.stderr) == (0, b"")
