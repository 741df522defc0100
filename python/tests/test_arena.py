"""Matches and exams of functions, their logs, and games by preset."""

import json
import os
import signal
import time

import gymnasium
import pytest

import demine
import demine.gym
from conftest import PROJECT

SMALL = {"rows": 5, "cols": 5, "mines": 5, "seed": 7}


def first_hidden(position):
    row, col = divmod(int((position.tiles == demine.HIDDEN).argmax()), position.cols)
    return row + 1, col + 1


def figures(summary):
    keys = ["games", "wins", "ci95", "results", "moves", "rank", "review", "problems"]
    return [[bot.get(key) for key in keys] for bot in summary["bots"]]


def test_a_match_of_functions_gives_the_commands_figures(command, tmp_path):
    log = tmp_path / "log"
    own = demine.arena(
        [first_hidden, "builtin:fast"], **SMALL, games=50, review=True, jobs=2, log=log
    )
    flags = [f"--{key}={value}" for key, value in SMALL.items()]
    bots = [
        "--bot",
        str(PROJECT / "examples/bots/first-hidden.sh"),
        "--bot",
        "builtin:fast",
    ]
    theirs = json.loads(
        command("arena", *flags, *bots, "--games=50", "--review", "--json")
    )
    assert figures(own) == figures(theirs)
    assert demine.report(log) == json.loads(command("report", str(log), "--json"))
    assert (
        demine.report(log, leaderboard=True)["leaderboard"][1]["name"] == "first_hidden"
    )
    wins = [one for one in demine.read_log(log) if one["result"] == "won"]
    assert len(wins) == sum(bot["wins"] for bot in own["bots"])
    with pytest.raises(FileExistsError, match="resume=True"):
        demine.arena(first_hidden, log=log)


def test_an_exam_takes_problems_or_their_file(tmp_path):
    problems = list(demine.problems("guess", 9, 9, 10, seed=1, count=5))
    (tmp_path / "exam").write_text("".join(f"{one}\n" for one in problems))
    bots = {
        "best": lambda position: demine.analyze(position).best,
        "first": first_hidden,
    }
    found = demine.arena(bots, problems=problems)
    assert figures(found) == figures(demine.arena(bots, problems=tmp_path / "exam"))
    costs = [one.grade(*first_hidden(one.position)).step.cost for one in problems]
    best, first = (bot["problems"] for bot in found["bots"])
    assert (best["solved"], best["mean_cost"]) == (5, 0)
    assert first["mean_cost"] == pytest.approx(sum(costs) / 5, abs=1e-6)


def test_faults_warn_and_can_be_played_again(tmp_path):
    answers = iter(
        [lambda: 1 / 0, lambda: (9, 9), lambda: time.sleep(1.1), lambda: None]
    )
    match = {
        "rows": 1,
        "cols": 2,
        "mines": 1,
        "games": 4,
        "movetime": 1,
        "log": tmp_path / "log",
    }
    with pytest.warns(UserWarning) as warned:
        demine.arena({"bot": lambda _: next(answers)()}, **match)
    assert "game 1: crash: it raised ZeroDivisionError" in str(warned[0].message)
    results = [one["result"] for one in demine.read_log(match["log"])]
    assert results == ["crash", "illegal", "timeout", "resigned"]
    again = {"bot": lambda _: (1, 1) if 0 <= demine.time_left() <= 1 else None}
    [bot] = demine.arena(again, **match, resume=True, redo_faults=True)["bots"]
    assert (bot["wins"], bot["redone"], len(demine.read_log(match["log"]))) == (3, 3, 4)


def test_ctrl_c_ends_a_match():
    sent = []

    def interrupting(position):
        if not sent:
            sent.append(os.kill(os.getpid(), signal.SIGINT))
        return first_hidden(position)

    with pytest.raises(KeyboardInterrupt):
        demine.arena(interrupting, games=10**9)


@pytest.mark.parametrize(
    "wrong",
    [
        {"games": 0},
        {"jobs": -1},
        {"movetime": float("nan")},
        {"resume": True},
        {"problems": []},
    ],
)
def test_what_means_nothing_is_refused(wrong):
    with pytest.raises(ValueError):
        demine.arena(first_hidden, **wrong)


def test_a_game_and_an_environment_take_a_preset_and_a_difficulty():
    game = demine.Game(preset="beginner", difficulty="chain", seed=3)
    game.step(5, 5)
    assert (game.rules, game.board().difficulty()) == ("noguess", "chain")
    env = gymnasium.make("demine/Minesweeper-v0", preset="beginner", difficulty="chain")
    env.reset(seed=3)
    assert (env.step(40)[0] == game.position.tiles).all()
    assert demine.Game(preset="expert").rules == "modern"
    with pytest.raises(TypeError, match="or a preset"):
        demine.Game(9, 9, 10, preset="expert")
