//! The record of a game's steps, from which it is reviewed.

use super::moves::Move;
use super::stack::Stack;
use crate::{Cell, Size};

/// A move that stepped on something.
#[derive(Clone, Copy, Default)]
struct Footprint {
    /// The move's cell, in reading order.
    index: u16,
    /// For a chord, a bit for each of that cell's neighbours that it stepped on.
    neighbours: u8,
}

/// Each of its moves opened a cell or ended the game, so it never outgrows the board.
#[derive(Clone)]
pub(crate) struct StepTrail {
    footprints: Stack<Footprint>,
    /// How many steps had been made when the flags first could have won.
    steps_before_flag_test: Option<usize>,
}

impl StepTrail {
    pub(super) fn new(size: Size) -> Self {
        Self {
            footprints: Stack::with_room_for(size.area() as usize + 1),
            steps_before_flag_test: None,
        }
    }

    pub(super) fn clear(&mut self) {
        self.footprints.clear();
        self.steps_before_flag_test = None;
    }

    #[inline]
    pub(super) fn note_step(&mut self, index: usize) {
        self.footprints.push(Footprint {
            index: index as u16,
            neighbours: 0,
        });
    }

    pub(super) fn note_chord(&mut self, index: usize, neighbours: u8) {
        if neighbours != 0 {
            self.footprints.push(Footprint {
                index: index as u16,
                neighbours,
            });
        }
    }

    /// Notes that there are as many flags as mines, under rules by which they can win.
    pub(super) fn note_flag_test(&mut self) {
        self.steps_before_flag_test = self.steps_before_flag_test.or(Some(self.len()));
    }

    pub(crate) fn len(&self) -> usize {
        self.footprints.iter().len()
    }

    /// Whether the position was all that the player knew at this step. Flags that fail to win tell it more.
    pub(crate) fn is_blind_at(&self, step: usize) -> bool {
        self.steps_before_flag_test.is_none_or(|steps| step < steps)
    }

    /// Each move, with the cells that it stepped on.
    pub(crate) fn steps(
        &self,
        size: Size,
    ) -> impl Iterator<Item = (Move, impl Iterator<Item = Cell>)> {
        self.footprints
            .iter()
            .map(move |Footprint { index, neighbours }| {
                let (cell, is_step) = (size.cell(index.into()), neighbours == 0);
                let around = size
                    .neighbours(cell)
                    .take(if is_step { 0 } else { 8 })
                    .enumerate();
                let stepped_on = around
                    .filter(move |(bit, _)| neighbours >> bit & 1 == 1)
                    .map(|(_, other)| other);
                let chosen = if is_step {
                    Move::Step(cell)
                } else {
                    Move::Chord(cell)
                };
                (
                    chosen,
                    is_step.then_some(cell).into_iter().chain(stepped_on),
                )
            })
    }
}
