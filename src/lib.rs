#![doc = include_str!("crate.md")]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod arena;
mod board;
#[doc(hidden)]
pub mod cancellation;
pub mod clicks;
mod deal;
mod difficulty;
mod error;
#[doc(hidden)]
pub mod ffi;
pub mod formats;
mod game;
mod grade;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod learning;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod picture;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod protocol;
pub mod replay;
pub mod review;
mod rules;
#[cfg(feature = "serde")]
mod serialization;
pub mod solver;
mod splitmix;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod svg;
#[doc(hidden)]
pub mod text;

pub use board::{
    Board, Cell, Layout, LayoutError, NotACell, OffBoard, Position, PositionError, Size, SizeError,
    Solved, Tile,
};
#[doc(hidden)]
pub use deal::BoardSeries;
pub use deal::Seed;
pub use difficulty::Difficulty;
pub use error::{Error, ErrorKind, SaveError};
pub use game::{Face, Game, Hint, Move, NotAMove, Stats, Status};
pub use rules::{Preset, Rules, Settings, SettingsError, UnknownName};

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
