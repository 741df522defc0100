//! Checks a proof by brute force, one deduction at a time, sharing nothing with the solver.

use std::collections::{BTreeMap, BTreeSet};

use demine::solver::{Deduction, View};
use demine::{Cell, Tile};

/// Knows only what the deductions that it has accepted prove.
#[derive(Clone, Default)]
pub struct Referee {
    is_mine: BTreeMap<Cell, bool>,
}

impl Referee {
    pub fn knows(&self, cell: Cell) -> Option<bool> {
        self.is_mine.get(&cell).copied()
    }

    #[track_caller]
    pub fn accept(&mut self, deduction: &Deduction, view: View) {
        assert!(
            self.follows(deduction, view),
            "{deduction:?} does not follow on\n{}with {} mines, from {:?}",
            view.position(),
            view.mines(),
            self.is_mine
        );
        self.is_mine.extend(claims(deduction));
    }

    /// Whether some layout meets the deduction's clues, and every such layout agrees with it.
    pub fn follows(&self, deduction: &Deduction, view: View) -> bool {
        let size = view.position().size();
        let tile = |cell| view.position().tile(cell).unwrap();
        let is_closed = |cell: &Cell| !matches!(tile(*cell), Tile::Open(_));
        let mut clues = Vec::new();
        for &clue in &deduction.clues {
            let Tile::Open(number) = tile(clue) else {
                return false;
            };
            clues.push((
                Vec::from_iter(size.neighbours(clue).filter(is_closed)),
                number,
            ));
        }
        let is_undecided = |cell: &Cell| is_closed(cell) && self.knows(*cell).is_none();
        let beside_clues = clues.iter().flat_map(|(cells, _)| cells.iter().copied());
        let near = BTreeSet::from_iter(beside_clues.filter(is_undecided));
        let far = size.cells().filter(is_undecided).count() - near.len();

        let (mut fits, mut agrees) = (false, true);
        let near = Vec::from_iter(near);
        each_layout(&near, &clues, &mut self.is_mine.clone(), &mut |layout| {
            // What the cells beside no clue must be, if they are all alike.
            let mut far_cells = None;
            if deduction.total {
                let placed = layout.values().filter(|&&is_mine| is_mine).count();
                match (view.mines() as usize).checked_sub(placed) {
                    Some(0) => far_cells = Some(false),
                    Some(left) if left == far => far_cells = Some(true),
                    Some(left) if left < far => {}
                    _ => return,
                }
            }
            fits = true;
            agrees &= claims(deduction).all(|(cell, is_mine)| {
                (is_closed(&cell) || self.knows(cell).is_some())
                    && layout.get(&cell).copied().or(far_cells) == Some(is_mine)
            });
        });
        fits && agrees && claims(deduction).next().is_some()
    }
}

fn claims(deduction: &Deduction) -> impl Iterator<Item = (Cell, bool)> {
    let safe = deduction.safe.iter().map(|&cell| (cell, false));
    safe.chain(deduction.mines.iter().map(|&cell| (cell, true)))
}

/// Visits each way to fill `cells` that gives every clue's closed neighbours their number of mines.
fn each_layout(
    cells: &[Cell],
    clues: &[(Vec<Cell>, u8)],
    layout: &mut BTreeMap<Cell, bool>,
    visit: &mut impl FnMut(&BTreeMap<Cell, bool>),
) {
    let can_be_met = |(around, number): &(Vec<Cell>, u8)| {
        let count = |is_mine| {
            let is_so = |cell: &&Cell| layout.get(cell) == Some(&is_mine);
            around.iter().filter(is_so).count()
        };
        (count(true)..=around.len() - count(false)).contains(&usize::from(*number))
    };
    if !clues.iter().all(can_be_met) {
        return;
    }
    let Some((&cell, rest)) = cells.split_first() else {
        return visit(layout);
    };
    for is_mine in [false, true] {
        layout.insert(cell, is_mine);
        each_layout(rest, clues, layout, visit);
    }
    layout.remove(&cell);
}
