//! What each level may spend on a turn. Work is in the steps of a meter, so a game repeats anywhere.

use crate::solver::Level;

/// One pass of the look-ahead over the candidates that are still in the running.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Round {
    /// The round is left out while there are more than 2 to this power layouts.
    pub bits: f32,
    /// Which candidates are looked at.
    pub entrants: Cut,
    /// The chance that the numbers left out of a step may add up to.
    pub negligible: f64,
    /// A position that arises with at least this chance is searched further.
    pub reach: f64,
    /// Which candidates are looked at in such a position.
    pub later: Cut,
}

/// The leaders of a ranking: up to `width` of them, that trail the first by at most the share `margin`.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Cut {
    pub width: usize,
    pub margin: f64,
}

/// A narrow endgame search that decides among the leading candidates.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Playoff {
    /// The most layouts for which it is used.
    pub layouts: u32,
    pub entrants: Cut,
    /// The steps that are tried at each later guess.
    pub breadth: usize,
}

/// The means and limits of one turn.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Effort {
    pub takes_coin_tosses: bool,
    pub uses_networks: bool,
    /// A board with no more cells than this is played perfectly, however long that takes.
    pub tiny_area: u32,
    /// The most layouts for which the endgame, or a sealed part, is searched in full.
    pub exact_layouts: u32,
    /// The first of these that can hold the layouts takes the place of the look-ahead.
    pub playoffs: &'static [Playoff],
    /// The work for one endgame search of either kind.
    pub endgame: u64,
    pub rounds: &'static [Round],
    /// The work for all the rounds.
    pub lookahead: u64,
}

pub(super) const fn cut(width: usize, margin: f64) -> Cut {
    Cut { width, margin }
}

/// A round that looks one step ahead.
pub(super) const fn shallow(entrants: Cut, negligible: f64) -> Round {
    Round {
        bits: f32::INFINITY,
        entrants,
        negligible,
        reach: f64::INFINITY,
        later: cut(0, 0.0),
    }
}

/// A round that looks further. Early in a game that finds nothing which the network has not seen.
const fn deep(entrants: Cut, negligible: f64, reach: f64, later: Cut) -> Round {
    Round {
        bits: 200.0,
        entrants,
        negligible,
        reach,
        later,
    }
}

const fn playoff(layouts: u32, entrants: Cut, breadth: usize) -> Playoff {
    Playoff {
        layouts,
        entrants,
        breadth,
    }
}

impl Effort {
    pub const FAST: Self = Self {
        takes_coin_tosses: true,
        uses_networks: true,
        tiny_area: 0,
        exact_layouts: 60,
        playoffs: &[playoff(1000, cut(5, 0.08), 1)],
        endgame: 2_000_000,
        rounds: &[],
        lookahead: 0,
    };

    const STRONG: Self = Self {
        tiny_area: 16,
        exact_layouts: 150,
        playoffs: &[
            playoff(3000, cut(12, 0.15), 2),
            playoff(30_000, cut(6, 0.08), 1),
        ],
        endgame: 30_000_000,
        rounds: &[
            shallow(cut(6, 0.03), 0.01),
            deep(cut(3, 0.012), 0.003, 0.04, cut(1, 0.0)),
        ],
        lookahead: 4_000_000,
        ..Self::FAST
    };

    const MAX: Self = Self {
        exact_layouts: 600,
        playoffs: &[
            playoff(10_000, cut(16, 0.2), 3),
            playoff(100_000, cut(8, 0.08), 2),
            playoff(600_000, cut(6, 0.06), 1),
        ],
        endgame: 1_000_000_000,
        rounds: &[
            shallow(cut(10, 0.05), 0.004),
            deep(cut(4, 0.015), 0.0005, 0.01, cut(2, 0.005)),
        ],
        lookahead: 50_000_000,
        ..Self::STRONG
    };

    pub const fn of(level: Level) -> Self {
        match level {
            Level::Fast => Self::FAST,
            Level::Strong => Self::STRONG,
            Level::Max => Self::MAX,
        }
    }
}
