//! Plain values that describe a board, and their notation.

mod cell;
mod layout;
mod notation;
mod openings;
mod position;
mod size;
mod slices;
mod start;
mod units;

pub use cell::{Cell, NotACell};
pub use layout::{Layout, LayoutError};
pub use position::{Position, PositionError, Tile};
pub use size::{OffBoard, Size, SizeError};
pub use start::Board;
pub use units::Solved;
#[allow(unused_imports, reason = "the counts of clicks are about to use them")]
pub(crate) use units::{Unit, Units};
