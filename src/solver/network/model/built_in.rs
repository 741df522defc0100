//! The network that is built in.

use std::borrow::Cow;

use super::architecture::Shape;
use super::file::{HEADER_BYTES, ROW_BYTES, VERSION, has_magic, read_rows, shape_in, version_in};
use super::network::Network;
use crate::solver::network::math::Row;

const FILE: &[u8] = include_bytes!("../weights.bin");
const SHAPE: Shape = shape_in(FILE);
/// Read while compiling, so the library has nothing to set up or to free.
static WEIGHTS: [Row; (FILE.len() - HEADER_BYTES) / ROW_BYTES] = {
    assert!(has_magic(FILE) && version_in(FILE) == VERSION);
    let mut rows = [Row::ZERO; (FILE.len() - HEADER_BYTES) / ROW_BYTES];
    read_rows(FILE.split_at(HEADER_BYTES).1, &mut rows);
    rows
};

impl Network {
    /// The network that the `train` list fitted. A test checks its architecture hash.
    pub fn built_in() -> Self {
        Self {
            weights: Cow::Borrowed(&WEIGHTS),
            ..Self::without_weights(SHAPE)
        }
    }
}
