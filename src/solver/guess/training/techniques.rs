//! Players that take up the techniques one by one, to measure what each adds.

use crate::solver::Player;
use crate::solver::guess::Effort;
use crate::solver::guess::effort::{Round, cut, shallow};

/// Each player with the technique that it has and the one before it lacks.
pub fn techniques() -> Vec<(&'static str, Player)> {
    const ONE_STEP: &[Round] = &[shallow(cut(5, 0.025), 0.01)];
    let fast = Effort::FAST;
    let looking_ahead = Effort {
        rounds: ONE_STEP,
        lookahead: 4_000_000,
        ..fast
    };
    let with_policy = Effort {
        playoffs: &[],
        ..fast
    };
    let with_endgames = Effort {
        uses_networks: false,
        ..with_policy
    };
    let with_coin_tosses = Effort {
        exact_layouts: 0,
        ..with_endgames
    };
    let safest = Effort {
        takes_coin_tosses: false,
        ..with_coin_tosses
    };
    [
        ("the safest cell", safest),
        ("coin tosses first", with_coin_tosses),
        ("exact endgames and sealed parts", with_endgames),
        ("the policy network", with_policy),
        ("playoffs", fast),
        ("one step of look-ahead", looking_ahead),
    ]
    .map(|(name, effort)| (name, Player::with_effort(effort)))
    .into()
}
