//! Plain values that describe a board, and their notation.

mod cell;
mod layout;
mod notation;
mod openings;
mod position;
mod sides;
mod size;
mod slices;
mod start;
mod units;

pub use cell::{Cell, NotACell};
pub use layout::{Layout, LayoutError};
pub use position::{Position, PositionError, Tile};
pub use sides::{NotSides, Sides};
pub use size::{OffBoard, Size, SizeError};
pub use start::Board;
pub use units::Solved;
#[cfg(test)]
pub(crate) use units::Unit;
