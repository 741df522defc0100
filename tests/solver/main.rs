//! Analysis and play, held against known answers and brute force.

mod brute_force;
mod known_answers;

use demine::solver::{Analysis, Options, analyze};

fn analysis(position: &str, mines: u32) -> Analysis {
    analyze(&position.parse().unwrap(), Some(mines), &Options::default()).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
