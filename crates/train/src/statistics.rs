//! Means with their intervals.

use std::fmt;
use std::ops::Add;

use demine_arena::Z_95;

/// The mean of independent samples of a chance. It displays in points, with its 95% interval.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn push(&mut self, sample: f64) {
        *self = *self
            + Self {
                count: 1.0,
                sum: sample,
                squares: sample * sample,
            };
    }

    pub fn value(self) -> f64 {
        self.sum / self.count
    }
}

impl Add for Mean {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variance = (self.squares / self.count - self.value().powi(2)).max(0.0);
        let reach = Z_95 * (variance / (self.count - 1.0).max(1.0)).sqrt();
        write!(f, "{:+.3} ± {:.3}", 100.0 * self.value(), 100.0 * reach)
    }
}

/// Adds up what the shards of a measurement found, item by item.
pub fn merge<T: Add<Output = T>>(one: Vec<T>, other: Vec<T>) -> Vec<T> {
    one.into_iter()
        .zip(other)
        .map(|(one, other)| one + other)
        .collect()
}
