use serde::{Deserialize, Serialize};

use super::Split;

/// The chance of calling a given one of two equal bots the better; twice this for either.
const FALSE_POSITIVES: f64 = 0.025;
/// The chance of overlooking a lead as large as the margin.
const FALSE_NEGATIVES: f64 = 0.05;

/// A sequential probability ratio test of whether either of two bots leads by a margin.
///
/// It is two generalised tests side by side, "equal" against "A leads by the margin" and against
/// "B leads by the margin". Each hypothesis takes the share of boards on which the bots differ that
/// fits it best, so boards on which they agree count too, and a bot against its copy is decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Sprt {
    /// The margin in percentage points of win rate.
    points: f64,
}

/// What a test has shown so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SprtVerdict {
    /// A is better.
    A,
    /// B is better.
    B,
    /// Neither leads by the margin.
    Neither,
}

impl TryFrom<f64> for Sprt {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if (0.01..=50.0).contains(&points) {
            return Ok(Self { points });
        }
        Err(format!(
            "the margin is 0.01 to 50 percentage points, not {points}"
        ))
    }
}

impl From<Sprt> for f64 {
    fn from(test: Sprt) -> Self {
        test.points
    }
}

impl Sprt {
    /// The log-likelihood ratios below which a lead is ruled out, and above which it is shown.
    pub(crate) fn bounds() -> [f64; 2] {
        [
            (FALSE_NEGATIVES / (1.0 - FALSE_POSITIVES)).ln(),
            ((1.0 - FALSE_NEGATIVES) / FALSE_POSITIVES).ln(),
        ]
    }

    /// The log-likelihood ratios, against equal strength, of A's lead and of B's.
    pub(crate) fn evidence(self, counts: Split) -> [f64; 2] {
        let equal = log_likelihood(counts, 0.0);
        [counts, counts.swapped()].map(|side| log_likelihood(side, self.points / 100.0) - equal)
    }

    /// What the results have shown, if they decide the test.
    pub fn verdict(self, counts: Split) -> Option<SprtVerdict> {
        let [ruled_out, shown] = Self::bounds();
        match self.evidence(counts) {
            [for_a, _] if for_a >= shown => Some(SprtVerdict::A),
            [_, for_b] if for_b >= shown => Some(SprtVerdict::B),
            [for_a, for_b] if for_a.max(for_b) <= ruled_out => Some(SprtVerdict::Neither),
            _ => None,
        }
    }
}

/// The log-likelihood of `counts` under the best-fitting chances in which A leads by `lead`.
fn log_likelihood(counts: Split, lead: f64) -> f64 {
    let games = counts.games.max(1.0);
    let (share_a, share_b) = (counts.only_a / games, counts.only_b / games);
    // The likelihood peaks where the chance that only B wins solves a quadratic.
    let linear = (2.0 - share_a + share_b) * lead - share_a - share_b;
    let constant = share_b * lead * (1.0 - lead);
    let chance_b = ((linear * linear + 8.0 * constant).sqrt() - linear) / 4.0;
    let same = counts.games - counts.only_a - counts.only_b;
    // A count of none may have a chance of none, or by rounding a little less.
    let term = |count: f64, chance: f64| count * chance.max(f64::MIN_POSITIVE).ln();
    term(counts.only_a, chance_b + lead)
        + term(counts.only_b, chance_b)
        + term(same, 1.0 - 2.0 * chance_b - lead)
}

#[cfg(test)]
mod tests {
    use super::super::{Paired, assert_near, simulated_match};
    use super::*;

    fn decide(points: f64, only_a: f64, only_b: f64, seed: u64) -> (SprtVerdict, u64) {
        let test = Sprt::try_from(points).unwrap();
        let mut games = simulated_match(only_a, only_b, seed).take(1_000_000);
        let decided = games.find_map(|counts| Some((test.verdict(counts.split())?, counts.games)));
        decided.expect("the test ends")
    }

    fn share_of(verdict: SprtVerdict, only_a: f64, only_b: f64) -> f64 {
        let agrees = |&seed: &u64| decide(5.0, only_a, only_b, seed).0 == verdict;
        (0..2000).filter(agrees).count() as f64 / 2000.0
    }

    #[test]
    fn the_closed_form_finds_the_likelihoods_peak() {
        let counts = Paired {
            games: 1000,
            only_a: 90,
            only_b: 61,
        };
        let at = |chance: f64| {
            90.0 * (chance + 0.01).ln() + 61.0 * chance.ln() + 849.0 * (0.99 - 2.0 * chance).ln()
        };
        let searched = (1..49_000)
            .map(|step| at(f64::from(step) / 1e5))
            .fold(f64::MIN, f64::max);
        assert_near([log_likelihood(counts.split(), 0.01)], [searched], 1e-5);
    }

    #[test]
    fn bots_that_never_differ_are_found_equal() {
        // Each board weighs ln 0.99, and the bound is ln(0.05 / 0.975).
        assert_eq!(decide(1.0, 0.0, 0.0, 0), (SprtVerdict::Neither, 296));
    }

    #[test]
    fn a_bot_that_always_wins_alone_is_found_better() {
        // Each board weighs ln 1.01, and the bound is ln(0.95 / 0.025).
        assert_eq!(decide(1.0, 1.0, 0.0, 0), (SprtVerdict::A, 366));
        assert_eq!(decide(1.0, 0.0, 1.0, 0), (SprtVerdict::B, 366));
    }

    #[test]
    fn the_evidence_is_finite_for_any_counts() {
        let test = Sprt::try_from(0.01).unwrap();
        for games in [0, 1, 2, 1_000_000_000_000] {
            for (only_a, only_b) in [(0, 0), (games, 0), (games / 2, games / 2), (games / 2, 0)] {
                let evidence = test.evidence(
                    Paired {
                        games,
                        only_a,
                        only_b,
                    }
                    .split(),
                );
                assert!(
                    evidence.iter().all(|ratio| ratio.is_finite()),
                    "{evidence:?}"
                );
            }
        }
    }

    #[test]
    fn one_of_two_equal_bots_is_called_better_in_at_most_5_percent_of_matches() {
        for differ in [0.01, 0.1, 0.2] {
            let rate = 1.0 - share_of(SprtVerdict::Neither, differ, differ);
            assert!(rate <= 0.06, "{rate} where each wins {differ} alone");
        }
    }

    #[test]
    fn a_lead_as_large_as_the_margin_is_found_in_95_percent_of_matches() {
        let rate = share_of(SprtVerdict::A, 0.125, 0.075);
        assert!(rate >= 0.94, "{rate}");
    }
}
