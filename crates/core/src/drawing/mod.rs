//! Pictures of a board and of an analysis, and what charts share.

pub mod axis;
mod board;
pub mod canvas;
mod findings;
mod heat_map;
mod pixels;
mod placement;
mod square;
pub mod svg;

pub use board::write_board;
pub use findings::{CellFinding, Findings};
pub use heat_map::{write_heat_map, write_heat_map_over};
pub use pixels::{CELL_PIXELS, pixels};
