//! Rebuilds what the player has learned from its own games, and compares players.

mod compare;
mod curriculum;
mod files;
mod fit;

use std::process::ExitCode;

use clap::Parser;
use demine::text::printable;

/// Trains and compares the player's networks. It uses every core, or RAYON_NUM_THREADS of them.
#[derive(Parser)]
#[command(name = "train")]
enum Task {
    /// Fit a network to its own games
    Weights(fit::Fit),
    /// Play two networks on the same boards
    Compare(compare::Comparison),
    /// Measure what each of the player's techniques adds
    Techniques(compare::Ablation),
}

fn main() -> ExitCode {
    let done = match Task::parse() {
        Task::Weights(fit) => fit.run(),
        Task::Compare(comparison) => comparison.run(),
        Task::Techniques(ablation) => ablation.run(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("train: {}", printable(format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
