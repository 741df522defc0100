//! Games that begin at a position.

use demine::review::{Reviewer, Verdict};
use demine::solver::{Level, Player, View};
use demine::{Error, ErrorKind, Game, Rules, Seed, Status};

use crate::saving::check_round_trip;
use crate::{assert_board, cell, dither, game_at};

const POSITION: &str = "01F.../12..../F21.../...F..";

fn refusal(position: &str, mines: u32, rules: Rules) -> Error {
    Game::from_position(
        View::new(&position.parse().unwrap(), mines, rules),
        Seed::new(1),
    )
    .unwrap_err()
}

#[test]
fn undo_stops_at_the_position_and_a_restart_goes_back_to_it() {
    let mut game = game_at(POSITION, 5, Rules::Classic, 1);
    assert_eq!(
        (
            game.position().to_string().as_str(),
            game.flags(),
            game.clicks()
        ),
        (POSITION, 3, 0)
    );
    assert_eq!(game.undo(), Err(Error::NothingToUndo));
    let layout = game.layout().unwrap().clone();
    game.play_out(&mut Player::new(Level::Fast)).unwrap();
    let mut restarted = game.clone();
    restarted.restart();
    while game.undo().is_ok() {}
    for game in [game, restarted] {
        assert_eq!(
            (game.position().to_string().as_str(), game.layout()),
            (POSITION, Ok(&layout))
        );
    }
}

#[test]
fn a_zero_of_the_position_opens_nothing_by_itself() {
    let mut game = game_at(".00...", 1, Rules::Classic, 1);
    assert_board(&game, ".00...");
    game.step(cell(1, 1)).unwrap();
    assert_board(&game, "000...");
}

#[test]
fn a_position_with_only_mines_left_is_won() {
    let game = game_at("1F1", 1, Rules::Classic, 1);
    assert_eq!(game.status(), Status::Won);
    check_round_trip(game);
}

#[test]
fn it_is_saved_whole_under_any_rules_however_its_flags_have_changed() {
    for rules in [Rules::Kata, Rules::Classic, Rules::Forgiving, Rules::Strict] {
        let mut game = game_at(POSITION, 5, rules, 3);
        check_round_trip(game.clone());
        game.unflag(cell(4, 4)).unwrap();
        game.play_round(&mut Player::new(Level::Fast)).unwrap();
        check_round_trip(game.clone());
        if !game.status().is_over() {
            dither(&mut game, cell(3, 1), 3_001);
        }
        check_round_trip(game);
    }
}

#[test]
fn its_review_has_only_its_own_steps_and_their_luck() {
    let mut game = game_at("1.1..", 1, Rules::Classic, 1);
    game.step(cell(1, 2)).unwrap();
    let review = Reviewer::default().review(&game);
    assert_eq!(review.steps().len(), 1);
    assert_eq!(
        (review.steps()[0].appraisal.verdict, review.luck()),
        (Some(Verdict::KnownMine), Some(0.0))
    );
}

#[test]
fn an_untouched_position_keeps_the_first_step_safe_where_the_rules_do() {
    for seed in 0..20 {
        assert_ne!(
            game_at("F../...", 5, Rules::Classic, seed).step(cell(2, 2)),
            Ok(Status::Lost)
        );
    }
    assert!(game_at("F../...", 5, Rules::Kata, 1).layout().is_ok());
}

#[test]
fn under_noguess_rules_logic_clears_the_rest_or_the_position_is_refused() {
    for seed in 0..20 {
        let mut game = game_at("01..../01..../....../......", 5, Rules::NoGuess, seed);
        game.play_out(&mut Player::new(Level::Fast)).unwrap();
        let review = Reviewer::default().review(&game);
        assert_eq!(review.count(Some(Verdict::Safe)), review.steps().len());
    }
    assert_eq!(refusal(".1.", 1, Rules::NoGuess), Error::NeedsAGuess);
}

#[test]
fn a_position_that_no_layout_fits_is_refused_with_its_fault() {
    let wrong_number = refusal("1../.../..4", 5, Rules::Classic);
    assert!(
        wrong_number.kind() == ErrorKind::Impossible
            && wrong_number.to_string().contains("the number at 3 3")
    );
    assert!(
        refusal(".1.", 2, Rules::Classic)
            .to_string()
            .ends_with("can only be 1, not 2")
    );
    assert_eq!(
        refusal("... cut=top", 1, Rules::Classic).kind(),
        ErrorKind::BadMineCount
    );
}

#[test]
fn stored_saves_restore_as_the_games_that_they_were() {
    let stored = include_str!("../data/saves-1.2/positions.txt");
    for line in stored.lines().filter(|line| !line.starts_with('#')) {
        let word = line.split(' ').next().unwrap();
        let game = Game::restore(word).unwrap();
        let (board, solution) = (
            game.to_string().trim_end().replace('\n', "/"),
            game.layout().unwrap().solution(),
        );
        assert_eq!(
            format!(
                "{word} {} {board} {solution} {}",
                game.status(),
                game.known_mines().len()
            ),
            line
        );
    }
}
