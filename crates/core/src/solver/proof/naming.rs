//! The pattern that a proof shows.

use super::deduction::Deduction;
use crate::Cell;
use crate::solver::knowledge::View;
use crate::solver::pattern::{Pattern, Sight, fits_at};

/// That of the hardest of `deductions`, for someone who knows of the mines that are `given`.
pub fn pattern_of(
    deductions: &[Deduction],
    view: View,
    given: &dyn Fn(Cell) -> bool,
) -> Option<Pattern> {
    if deductions.iter().any(|deduction| deduction.total) {
        return Some(Pattern::Total);
    }
    let (place, hardest) = deductions
        .iter()
        .enumerate()
        .max_by_key(|(_, one)| one.clues.len())?;
    let [first, _, ..] = hardest.clues[..] else {
        return Some(Pattern::Basic);
    };
    let position = view.position();
    let is_mine = |cell| {
        let is_proved = deductions[..place]
            .iter()
            .any(|earlier| earlier.mines.contains(&cell));
        is_proved
            || given(cell)
            || view.known_mines().contains(&cell)
            || position.is_a_plain_mine(cell)
    };
    // No pattern has a clue further than this from its first.
    let around = |line: u32| line.saturating_sub(3)..=line + 3;
    let anchors =
        around(first.row()).flat_map(|row| around(first.col()).map(move |col| Cell::new(row, col)));
    let fits = fits_at(anchors, &|cell| Sight::of(position, cell, &is_mine));
    let has = |all: &[Cell], some: &[Cell]| some.iter().all(|cell| all.contains(cell));
    let mut fits = fits.into_iter().filter(|fit| fit.has_all(&hardest.clues));
    fits.find(|fit| has(&fit.safe, &hardest.safe) && has(&fit.mines, &hardest.mines))
        .map(|fit| fit.pattern)
}
