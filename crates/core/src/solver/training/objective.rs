//! What a training run fits.

use crate::solver::guess::Strategy;
use crate::solver::network::Role;

/// What a run fits. The other networks stay as they are.
#[derive(Clone, Copy, Debug)]
pub enum Objective {
    /// The policy and the value network, which choose the guesses, and their teacher.
    Player,
    /// The estimator, to how often a player with this strategy wins.
    Estimator(Strategy),
}

impl Objective {
    /// The networks that it changes.
    pub fn roles(&self) -> &'static [Role] {
        match self {
            Self::Player => &[Role::Teacher, Role::Value, Role::Policy],
            Self::Estimator(_) => &[Role::Estimator],
        }
    }
}
