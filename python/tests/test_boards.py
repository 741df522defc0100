"""Boards: dealing, measuring, reading and writing them."""

import io
import itertools
from pathlib import Path

import numpy as np
import pytest

import demine
from conftest import Command
from demine import Board

BOARDS = list(demine.generate(6, 8, 9, seed=5, count=3))


def test_generate_deals_what_the_command_does(command: Command) -> None:
    expected = command(
        "generate --rows 6 --cols 8 --mines 9 --rules classic --seed 5 --count 3"
    )
    assert [board.to_text() for board in BOARDS] == expected.splitlines()


def test_generate_can_deal_puzzles_for_ever() -> None:
    puzzles = demine.generate(9, 9, 10, count=None, start=(1, 2), difficulty="pair")
    grades = [
        (board.difficulty(), board.start) for board in itertools.islice(puzzles, 3)
    ]
    assert grades == [("pair", (1, 2))] * 3


def test_a_board_is_arrays_and_figures() -> None:
    board = Board("x.../..../...x/....")
    assert np.argwhere(board.layout).tolist() == [[0, 0], [2, 3]]
    assert board.solution[0].tolist() == [demine.MINE, 1, 0, 0]
    assert (board.mines, board.bbbv, board.openings, board.islands) == (2, 3, 2, 1)
    assert Board(board.layout) == Board(str(board)) == board


def test_the_fewest_clicks_clear_the_board() -> None:
    [board] = demine.generate(16, 16, 40, seed=1)
    fewest, game = board.fewest_clicks(), demine.Game.load(board.layout)
    assert (fewest.exact, fewest.clicks) == (True, len(fewest.moves))
    assert fewest.clicks <= board.eight_way_zini() <= board.zini() < board.bbbv
    assert fewest.clicks <= board.human_zini()
    assert game.play(fewest.moves) == "won"


@pytest.mark.parametrize(
    "format", ["layout", "solution", "mbf-hex", "pttacg", "tatham", "uva", "exercism"]
)
def test_boards_are_read_as_they_were_written(format: str) -> None:
    demine.write_boards("boards", BOARDS, format)
    assert list(map(str, demine.read_boards("boards"))) == list(map(str, BOARDS))
    assert str(Board(BOARDS[0].to_text(format))) == str(BOARDS[0])


def test_a_file_object_may_be_of_bytes_or_of_text() -> None:
    binary = io.BytesIO()
    demine.write_boards(binary, [Board("x../...")], "mbf")
    for file in (
        io.BytesIO(binary.getvalue()),
        io.StringIO("# 掃雷\n" * 9999 + "x../...\n"),
    ):
        assert list(demine.read_boards(file)) == [Board("x../...")]


def test_a_refused_write_leaves_the_file_as_it_was() -> None:
    Path("board").write_text("x../...\n")
    with pytest.raises(demine.FormatError, match="one board"):
        demine.write_boards("board", BOARDS, "mbf")
    demine.write_boards("board", demine.read_boards("board"))
    assert Path("board").read_text() == "x../...\n"


def test_the_positions_before_a_damaged_line_are_read() -> None:
    Path("positions").write_text(".1./... mines=1\n.1./..\n")
    positions = demine.read_positions(Path("positions"))
    assert next(positions) == demine.Position(".1./...", 1)
    with pytest.raises(demine.FormatError, match=r"^positions: line 2, column"):
        next(positions)


def test_a_files_own_exception_comes_through() -> None:
    file = io.BytesIO()
    file.close()
    with pytest.raises(ValueError, match="closed file"):
        next(demine.read_boards(file))
