//! The kinds of game that ranking programs offer.

use std::fmt;

/// How the program that recorded a game dealt and judged it.
///
/// A review takes every fitting layout to be equally likely, and the player to know no more than the
/// board showed. That fails on a known board, and where the program picked the mines, or moved them in a way of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayMode {
    /// A new random layout.
    Standard,
    /// A layout that the player had seen before, called UPK.
    KnownBoard,
    /// The program helped.
    Cheat,
    /// A number of mines of the player's choice.
    Density,
    /// The first step always opened a zero.
    OpeningStart,
    /// The layout needed no guess.
    NoGuess,
    /// A forced guess was safe and any other a mine, as under [strict rules](crate::Rules::Strict).
    Strict,
    /// A forced guess was safe, as under [forgiving rules](crate::Rules::Forgiving).
    Forgiving,
    /// Any other, with its number in EVF. In 6, 9 and 10 the program punished or forgave guesses in other ways.
    Other(u16),
}

impl PlayMode {
    /// One in which the program forgives some guesses, and so the nearest to any that has no number.
    pub(super) const LUCKY: Self = Self::Other(10);

    /// In the order of their numbers in EVF and RMV.
    const NAMED: [Self; 9] = [
        Self::Standard,
        Self::KnownBoard,
        Self::Cheat,
        Self::Density,
        Self::OpeningStart,
        Self::NoGuess,
        Self::Other(6),
        Self::Strict,
        Self::Forgiving,
    ];

    /// The name that JSON uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::KnownBoard => "known_board",
            Self::Cheat => "cheat",
            Self::Density => "density",
            Self::OpeningStart => "opening_start",
            Self::NoGuess => "no_guess",
            Self::Strict => "strict",
            Self::Forgiving => "forgiving",
            Self::Other(_) => "other",
        }
    }

    pub(super) fn from_code(code: u16) -> Self {
        let named = Self::NAMED.get(usize::from(code));
        named.copied().unwrap_or(Self::Other(code))
    }

    pub(super) fn code(self) -> u16 {
        match self {
            Self::Other(code) => code,
            _ => Self::NAMED.iter().take_while(|&&mode| mode != self).count() as u16,
        }
    }

    /// Whether one chord or flag set off others, so that the events alone do not give the game.
    pub(crate) fn is_recursive(self) -> bool {
        matches!(self, Self::Other(11..=16))
    }
}

impl fmt::Display for PlayMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
