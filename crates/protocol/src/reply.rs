//! What an accepted command answers, before it is written as text or as JSON.

use demine_core::review::Review;
use demine_core::solver::Analysis;
use demine_core::{Cell, Face, Game, Hint, Layout, Position, Stats};

use super::Notation;

pub(crate) struct Reply<'a> {
    /// The game after the command.
    pub game: &'a Game,
    pub notation: Notation,
    pub body: Body<'a>,
}

pub(crate) enum Body<'a> {
    Nothing,
    Board,
    /// The cells that look different, in reading order.
    Changes(&'a [Cell]),
    Solution(&'a Layout),
    Status,
    Stats(Stats),
    Saved(String),
    Hint(Hint),
    /// The solver's moves, to be followed by the board.
    Played(Vec<Hint>),
    Analysis(Position, Analysis),
    Review(Review),
    Help,
}

impl Reply<'_> {
    /// What `cell` shows, in the session's notation.
    pub(crate) fn symbol(&self, cell: Cell) -> char {
        let symbol = self.game.face(cell).unwrap_or(Face::Hidden).symbol();
        char::from(self.notation.translate(symbol as u8))
    }

    /// The numbers in the reply to `status`, which come before the rules and the seed.
    pub(crate) fn figures(&self) -> [(&'static str, u32); 5] {
        let game = self.game;
        [
            ("code", game.status().code().into()),
            ("rows", game.size().rows()),
            ("cols", game.size().cols()),
            ("mines", game.mines()),
            ("flags", game.flags()),
        ]
    }
}

/// The reply to `stats`.
pub(crate) fn statistics(stats: &Stats) -> [(&'static str, u64); 5] {
    [
        ("bbbv", stats.bbbv.into()),
        ("bbbv_solved", stats.bbbv_solved.into()),
        ("openings", stats.openings.into()),
        ("clicks", stats.clicks),
        ("undos", stats.undos),
    ]
}
