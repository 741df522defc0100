"""Positions, and their analysis."""

import json
import math
import pickle
from typing import Any

import numpy as np
import pytest

import demine
from conftest import PROJECT, Command
from demine import Position, analyze

POSITION = "01..../12..../F21.../...F.."
TILES = Position(POSITION).tiles


def test_the_answers_are_those_of_the_command(command: Command) -> None:
    expected = json.loads(
        command("analyze - --mines 5 --candidates 3 --json", stdin=POSITION)
    )
    found = analyze(POSITION, 5, candidates=3)
    np.testing.assert_array_equal(
        found.probability, np.array(expected["probability"], float)
    )
    assert vars(found.best) == expected["best"]
    assert [vars(step) for step in found.candidates] == expected["candidates"]
    assert (found.exact, found.win_estimate) == (True, expected["win_estimate"])
    assert (found.certain_mines, found.safe) == ([(3, 1)], [])
    assert found.layouts_log10 == pytest.approx(math.log10(183))


def test_the_grid_and_the_heat_map_are_those_of_the_command(command: Command) -> None:
    assert command("analyze - --mines 5", stdin=POSITION).startswith(
        str(analyze(POSITION, 5))
    )
    expected = command("analyze - --mines 5 --svg -", stdin=POSITION)
    assert analyze(POSITION, 5)._repr_svg_() == expected


@pytest.mark.parametrize(
    "source",
    [
        TILES,
        TILES.tolist(),
        TILES.astype(">i4"),
        TILES.astype(np.float32),
        np.asfortranarray(TILES),
        TILES[::-1].copy()[::-1],
        np.repeat(TILES, 2, axis=1)[:, ::2],
        POSITION.replace("/", "\r\n"),
        "6x4x5\n01HHHH\n12HHHH\nF21HHH\nHHHFHH\n",
        Position(POSITION, 5).to_text("analysis-link"),
    ],
)
def test_a_position_is_read_from_any_array_or_notation(source: Any) -> None:
    assert Position(source, 5) == Position(POSITION, 5)


def test_a_game_brings_its_total_and_its_rules() -> None:
    game = demine.Game(9, 9, 10, seed=1)
    assert analyze(game).best.safety == 1
    assert analyze(np.asarray(game.position), 10).best.safety == pytest.approx(71 / 81)
    assert analyze(game, 20).probability.sum() == pytest.approx(20)


def test_without_a_total_only_the_certain_cells_are_found() -> None:
    found = analyze("1.1F..")
    assert (found.probability, found.best, found.win_estimate) == (None, None, None)
    assert (found.safe, found.wrong_flags) == ([(1, 4)], [(1, 4)])


def test_the_best_step_can_be_left_out() -> None:
    found = analyze(POSITION, 5, best=False)
    assert (found.best, found.win_estimate) == (None, None)
    np.testing.assert_array_equal(found.probability, analyze(POSITION, 5).probability)


def test_flags_are_mines_only_if_they_are_trusted() -> None:
    assert analyze("F1.", 1).safe == []
    assert analyze("F1.", 1, trust_flags=True).safe == [(1, 3)]


def test_perfect_play_is_searched_only_among_few_enough_layouts() -> None:
    assert analyze(POSITION, 5, endgame=183).best.win_chance is not None
    assert analyze(POSITION, 5, endgame=1).best.win_chance is None


def test_an_estimate_is_marked() -> None:
    [lattice] = demine.read_positions(PROJECT / "tests/data/hard-lattice.txt")
    assert not analyze(lattice, 72, best=False, budget=0).exact


def test_writing_to_an_array_does_not_change_the_analysis() -> None:
    found = analyze(".1.", 1)
    found.probability[:] = 7
    assert found.probability[0, 0] == 0.5


def test_a_part_of_a_board_has_chances_by_a_density_and_no_total() -> None:
    found = pickle.loads(pickle.dumps(demine.analyze("1..", cut="left", density=0.25)))
    assert (found.position.cut, found.density, found.win_estimate) == (
        "left",
        0.25,
        None,
    )
    assert found.probability[0, 1:].tolist() == [0.5, 0.25]
    assert demine.analyze("1F..", mines_left=1).position.mines == 2
    with pytest.raises(ValueError, match="has no mine total"):
        demine.analyze([[1, -1]], 1, cut="all")
