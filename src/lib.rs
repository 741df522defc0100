//! A Minesweeper engine: the rules, exact analysis and a strong player.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod arena;
mod board;
mod deal;
mod ffi;
pub mod formats;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod protocol;
mod rules;
pub mod solver;

pub use board::*;
pub use rules::*;
