//! The networks that are built in. Their file is read while compiling, so the library has nothing to
//! set up or to free.

use std::borrow::Cow;

use super::file::{HEADER_BYTES, VERSION, entry_in, has_magic, version_in};
use super::networks::{Networks, Stored};
use super::role::Role;
use crate::solver::network::math::WeightRow;

const FILE: &[u8] = include_bytes!("../weights.bin");

/// A network's part of the file. The teacher's is the largest, and only the trainer gets it.
const fn weights_of(role: Role) -> &'static [u8] {
    assert!(has_magic(FILE) && version_in(FILE) == VERSION);
    if matches!(role, Role::Teacher) && !cfg!(feature = "training") {
        return &[];
    }
    let (mut own, mut rest) = FILE.split_at(HEADER_BYTES);
    let mut index = 0;
    while index <= role.index() {
        let (_, rows) = entry_in(FILE, Role::ALL[index]);
        (own, rest) = rest.split_at(rows * size_of::<WeightRow>());
        index += 1;
    }
    own
}

/// The weights are copied, since a reference into the file would link all of it.
macro_rules! built_in {
    ($role:expr) => {{
        static WEIGHTS: [u8; weights_of($role).len()] = *weights_of($role).first_chunk().unwrap();
        let shape = const { entry_in(FILE, $role).0 };
        Stored::new(shape, Cow::Borrowed(bytemuck::cast_slice(&WEIGHTS)))
    }};
}

impl Networks {
    /// The networks that the `train` program fitted. A test checks their architecture hash.
    pub fn built_in() -> Self {
        Self([
            built_in!(Role::Policy),
            built_in!(Role::Value),
            built_in!(Role::Teacher),
            built_in!(Role::Estimator),
        ])
    }
}
