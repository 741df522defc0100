//! `demine play`: the full-screen game, the replay viewer, the analysis board and the drills.
//!
//! Each of them is an `Activity`, which turns intents into a scene. `app` runs them: it turns
//! keys and clicks into intents, and has `display` draw the scene.

mod activities;
mod activity;
mod app;
mod background;
mod best_times;
mod display;
mod kept_game;
mod keys;
mod replay_files;
mod scene;
mod screen;
mod signals;
mod store;

use std::process::ExitCode;

use activities::{AnalysisBoard, Drills, Playing, Viewer};
use activity::Activity;
pub use app::Host;
use demine_core::problems::Problem;
use demine_core::replay::Replay;
use demine_core::solver::{Density, Level};
use demine_core::{Cell, Setup};
pub use kept_game::KeptGame;
pub use store::finished_games;

/// What the screen opens with.
pub enum Start {
    /// This game.
    Game(KeptGame),
    /// The list of the games that were left, or else this one.
    LeftGameOr(KeptGame),
    /// The analysis board, with any density that stands for the total, and the cells that are in doubt.
    Position(Setup, Option<Density>, Vec<Cell>),
    /// The replay viewer.
    Replay(Replay),
    /// A drill of these, which are at least one.
    Problems(Vec<Problem>),
}

/// How a person likes to play.
#[derive(Clone, Copy)]
pub struct Habits {
    /// That of the hints.
    pub level: Level,
    /// Whether a flag turns into a question mark before it goes.
    pub question_marks: bool,
    /// Whether new games flag each mine that a single clue shows.
    pub automatic_flags: bool,
}

/// Takes the whole terminal, until the person leaves or a signal comes.
pub fn run(start: Start, habits: Habits, host: Host) -> anyhow::Result<ExitCode> {
    // Nothing that was stored is touched by a run that cannot start.
    screen::require_a_terminal()?;
    let playing = |game| Playing::new(game, habits);
    let activity: Box<dyn Activity> = match start {
        Start::Game(game) => Box::new(playing(game)),
        Start::LeftGameOr(game) => Box::new(playing(game).after_the_left_games()),
        Start::Position(setup, density, doubtful) => {
            Box::new(AnalysisBoard::new(setup, density, doubtful, habits))
        }
        Start::Replay(replay) => Box::new(Viewer::watching(replay, habits)),
        Start::Problems(problems) => Box::new(Drills::new(problems, habits.level)),
    };
    app::run(activity, host)
}
