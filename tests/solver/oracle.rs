//! Brute force, which shares nothing with the solver: every layout, and every line of play.

use std::collections::HashMap;

use super::{Cell, Position, Tile};

/// A layout as a bit for each cell in reading order.
pub type Mines = u128;

pub struct Oracle {
    position: Position,
    cells: Vec<Cell>,
    around: Vec<Mines>,
    takes_safe_cells_first: bool,
    solved: HashMap<Vec<Mines>, usize>,
}

impl Oracle {
    pub fn new(position: &Position) -> Self {
        let size = position.size();
        let cells: Vec<Cell> = size.cells().collect();
        let bit = |cell| 1 << cells.binary_search(&cell).unwrap();
        let around = cells
            .iter()
            .map(|&cell| size.neighbours(cell).map(bit).sum())
            .collect();
        Self {
            position: position.clone(),
            cells,
            around,
            takes_safe_cells_first: false,
            solved: HashMap::new(),
        }
    }

    /// Tries no guess while a safe cell has something to tell, which reaches larger boards.
    pub fn taking_safe_cells_first(self) -> Self {
        Self {
            takes_safe_cells_first: true,
            ..self
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        self.cells.binary_search(&cell).unwrap()
    }

    pub fn shown(&self, layout: Mines, index: usize) -> Option<u8> {
        (layout >> index & 1 == 0).then(|| (layout & self.around[index]).count_ones() as u8)
    }

    pub fn closed(&self) -> impl Iterator<Item = (usize, Cell)> {
        let cells = self.cells.iter().copied().enumerate();
        cells.filter(|&(_, cell)| !matches!(self.position.tile(cell), Some(Tile::Open(_))))
    }

    pub fn layouts(&self, total: Option<u32>) -> Vec<Mines> {
        let clue = |(index, &cell)| match self.position.tile(cell) {
            Some(Tile::Open(number)) => Some((index, number)),
            _ => None,
        };
        let clues: Vec<(usize, u8)> = self.cells.iter().enumerate().filter_map(clue).collect();
        let is_not_too_full = |layout: &Mines| {
            total.is_none_or(|total| layout.count_ones() <= total)
                && clues
                    .iter()
                    .all(|&(index, number)| self.shown(*layout, index) <= Some(number))
        };
        let mut layouts = vec![0];
        for (index, _) in self.closed() {
            let with_mine = layouts.iter().map(|layout| layout | 1 << index);
            layouts.extend(Vec::from_iter(with_mine.filter(is_not_too_full)));
        }
        layouts.retain(|&layout| {
            total.is_none_or(|total| layout.count_ones() == total)
                && clues
                    .iter()
                    .all(|&(index, number)| self.shown(layout, index) == Some(number))
        });
        layouts
    }

    /// How many of `layouts` the best play wins after a step, unless that step changes nothing.
    pub fn wins_after(&mut self, layouts: &[Mines], index: usize) -> Option<usize> {
        let mut showing = vec![Vec::new(); 9];
        for &layout in layouts {
            if let Some(number) = self.shown(layout, index) {
                showing[usize::from(number)].push(layout);
            }
        }
        let learns_something = showing.iter().all(|some| some.len() < layouts.len());
        learns_something.then(|| showing.iter().map(|some| self.wins(some)).sum())
    }

    /// How many of `layouts` the best play wins.
    pub fn wins(&mut self, layouts: &[Mines]) -> usize {
        if layouts.len() <= 1 {
            return layouts.len();
        }
        if let Some(&wins) = self.solved.get(layouts) {
            return wins;
        }
        let steps: Vec<usize> = self.closed().map(|(index, _)| index).collect();
        let mined = layouts.iter().fold(0, |any, layout| any | layout);
        let takes_safe_cells_first = self.takes_safe_cells_first;
        let mut safe = steps
            .iter()
            .filter(|&index| takes_safe_cells_first && mined >> index & 1 == 0);
        let wins = safe
            .find_map(|&index| self.wins_after(layouts, index))
            .or_else(|| {
                steps
                    .iter()
                    .filter_map(|&index| self.wins_after(layouts, index))
                    .max()
            })
            .unwrap();
        self.solved.insert(layouts.to_vec(), wins);
        wins
    }
}

/// The share of `layouts` that have a mine in a cell.
pub fn chance(layouts: &[Mines], index: usize) -> f64 {
    let mined = layouts.iter().filter(|&&layout| layout >> index & 1 == 1);
    mined.count() as f64 / layouts.len() as f64
}
