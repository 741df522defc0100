//! Plain values that describe a board, and their notation.

mod cell;
mod position;
mod size;

pub use cell::Cell;
pub use position::{Position, PositionError, Tile};
pub use size::{Size, SizeError};
