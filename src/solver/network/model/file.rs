//! The layout of a network file.
//!
//! | bytes | little-endian |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | [`VERSION`] |
//! | 4 each | the [`Shape`]: the policy's width and message passes, the value network's, and the estimator's width |
//! | 8 | the architecture hash: FNV-1a of the features' names and of every operation |
//! | the rest | the rows of weights, as 32-bit floats |

use super::architecture::Shape;
use crate::solver::network::math::{Row, UNITS};

pub const MAGIC: [u8; 8] = *b"demineNN";
pub const VERSION: u32 = 3;
pub const HEADER_BYTES: usize = 40;
pub const ROW_BYTES: usize = size_of::<Row>();

const fn word(file: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(file.as_chunks().0[index])
}

pub const fn has_magic(file: &[u8]) -> bool {
    word(file, 0) == word(&MAGIC, 0) && word(file, 1) == word(&MAGIC, 1)
}

pub const fn version_in(file: &[u8]) -> u32 {
    word(file, 2)
}

pub const fn shape_in(file: &[u8]) -> Shape {
    Shape {
        policy_width: word(file, 3) as usize,
        policy_passes: word(file, 4) as usize,
        value_width: word(file, 5) as usize,
        message_passes: word(file, 6) as usize,
        estimator_width: word(file, 7) as usize,
    }
}

pub const fn read_rows(bytes: &[u8], rows: &mut [Row]) {
    let mut index = 0;
    while index < rows.len() * UNITS {
        rows[index / UNITS].0[index % UNITS] = f32::from_bits(word(bytes, index));
        index += 1;
    }
}
