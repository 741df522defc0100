"""Labelled positions."""

import numpy as np
import pytest

import demine


def test_the_labels_are_those_of_analyze_and_the_player() -> None:
    [batch] = demine.positions(16, 16, 50, seed=1, games=12)
    assert batch.exact.all() and 0 < batch.guess.sum() < len(batch)
    for index, tiles in enumerate(batch.tiles):
        found = demine.analyze(tiles, batch.mines[index], best=False)
        np.testing.assert_allclose(
            batch.probability[index], found.probability, rtol=1e-6
        )
        row, col = divmod(batch.best[index], 16)
        assert demine.Player("fast").steps(tiles, 50)[0] == (row + 1, col + 1)
        assert batch.guess[index] == (not found.safe)


def test_the_games_are_on_the_boards_of_the_seed() -> None:
    [first_step] = demine.Player("fast").steps(demine.Game(9, 9, 10))
    boards = list(demine.generate(9, 9, 10, seed=4, count=5, start=first_step))
    [batch] = demine.positions(9, 9, 10, seed=4, games=5)
    assert set(batch.game) == {1, 2, 3, 4, 5}
    for tiles, number in zip(batch.tiles, batch.game, strict=True):
        is_open = tiles != demine.HIDDEN
        assert is_open.any()
        assert (tiles[is_open] == boards[number - 1].solution[is_open]).all()


def test_the_size_of_a_batch_changes_no_position() -> None:
    [whole] = demine.positions(9, 9, 10, seed=1, games=10)
    parts = list(demine.positions(9, 9, 10, seed=1, games=10, batch_size=7))
    assert {len(part) for part in parts[:-1]} == {7}
    assert (np.concatenate([part.tiles for part in parts]) == whole.tiles).all()


def test_guesses_can_be_had_alone() -> None:
    [everything] = demine.positions(9, 9, 15, seed=1, games=20)
    [guesses] = demine.positions(9, 9, 15, seed=1, games=20, guesses_only=True)
    np.testing.assert_array_equal(guesses.tiles, everything.tiles[everything.guess])


def test_an_endless_stream_without_positions_gives_up() -> None:
    assert list(demine.positions(1, 2, 1, games=5)) == []
    with pytest.raises(demine.GaveUpError, match="no such position"):
        next(demine.positions(1, 2, 1))
