//! The player: certain steps while there are any, and otherwise the best guess that its level finds.

use std::time::Instant;

use super::advice::{Action, Advice, Grounds, Reason};
use super::budget::Budget;
use super::explain::certain_moves;
use super::grid::{RUN, run_bits, set_bits};
use super::guess::{Effort, Guess, Guesser, Turn};
use super::knowledge::Fact;
use super::logic::{Logic, Precision};
use super::{Impossible, Level, View};
use crate::{Cell, Tile};

/// Plays Minesweeper from the position alone.
///
/// Its answer depends only on the view and the level. It remembers the last position so that the next
/// one of the same game costs less, so keep one player for many turns and games.
///
/// ```
/// use demine::solver::{Level, Player, View};
/// use demine::{Cell, Rules};
///
/// let position = "1.../1.../....".parse()?;
/// let mut player = Player::new(Level::Strong);
/// let steps = player.steps(View::new(&position, 3, Rules::Classic))?;
/// assert_eq!(steps, [Cell::new(3, 1), Cell::new(3, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    effort: Effort,
    /// Between turns this holds what single clues prove of `seen`, which does not depend on how it came about.
    logic: Logic,
    /// The symbols of the last position, or none if the next must be read afresh.
    seen: Vec<u8>,
    guesser: Guesser,
    steps: Vec<Cell>,
}

impl Player {
    /// A player of `level`.
    pub fn new(level: Level) -> Self {
        Self::with_effort(Effort::of(level))
    }

    pub(super) fn with_effort(effort: Effort) -> Self {
        Self {
            effort,
            logic: Logic::default(),
            seen: Vec::new(),
            guesser: Guesser::default(),
            steps: Vec::new(),
        }
    }

    /// Some cells that are proved safe, in reading order, or else one guess; none if no safe cell is left.
    ///
    /// Flags count as hidden cells, so a step may be on a flagged one. While simple rules prove a
    /// cell safe, only plain contradictions are errors; [`analyze`](super::analyze) looks for all.
    pub fn steps(&mut self, view: View) -> Result<&[Cell], Impossible> {
        self.take_turn(view, None)?;
        Ok(&self.steps)
    }

    /// The same as [`Player::steps`], but a search that reaches `deadline` is cut short.
    pub fn steps_before(&mut self, view: View, deadline: Instant) -> Result<&[Cell], Impossible> {
        self.take_turn(view, Some(deadline))?;
        Ok(&self.steps)
    }

    /// One round of moves with their reasons: proved flags and steps in the order of proof, and last
    /// a guess if no cell is safe. It is empty when there is nothing left to flag or open.
    pub fn advise(&mut self, view: View) -> Result<Vec<Advice>, Impossible> {
        self.seen.clear();
        let mut moves = certain_moves(&mut self.logic, view, Budget::DEFAULT.meter())?;
        if moves.iter().any(|advice| advice.action == Action::Step) {
            return Ok(moves);
        }
        if let Some((guess, precision)) = self.take_turn(view, None)? {
            let grounds = if self.logic.known.open_cells() == 0 && view.rules.protects_first_step()
            {
                Grounds::ProtectedFirstStep
            } else {
                Grounds::Guess {
                    safety: guess.safety,
                    is_estimate: precision == Precision::Estimate,
                }
            };
            let cell = self.logic.known.grid().cell(guess.spot);
            moves.push(Advice {
                cell,
                action: Action::Step,
                reason: Reason(grounds),
            });
        }
        Ok(moves)
    }

    /// Fills in the steps, and returns the guess if they are one.
    fn take_turn(
        &mut self,
        view: View,
        deadline: Option<Instant>,
    ) -> Result<Option<(Guess, Precision)>, Impossible> {
        self.steps.clear();
        self.catch_up(view).inspect_err(|_| self.seen.clear())?;
        if self.logic.known.has_safe_cell() {
            self.logic.check_total(view.mines)?;
            self.list_safe_cells();
            return Ok(None);
        }
        self.logic.known.tidy();
        let checkpoint = self.logic.known.checkpoint();
        let thought = self.think(view, deadline);
        self.logic.known.rewind(checkpoint);
        thought
    }

    fn think(
        &mut self,
        view: View,
        deadline: Option<Instant>,
    ) -> Result<Option<(Guess, Precision)>, Impossible> {
        let turn = Turn {
            mines: view.mines,
            rules: view.rules,
            effort: self.effort,
            deadline,
        };
        let logic = &mut self.logic;
        logic.apply_rules()?;
        if logic.known.has_safe_cell() {
            logic.check_total(view.mines)?;
        } else {
            let precision = logic.weigh(Some(view.mines), &mut turn.counting_meter())?;
            if !logic.known.has_safe_cell() && logic.known.unknown_cells() > 0 {
                let guess = self.guesser.choose(logic, precision, &turn);
                self.steps.push(logic.known.grid().cell(guess.spot));
                return Ok(Some((guess, precision)));
            }
        }
        self.list_safe_cells();
        Ok(None)
    }

    fn list_safe_cells(&mut self) {
        let known = &self.logic.known;
        self.steps
            .extend(known.safe_cells().map(|spot| known.grid().cell(spot)));
        self.steps
            .sort_unstable_by_key(|cell| cell.row() << 8 | cell.col());
    }

    /// Brings the knowledge up to the view's position, from the last one if it follows from that.
    fn catch_up(&mut self, view: View) -> Result<(), Impossible> {
        let (size, symbols) = (view.position.size(), view.position.symbols());
        let follows = size == self.logic.known.grid().size()
            && !self.seen.is_empty()
            && self.open_new_cells(symbols)
            && self.logic.known.propagate().is_ok();
        if !follows {
            self.logic.known.reset(size);
            self.logic.read(view.position);
            self.logic.known.propagate()?;
        }
        self.seen.clear();
        self.seen.extend_from_slice(symbols);
        self.logic.known.commit();
        Ok(())
    }

    /// Opens the cells in which `symbols` differ from those seen, unless a change is no opening.
    fn open_new_cells(&mut self, symbols: &[u8]) -> bool {
        let known = &mut self.logic.known;
        let size = known.grid().size();
        for (run, (old, new)) in self.seen.chunks(RUN).zip(symbols.chunks(RUN)).enumerate() {
            for offset in set_bits(differences(old, new)) {
                let spot = known.grid().spot(size.cell(run * RUN + offset));
                match (known.fact(spot), Tile::from_symbol(new[offset])) {
                    (Fact::Unknown | Fact::Safe, Some(Tile::Open(number))) => {
                        known.open(spot, number)
                    }
                    (Fact::Open, _) | (_, Some(Tile::Open(_))) => return false,
                    _ => {}
                }
            }
        }
        true
    }
}

/// A bit for each place at which two runs, or the shorter last ones, differ.
#[inline]
fn differences(old: &[u8], new: &[u8]) -> u64 {
    match (<&[u8; RUN]>::try_from(old), <&[u8; RUN]>::try_from(new)) {
        (Ok(old), Ok(new))
            if (0..RUN).fold(0, |any, offset| any | old[offset] ^ new[offset]) == 0 =>
        {
            0
        }
        (Ok(old), Ok(new)) => run_bits(|offset| old[offset] != new[offset]),
        _ if old == new => 0,
        _ => old
            .iter()
            .zip(new)
            .enumerate()
            .map(|(offset, (old, new))| u64::from(old != new) << offset)
            .sum(),
    }
}
