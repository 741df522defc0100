//! The networks with their weights.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::architecture::{Shape, layers};
use super::ops::OpList;
use super::role::Role;
use crate::solver::network::math::WeightRow;

/// A network for each [`Role`].
#[derive(Clone, Debug)]
pub struct Networks(pub(super) [Stored; Role::ALL.len()]);

#[derive(Clone, Debug)]
pub(super) struct Stored {
    pub shape: Shape,
    pub weights: Cow<'static, [WeightRow]>,
    /// Made when it is first asked for, since most callers need only some of the networks.
    list: OnceLock<OpList>,
}

/// One network, ready to run.
#[derive(Clone, Copy, Debug)]
pub struct Network<'a> {
    pub list: &'a OpList,
    pub weights: &'a [WeightRow],
}

impl Stored {
    pub const fn new(shape: Shape, weights: Cow<'static, [WeightRow]>) -> Self {
        Self {
            shape,
            weights,
            list: OnceLock::new(),
        }
    }
}

impl Networks {
    pub(in crate::solver) fn get(&self, role: Role) -> Network<'_> {
        let stored = &self.0[role.index()];
        Network {
            list: stored.list.get_or_init(|| layers(role, stored.shape)),
            weights: &stored.weights,
        }
    }
}
