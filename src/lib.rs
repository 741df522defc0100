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

/// The guide, so that its Rust example runs as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;
