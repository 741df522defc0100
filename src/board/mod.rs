//! Plain values that describe a board, and their notation.

mod cell;
mod layout;
mod notation;
mod openings;
mod position;
mod size;
mod start;

pub use cell::Cell;
pub use layout::{Layout, LayoutError};
pub use position::{Position, PositionError, Tile};
pub use size::{OffBoard, Size, SizeError};
pub use start::Board;
