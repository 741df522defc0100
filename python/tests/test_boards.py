"""Boards: dealing, measuring, reading and writing them."""

import errno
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
@pytest.mark.filterwarnings("ignore:.* leaves out the start cell")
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


def test_a_start_cell_that_is_left_out_gets_one_warning(tmp_path):
    boards = list(demine.generate(9, 9, 10, "noguess", seed=1, count=2))
    with pytest.warns(UserWarning, match="leaves out the start cell") as warnings:
        demine.write_boards(tmp_path / "boards", boards, "mbf-hex")
    assert len(warnings) == 1


def test_boards_replace_only_boards(tmp_path):
    path, board = tmp_path / "file", demine.Board("..x./..../....")
    for format in [
        "json",
        "mbf",
        "exercism",
        "uva",
        "pttacg",
        "tatham",
        "mbf-hex",
        "layout",
    ]:
        demine.write_boards(path, [board], format)
    assert list(demine.read_boards(path)) == [board]
    video = "Width: 2\nHeight: 1\nBoard:\n0*\nEvents:\n0.0 lc (8 8)\n0.0 lr (8 8)\n"
    for other in (
        "my notes\n",
        '{"format":"demine-arena"}\n',
        "01.\n01.\n",
        video,
        video + "0.1 zz\n",
        '"""My script."""\n\n...\n\nimport os\n',
        "# Thesis\n\nSome text\n\n***\n",
        "id,score\n0,0\n0,0\n",
        "Dear Ann,\n\n?b=32&m=40\n",
    ):
        path.write_text(other)
        with pytest.raises(FileExistsError, match="is not a file of boards"):
            demine.write_boards(path, [board])
        assert path.read_text() == other


def test_a_full_disk_leaves_the_old_boards(tmp_path):
    resource, path = pytest.importorskip("resource"), tmp_path / "boards"
    path.write_text("..x/...\n")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="too large") as caught:
            demine.write_boards(path, demine.generate(16, 30, 99))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (caught.value.errno, caught.value.filename) == (errno.EFBIG, str(path))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["..x/...\n"]


def test_a_legend_is_offered_and_taken():
    with pytest.raises(demine.FormatError, match='legend="o=."'):
        list(demine.read_positions(io.StringIO("01o\n01o\n")))
    [position] = demine.read_positions(io.StringIO("01o\n01o\n"), legend="o=.")
    assert position == demine.Position("01./01.")
