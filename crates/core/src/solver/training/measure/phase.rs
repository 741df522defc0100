//! The phases of a game, by which gains and regret are mapped.

use std::ops::{Index, IndexMut};

use crate::solver::count::Counted;

/// How far a game has come when it needs a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// No zero has been found: at most 3 cells are open.
    FirstGuesses,
    /// Up to 30 cells are open.
    Opening,
    /// More than 10²⁰ layouts are left.
    Middle,
    /// More than 10⁵ are.
    Late,
    /// No more than 10⁵ are.
    Endgame,
}

impl Phase {
    /// Every phase, in the order of a game.
    pub const ALL: [Self; 5] = [
        Self::FirstGuesses,
        Self::Opening,
        Self::Middle,
        Self::Late,
        Self::Endgame,
    ];

    pub(super) fn of(position: &Counted) -> Self {
        match (position.layouts().log10(), position.known().open_cells()) {
            (..=5.0, _) => Self::Endgame,
            (_, ..=3) => Self::FirstGuesses,
            (_, ..=30) => Self::Opening,
            (..=20.0, _) => Self::Late,
            _ => Self::Middle,
        }
    }
}

/// A value for each phase.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByPhase<T>(pub [T; Phase::ALL.len()]);

impl<T> Index<Phase> for ByPhase<T> {
    type Output = T;

    fn index(&self, phase: Phase) -> &T {
        &self.0[phase as usize]
    }
}

impl<T> IndexMut<Phase> for ByPhase<T> {
    fn index_mut(&mut self, phase: Phase) -> &mut T {
        &mut self.0[phase as usize]
    }
}
