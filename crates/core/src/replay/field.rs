//! The rules of the programs that record games.
//!
//! They differ from a [`Game`](crate::Game)'s: a zero leaves flags standing, a right click may leave a
//! question mark, and flags never win.

use crate::{Cell, Layout, Move, Position, Status, Tile};

pub const HIDDEN: u8 = Tile::Hidden.symbol();
pub const FLAG: u8 = Tile::Flag.symbol();
const ZERO: u8 = Tile::Open(0).symbol();

pub struct RecordedField<'a> {
    layout: &'a Layout,
    /// A question mark is hidden here, as it behaves like any hidden cell but for a right click.
    pub position: Position,
    is_marked: Vec<bool>,
    pub has_marks: bool,
    /// Every open cell's place in reading order, in the order in which they were opened.
    pub opened: Vec<u16>,
    flags: u32,
    has_exploded: bool,
}

impl<'a> RecordedField<'a> {
    pub fn new(layout: &'a Layout, has_marks: bool) -> Self {
        let area = layout.size().area() as usize;
        Self {
            layout,
            position: Position::hidden(layout.size()),
            is_marked: vec![false; area],
            has_marks,
            opened: Vec::with_capacity(area),
            flags: 0,
            has_exploded: false,
        }
    }

    pub fn status(&self) -> Status {
        let safe_cells = self.layout.size().area() - self.layout.mines();
        match self.opened.len() as u32 {
            _ if self.has_exploded => Status::Lost,
            open if open == safe_cells && open > 0 => Status::Won,
            _ => Status::Playing,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.opened.is_empty() && self.flags == 0 && !self.has_exploded
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        !matches!(self.symbol(cell), HIDDEN | FLAG)
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.is_marked[self.index(cell)] && self.symbol(cell) == HIDDEN
    }

    /// The move, if any, that a left click makes.
    pub fn left_click(&mut self, cell: Cell) -> Option<Move> {
        (self.symbol(cell) == HIDDEN).then(|| {
            self.step_on(cell);
            Move::Step(cell)
        })
    }

    /// A closed cell goes from blank to a flag, to a question mark if those are on, and back.
    pub fn right_click(&mut self, cell: Cell) -> Option<Move> {
        let index = self.index(cell);
        match self.symbol(cell) {
            HIDDEN if std::mem::take(&mut self.is_marked[index]) => None,
            HIDDEN => {
                self.position.symbols_mut()[index] = FLAG;
                self.flags += 1;
                Some(Move::Flag(cell))
            }
            FLAG => {
                self.position.symbols_mut()[index] = HIDDEN;
                self.flags -= 1;
                self.is_marked[index] = self.has_marks;
                Some(Move::Unflag(cell))
            }
            _ => None,
        }
    }

    pub fn chord(&mut self, centre: Cell) -> Option<Move> {
        let (mut flags, mut hidden) = (0, 0);
        for cell in self.layout.size().neighbours(centre) {
            flags += u8::from(self.symbol(cell) == FLAG);
            hidden += u8::from(self.symbol(cell) == HIDDEN);
        }
        if hidden == 0 || self.symbol(centre) != Tile::Open(flags).symbol() {
            return None;
        }
        for cell in self.layout.size().neighbours(centre) {
            self.left_click(cell);
        }
        Some(Move::Chord(centre))
    }

    /// Steps on a hidden cell. An opening spreads breadth first, along the list of opened cells.
    fn step_on(&mut self, cell: Cell) {
        if self.layout.is_mine(cell) {
            self.has_exploded = true;
            return;
        }
        let (size, mut next) = (self.layout.size(), self.opened.len());
        self.open(cell);
        while let Some(index) = self.opened.get(next).map(|&index| usize::from(index)) {
            next += 1;
            if self.layout.symbols()[index] == ZERO {
                size.neighbours(size.cell(index))
                    .for_each(|cell| self.open(cell));
            }
        }
    }

    /// Opens a safe cell, if it is hidden.
    fn open(&mut self, cell: Cell) {
        let index = self.index(cell);
        if self.position.symbols()[index] == HIDDEN {
            self.position.symbols_mut()[index] = self.layout.symbols()[index];
            self.opened.push(index as u16);
        }
    }

    fn symbol(&self, cell: Cell) -> u8 {
        self.position.symbols()[self.index(cell)]
    }

    fn index(&self, cell: Cell) -> usize {
        self.layout.size().index(cell)
    }
}
