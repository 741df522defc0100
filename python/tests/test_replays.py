"""Recorded games."""

import csv
import io
import os
import pickle
from pathlib import Path

import pytest

import demine
from conftest import PROJECT
from demine import Move

RECORDED = PROJECT / "python/tests/release-1.1.0/game.rawvf"


def test_a_replay_has_its_board_moves_and_figures() -> None:
    replay = demine.read_replay(RECORDED)
    assert (replay.player, replay.format, replay.status) == ("Ada", "rawvf", "lost")
    assert replay.board() == demine.Board("..x.x.")
    assert replay.moves == (Move("step", 1, 1), Move("flag", 1, 5), Move("step", 1, 3))
    assert replay.times.tolist() == [0, 1, 2.5]
    assert replay.position_after(2) == demine.Position("01..F.", 2)
    stats = replay.stats()
    assert (stats.time_ms, stats.left, stats.right, stats.bbbv_solved) == (
        2500,
        2,
        1,
        1,
    )


def test_its_review_points_at_the_mistake() -> None:
    review = demine.read_replay(RECORDED).review()
    assert [step and step.verdict for step in review.moves] == [
        "safe",
        None,
        "known_mine",
    ]
    assert (review.mistakes, review.avoidable_loss) == ((2,), True)


def test_it_is_written_as_evf_and_read_again() -> None:
    replay = demine.read_replay(RECORDED)
    again = demine.Replay(replay.to_bytes("evf"))
    assert (again.format, again.moves, again.mismatches()) == ("evf", replay.moves, [])


def test_a_cut_file_is_refused() -> None:
    content = demine.read_replay(RECORDED).to_bytes("evf")
    with pytest.raises(demine.FormatError, match="byte"):
        demine.read_replay(io.BytesIO(content[:40]))


@pytest.mark.skipif(
    "DEMINE_PUBLIC_DATA" not in os.environ, reason="needs other people's files"
)
def test_public_data_gives_the_figures_of_its_table() -> None:
    folder = Path(os.environ["DEMINE_PUBLIC_DATA"], "replays")
    lines = (folder / "replays.tsv").read_text("utf-8").splitlines()
    assert len(lines) > 1
    for row in csv.DictReader(lines, delimiter="\t"):
        replay = demine.read_replay(folder / row["file"])
        board, stats = replay.board(), replay.stats()
        found = {
            "bbbv": stats.bbbv,
            "left": stats.left,
            "zini": board.zini(),
            "human_zini": board.human_zini(),
            "eight_way_zini": board.eight_way_zini(),
            "min_clicks": board.fewest_clicks().clicks,
        }
        stated = {key: int(row[key]) for key in found if row[key].isdigit()}
        assert stated.items() <= found.items(), row["file"]


def test_a_set_gives_each_of_its_games():
    path = PROJECT / "tests/data/replays-1.2/two-games.evfs"
    games = pickle.loads(pickle.dumps(list(demine.read_replays(path))))
    assert [(game.times[-1], game.mode) for game in games] == [
        (1.2, "standard"),
        (2.2, "standard"),
    ]
    with pytest.raises(demine.FormatError, match="a set of 2 games"):
        demine.read_replay(path)
