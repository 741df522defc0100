//! Mines that the player has been told of.

use demine::review::{Reviewer, Verdict};
use demine::solver::{Impossible, Level, Player, View};
use demine::{Error, Game, Preset, Rules, Seed, Status};

use crate::saving::check_round_trip;
use crate::{cell, game_under};

/// Follows hints, and takes back each step on a mine. Returns the lives that this cost.
fn play_with_lives(game: &mut Game) -> usize {
    let mut player = Player::new(Level::Fast);
    while game.status() != Status::Won {
        let hint = game.hint(&mut player).unwrap();
        assert!(
            !game.known_mines().contains(&hint.chosen().cell()),
            "{hint}"
        );
        if game.play(hint.chosen()).unwrap() == Status::Lost {
            assert!(hint.reason().is_guess(), "{hint}");
            game.reveal_mine(hint.chosen().cell()).unwrap();
            game.undo().unwrap();
            if game.known_mines().len().is_multiple_of(2) {
                game.flag(hint.chosen().cell()).unwrap();
            }
        }
    }
    game.known_mines().len()
}

#[test]
fn with_lives_hints_win_every_game_and_a_review_knows_what_the_player_did() {
    let mut lives = 0;
    for seed in 0..30 {
        let mut game = Game::new(crate::settings(8, 8, 18, Rules::Classic), Seed::new(seed));
        lives += play_with_lives(&mut game);
        let review = Reviewer::default().review(&game);
        assert_eq!(review.count(Some(Verdict::NeedlessGuess)), 0, "seed {seed}");
    }
    assert!(lives > 30, "{lives}");
}

#[test]
fn a_round_and_a_whole_game_go_on_from_a_known_mine() {
    let mut game = game_under(Rules::Classic, "x..");
    game.step(cell(1, 2)).unwrap();
    game.reveal_mine(cell(1, 1)).unwrap();
    check_round_trip(game.clone());
    let player = &mut Player::new(Level::Fast);
    let round = game.clone().play_round(player).unwrap();
    assert_eq!(
        round[0].to_string(),
        "step 1 3  # the 1 at 1 2 has all its mines"
    );
    assert_eq!(game.play_out(player), Ok(Status::Won));
    check_round_trip(game.clone());
    game.restart();
    assert!(game.known_mines().is_empty());
}

#[test]
fn a_known_mine_is_never_laid_elsewhere() {
    let mut game = game_under(Rules::Forgiving, "x..");
    game.step(cell(1, 2)).unwrap();
    game.reveal_mine(cell(1, 1)).unwrap();
    assert_eq!(game.step(cell(1, 1)), Ok(Status::Lost));
}

#[test]
fn only_a_mine_can_be_known() {
    assert_eq!(
        game_under(Rules::Classic, "x..").reveal_mine(cell(1, 3)),
        Err(Error::NotAMine(cell(1, 3)))
    );
    let mut undealt = Game::new(
        Preset::Beginner.settings(Rules::Modern).unwrap(),
        Seed::new(1),
    );
    assert_eq!(undealt.reveal_mine(cell(1, 1)), Err(Error::NotDealt));
    let position = "0..".parse().unwrap();
    for wrong in [cell(1, 1), cell(1, 2), cell(2, 1)] {
        let known = [wrong];
        let view = View::new(&position, 1, Rules::Classic).with_known_mines(&known);
        assert_eq!(
            Player::new(Level::Fast).steps(view),
            Err(Impossible::KnownMine(wrong))
        );
    }
}
