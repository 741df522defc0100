//! The record of a game's moves, from which it is taken back, saved and reviewed.

use super::moves::Move;
use crate::{Cell, Size};

/// The moves that can be taken back beyond one for each cell, which is enough for a game in which no
/// flag is ever moved.
const SPARE_MOVES: usize = 1_000;

/// What a move did to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Step,
    Flag,
    Unflag,
    Chord(NeighbourSet),
}

/// Some of a cell's neighbours, as a bit for each in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NeighbourSet(pub(super) u8);

impl NeighbourSet {
    /// Those around `centre` that are `wanted`.
    pub(super) fn of(centre: Cell, size: Size, wanted: impl Fn(Cell) -> bool) -> Self {
        let around = (0..).zip(size.neighbours(centre));
        let bits = around.map(|(bit, cell)| u8::from(wanted(cell)) << bit);
        Self(bits.sum())
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn around(self, centre: Cell, size: Size) -> impl Iterator<Item = Cell> {
        let around = (0..u8::BITS).zip(size.neighbours(centre));
        around.filter_map(move |(bit, cell)| (self.0 >> bit & 1 == 1).then_some(cell))
    }
}

/// A move that changed the board.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(super) struct PastMove {
    row: u8,
    col: u8,
    pub(super) effect: Effect,
}

impl PastMove {
    const BLANK: Self = Self {
        row: 0,
        col: 0,
        effect: Effect::Step,
    };

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.row.into(), self.col.into())
    }

    pub(super) fn chosen(self) -> Move {
        match self.effect {
            Effect::Step => Move::Step(self.cell()),
            Effect::Flag => Move::Flag(self.cell()),
            Effect::Unflag => Move::Unflag(self.cell()),
            Effect::Chord(_) => Move::Chord(self.cell()),
        }
    }

    fn is_a_step(&self) -> bool {
        matches!(self.effect, Effect::Step | Effect::Chord(_))
    }

    pub(super) fn stepped_on(self, size: Size) -> impl Iterator<Item = Cell> {
        let (own, neighbours) = match self.effect {
            Effect::Step => (Some(self.cell()), NeighbourSet(0)),
            Effect::Chord(neighbours) => (None, neighbours),
            Effect::Flag | Effect::Unflag => (None, NeighbourSet(0)),
        };
        own.into_iter().chain(neighbours.around(self.cell(), size))
    }
}

/// The moves that led to the board as it stands, and those that were taken back from there.
///
/// Moves beyond the limit are settled: they can no longer be taken back. Settled flags are dropped
/// when the room runs out. Steps stay for the review, and there are never more of them than cells.
pub(crate) struct History {
    size: Size,
    /// Has all its room from the start, so that no move allocates.
    made: Vec<PastMove>,
    /// How many of the first moves are known to be settled. Only taking one back brings this up to date.
    settled: usize,
    /// The latest to be taken back is last.
    undone: Vec<Move>,
    /// How many of the moves had been made when the flags first could have won.
    flag_test: Option<usize>,
}

impl History {
    pub(super) fn new(size: Size) -> Self {
        let mut made = Vec::with_capacity(2 * Self::limit(size));
        // The room that a usual game needs is touched now, so that no move waits for a page of memory.
        made.resize(size.area() as usize, PastMove::BLANK);
        made.clear();
        Self {
            size,
            made,
            settled: 0,
            undone: Vec::new(),
            flag_test: None,
        }
    }

    /// The most moves that can be taken back in a row.
    pub(super) const fn limit(size: Size) -> usize {
        size.area() as usize + SPARE_MOVES
    }

    pub(super) fn clear(&mut self) {
        self.made.clear();
        self.undone.clear();
        (self.settled, self.flag_test) = (0, None);
    }

    /// Notes a move on a cell of the board.
    #[inline]
    pub(super) fn record(&mut self, cell: Cell, effect: Effect) {
        if self.made.len() == self.made.capacity() {
            self.drop_settled_flags();
        }
        self.made.push(PastMove {
            row: cell.row() as u8,
            col: cell.col() as u8,
            effect,
        });
    }

    #[cold]
    fn drop_settled_flags(&mut self) {
        let settled = self.settled();
        self.flag_test = self
            .flag_test
            .map(|moves| self.steps_among(moves.min(settled)) + moves.saturating_sub(settled));
        let mut kept = 0;
        for place in 0..settled {
            if self.made[place].is_a_step() {
                self.made[kept] = self.made[place];
                kept += 1;
            }
        }
        self.made.drain(kept..settled);
        self.settled = kept;
    }

    fn settled(&self) -> usize {
        let beyond_the_limit = self.made.len().saturating_sub(Self::limit(self.size));
        self.settled.max(beyond_the_limit)
    }

    /// Settles every move so far.
    pub(super) fn settle(&mut self) {
        self.settled = self.made.len();
    }

    /// The moves that can be taken back, oldest first.
    pub(super) fn undoable(&self) -> &[PastMove] {
        &self.made[self.settled()..]
    }

    /// The moves that can be made again; the next of them is last.
    pub(super) fn undone(&self) -> &[Move] {
        &self.undone
    }

    pub(super) fn take_back(&mut self) -> Option<PastMove> {
        let latest = *self.undoable().last()?;
        self.settled = self.settled();
        self.made.pop();
        self.undone.push(latest.chosen());
        self.flag_test = self.flag_test.filter(|&moves| moves <= self.made.len());
        Some(latest)
    }

    pub(super) fn take_undone(&mut self) -> Option<Move> {
        self.undone.pop()
    }

    #[inline]
    pub(super) fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Notes that there are as many flags as mines, under rules by which they can win.
    pub(super) fn note_flag_test(&mut self) {
        self.flag_test = self.flag_test.or(Some(self.made.len()));
    }

    /// How many steps were made before flags that failed to win told the player more than the position.
    pub(crate) fn steps_before_flag_test(&self) -> Option<usize> {
        self.flag_test.map(|moves| self.steps_among(moves))
    }

    fn steps_among(&self, first: usize) -> usize {
        let moves = self.made[..first].iter();
        moves.filter(|past| past.is_a_step()).count()
    }

    /// The moves that stepped on something.
    pub(super) fn past_steps(&self) -> impl Iterator<Item = PastMove> {
        self.made.iter().copied().filter(PastMove::is_a_step)
    }

    /// Each of those, with the cells that it stepped on.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Move, impl Iterator<Item = Cell>)> {
        self.past_steps()
            .map(|past| (past.chosen(), past.stepped_on(self.size)))
    }
}

impl Clone for History {
    /// Keeps the room, which a `Vec` would not.
    fn clone(&self) -> Self {
        let mut made = Vec::with_capacity(self.made.capacity());
        made.extend_from_slice(&self.made);
        Self {
            made,
            undone: self.undone.clone(),
            ..*self
        }
    }
}
