//! Players that the library does not offer: with another network, or with techniques left out.

use crate::solver::api::Player;
use crate::solver::guess::{Iteration, Level, Shortlist, Strategy};
use crate::solver::network::Network;

/// A player of `level` that asks `network`.
pub fn player(level: Level, network: Network) -> Player {
    Player::with(Strategy::of(level), network)
}

/// An ablation: each player with the technique that it has and the one before it lacks.
pub fn techniques() -> Vec<(&'static str, Player)> {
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
        expectimax_steps: 4_000_000,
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
    .map(|(name, strategy)| (name, Player::with(strategy, Network::built_in())))
    .into()
}
