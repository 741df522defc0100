//! Players that the library does not offer: with another network, or with other search settings.

use crate::solver::api::{Options, Player, analyze_with};
use crate::solver::guess::{Iteration, Level, Shortlist, Strategy};
use crate::solver::knowledge::View;
use crate::solver::network::Network;

/// All that a player's choices depend on.
#[derive(Clone, Debug)]
pub struct Contestant {
    /// Its search settings.
    pub strategy: Strategy,
    /// Its weights.
    pub network: Network,
}

impl Contestant {
    /// The library's own player of `level`.
    pub fn new(level: Level) -> Self {
        Self {
            strategy: Strategy::of(level),
            network: Network::built_in(),
        }
    }

    /// The estimator's own chance of winning, even where the endgame could be searched.
    pub fn win_estimate(&self, view: View) -> Option<f64> {
        let options = Options::default()
            .level(Level::Fast)
            .rules(view.rules())
            .endgame_layouts(0);
        let analysis = analyze_with(view.position(), Some(view.mines()), &options, || {
            self.network.clone()
        });
        analysis.ok()?.win_estimate()
    }

    /// The same as a player of real games.
    pub fn player(&self) -> Player {
        Player::with(self.strategy, self.network.clone())
    }
}

/// An ablation: each player with the technique that it has and the one before it lacks.
pub fn techniques() -> Vec<(&'static str, Contestant)> {
    const ONE_PLY: &[Iteration] = &[Iteration {
        candidates: Shortlist {
            most: 5,
            margin: 0.025,
        },
        negligible_chance: 0.01,
        deepening: None,
    }];
    let fast = Strategy::FAST;
    let with_expectimax = Strategy {
        iterations: ONE_PLY,
        expectimax_work: 4_000_000,
        ..fast
    };
    let with_policy = Strategy { beams: &[], ..fast };
    let with_endgames = Strategy {
        uses_networks: false,
        ..with_policy
    };
    let with_fifty_fifties = Strategy {
        exact_layouts: 0,
        ..with_endgames
    };
    let safest = Strategy {
        takes_fifty_fifties: false,
        ..with_fifty_fifties
    };
    [
        ("the safest cell", safest),
        ("forced 50/50s first", with_fifty_fifties),
        ("exact endgames and sealed regions", with_endgames),
        ("the policy network", with_policy),
        ("beam search of endgames", fast),
        ("one ply of expectimax", with_expectimax),
    ]
    .map(|(name, strategy)| {
        (
            name,
            Contestant {
                strategy,
                network: Network::built_in(),
            },
        )
    })
    .into()
}
