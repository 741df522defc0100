//! What each move does, and when it ends the game.

use super::history::{Effect, NeighbourSet};
use super::minefield::{FLAG, HIDDEN};
use super::{Game, Move, Origin, Status};
use crate::{Cell, Error, Tile};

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
    #[inline(always)]
    pub fn play(&mut self, chosen: Move) -> Result<Status, Error> {
        self.make(chosen, self.rules.forgives_forced_guesses())
    }

    // With this and its two parts inlined, a step never asks which kind of move it is.
    #[inline(always)]
    pub(super) fn make(&mut self, chosen: Move, is_judged: bool) -> Result<Status, Error> {
        let cell = self.size().check(chosen.cell())?;
        self.check_playing()?;
        let effect = self.effect_of(chosen);
        if effect == Some(Effect::Step) {
            self.lay_mines(cell)?;
        }
        if is_judged {
            self.arbitrate(cell, effect)?;
        }
        self.clicks = self.clicks.saturating_add(1);
        self.field.forget_changes();
        if let Some(effect) = effect {
            self.history.forget_undone();
            self.carry_out(cell, effect);
        }
        Ok(self.status)
    }

    /// What a move on a cell of the board would do, if anything.
    #[inline(always)]
    pub(super) fn effect_of(&self, chosen: Move) -> Option<Effect> {
        match (chosen, self.field.symbol(chosen.cell())) {
            (Move::Step(_), HIDDEN) => Some(Effect::Step),
            (Move::Flag(_), HIDDEN) => Some(Effect::Flag),
            (Move::Unflag(_), FLAG) => Some(Effect::Unflag),
            (Move::Chord(centre), _) if self.has_its_flags(centre) => {
                let hidden = self.hidden_around(centre);
                (!hidden.is_empty()).then_some(Effect::Chord(hidden))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn carry_out(&mut self, cell: Cell, effect: Effect) {
        self.history.record(cell, effect);
        match effect {
            Effect::Step => self.open_or_explode(cell, Move::Step(cell)),
            Effect::Flag => self.plant_flag(cell),
            Effect::Unflag => self.pull_flag(cell),
            Effect::Chord(neighbours) => self.open_around(cell, neighbours),
        }
        self.judge();
    }

    /// Checks all of `moves`, then makes them until the game ends. A refusal changes nothing.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<Status, Error> {
        self.play_watched(moves.iter().copied(), |_| {})
    }

    /// The same as [`Game::play_all`], and shows `watch` the game after each move.
    pub fn play_watched(
        &mut self,
        moves: impl ExactSizeIterator<Item = Move> + Clone,
        mut watch: impl FnMut(&Self),
    ) -> Result<Status, Error> {
        for chosen in moves.clone() {
            self.size().check(chosen.cell())?;
        }
        self.check_playing()?;
        // The search for a noguess layout can give up after flags earlier in the list were set.
        let may_give_up =
            matches!(self.origin, Origin::Promised(settings, _) if settings.needs_a_search());
        let before = (may_give_up && moves.len() > 1).then(|| Box::new(self.clone()));
        for chosen in moves {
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
    pub fn would_step(&self, chosen: Move) -> bool {
        matches!(
            self.effect_of(chosen),
            Some(Effect::Step | Effect::Chord(_))
        )
    }

    #[inline]
    pub(crate) fn check_playing(&self) -> Result<(), Error> {
        match self.status {
            Status::Playing => Ok(()),
            Status::Won | Status::Lost => Err(Error::GameOver),
        }
    }

    #[inline]
    fn open_or_explode(&mut self, cell: Cell, chosen: Move) {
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

    pub(super) fn hidden_around(&self, centre: Cell) -> NeighbourSet {
        let is_hidden = |cell| self.field.symbol(cell) == HIDDEN;
        NeighbourSet::of(centre, self.size(), is_hidden)
    }

    fn open_around(&mut self, centre: Cell, neighbours: NeighbourSet) {
        for cell in neighbours.around(centre, self.size()) {
            // The opening of an earlier neighbour may have reached this one.
            if self.field.symbol(cell) == HIDDEN {
                self.open_or_explode(cell, Move::Chord(centre));
            }
        }
    }

    pub(super) fn plant_flag(&mut self, cell: Cell) {
        self.field.flag(cell);
        self.flagged_mines += u32::from(self.counts_as_flagged_mine(cell));
    }

    pub(super) fn pull_flag(&mut self, cell: Cell) {
        self.field.unflag(cell);
        self.flagged_mines -= u32::from(self.counts_as_flagged_mine(cell));
    }

    /// Flagged mines are counted only where they can win, and there the mines lie from the start.
    fn counts_as_flagged_mine(&self, cell: Cell) -> bool {
        self.rules.flags_can_win() && self.layout.is_mine(cell)
    }

    /// Ends the game if the move just made has lost or won it.
    #[inline]
    pub(super) fn judge(&mut self) {
        if self.losing_move.is_some() {
            self.status = Status::Lost;
            self.field.note_loss_as_changed(&self.layout);
        } else if self.is_won() {
            self.status = Status::Won;
        } else if self.field.flags() == self.mines && self.rules.flags_can_win() {
            self.history.note_flag_test();
        }
    }

    #[inline]
    pub(super) fn is_won(&self) -> bool {
        self.every_safe_cell_is_open() || self.flags_are_exactly_the_mines()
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
