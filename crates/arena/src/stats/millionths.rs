use serde::{Deserialize, Serialize};

const IN_ONE: f64 = 1e6;

/// A fraction as a whole number, so that a log holds it exactly and its sums are the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millionths(pub i32);

impl Millionths {
    pub(crate) const ONE: Self = Self(IN_ONE as i32);

    /// The nearest to `fraction`.
    pub fn nearest(fraction: f64) -> Self {
        Self((fraction * IN_ONE).round() as i32)
    }

    /// As an ordinary number.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / IN_ONE
    }
}
