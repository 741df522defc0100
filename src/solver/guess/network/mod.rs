//! The two small networks: the policy ranks steps, and the value network judges positions.
//!
//! They use only additions and multiplications in a fixed order, so every machine gets the same bits.

pub(super) mod policy;
pub(super) mod rows;
pub(super) mod value;

use rows::{Row, UNITS};

/// The rows of weights: the policy's, and then the value network's.
pub(super) const ROWS: usize = value::OUT.end;

/// The weights of both networks.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Weights(pub [Row; ROWS]);

/// The weights fitted by the `train` program.
pub(super) static FITTED: Weights = Weights::from_bytes(include_bytes!("weights.bin"));

impl Weights {
    /// Reads the rows as little-endian floats.
    const fn from_bytes(bytes: &[u8; ROWS * UNITS * 4]) -> Self {
        let (words, _) = bytes.as_chunks();
        let mut rows = [[0.0; UNITS]; ROWS];
        let mut index = 0;
        while index < words.len() {
            rows[index / UNITS][index % UNITS] = f32::from_le_bytes(words[index]);
            index += 1;
        }
        Self(rows)
    }
}
