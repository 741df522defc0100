"""Pictures, wherever a position is taken."""

import io

import gymnasium
import numpy as np
import pytest

import demine
import demine.gym
from conftest import PROJECT

PICTURE = PROJECT / "tests/data/screenshots/page-light.png"


def test_a_picture_is_read_from_a_path_its_bytes_or_a_file(command):
    line = command("convert", str(PICTURE), "--to", "position").strip()
    for source in PICTURE, str(PICTURE), PICTURE.read_bytes():
        assert demine.Position(source).to_text() == line
    assert next(demine.read_positions(io.BytesIO(PICTURE.read_bytes()))).mines == 40
    assert demine.analyze(PICTURE).win_estimate > 0


def test_an_array_of_pixels_without_a_counter_gets_chances_by_a_density():
    env = gymnasium.make(
        "demine/Minesweeper-v0", preset="intermediate", render_mode="rgb_array"
    )
    env.reset(seed=5)
    tiles = env.step(68)[0]
    found = demine.analyze(env.render())
    assert (found.position.tiles == tiles).all() and found.position.mines is None
    assert np.nanmax(found.probability) > 0 and found.density == 0.156


def test_what_is_no_picture_of_a_board_is_refused():
    with pytest.raises(demine.FormatError, match="no board was found"):
        demine.Position(np.zeros((99, 99, 3), np.uint8))
    with pytest.raises(demine.FormatError, match="uint8"):
        demine.Position(np.zeros((99, 99, 3)))
    with pytest.raises(FileNotFoundError):
        demine.analyze("missing.png")
