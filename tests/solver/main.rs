//! Analysis and play, held against known answers and brute force.

mod analysis;
mod brute_force;
mod draws;
mod estimates;
mod forgiving;
mod interrupts;
mod known_answers;
mod large_boards;
mod oracle;
mod parts;
mod patterns;
mod play;
mod positions;
mod problems;
mod proofs;
mod reasons;
mod referee;
mod review;
mod win_estimate;

use std::collections::BTreeMap;

use demine::solver::{Analysis, Options, analyze};
use demine::{Cell, Layout, Position, Rules, Settings, Size, Tile};

fn analysis(position: &str, mines: u32) -> Analysis {
    analyze(&position.parse().unwrap(), Some(mines), &Options::default()).unwrap()
}

fn settings(rows: u32, cols: u32, mines: u32, rules: Rules) -> Settings {
    Settings::new(Size::new(rows, cols).unwrap(), Some(mines), rules).unwrap()
}

/// Checks that each of `layouts` is among the `draws`, about as often as any other, and that nothing else is.
#[track_caller]
fn assert_even(draws: impl Iterator<Item = Layout>, layouts: &[oracle::Mines]) {
    let mut seen = BTreeMap::from_iter(layouts.iter().map(|&layout| (layout, 0.0)));
    for layout in draws {
        let mines = layout
            .mine_cells()
            .map(|mine| 1 << ((mine.row() - 1) * layout.size().cols() + mine.col() - 1));
        *seen.get_mut(&mines.sum()).expect("a layout that fits") += 1.0;
    }
    let (count, expected) = (
        seen.len() as f64,
        seen.values().sum::<f64>() / seen.len() as f64,
    );
    let chi_square: f64 = seen
        .values()
        .map(|seen| (seen - expected).powi(2) / expected)
        .sum();
    assert!(
        expected >= 50.0 && chi_square < count + 4.0 * (2.0 * count).sqrt(),
        "{chi_square} for {count} layouts"
    );
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
