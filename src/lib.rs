//! A Minesweeper engine: the rules, exact analysis and a strong player.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod arena;
mod board;
mod deal;
mod error;
#[doc(hidden)]
pub mod ffi;
pub mod formats;
mod game;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod protocol;
mod rules;
pub mod solver;

pub use board::*;
pub use deal::Seed;
pub use error::{Error, ErrorKind};
pub use game::*;
pub use rules::*;
