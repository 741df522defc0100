//! Moves with their reasons, in words.

use std::fmt;

use crate::Cell;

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

/// What proves a move, or that it is a guess. It displays as a phrase that names the clues.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason(pub(in crate::solver) Grounds);

/// A number on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clue {
    pub cell: Cell,
    pub number: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Grounds {
    MinesAllKnown(Clue),
    OnlyPlacesLeft(Clue),
    /// These clues together decide the cell.
    Clues(Vec<Clue>, Action),
    /// The clues decide the cell only along with the mine total.
    MineTotal(u32, Action),
    ProtectedFirstStep,
    Guess {
        safety: f64,
        is_estimate: bool,
    },
}

impl Reason {
    /// Whether the move may hit a mine.
    pub fn is_guess(&self) -> bool {
        matches!(self.0, Grounds::Guess { .. })
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} at {}", self.number, self.cell)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = |action| {
            if action == Action::Step {
                "leave no room for a mine here"
            } else {
                "force a mine here"
            }
        };
        match &self.0 {
            Grounds::MinesAllKnown(clue) => write!(f, "{clue} has all its mines"),
            Grounds::OnlyPlacesLeft(clue) => write!(f, "{clue} has no other place for its mines"),
            Grounds::Clues(clues, action) => {
                write_list(f, clues)?;
                write!(f, " {}", outcome(*action))
            }
            Grounds::MineTotal(mines, action) => write!(
                f,
                "the numbers and the mine total of {mines} {}",
                outcome(*action)
            ),
            Grounds::ProtectedFirstStep => f.write_str("the first step is safe"),
            Grounds::Guess {
                safety,
                is_estimate,
            } => {
                // A guess must not round to a certainty.
                let percent = (100.0 * safety).clamp(0.1, 99.9);
                write!(
                    f,
                    "guess, {}{percent:.1}% safe",
                    if *is_estimate { "about " } else { "" }
                )
            }
        }
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, clues: &[Clue]) -> fmt::Result {
    const MOST_NAMED: usize = 8;
    for (index, clue) in clues.iter().take(MOST_NAMED).enumerate() {
        let joint = match index {
            0 => "",
            _ if index + 1 == clues.len() => " and ",
            _ => ", ",
        };
        write!(f, "{joint}{clue}")?;
    }
    match clues.len().saturating_sub(MOST_NAMED) {
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}
