use std::f64::consts::LN_2;

use statrs::function::factorial::ln_binomial;

use super::Split;

/// How two bots, A and B, did on the boards that both played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paired {
    pub games: u64,
    pub only_a: u64,
    pub only_b: u64,
}

impl Paired {
    pub fn add(&mut self, a_won: bool, b_won: bool) {
        self.games += 1;
        self.only_a += u64::from(a_won && !b_won);
        self.only_b += u64::from(b_won && !a_won);
    }

    pub fn split(self) -> Split {
        Split {
            games: self.games as f64,
            only_a: self.only_a as f64,
            only_b: self.only_b as f64,
        }
    }

    /// The two-sided p-value of McNemar's mid-p test, for the hypothesis of equal strength.
    pub fn p_value(self) -> f64 {
        if self.only_a == self.only_b {
            return 1.0;
        }
        // The binomial tail is summed term by term, since the usual continued fraction loses its
        // digits near the centre of a million-game match.
        let (tosses, fewer) = (self.only_a + self.only_b, self.only_a.min(self.only_b));
        let observed = (ln_binomial(tosses, fewer) - tosses as f64 * LN_2).exp();
        let (mut term, mut tail) = (observed, 0.0);
        for heads in (1..=fewer).rev() {
            term *= heads as f64 / (tosses - heads + 1) as f64;
            tail += term;
            if term <= tail * f64::EPSILON {
                break;
            }
        }
        (2.0 * tail + observed).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{assert_near, simulated_match};
    use super::*;

    fn paired(games: u64, only_a: u64, only_b: u64) -> Paired {
        Paired {
            games,
            only_a,
            only_b,
        }
    }

    #[test]
    fn mid_p_matches_sums_in_whole_numbers() {
        assert_near([paired(21, 1, 7).p_value()], [10.0 / 256.0], 1e-12);
        assert_near([paired(10, 10, 0).p_value()], [1.0 / 1024.0], 1e-12);
        assert_near([paired(1000, 90, 61).p_value()], [0.018_367_392_1], 1e-9);
        assert_near(
            [paired(200_000, 20_000, 19_500).p_value()],
            [0.011_877_284_4],
            1e-9,
        );
        assert_near(
            [paired(200_000, 20_000, 19_999).p_value()],
            [0.996_010_602_1],
            1e-9,
        );
    }

    #[test]
    fn bots_that_never_differ_have_a_p_value_of_1_and_an_interval_around_0() {
        let same = paired(100, 0, 0);
        assert_eq!((same.split().difference(), same.p_value()), (0.0, 1.0));
        assert_near(same.split().interval(), [-0.0272, 0.0272], 5e-5);
    }

    #[test]
    fn the_interval_matches_a_known_value() {
        assert_near(paired(21, 1, 7).split().interval(), [-0.508, -0.013], 5e-4);
    }

    fn share_of_matches(only_a: f64, only_b: f64, holds: impl Fn(Paired) -> bool) -> f64 {
        let finish = |seed| simulated_match(only_a, only_b, seed).nth(499).unwrap();
        (0..4000)
            .map(finish)
            .filter(|&counts| holds(counts))
            .count() as f64
            / 4000.0
    }

    #[test]
    fn equal_bots_differ_at_the_5_percent_level_in_5_percent_of_matches() {
        let rate = share_of_matches(0.1, 0.1, |counts| counts.p_value() < 0.05);
        assert_near([rate], [0.05], 0.01);
    }

    #[test]
    fn the_interval_holds_the_true_difference_in_95_percent_of_matches() {
        let holds = |[low, high]: [f64; 2]| (low..high).contains(&0.04);
        let rate = share_of_matches(0.12, 0.08, |counts| holds(counts.split().interval()));
        assert_near([rate], [0.95], 0.01);
    }
}
