//! Laying mines at random, outside the cells that the first step protects.

use super::Stream;
use crate::{Cell, Layout, Rules, Size};

/// The cells that the first step keeps free of mines, by their places in reading order.
#[derive(Clone, Copy, Default)]
pub(super) struct Shelter {
    cells: [u16; 9],
    count: usize,
}

impl Shelter {
    pub(super) fn new(size: Size, rules: Rules, first_step: Cell) -> Self {
        let mut shelter = Self::default();
        let mut add = |cell| {
            shelter.cells[shelter.count] = size.index(cell) as u16;
            shelter.count += 1;
        };
        if rules.protects_first_step() {
            add(first_step);
        }
        if rules.opens_a_zero() {
            size.neighbours(first_step).for_each(add);
        }
        shelter
    }

    fn set(&self, marks: &mut [u8], mark: u8) {
        for &index in &self.cells[..self.count] {
            marks[usize::from(index)] = mark;
        }
    }
}

/// Lays `mines` mines on the first cells outside `shelter` that `order` draws.
pub(super) fn scatter(layout: &mut Layout, mines: u32, shelter: Shelter, order: &mut Stream) {
    layout.lay(|marks| {
        // A sheltered cell passes for one that was drawn before, so the loop needs no test for it.
        shelter.set(marks, 1);
        let mut missing = mines;
        while missing > 0 {
            let was_taken = std::mem::replace(&mut marks[order.below(marks.len())], 1);
            missing -= u32::from(1 - was_taken);
        }
        shelter.set(marks, 0);
    });
}
