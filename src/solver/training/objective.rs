//! What a training run fits.

use std::ops::Range;

use crate::solver::guess::Strategy;
use crate::solver::network::Network;

/// What a run fits. The other weights stay as they are.
#[derive(Clone, Copy, Debug)]
pub enum Objective {
    /// The policy and the value network, which choose the guesses.
    Player,
    /// The policy alone, to a search with the value network as it is.
    Policy,
    /// The estimator, to how often a player with this strategy wins.
    Estimator(Strategy),
}

impl Objective {
    /// The rows of weights that it changes.
    pub(super) fn rows(self, network: &Network) -> Range<usize> {
        match self {
            Self::Player => 0..network.value.weights.end,
            Self::Policy => network.policy.weights.clone(),
            Self::Estimator(_) => network.estimator.weights.clone(),
        }
    }
}
