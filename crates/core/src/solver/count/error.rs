//! Why there is no count.

use crate::solver::budget::Spent;
use crate::solver::knowledge::Impossible;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountError {
    /// The meter ran out.
    Spent,
    Impossible(Impossible),
}

impl From<Spent> for CountError {
    fn from(Spent: Spent) -> Self {
        Self::Spent
    }
}

impl From<Impossible> for CountError {
    fn from(impossible: Impossible) -> Self {
        Self::Impossible(impossible)
    }
}
