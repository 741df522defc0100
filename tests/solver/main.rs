//! Analysis and play, held against known answers and brute force.

mod analysis;
mod brute_force;
mod estimates;
mod interrupts;
mod known_answers;
mod large_boards;
mod oracle;
mod play;
mod positions;
mod proofs;
mod reasons;
mod referee;
mod review;
mod win_estimate;

use demine::solver::{Analysis, Options, analyze};
use demine::{Cell, Position, Rules, Settings, Size, Tile};

fn analysis(position: &str, mines: u32) -> Analysis {
    analyze(&position.parse().unwrap(), Some(mines), &Options::default()).unwrap()
}

fn settings(rows: u32, cols: u32, mines: u32, rules: Rules) -> Settings {
    Settings::new(Size::new(rows, cols).unwrap(), Some(mines), rules).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
