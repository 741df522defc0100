//! What each move does, and when it ends the game.

use super::minefield::{FLAG, HIDDEN};
use super::{Game, Move, Origin, Status};
use crate::{Cell, Error, Rules, Tile};

impl Game {
    /// Opens a hidden cell and, if it is a zero, the whole area around it.
    #[inline]
    pub fn step(&mut self, cell: Cell) -> Result<Status, Error> {
        self.play(Move::Step(cell))
    }

    /// Flags a hidden cell.
    pub fn flag(&mut self, cell: Cell) -> Result<Status, Error> {
        self.play(Move::Flag(cell))
    }

    /// Takes a flag away.
    pub fn unflag(&mut self, cell: Cell) -> Result<Status, Error> {
        self.play(Move::Unflag(cell))
    }

    /// Steps on the other hidden neighbours of a number that has that many flags around it.
    pub fn chord(&mut self, cell: Cell) -> Result<Status, Error> {
        self.play(Move::Chord(cell))
    }

    /// Makes a move; one that can do nothing is accepted, and does nothing.
    #[inline]
    pub fn play(&mut self, chosen: Move) -> Result<Status, Error> {
        let cell = self.size().check(chosen.cell())?;
        self.check_playing()?;
        let symbol = self.field.symbol(cell);
        if let (Move::Step(_), HIDDEN) = (chosen, symbol) {
            self.lay_mines(cell)?;
        }
        self.field.forget_changes();
        match (chosen, symbol) {
            (Move::Step(_), HIDDEN) => {
                self.trail.note_step(self.size().index(cell));
                self.tread_on(cell, chosen);
            }
            (Move::Flag(_), HIDDEN) => self.plant_flag(cell),
            (Move::Unflag(_), FLAG) => self.pull_flag(cell),
            (Move::Chord(_), _) if self.has_its_flags(cell) => self.tread_around(cell),
            _ => return Ok(Status::Playing),
        }
        self.judge();
        Ok(self.status)
    }

    /// Checks all of `moves`, then makes them until the game ends. A refusal changes nothing.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<Status, Error> {
        self.play_watched(moves, |_| {})
    }

    /// [`Game::play_all`], which shows `watch` the game after each move.
    pub(crate) fn play_watched(
        &mut self,
        moves: &[Move],
        mut watch: impl FnMut(&Self),
    ) -> Result<Status, Error> {
        for chosen in moves {
            self.size().check(chosen.cell())?;
        }
        self.check_playing()?;
        // The search for a noguess layout can give up after flags earlier in the list were set.
        let may_give_up =
            self.rules == Rules::NoGuess && matches!(self.origin, Origin::Promised(..));
        let before = (may_give_up && moves.len() > 1).then(|| Box::new(self.clone()));
        for &chosen in moves {
            if let Err(refusal) = self.play(chosen) {
                if let Some(before) = before {
                    *self = *before;
                }
                return Err(refusal);
            }
            watch(self);
            if self.status.is_over() {
                break;
            }
        }
        Ok(self.status)
    }

    /// Whether `chosen`, which is on the board, would step on anything.
    #[cfg(feature = "cli")]
    pub(crate) fn would_step(&self, chosen: Move) -> bool {
        match chosen {
            Move::Step(cell) => self.field.symbol(cell) == HIDDEN,
            Move::Chord(centre) => self.has_its_flags(centre) && self.hidden_around(centre) != 0,
            Move::Flag(_) | Move::Unflag(_) => false,
        }
    }

    #[inline]
    pub(crate) fn check_playing(&self) -> Result<(), Error> {
        match self.status {
            Status::Playing => Ok(()),
            Status::Won | Status::Lost => Err(Error::GameOver),
        }
    }

    #[inline]
    fn tread_on(&mut self, cell: Cell, chosen: Move) {
        if self.layout.is_mine(cell) {
            self.losing_move = Some(chosen);
        } else {
            self.field.open(cell, &self.layout);
        }
    }

    fn has_its_flags(&self, cell: Cell) -> bool {
        let around = self.size().neighbours(cell);
        let flags = around
            .filter(|&other| self.field.symbol(other) == FLAG)
            .count();
        self.field.symbol(cell) == Tile::Open(flags as u8).symbol()
    }

    /// A bit for each of a cell's neighbours, set if that is hidden.
    fn hidden_around(&self, centre: Cell) -> u8 {
        let around = (0..).zip(self.size().neighbours(centre));
        around
            .map(|(bit, cell)| u8::from(self.field.symbol(cell) == HIDDEN) << bit)
            .sum()
    }

    fn tread_around(&mut self, centre: Cell) {
        self.trail
            .note_chord(self.size().index(centre), self.hidden_around(centre));
        for cell in self.size().neighbours(centre) {
            if self.field.symbol(cell) == HIDDEN {
                self.tread_on(cell, Move::Chord(centre));
            }
        }
    }

    fn plant_flag(&mut self, cell: Cell) {
        self.field.flag(cell);
        self.flagged_mines += u32::from(self.counts_as_flagged_mine(cell));
    }

    fn pull_flag(&mut self, cell: Cell) {
        self.field.unflag(cell);
        self.flagged_mines -= u32::from(self.counts_as_flagged_mine(cell));
    }

    /// Flagged mines are counted only where they can win, and there the mines lie from the start.
    fn counts_as_flagged_mine(&self, cell: Cell) -> bool {
        self.rules.flags_can_win() && self.layout.is_mine(cell)
    }

    /// Ends the game if the move just made has lost or won it.
    #[inline]
    fn judge(&mut self) {
        if self.losing_move.is_some() {
            self.status = Status::Lost;
            self.field.note_mines_as_changed(&self.layout);
        } else if self.every_safe_cell_is_open() || self.flags_are_exactly_the_mines() {
            self.status = Status::Won;
        } else if self.field.flags() == self.mines && self.rules.flags_can_win() {
            self.trail.note_flag_test();
        }
    }

    #[inline]
    fn every_safe_cell_is_open(&self) -> bool {
        self.field.open_cells() + self.mines == self.size().area()
    }

    #[inline]
    fn flags_are_exactly_the_mines(&self) -> bool {
        self.flagged_mines == self.mines && self.field.flags() == self.mines && self.mines > 0
    }
}
