//! Replays of our own games, whose rules differ.

use std::time::Duration;

use demine::replay::{PlayMode, Replay, ReplayError, TimedMove};
use demine::review::{Reviewer, Verdict};
use demine::solver::{Level, Player, View};
use demine::{Board, Cell, Game, Move, Rules, Seed, Status};
use proptest::prelude::*;

use super::script::*;
use super::writing::{WRITTEN, read_back};
use crate::support::{layout, layouts, seeded};

/// A move every second.
fn replay(board: impl Into<Board>, rules: Rules, moves: &[Move]) -> Result<Replay, ReplayError> {
    let timed = |(second, &chosen)| TimedMove::new(Duration::from_secs(second), chosen);
    Replay::from_moves(board, rules, (1..).zip(moves).map(timed))
}

fn step(row: u32, col: u32) -> Move {
    Move::Step(Cell::new(row, col))
}

fn flag(row: u32, col: u32) -> Move {
    Move::Flag(Cell::new(row, col))
}

#[test]
fn a_flag_that_a_zero_opens_is_taken_away_first() {
    let found = replay(
        layout(BOARD),
        Rules::Classic,
        &[flag(3, 1), flag(1, 3), step(1, 1)],
    )
    .unwrap();
    assert_eq!(moves(&found), "flag 3 1, flag 1 3, unflag 1 3, step 1 1");
    assert_eq!(end(&found).0, "0001./1101./F211./.....");
}

#[test]
fn a_win_by_flags_is_finished_with_proved_steps() {
    let played = [step(1, 1), flag(1, 5), flag(3, 1), flag(4, 3)];
    let found = replay(layout(BOARD), Rules::Kata, &played).unwrap();
    assert_eq!(
        (found.status(), found.statistics().time.as_secs()),
        (Status::Won, 3)
    );
    let review = found.review(&mut Reviewer::default());
    assert_eq!(
        review.review().count(Some(Verdict::Safe)),
        review.review().steps().len() - 1
    );
}

#[test]
fn a_start_cell_is_the_first_step_and_is_no_guess() {
    let board = Board::new(layout(BOARD))
        .with_start(Cell::new(1, 1))
        .unwrap();
    let found = replay(board, Rules::NoGuess, &[step(1, 1), step(2, 5)]).unwrap();
    assert_eq!(
        (moves(&found).as_str(), counts(&found)),
        ("step 1 1, step 2 5", [2, 0, 0, 2])
    );
    assert_eq!(
        (found.statistics().time.as_secs(), found.mode()),
        (2, PlayMode::NoGuess)
    );
    assert_eq!(
        found
            .review(&mut Reviewer::default())
            .of_move(0)
            .unwrap()
            .appraisal
            .risk,
        Some(0.0)
    );
}

#[test]
fn a_game_that_no_replay_can_hold_is_refused_with_the_cause() {
    let refusal = |board, moves| {
        replay(layout(board), Rules::Kata, moves)
            .unwrap_err()
            .to_string()
    };
    let (late, off, flags) = ([step(1, 1), step(1, 2)], [step(2, 1)], [flag(1, 1)]);
    assert!(refusal("x.", &late).starts_with("move 2 cannot be made: the game is over"));
    assert_eq!(
        refusal("x.", &off),
        "move 1 cannot be made: row 2 is not between 1 and 1"
    );
    assert_eq!(
        refusal("x", &flags),
        "only steps win a replay, and this board has no safe cell"
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_game_ends_the_same_way_as_a_replay(
        layout in layouts(Just(3), Just(5)),
        choices in prop::collection::vec((0..7_usize, 1..=3_u32, 1..=5_u32), 0..60),
        rules in prop::sample::select(vec![Rules::Kata, Rules::Classic]),
    ) {
        prop_assume!(layout.mines() < 15);
        let mut game = Game::load(layout.clone(), rules);
        let mut played = Vec::new();
        for (kind, row, col) in choices {
            let cell = Cell::new(row, col);
            let wise = if layout.is_mine(cell) { Move::Flag } else { Move::Step };
            let chosen = [wise, wise, wise, Move::Flag, Move::Unflag, Move::Chord, Move::Chord][kind](cell);
            played.extend(game.play(chosen).map(|_| chosen));
        }
        let made = replay(layout, rules, &played).unwrap();
        for found in [read_back(&made, WRITTEN[0]), read_back(&made, WRITTEN[1]), made] {
            prop_assert_eq!(found.status(), game.status());
            if game.status() == Status::Playing {
                prop_assert_eq!(end(&found).0, game.position().to_string());
            }
        }
    }
}

#[test]
fn a_game_from_a_position_is_reviewed_from_there_even_as_a_file() {
    for position in ["01F.../12..../F21.../...F..", "00..../.0..../......"] {
        let position = position.parse().unwrap();
        let mut game =
            Game::from_position(View::new(&position, 5, Rules::Forgiving), Seed::new(1)).unwrap();
        game.play_out(&mut Player::new(Level::Fast)).unwrap();
        let moves = Vec::from_iter(
            game.history()
                .map(|chosen| TimedMove::new(Duration::ZERO, chosen)),
        );
        let made = Replay::from_game(&game, &moves).unwrap();
        for found in WRITTEN.map(|format| read_back(&made, format)) {
            assert_eq!(
                (found.status(), found.mode(), found.rules()),
                (Status::Won, PlayMode::Cheat, Rules::Forgiving)
            );
            assert_eq!(
                found.position_before(found.given_moves() + 1).as_ref(),
                Some(&position)
            );
            let reviewer = &mut Reviewer::default();
            assert_eq!(
                found.review(reviewer).review().steps(),
                reviewer.review(&game).steps()
            );
        }
    }
}

#[test]
fn the_rules_that_forgive_are_the_replay_s_mode_and_its_review_s_rules() {
    for (rules, mode) in [
        (Rules::Forgiving, PlayMode::Forgiving),
        (Rules::Strict, PlayMode::Strict),
    ] {
        let made = replay(layout("..x"), rules, &[step(1, 2), step(1, 1)]).unwrap();
        for found in WRITTEN.map(|format| read_back(&made, format)) {
            let review = found.review(&mut Reviewer::default());
            assert_eq!(
                (found.mode(), review.review().count(Some(Verdict::Safe))),
                (mode, 2)
            );
        }
    }
}

#[test]
fn a_game_goes_on_from_a_replay_and_is_saved_whole() {
    let found = replay(layout(BOARD), Rules::Classic, &[step(1, 1), flag(1, 5)]).unwrap();
    let game = Game::restore(&found.game_before(3).unwrap().save()).unwrap();
    assert_eq!(
        (game.layout(), Some(game.position())),
        (Ok(found.layout()), found.position_before(3).as_ref())
    );
    assert!(!game.can_undo() && found.game_before(4).is_none());
}

#[test]
fn a_stored_game_from_a_position_keeps_its_setup_and_its_rules() {
    let found =
        Replay::from_bytes(include_bytes!("../../data/replays-1.2/from-a-position.evf")).unwrap();
    let start = found.position_before(found.given_moves() + 1).unwrap();
    assert_eq!(
        (start.to_string().as_str(), found.rules(), found.status()),
        ("F1.1...", Rules::Strict, Status::Lost)
    );
}
