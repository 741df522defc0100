"""`run_bot`, and the example that trains a bot."""

import json
import subprocess
import sys
from pathlib import Path

from conftest import PROJECT, Command

GAME = (
    "umi 1\nnewgame 1 3 1 classic 7\nisready\nposition 1../\ngo\ngameover won\nquit\n"
)


def converse(call: str) -> "subprocess.CompletedProcess[str]":
    Path("my-bot.py").write_text(f"import demine\ndemine.run_bot({call})\n")
    command = [sys.executable, "my-bot.py"]
    return subprocess.run(
        command, input=GAME, capture_output=True, text=True, check=False
    )


def test_the_player_as_a_bot_plays_the_built_in_ones_games(command: Command) -> None:
    Path("bot.py").write_text(
        "import demine\ndemine.run_bot(demine.Player('fast').steps)"
    )
    match = (
        "arena --preset beginner --seed 1 --games 40 --jobs 1 --movetime 60000 --json"
    )
    summary = command(match, "--bot", "python bot.py", "--bot", "builtin:fast")
    ours, built_in = json.loads(summary)["bots"]
    assert ours["results"] == built_in["results"]


def test_what_a_bot_prints_does_not_reach_the_arena() -> None:
    run = converse("lambda position: print(repr(position)) or [(1, 3), 'flag 1 2']")
    assert run.stdout == "id name my-bot\numiok\nreadyok\nstep 1 3; flag 1 2\n"
    assert run.stderr == "Position('1..', 1, 'classic')\n"


def test_hooks_are_called_off_the_clock_and_none_resigns() -> None:
    run = converse("lambda _: None, 'a\\nb', on_new_game=print, on_game_over=print")
    assert run.stdout.startswith("id name a\\nb\nfeature isready\numiok\n")
    assert (run.stdout.endswith("\nresign\n"), run.stderr) == (True, "7\nTrue\n")


def test_a_cell_counted_from_zero_ends_the_bot_with_its_cause() -> None:
    run = converse("lambda _: (0, 2)")
    assert run.returncode == 1
    assert run.stderr.endswith("demine.OffBoardError: row 0 is not between 1 and 1\n")


def test_the_example_learns_to_win_some_games(command: Command) -> None:
    script = PROJECT / "examples/python/learn.py"
    subprocess.run([sys.executable, script, "train", "model.npz", "400"], check=True)
    match = (
        "arena --preset beginner --seed 1 --games 30 --jobs 1 --movetime 60000 --json"
    )
    [bot] = json.loads(command(match, "--bot", f"python '{script}' play model.npz"))[
        "bots"
    ]
    assert bot["results"]["won"] >= 5  # Chance alone wins none.
    assert bot["results"]["won"] + bot["results"]["lost"] == 30


def test_a_bot_knows_its_time_and_its_analysis_keeps_within_it() -> None:
    Path("my-bot.py").write_text(
        "import demine\n"
        "def choose(position):\n"
        "    left = demine.time_left()\n"
        "    found = demine.analyze(position, endgame=10**6, budget=10**6)\n"
        "    print(0 < left <= 0.2, found.best.win_chance)\n"
        "    return found.best\n"
        "demine.run_bot(choose)\n"
    )
    hidden = "/".join(["......"] * 6)
    game = f"umi 1\nnewgame 6 6 5 kata 1\nposition {hidden}\ngo movetime 200\nquit\n"
    command = [sys.executable, "my-bot.py"]
    run = subprocess.run(
        command, input=game, capture_output=True, text=True, check=True
    )
    assert run.stderr == "True None\n"
