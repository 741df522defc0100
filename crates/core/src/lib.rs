//! demine's engine. It knows no terminal, file or process, so it runs on wasm32 as it is.
//!
//! Programs depend on the `demine` crate, which has those of these names that later releases keep.
//! The others are for demine's own interfaces.

mod board;

pub mod clicks;
pub mod coach;
mod deal;
mod difficulty;
pub mod drawing;
mod error;
pub mod formats;
mod game;
mod grade;
pub mod interrupt;
pub mod learning;
mod names;
pub mod play;
pub mod problems;
pub mod replay;
pub mod review;
mod rules;
#[cfg(feature = "serde")]
pub mod serialization;
mod setup;
pub mod solver;
mod splitmix;
pub mod text;
pub mod workers;

pub use board::{
    Board, Cell, Layout, LayoutError, NotACell, NotSides, OffBoard, Position, PositionError, Sides,
    Size, SizeError, Solved, Tile,
};
pub use deal::{Attempt, BbbvRange, BoardSeries, MissLimit, Seed};
pub use difficulty::Difficulty;
pub use error::{Error, ErrorKind, HasKind, SaveError};
pub use game::{Face, Game, Hint, Move, NotAMove, Recorded, Stats, Status, Verb};
pub use names::{UnknownName, find_by_name};
pub use rules::{Preset, Rules, Settings, SettingsError};
pub use setup::Setup;
