//! Intervals and tests for win rates.

mod luck;
mod mean_cost;
mod millionths;
mod pair_tally;
mod paired;
mod split;
mod sprt;
mod wilson;

pub use luck::{Adjusted, LuckFit};
pub(super) use mean_cost::MeanCost;
pub use millionths::Millionths;
pub use pair_tally::{PairTally, Score};
pub(super) use paired::Paired;
pub use split::Split;
pub use sprt::{Sprt, SprtVerdict};
pub(super) use wilson::wilson;

/// The standard normal distribution's 97.5th percentile, which makes an interval a 95% one.
pub const Z_95: f64 = 1.959_963_984_540_054;

#[cfg(test)]
#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], tolerance: f64) {
    let near = |(found, expected): (&f64, f64)| (found - expected).abs() <= tolerance;
    assert!(
        found.iter().zip(expected).all(near),
        "{found:?} is not {expected:?}"
    );
}

/// An endless match: on each board only A wins with chance `only_a`, and only B with `only_b`.
#[cfg(test)]
fn simulated_match(only_a: f64, only_b: f64, seed: u64) -> impl Iterator<Item = Paired> {
    use rand::{RngExt, SeedableRng};

    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut counts = Paired::default();
    std::iter::repeat_with(move || {
        let draw: f64 = random.random();
        counts.add(draw < only_a, draw >= 1.0 - only_b);
        counts
    })
}
