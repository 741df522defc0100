use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc;

use super::{Millionths, Z_95};

/// The mean of costs, or of differences between two bots' costs.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeanCost {
    count: u64,
    sum: i128,
    squares: i128,
}

impl MeanCost {
    pub fn add(&mut self, Millionths(cost): Millionths) {
        self.count += 1;
        self.sum += i128::from(cost);
        self.squares += i128::from(cost).pow(2);
    }

    pub fn count(self) -> u64 {
        self.count
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / (f64::from(Millionths::ONE.0) * self.count.max(1) as f64)
    }

    pub fn interval(self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| (self.mean() + side * Z_95 * self.standard_error()).clamp(-1.0, 1.0))
    }

    /// Two-sided, for a mean of zero.
    pub fn p_value(self) -> f64 {
        erfc(self.mean().abs() / self.standard_error() / SQRT_2)
    }

    /// As if one more answer had cost a whole game, since a rare blunder may not have shown yet.
    fn standard_error(self) -> f64 {
        let (count, squares) = (
            self.count.max(1) as f64,
            self.squares as f64 / f64::from(Millionths::ONE.0).powi(2),
        );
        (squares - count * self.mean().powi(2) + 1.0).sqrt() / count
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_interval_holds_the_mean_of_rare_large_costs_and_of_common_small_ones() {
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for (chance, cost, answers) in [(0.005, 1.0, 100), (0.05, 0.5, 300), (0.4, 0.1, 1000)] {
            let holds = |_: &u32| {
                let mut mean = MeanCost::default();
                (0..answers).for_each(|_| {
                    mean.add(Millionths::nearest(if random.random_bool(chance) {
                        cost
                    } else {
                        0.0
                    }))
                });
                let [low, high] = mean.interval();
                assert!(high - low < 0.15);
                (low..high).contains(&(chance * cost))
            };
            assert!((0..1000).filter(holds).count() > 935, "{chance}");
        }
    }
}
