//! A job that is cancelled at any of its checkpoints ends at once, and harms nothing.

use std::cell::Cell as Counter;
use std::fmt::Debug;

use demine::interrupt::{Cancelled, cancellable};
use demine::replay::{Replay, TimedMove};
use demine::review::Reviewer;
use demine::solver::{Budget, Level, Options, Player, analyze};
use demine::{Cell, Difficulty, Game, Position, Preset, Rules, Seed, Size, clicks};

thread_local! {
    static CHECKPOINTS_LEFT: Counter<u32> = const { Counter::new(0) };
}

fn cancelled_after<T>(checkpoints: u32, job: impl FnOnce() -> T) -> Result<T, Cancelled> {
    CHECKPOINTS_LEFT.set(checkpoints);
    cancellable(
        || CHECKPOINTS_LEFT.replace(CHECKPOINTS_LEFT.get().saturating_sub(1)) == 0,
        job,
    )
}

/// Cancels `job` ever later, until it has the time to give what it gives when left alone.
#[track_caller]
fn cancel_ever_later<T: PartialEq + Debug>(mut job: impl FnMut() -> T) {
    let (whole, mut checkpoints) = (job(), 0);
    let answer = loop {
        match cancelled_after(checkpoints, &mut job) {
            Ok(answer) => break answer,
            Err(Cancelled) => checkpoints += 1 + checkpoints / 8,
        }
    };
    assert!(checkpoints > 0, "the job has no checkpoint");
    assert_eq!(answer, whole);
}

fn expert(seed: u64) -> Game {
    Game::new(
        Preset::Expert.settings(Rules::Classic).unwrap(),
        Seed::new(seed),
    )
}

#[test]
fn an_endless_search_is_cancelled() {
    let position = Position::hidden(Size::new(6, 6).unwrap());
    let options = Options::default()
        .budget(Budget::times(10_000_000))
        .endgame_layouts(1_000_000);
    let job = || analyze(&position, Some(5), &options).is_ok();
    assert_eq!(cancelled_after(1000, job), Err(Cancelled));
}

#[test]
fn analyses_and_hints_can_be_cancelled_at_every_guess_and_count_of_a_game() {
    let mut player = Player::new(Level::Strong);
    for mut game in (1..=6).map(expert) {
        while !game.status().is_over() {
            let steps = game.next_steps(&mut player).unwrap().to_vec();
            if player.is_guessing() {
                let options = Options::default().endgame_layouts(200).candidates(3);
                cancel_ever_later(|| format!("{:?}", analyze(game.position(), Some(99), &options)));
            }
            cancel_ever_later(|| game.hint(&mut player));
            game.play_all(&Vec::from_iter(steps.into_iter().map(demine::Move::Step)))
                .unwrap();
        }
    }
}

#[test]
fn a_game_that_is_cancelled_again_and_again_is_played_as_one_that_is_not() {
    let by_rounds = |game: &mut Game, player: &mut Player| {
        while game.play_round(player).is_ok() {}
    };
    let at_once = |game: &mut Game, player: &mut Player| drop(game.play_out(player));
    for play in [by_rounds, at_once] {
        for seed in 1..=8 {
            let (mut game, mut twin) = (expert(seed), expert(seed));
            play(&mut twin, &mut Player::new(Level::Strong));
            let (mut player, mut checkpoints) = (Player::new(Level::Strong), 0);
            while cancelled_after(checkpoints, || play(&mut game, &mut player)).is_err() {
                checkpoints += 1 + checkpoints / 8;
            }
            assert_eq!(game.to_string(), twin.to_string());
        }
    }
}

#[test]
fn a_first_step_that_was_cancelled_deals_the_same_board_when_it_is_made_again() {
    for difficulty in [None, Some(Difficulty::Total)] {
        let settings = super::settings(12, 12, 36, Rules::NoGuess).with_difficulty(difficulty);
        let mut game = Game::new(settings.unwrap(), Seed::new(1));
        let untouched = game.clone();
        assert!(cancelled_after(2, || game.step(Cell::new(5, 5))).is_err());
        assert_eq!(game.save(), untouched.save());
        cancel_ever_later(|| {
            let mut game = game.clone();
            game.step(Cell::new(5, 5)).map(|_| game.save())
        });
    }
}

#[test]
fn reviews_grades_and_the_fewest_clicks_can_be_cancelled() {
    let mut game = expert(2);
    game.play_out(&mut Player::new(Level::Fast)).unwrap();
    let moves = game
        .history()
        .map(|chosen| TimedMove::new(Default::default(), chosen));
    let replay = Replay::from_game(&game, &Vec::from_iter(moves)).unwrap();
    let (board, mut reviewer) = (game.board().unwrap(), Reviewer::default());
    cancel_ever_later(|| reviewer.review(&game));
    cancel_ever_later(|| replay.review(&mut reviewer).mistakes());
    cancel_ever_later(|| board.difficulty());
    cancel_ever_later(|| clicks::fewest(board.layout(), Budget::DEFAULT).minimum());
}

#[test]
fn a_job_that_panics_leaves_the_thread_as_it_was() {
    let job = || cancelled_after(0, || panic!("a fault"));
    assert!(std::panic::catch_unwind(job).is_err());
    assert!(super::analysis(".1.1...", 2).is_exact());
}
