//! The solver's addressing of cells: a mailbox board, with bit masks for neighbourhoods.

mod bits;
mod geometry;
mod map;
mod masks;

pub use bits::{CHUNK, chunk_mask, set_bits};
pub use geometry::{Grid, Side, Spot, spots_in_chunk};
pub use map::{Map, SpotSet};
pub use masks::{DIRECTIONS, Neighbours, Window};
