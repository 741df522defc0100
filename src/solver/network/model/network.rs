//! The networks with their weights.

use std::borrow::Cow;

use super::architecture::{self, Shape};
use super::ops::OpList;
use crate::solver::network::math::Row;

/// The policy, the value network and the estimator.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub(in crate::solver) shape: Shape,
    pub(in crate::solver) policy: OpList,
    pub(in crate::solver) value: OpList,
    pub(in crate::solver) estimator: OpList,
    pub(in crate::solver) weights: Cow<'static, [Row]>,
}

impl Network {
    /// The layers of `shape`, still without their weights.
    pub(in crate::solver) fn without_weights(shape: Shape) -> Self {
        let policy = architecture::policy(shape);
        let value = architecture::value(shape, policy.weights.end);
        let estimator = architecture::estimator(shape, value.weights.end);
        Self {
            shape,
            policy,
            value,
            estimator,
            weights: Cow::Borrowed(&[]),
        }
    }

    #[cfg(any(test, feature = "training"))]
    pub(in crate::solver) fn lists(&self) -> [&OpList; 3] {
        [&self.policy, &self.value, &self.estimator]
    }

    /// The rows of weights that its layers need.
    #[cfg(any(test, feature = "training"))]
    pub(in crate::solver) fn rows(&self) -> usize {
        self.estimator.weights.end
    }
}
