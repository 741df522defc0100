//! Moves with their reasons.

use std::fmt;
use std::sync::Arc;

use super::deduction::Deduction;
use super::naming::pattern_of;
use super::wording::{ProvedAs, Telling};
use crate::solver::knowledge::View;
use crate::solver::pattern::{Pattern, Topic};
use crate::text::percent;
use crate::{Cell, Position, Rules};

/// A move that the player would make, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// Where.
    pub cell: Cell,
    /// What to do there.
    pub action: Action,
    /// Why.
    pub reason: Reason,
}

/// What to do with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Open it.
    Step,
    /// Flag it.
    Flag,
}

/// What proves a move, or that it is a guess. It displays as one line of words that tell the proof.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason(Grounds);

#[derive(Clone, Debug, PartialEq)]
enum Grounds {
    /// Shared, since one deduction may prove most of a board.
    Proof(Arc<Proof>),
    ProtectedFirstStep,
    ForgivenGuess,
    Guess {
        safety: f64,
        is_estimate: bool,
    },
}

#[derive(Debug, PartialEq)]
struct Proof {
    deductions: Vec<Deduction>,
    /// How many of them only prove what the player has flagged. The words leave those out.
    untold: usize,
    words: String,
    pattern: Option<Pattern>,
}

impl Advice {
    /// A step that nothing proves safe.
    pub(in crate::solver) fn guess(cell: Cell, safety: f64, is_estimate: bool) -> Self {
        let grounds = Grounds::Guess {
            safety,
            is_estimate,
        };
        Self::step(cell, Reason(grounds))
    }

    /// A guess that the rules keep safe, since it is forced.
    pub(in crate::solver) fn forgiven_guess(cell: Cell) -> Self {
        Self::step(cell, Reason(Grounds::ForgivenGuess))
    }

    /// A first step that the rules keep safe.
    pub(crate) fn first_step(cell: Cell) -> Self {
        Self::step(cell, Reason(Grounds::ProtectedFirstStep))
    }

    pub(in crate::solver) fn step(cell: Cell, reason: Reason) -> Self {
        Self {
            cell,
            action: Action::Step,
            reason,
        }
    }
}

impl Reason {
    /// The reason for `action` on a cell that the last of `deductions` proves, from the mines that are `given`.
    pub(super) fn proved(
        deductions: Vec<Deduction>,
        action: Action,
        view: View,
        given: &dyn Fn(Cell) -> bool,
    ) -> Self {
        let outcome = match action {
            Action::Step => ProvedAs::Safe,
            Action::Flag => ProvedAs::Mine,
        };
        let (words, pattern) = (
            Telling::new(&deductions, outcome, view).to_string(),
            pattern_of(&deductions, view, given),
        );
        Self(Grounds::Proof(Arc::new(Proof {
            deductions,
            untold: 0,
            words,
            pattern,
        })))
    }

    /// The reason for a step on the board that surrounds `part`, as it is seen there. It does not use the total.
    pub(in crate::solver) fn within(self, part: &Position) -> Self {
        let mut deductions = self.proof().to_vec();
        let each_list = |deductions: &mut [Deduction], change: &dyn Fn(&mut Vec<Cell>)| {
            deductions
                .iter_mut()
                .flat_map(|one| [&mut one.clues, &mut one.safe, &mut one.mines])
                .for_each(change);
        };
        each_list(&mut deductions, &|cells| {
            cells
                .iter_mut()
                .for_each(|cell| *cell = part.as_seen(*cell))
        });
        let words =
            Telling::new(&deductions, ProvedAs::Safe, View::new(part, 0, Rules::Kata)).to_string();
        each_list(&mut deductions, &|cells| {
            cells.retain(|&cell| part.size().contains(cell))
        });
        Self(Grounds::Proof(Arc::new(Proof {
            deductions,
            untold: 0,
            words,
            pattern: self.pattern(),
        })))
    }

    /// The same words for a proof that begins with a `lead_up` to the mines that they take as known.
    pub(super) fn after(self, mut lead_up: Vec<Deduction>) -> Self {
        let Grounds::Proof(told) = &self.0 else {
            return self;
        };
        let untold = lead_up.len();
        lead_up.extend_from_slice(&told.deductions);
        Self(Grounds::Proof(Arc::new(Proof {
            deductions: lead_up,
            untold,
            words: told.words.clone(),
            pattern: told.pattern,
        })))
    }

    /// The end of the [proof](Reason::proof), which the words tell. A hint leaves out what the player has
    /// rightly flagged.
    pub fn told(&self) -> &[Deduction] {
        match &self.0 {
            Grounds::Proof(proof) => &proof.deductions[proof.untold..],
            _ => &[],
        }
    }

    /// The name of the hardest deduction that is [told](Reason::told), if it has one.
    pub fn pattern(&self) -> Option<Pattern> {
        match &self.0 {
            Grounds::Proof(proof) => proof.pattern,
            _ => None,
        }
    }

    /// What it takes to find the move.
    pub fn topic(&self) -> Topic {
        match &self.0 {
            Grounds::Proof(proof) => proof.pattern.map_or(Topic::Chain, Topic::Pattern),
            _ => Topic::Guess,
        }
    }

    /// Whether the move is a guess. It may then hit a mine, unless the rules
    /// [forgive it](crate::Rules::forgives_forced_guesses).
    pub fn is_guess(&self) -> bool {
        matches!(self.0, Grounds::Guess { .. } | Grounds::ForgivenGuess)
    }

    /// The deductions that lead to the move, of which the last proves its cell. There are none for a
    /// guess or a protected first step.
    ///
    /// The proof of a [hint](crate::Game::hint) stands alone. In a round of moves, each proof goes on
    /// from those before it.
    ///
    /// ```
    /// use demine::solver::{Level, Player};
    /// use demine::{Cell, Game, Layout, Rules};
    ///
    /// let mut game = Game::load(".x..x.".parse::<Layout>()?, Rules::Classic);
    /// game.step(Cell::new(1, 1))?;
    /// game.step(Cell::new(1, 3))?;
    /// let hint = game.hint(&mut Player::new(Level::Strong))?;
    /// let [first, last] = hint.reason().proof() else { panic!() };
    /// assert_eq!(first.clues, [Cell::new(1, 1)]);
    /// assert_eq!(first.mines, [Cell::new(1, 2)]);
    /// assert_eq!(last.clues, [Cell::new(1, 3)]);
    /// assert_eq!(last.safe, [Cell::new(1, 4)]);
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn proof(&self) -> &[Deduction] {
        match &self.0 {
            Grounds::Proof(proof) => &proof.deductions,
            _ => &[],
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Grounds::Proof(proof) => match proof.pattern {
                None | Some(Pattern::Basic | Pattern::Total) => f.write_str(&proof.words),
                Some(pattern) => write!(f, "{pattern}: {}", proof.words),
            },
            Grounds::ProtectedFirstStep => f.write_str("the first step is safe"),
            Grounds::ForgivenGuess => {
                f.write_str("guess, which is forced, so the rules make it safe")
            }
            Grounds::Guess {
                safety,
                is_estimate,
            } => {
                let about = if *is_estimate { "about " } else { "" };
                write!(f, "guess, {about}{} safe", percent(*safety, 1))
            }
        }
    }
}
