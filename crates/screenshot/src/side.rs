//! The sides of a block of cells.

use demine_core::Sides;

use crate::lattice::Block;

#[derive(Clone, Copy, PartialEq)]
pub struct Side {
    pub name: Sides,
    /// The one that it lies across.
    pub axis: usize,
    pub is_far: bool,
}

pub const SIDES: [Side; 4] = [
    Side {
        name: Sides::TOP,
        axis: 1,
        is_far: false,
    },
    Side {
        name: Sides::BOTTOM,
        axis: 1,
        is_far: true,
    },
    Side {
        name: Sides::LEFT,
        axis: 0,
        is_far: false,
    },
    Side {
        name: Sides::RIGHT,
        axis: 0,
        is_far: true,
    },
];

impl Side {
    pub fn opposite(self) -> Self {
        Self {
            is_far: !self.is_far,
            ..self
        }
    }

    /// `block` with so many more `lines` at this side.
    pub fn moved(self, block: &Block, lines: i32) -> Block {
        let mut moved = block.clone();
        match self.is_far {
            true => moved[self.axis].end += lines,
            false => moved[self.axis].start -= lines,
        }
        moved
    }

    /// The line of `block` at this side.
    pub fn line(self, block: &Block) -> Block {
        self.lines(block, 1)
    }

    /// The line just outside it.
    pub fn beyond(self, block: &Block) -> Block {
        self.line(&self.moved(block, 1))
    }

    /// At most so many lines there.
    pub fn lines(self, block: &Block, lines: i32) -> Block {
        self.opposite()
            .moved(block, (lines - block[self.axis].len() as i32).min(0))
    }
}
