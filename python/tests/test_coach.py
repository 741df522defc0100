"""Patterns, problems, pace and history."""

import json
import pickle

import pytest

import demine
from conftest import PROJECT, Command

REPLAY = PROJECT / "tests/data/replays-1.1/v4.evf"


def test_problems_are_those_of_the_command_and_a_hint_solves_them(
    command: Command,
) -> None:
    problems = list(demine.problems("1-2-1", seed=3, count=4))
    lines = command("problems", "--kind", "1-2-1", "--seed", "3", "--count", "4")
    assert [str(problem) for problem in problems] == lines.splitlines()
    for problem in pickle.loads(pickle.dumps(problems)):
        hint = demine.Game.from_position(problem).hint()
        grade = problem.grade(*hint.move.cell)
        assert problem.kind() == hint.pattern == "1-2-1"
        assert grade.solved and grade.step.verdict == "safe"
        mine = demine.analyze(problem).certain_mines[0]
        assert not problem.grade(*mine).solved


def test_what_is_no_problem_is_refused() -> None:
    with pytest.raises(ValueError, match="needs its mine total"):
        demine.Problem(".1.")
    with pytest.raises(ValueError, match="open already"):
        demine.Problem(".1.", 1).grade(1, 2)
    with pytest.raises(demine.GaveUpError):
        next(demine.problems("1-2-2-1", 3, 3, 1, "classic"))


def test_a_pace_is_that_of_the_command_and_a_history_adds_paces_up(
    command: Command,
) -> None:
    replay = demine.read_replay(REPLAY)
    pace = replay.review().pace
    assert vars(pace) == json.loads(command("review", "--json", str(REPLAY)))["pace"]
    replays = [
        replay,
        *demine.read_replays(REPLAY.parent.parent / "replays-1.2/two-games.evfs"),
    ]
    history = demine.history(iter([*replays, replay]))
    assert history.games == sum(board["games"] for board in history.boards) == 3
    paces = [one.review().pace for one in replays]
    assert history.wasted == {
        kind: sum(one.wasted[kind] for one in paces) for kind in pace.wasted
    }
