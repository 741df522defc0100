#![doc = include_str!("crate.md")]

mod ffi;

pub use demine_core::{
    Board, Cell, Difficulty, Error, ErrorKind, Face, Game, Hint, Layout, LayoutError, Move,
    NotACell, NotAMove, NotSides, OffBoard, Position, PositionError, Preset, Rules, SaveError,
    Seed, Settings, SettingsError, Sides, Size, SizeError, Solved, Stats, Status, Tile,
    UnknownName, clicks, coach, formats, interrupt, problems, replay, review,
};
#[cfg(feature = "screenshot")]
pub use demine_screenshot as screenshot;

/// Exact analysis and strong play, from a position alone.
///
/// [`analyze`](solver::analyze) gives every certain cell, every chance of a mine and the best step.
/// A [`Player`](solver::Player) plays whole games. Neither can cheat: no type here leads to a layout.
pub mod solver {
    pub use demine_core::solver::{
        Action, Advice, Analysis, Best, Budget, Candidate, Deduction, Density, Impossible, Level,
        NotADensity, Options, Pattern, Player, Reason, Topic, View, analyze,
    };
}

/// The pages of the manual that have Rust examples, so that these run as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/analysis.md")]
    struct Analysis;
    #[doc = include_str!("../docs/clicks.md")]
    struct Clicks;
    #[doc = include_str!("../docs/formats.md")]
    struct Formats;
    #[doc = include_str!("../docs/review.md")]
    struct Reviewing;
    #[doc = include_str!("../docs/replays.md")]
    struct Replays;
    #[doc = include_str!("../docs/rules.md")]
    struct Rules;
}
