"""Games, hints and reviews."""

import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import demine
from conftest import Command
from demine import Game, Move

KATA = "x.../..../...x/...."


@pytest.mark.parametrize("rules", ["kata", "classic", "modern", "noguess"])
def test_a_seed_deals_the_board_that_the_command_does(
    command: Command, rules: demine.Rules
) -> None:
    game = Game(9, 12, 22, rules, seed=2**64 - 1)
    game.step(5, 6)
    flags = f"--rows 9 --cols 12 --mines 22 --rules {rules} --seed {game.seed}"
    assert (
        str(game.board()).split()
        == command(flags, stdin="step 5 6\nsolution\n").split()[-9:]
    )


def test_games_without_a_seed_differ() -> None:
    assert Game(9, 9, 10).seed != Game(9, 9, 10).seed


def test_each_move_returns_the_status() -> None:
    game = Game.load(KATA, "kata")
    assert [game.step(3, 1), game.flag(1, 1), game.flag(3, 4)] == [
        "playing",
        "playing",
        "won",
    ]
    assert str(game) == "F...\n111.\n001F\n001."
    assert game.position.tiles[0].tolist() == [demine.FLAG, *[demine.HIDDEN] * 3]


def test_a_chord_on_a_wrong_flag_loses_and_can_be_taken_back() -> None:
    game = Game.load(KATA)
    game.play("step 2 1; flag 1 2")
    assert (game.chord(2, 1), game.exploded) == ("lost", [(1, 1)])
    assert game.undo() == "playing"
    assert game.history == (Move("step", 2, 1), Move("flag", 1, 2))
    assert game.redo() == "lost"
    assert (game.stats().clicks, game.stats().undos) == (3, 1)
    assert game.restart() == "playing"
    assert (game.position.tiles == demine.HIDDEN).all()


@pytest.mark.parametrize(
    "moves",
    [
        (2, 1),
        [2, 1],
        np.array([2, 1]),
        np.array([[2, 1]], np.uint8),
        [(2, 1), (2, 1)],
        "2 1",
        "# a script\nstep 2 1\n",
        Move("step", 2, 1),
        demine.Best(2, 1, 1.0, None),
    ],
)
def test_play_takes_a_move_in_any_form(moves: str) -> None:
    game = Game.load(KATA)
    game.play(moves)
    assert game.history == (Move("step", 2, 1),)


def test_play_checks_every_move_before_it_makes_one() -> None:
    game = Game.load(KATA)
    with pytest.raises(demine.OffBoardError, match="row 0 is not between 1 and 4"):
        game.play([(2, 1), (0, 1)])
    assert game.history == ()


def test_a_generator_of_moves_may_look_at_the_game() -> None:
    game = Game.load(KATA)
    game.play((row, 1) for row in [2] if game.status == "playing")
    assert len(game.history) == 1


def test_a_hint_has_its_proof_and_the_commands_words(command: Command) -> None:
    game, script = Game.load(".x..x."), "step 1 1; step 1 3; flag 1 4"
    game.play(script)
    hint = game.hint()
    assert (hint.move, hint.guess, hint.unflags_first) == (
        Move("step", 1, 4),
        False,
        True,
    )
    assert [(step.clues, step.mines, step.safe) for step in hint.proof] == [
        ([(1, 1)], [(1, 2)], []),
        ([(1, 3)], [], [(1, 4)]),
    ]
    assert f"\n{hint}\n" in command("", stdin=f"load .x..x.\n{script}\nhint\n")
    game.play(hint)
    assert game.position.tiles[0, 3] == 1


def test_the_player_wins_a_board_that_needs_no_guess() -> None:
    assert Game(16, 30, 99, "noguess", seed=1).play_out("fast") == "won"


def test_the_player_advises_on_a_position_from_anywhere() -> None:
    player = demine.Player("fast")
    assert player.steps("1.../1.../....", 3) == [(3, 1), (3, 2)]
    advice = player.advise("1.1F.. mines=2")
    assert [str(hint).split("  #")[0] for hint in advice] == [
        "flag 1 2",
        "unflag 1 4; step 1 4",
    ]


def test_a_review_gives_each_step_its_verdict() -> None:
    game = Game.load("..x.x.")
    game.play([(1, 1), (1, 3)])
    last = game.review().steps[-1]
    assert (last.verdict, last.risk, last.exact, last.fatal) == (
        "known_mine",
        1,
        True,
        True,
    )
    assert str(last).startswith("step 1 3  # risk 100%")
    assert (game.review().mistakes, game.review().loss) == ((1, 0), "avoidable")
    game = Game.load("..x.")
    game.play([(1, 1), (1, 3)])
    assert game.review().steps[-1].proof[-1].safe == [(1, 4)]


def test_a_save_of_the_command_is_restored(command: Command) -> None:
    saved = command("--preset beginner --seed 3", stdin="step 5 5\nsave\n").split()[-1]
    game = Game.restore(saved)
    assert (game.seed, game.history, game.save()) == (3, (Move("step", 5, 5),), saved)


def test_a_copy_goes_its_own_way() -> None:
    game = Game.load(KATA)
    assert [make(game).step(1, 1) for make in (copy.copy, copy.deepcopy)] == [
        "lost"
    ] * 2
    assert game.status == "playing"


def test_a_notebook_gets_a_picture_of_each_kind_of_board() -> None:
    def bold_labels(svg: str) -> list[str | None]:
        texts = ElementTree.fromstring(svg).iterfind(".//{*}text[@font-size='14']")
        return [text.text for text in texts]

    game = Game.load("x..x.")
    game.play("step 1 2; flag 1 3; step 1 1")
    assert bold_labels(game._repr_svg_()) == ["x", "1", "!F", "x"]
    assert bold_labels(game.position._repr_svg_()) == ["1", "F"]
    assert bold_labels(game.board()._repr_svg_()) == ["x", "1", "1", "x", "1"]


def test_a_game_begins_at_a_position_and_a_forced_guess_is_safe() -> None:
    for seed in range(8):
        game = demine.Game.from_position(".1.", 1, rules="strict", seed=seed)
        assert game.step(1, 1) == "won"
        assert (game.restart(), str(pickle.loads(pickle.dumps(game)))) == (
            "playing",
            ".1.",
        )
    boards = {str(demine.Position(".1.", 1).draw(seed)) for seed in range(20)}
    assert boards == {"x10", "01x"}
    with pytest.raises(demine.ImpossibleError, match="the number at 1 2"):
        demine.Game.from_position(".3.", 2)


def test_a_revealed_mine_is_a_fact_for_hints_and_goes_with_the_position() -> None:
    game = demine.Game.load("x..")
    game.step(1, 2)
    game.reveal_mine(1, 1)
    position = pickle.loads(pickle.dumps(game.position))
    assert position == demine.Position(".1.", 1, known_mines=[(1, 1)])
    assert demine.analyze(position).safe == demine.Player().steps(position) == [(1, 3)]
    assert game.hint().reason == "the 1 at 1 2 has all its mines"
