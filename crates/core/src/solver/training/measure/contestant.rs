//! Players that the library does not offer: with another network, or with other search settings.

use crate::solver::api::{Options, Player, analyze_whole};
use crate::solver::guess::{Level, Strategy};
use crate::solver::knowledge::View;
use crate::solver::network::Networks;

/// All that a player's choices depend on.
#[derive(Clone, Debug)]
pub struct Contestant {
    /// Its search settings.
    pub strategy: Strategy,
    /// Its weights.
    pub networks: Networks,
}

impl Contestant {
    /// The library's own player of `level`.
    pub fn new(level: Level) -> Self {
        Self {
            strategy: Strategy::of(level),
            networks: Networks::built_in(),
        }
    }

    /// The estimator's own chance of winning, even where the endgame could be searched.
    pub fn win_estimate(&self, view: View) -> Option<f64> {
        let options = Options::default()
            .level(Level::Fast)
            .rules(view.rules())
            .endgame_layouts(0);
        let analysis = analyze_whole(view.position(), Some(view.mines()), &[], &options, || {
            self.networks.clone()
        });
        analysis.ok()?.win_estimate()
    }

    /// The same as a player of real games.
    pub fn player(&self) -> Player {
        Player::with(self.strategy, self.networks.clone())
    }
}

/// An ablation: each player with the technique that it has and the one before it lacks.
pub fn techniques() -> Vec<(&'static str, Contestant)> {
    let fast = Strategy::FAST;
    let strong = Strategy::of(Level::Strong);
    let with_expectimax = Strategy {
        iterations: strong.iterations,
        expectimax_work: strong.expectimax_work,
        ..fast
    };
    let with_policy = Strategy { beams: &[], ..fast };
    let with_unavoidable_steps = Strategy {
        uses_networks: false,
        ..with_policy
    };
    let with_endgames = Strategy {
        takes_unavoidable_steps: false,
        ..with_unavoidable_steps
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
        ("other steps that add no risk", with_unavoidable_steps),
        ("the policy network", with_policy),
        ("beam search of endgames", fast),
        ("expectimax", with_expectimax),
    ]
    .map(|(name, strategy)| {
        (
            name,
            Contestant {
                strategy,
                networks: Networks::built_in(),
            },
        )
    })
    .into()
}
