//! The review of a replay.

use std::time::Duration;

use demine::replay::{Replay, ReplayReview, TimedMove};
use demine::review::{Reviewer, Verdict};
use demine::solver::{Level, Player};
use demine::{Game, Preset, Rules, Seed};

use super::script::*;

fn review(board: &str, actions: &'static str) -> ReplayReview {
    Script::new(board, actions)
        .replay()
        .review(&mut Reviewer::default())
}

fn verdict(review: &ReplayReview, index: usize) -> Option<Verdict> {
    review.of_move(index)?.appraisal.verdict
}

#[test]
fn a_replay_gets_the_review_of_the_game_that_it_was_made_of() {
    let (mut player, mut reviewer) = (Player::new(Level::Fast), Reviewer::default());
    for seed in 0..10 {
        let settings = Preset::Beginner.settings(Rules::Classic).unwrap();
        let (mut game, mut moves) = (Game::new(settings, Seed::new(seed)), Vec::new());
        while !game.status().is_over() {
            let round = game.play_round(&mut player).unwrap();
            moves.extend(
                round
                    .iter()
                    .map(|hint| TimedMove::new(Duration::ZERO, hint.chosen())),
            );
        }
        let layout = game.layout().unwrap().clone();
        let replay = Replay::from_moves(layout, Rules::Classic, moves).unwrap();
        assert_eq!(
            replay.review(&mut reviewer).review().steps(),
            reviewer.review(&game).steps()
        );
    }
}

#[test]
fn the_reviewer_does_not_see_what_a_flag_kept_closed() {
    // Under the flag is a 1 that would prove the mine. Without it, one of three cells has it.
    let found = review("...x..", "rc rr 1 3; lc lr 1 1; lc lr 1 4");
    assert_eq!(verdict(&found, 0), None);
    let risk = found.of_move(2).unwrap().appraisal.risk.unwrap();
    assert!((risk - 1.0 / 3.0).abs() < 1e-9, "{risk}");
}

#[test]
fn a_first_step_is_safe_unless_it_hit_a_mine() {
    assert_eq!(
        verdict(&review("x...", "lc lr 1 2"), 0),
        Some(Verdict::Safe)
    );
    assert_eq!(
        review("x...", "lc lr 1 1")
            .of_move(0)
            .unwrap()
            .appraisal
            .risk,
        Some(0.25)
    );
}

#[test]
fn mistakes_come_with_the_costliest_first() {
    let found = review(
        "..x...x./........",
        "lc lr 1 1; lc lr 1 8; lc lr 2 8; lc lr 2 7; lc lr 1 7",
    );
    assert_eq!(verdict(&found, 4), Some(Verdict::KnownMine));
    let costs = found
        .mistakes()
        .into_iter()
        .map(|index| found.of_move(index).unwrap().appraisal.cost);
    let costs: Vec<_> = costs.collect();
    assert!(
        costs.len() > 1 && costs.is_sorted_by(|one, other| one >= other),
        "{costs:?}"
    );
    assert_eq!(found.mistakes()[0], 4);
}

#[test]
fn a_loss_was_avoidable_unless_its_risk_had_to_be_taken() {
    let avoidable = |board, actions| review(board, actions).was_loss_avoidable();
    assert_eq!(avoidable("..x.x.", "lc lr 1 1; lc lr 1 3"), Some(true));
    assert_eq!(avoidable("..x/...", "lc lr 1 1; lc lr 1 3"), Some(false));
    assert_eq!(avoidable("..x/...", "lc lr 1 1"), None);
    // The last column is safe, but tells nothing of the 50/50.
    let early = review("x..../.....", "lc lr 1 2; lc lr 2 2; lc lr 1 3; lc lr 1 1");
    assert_eq!(early.was_loss_avoidable(), Some(false));
    let early = review(
        "x..x./...x.",
        "lc lr 1 3; lc lr 2 3; lc lr 1 2; lc lr 2 2; lc lr 1 1",
    );
    assert_eq!(verdict(&early, 4), Some(Verdict::NeedlessGuess));
    assert_eq!(early.was_loss_avoidable(), Some(false));
}
