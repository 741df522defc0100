//! The search settings of each level, found by paired matches. Work is in the units of a meter, so a
//! game repeats anywhere.

use super::level::Level;
use crate::solver::network::ScoredStep;

/// The leaders of a ranking.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "training", derive(serde::Serialize, serde::Deserialize))]
pub struct Shortlist {
    pub most: usize,
    /// The share of the first one's score by which the others may trail it.
    pub margin: f64,
}

impl Shortlist {
    /// Those of the sorted `candidates` that are on it.
    pub fn of(self, candidates: &[ScoredStep]) -> &[ScoredStep] {
        let is_close =
            |candidate: &&ScoredStep| candidate.score >= candidates[0].score * (1.0 - self.margin);
        &candidates[..candidates
            .iter()
            .take(self.most)
            .take_while(is_close)
            .count()]
    }
}

/// One iteration of expectimax, over the candidates that are still in the running.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "training", derive(serde::Serialize, serde::Deserialize))]
pub struct Iteration {
    pub candidates: Shortlist,
    /// The chance that the numbers left out of a step may add up to.
    pub negligible_chance: f64,
    /// How much a candidate's score so far counts, where what the search finds counts 1. The policy and
    /// the value network err in different ways, so together they choose better than either.
    pub prior_weight: f64,
    /// Without this, the search looks one step ahead.
    pub deepening: Option<Deepening>,
}

impl Iteration {
    /// Looks one step ahead at any candidates that it is given.
    pub const ONE_PLY: Self = Self {
        candidates: Shortlist {
            most: usize::MAX,
            margin: 1.0,
        },
        negligible_chance: 0.005,
        prior_weight: 0.0,
        deepening: None,
    };
}

/// Which positions after a step are searched further, rather than valued by the network.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "training", derive(serde::Serialize, serde::Deserialize))]
pub struct Deepening {
    /// Those that arise with at least this chance.
    pub least_reach: f64,
    /// The candidates that are tried in them.
    pub replies: Shortlist,
}

/// A beam search of the endgame, which tries every first step.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "training", derive(serde::Serialize, serde::Deserialize))]
pub struct Beam {
    pub most_layouts: u32,
    /// The steps that are tried at each later guess.
    pub width: usize,
}

/// The means and limits of one turn.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "training", derive(serde::Serialize, serde::Deserialize))]
pub struct Strategy {
    /// Whether a forced 50/50 is guessed at once.
    pub takes_fifty_fifties: bool,
    /// Whether any other step that adds no risk is taken before the policy is asked.
    pub takes_unavoidable_steps: bool,
    /// Without them, the safest cell stands in for the policy and expectimax.
    pub uses_networks: bool,
    /// A board with no more cells than this is searched to the end from its first step, unless it is dense.
    pub tiny_area: u32,
    /// The most layouts for which the endgame, or a sealed region, is searched in full.
    pub exact_layouts: u32,
    /// The first of these that can hold the layouts decides.
    #[cfg_attr(feature = "training", serde(deserialize_with = "leak"))]
    pub beams: &'static [Beam],
    /// The work for one endgame search of either kind.
    pub endgame_work: u64,
    /// Those of expectimax, in order.
    #[cfg_attr(feature = "training", serde(deserialize_with = "leak"))]
    pub iterations: &'static [Iteration],
    /// The work for all the iterations.
    pub expectimax_work: u64,
}

impl Strategy {
    pub(in crate::solver) const FAST: Self = Self {
        takes_fifty_fifties: true,
        takes_unavoidable_steps: true,
        uses_networks: true,
        tiny_area: 0,
        exact_layouts: 60,
        beams: &[Beam {
            most_layouts: 600,
            width: 1,
        }],
        endgame_work: 2_000_000,
        iterations: &[],
        expectimax_work: 0,
    };

    const STRONG: Self = Self {
        tiny_area: 16,
        exact_layouts: 200,
        beams: &[
            Beam {
                most_layouts: 2000,
                width: 2,
            },
            Beam {
                most_layouts: 10_000,
                width: 1,
            },
        ],
        endgame_work: 30_000_000,
        iterations: &[
            Iteration {
                candidates: Shortlist {
                    most: 5,
                    margin: 0.012,
                },
                negligible_chance: 0.01,
                prior_weight: 0.7,
                deepening: None,
            },
            Iteration {
                candidates: Shortlist {
                    most: 3,
                    margin: 0.006,
                },
                negligible_chance: 0.003,
                prior_weight: 0.4,
                deepening: Some(Deepening {
                    least_reach: 0.04,
                    replies: Shortlist {
                        most: 1,
                        margin: 0.0,
                    },
                }),
            },
        ],
        expectimax_work: 4_000_000,
        ..Self::FAST
    };

    const MAX: Self = Self {
        exact_layouts: 20_000,
        beams: &[
            Beam {
                most_layouts: 80_000,
                width: 2,
            },
            Beam {
                most_layouts: 300_000,
                width: 1,
            },
        ],
        endgame_work: 1_000_000_000,
        iterations: &[
            Iteration {
                candidates: Shortlist {
                    most: 12,
                    margin: 0.03,
                },
                negligible_chance: 0.004,
                prior_weight: 0.5,
                deepening: None,
            },
            Iteration {
                candidates: Shortlist {
                    most: 5,
                    margin: 0.015,
                },
                negligible_chance: 0.001,
                prior_weight: 0.3,
                deepening: Some(Deepening {
                    least_reach: 0.03,
                    replies: Shortlist {
                        most: 1,
                        margin: 0.0,
                    },
                }),
            },
            Iteration {
                candidates: Shortlist {
                    most: 3,
                    margin: 0.006,
                },
                negligible_chance: 0.0002,
                prior_weight: 0.3,
                deepening: Some(Deepening {
                    least_reach: 0.002,
                    replies: Shortlist {
                        most: 2,
                        margin: 0.005,
                    },
                }),
            },
        ],
        expectimax_work: 100_000_000,
        ..Self::STRONG
    };

    /// That of `level`.
    pub const fn of(level: Level) -> Self {
        match level {
            Level::Fast => Self::FAST,
            Level::Strong => Self::STRONG,
            Level::Max => Self::MAX,
        }
    }
}

/// The trainer reads a few strategies when it starts, and keeps them to its end.
#[cfg(feature = "training")]
fn leak<'de, D, T>(source: D) -> Result<&'static [T], D::Error>
where
    D: serde::Deserializer<'de>,
    T: serde::Deserialize<'de>,
{
    Ok(<Vec<T> as serde::Deserialize>::deserialize(source)?.leak())
}
