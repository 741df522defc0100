//! Rebuilds what the player has learned from its own games, and measures players.

mod board_set;
mod calibration;
mod compare;
mod curriculum;
mod files;
mod fit;
mod plain;
mod player;
mod regret;
mod statistics;
mod verdicts;

use std::process::ExitCode;

use clap::Parser;
use demine_core::text::printable;

/// Trains and measures the player's networks. It uses every core, or RAYON_NUM_THREADS of them.
///
/// A PLAYER is a level, and then any changes to it, in one argument: 'strong network=new.bin
/// exact_layouts=600 beams.0.width=3'. The names are those of crates/core/src/solver/guess/strategy.rs.
#[derive(Parser)]
#[command(name = "train")]
enum Task {
    /// Fit the policy, the value network and their teacher to their own games
    Weights(fit::PlayerFit),
    /// Fit the estimator of the chance of winning
    Estimator(fit::EstimatorFit),
    /// Measure what players win more than a baseline, by rollouts where they differ
    Compare(compare::Comparison),
    /// Map what better guesses than a player's could win, by phase of the game
    Regret(Box<regret::RegretMap>),
    /// Compare a player's estimates of its chance of winning with how often it wins
    Calibrate(calibration::Calibration),
    /// Check by rollouts the guesses that a review calls worse without a search to the end
    Verdicts(verdicts::VerdictCheck),
    /// Play plain games on the same boards, for win rates and speeds
    Play(plain::PlainMatch),
    /// Measure in plain games what each of the player's techniques adds
    Techniques(board_set::BoardSet),
}

fn main() -> ExitCode {
    let out = &mut std::io::stdout();
    let done = match Task::parse() {
        Task::Weights(fit) => fit.run(),
        Task::Estimator(fit) => fit.run(),
        Task::Compare(comparison) => comparison.run(out),
        Task::Regret(map) => map.run(out),
        Task::Calibrate(calibration) => calibration.run(out),
        Task::Verdicts(check) => check.run(out),
        Task::Play(plain) => plain.run(out),
        Task::Techniques(boards) => plain::techniques(&boards, out),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("train: {}", printable(format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
