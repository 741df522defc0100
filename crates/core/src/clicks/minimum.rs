//! The fewest clicks: exact within a budget, and past it the best that was found.

use super::greedy::eight_way_chords;
use super::moves::clearing_moves;
use super::problem::{BoardWindow, ChordProblem};
use super::sweep::best_chords;
use super::unit_map::{ScanOrder, UnitMap};
use super::windows::improve;
use crate::solver::Budget;
use crate::{Layout, Move};

/// The shortest way to clear a layout that [`fewest`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FewestClicks {
    moves: Vec<Move>,
    is_exact: bool,
}

impl FewestClicks {
    /// The number of moves. It is never more than [`eight_way_zini`](super::eight_way_zini).
    pub fn clicks(&self) -> u32 {
        self.moves.len() as u32
    }

    /// Whether it is proved that no fewer will do.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The number of moves, if it is proved to be the least.
    pub fn minimum(&self) -> Option<u32> {
        self.is_exact.then(|| self.clicks())
    }

    /// The steps, flags and chords that open every safe cell. Under [`Rules::Kata`](crate::Rules::Kata)
    /// their flags may win the game before the last one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// The fewest steps, flags and chords that open every safe cell of `layout`.
///
/// If `budget` is too small to prove a minimum, the result is the best that was found. The search for
/// that has a budget of the same size.
///
/// ```
/// use demine::solver::Budget;
/// use demine::{Layout, clicks};
///
/// let layout: Layout = ".../.x./...".parse()?;
/// let fewest = clicks::fewest(&layout, Budget::DEFAULT);
/// assert!(fewest.is_exact());
/// assert_eq!(fewest.moves().len(), 5);
/// # Ok::<(), demine::LayoutError>(())
/// ```
pub fn fewest(layout: &Layout, budget: Budget) -> FewestClicks {
    let map = UnitMap::new(layout, ScanOrder::ROWS);
    let mut chorded = vec![false; map.roles().len()];
    let whole = BoardWindow::whole(layout.size());
    let best = best_chords(
        ChordProblem::new(&map, &whole, &chorded),
        &mut budget.meter(),
    );
    if let Ok(chords) = &best {
        chords.iter().for_each(|&place| chorded[place] = true);
    } else {
        for cell in eight_way_chords(layout) {
            chorded[map.place(cell.row() as usize - 1, cell.col() as usize - 1)] = true;
        }
        // Whether it runs out of budget or of windows, it leaves the best that it found.
        let _ = improve(&map, &mut chorded, &mut budget.meter());
    }
    FewestClicks {
        moves: clearing_moves(&map, &chorded),
        is_exact: best.is_ok(),
    }
}
