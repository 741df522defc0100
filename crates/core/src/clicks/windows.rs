//! Large neighbourhood search, for a board too hard to solve whole: one window after another is
//! solved exactly, with the chords around it fixed.

use super::moves::clearing_moves;
use super::problem::{BoardWindow, ChordProblem};
use super::sweep::best_chords;
use super::unit_map::UnitMap;
use crate::solver::{Meter, Spent};

/// The sides of the windows. The smallest cover the largest board within the default budget.
const SIDES: [usize; 5] = [8, 12, 16, 20, 24];

/// A window that needs more than this share of the budget is left as it is.
const SHARE_OF_A_WINDOW: u64 = 16;

/// Setting up a window clears a label for every place of the board.
const PLACES_PER_WORK: usize = 4;

/// Improves `chorded` until the largest windows find nothing better, or the budget is spent.
pub(super) fn improve(map: &UnitMap, chorded: &mut [bool], meter: &mut Meter) -> Result<(), Spent> {
    let mut clicks = clearing_moves(map, chorded).len();
    for side in SIDES {
        loop {
            // The second tiling has its middles where the first has its corners.
            for shift in [0, side / 2] {
                for window in tiling(map, side, shift) {
                    solve_window(map, &window, chorded, meter)?;
                }
            }
            let before = std::mem::replace(&mut clicks, clearing_moves(map, chorded).len());
            if clicks >= before {
                break;
            }
        }
    }
    Ok(())
}

/// Squares that cover the board, with the first row and column of them `shift` cells short.
fn tiling(map: &UnitMap, side: usize, shift: usize) -> impl Iterator<Item = BoardWindow> {
    let spans = move |length: u32| {
        let length = length as usize;
        let span =
            move |start: usize| start.saturating_sub(shift)..length.min(start + side - shift);
        (0..length + shift).step_by(side).map(span)
    };
    let size = map.size();
    spans(size.rows()).flat_map(move |lines| {
        spans(size.cols()).map(move |along| BoardWindow {
            lines: lines.clone(),
            along,
        })
    })
}

fn solve_window(
    map: &UnitMap,
    window: &BoardWindow,
    chorded: &mut [bool],
    meter: &mut Meter,
) -> Result<(), Spent> {
    let earlier: Vec<_> = window
        .places(map)
        .filter(|&place| std::mem::take(&mut chorded[place]))
        .collect();
    let mut allowance = meter.with_work(meter.left().min(meter.granted() / SHARE_OF_A_WINDOW));
    let best = best_chords(ChordProblem::new(map, window, chorded), &mut allowance);
    for place in best.unwrap_or(earlier) {
        chorded[place] = true;
    }
    let work_to_label = chorded.len() / PLACES_PER_WORK;
    meter.spend((allowance.granted() - allowance.left()) as usize + work_to_label)
}

#[cfg(test)]
mod tests {
    use super::super::unit_map::ScanOrder;
    use super::*;
    use crate::solver::Budget;
    use crate::{Cell, Layout, Preset, Rules, Seed};

    #[test]
    fn solving_any_window_of_a_best_choice_again_leaves_it_as_good() {
        let expert = Preset::Expert.settings(Rules::Classic).unwrap();
        for seed in 0..5 {
            let layout = Layout::deal(expert, Seed::new(seed), Cell::new(1, 1)).unwrap();
            let map = UnitMap::new(&layout, ScanOrder::ROWS);
            let mut chorded = vec![false; map.roles().len()];
            let mut clicks_after = |window: BoardWindow| {
                solve_window(&map, &window, &mut chorded, &mut Budget::times(16).meter()).unwrap();
                clearing_moves(&map, &chorded).len()
            };
            let least = clicks_after(BoardWindow::whole(layout.size()));
            for window in tiling(&map, 6, 0).chain(tiling(&map, 9, 4)) {
                assert_eq!(clicks_after(window), least);
            }
        }
    }
}
