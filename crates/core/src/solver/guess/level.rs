//! The player's levels of strength.

use crate::names;

/// How hard the player thinks about a guess. No level guesses where an analysis finds a safe cell.
///
/// ```
/// assert_eq!("max".parse(), Ok(demine::solver::Level::Max));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// For millions of games.
    Fast,
    /// Nearly the best play, at a small part of its cost.
    #[default]
    Strong,
    /// The best play.
    Max,
}

names!(Level, "levels": Fast => "fast", Strong => "strong", Max => "max");
