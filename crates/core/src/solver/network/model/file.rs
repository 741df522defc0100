//! The layout of a network file.
//!
//! | bytes | little-endian |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | [`VERSION`] |
//! | 12 for each [`Role`] | its network's width, message passes and rows of weights |
//! | 8 | the architecture hash: FNV-1a of the features' names and of every operation |
//! | the rest | each network's rows of weights, as 16-bit integers |

use super::architecture::Shape;
use super::role::Role;

pub const MAGIC: [u8; 8] = *b"demineNN";
pub const VERSION: u32 = 4;
pub const HEADER_BYTES: usize = 20 + 12 * Role::ALL.len();

const fn word(file: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(file.as_chunks().0[index])
}

pub const fn has_magic(file: &[u8]) -> bool {
    word(file, 0) == word(&MAGIC, 0) && word(file, 1) == word(&MAGIC, 1)
}

pub const fn version_in(file: &[u8]) -> u32 {
    word(file, 2)
}

/// The shape of a network, and its rows of weights.
pub const fn entry_in(file: &[u8], role: Role) -> (Shape, usize) {
    let first = 3 * (1 + role.index());
    let shape = Shape {
        width: word(file, first) as usize,
        passes: word(file, first + 1) as usize,
    };
    (shape, word(file, first + 2) as usize)
}
