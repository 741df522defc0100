//! A step's regret: what it cost in chance of winning, against the best step.
//!
//! With few layouts both are searched to the end. Otherwise one ply of expectimax compares the step
//! with the fast player's and with the policy's favourites, unless it adds no risk.

use crate::Rules;
use crate::solver::budget::Meter;
use crate::solver::count::Reduced;
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Guesser, Rater, Strategy, Turn};
use crate::solver::knowledge::Fact;
use crate::solver::network::Evaluator;

/// An endgame of this many layouts takes about as long as one ply of expectimax.
const EXACT_LAYOUTS: u32 = 300;
/// The policy's favourites that a step is compared with.
const FAVOURITES: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Regret {
    pub chance: f64,
    pub is_exact: bool,
    /// The best step, which may be the one that was made.
    pub best: Spot,
}

/// The cost of a step that is not proved safe. No rules protect it.
pub fn of(
    played: Spot,
    position: &mut Reduced,
    guesser: &mut Guesser,
    rater: &mut Rater,
    meter: &mut Meter,
) -> Option<Regret> {
    meter.spend(Evaluator::work(position)).ok()?;
    let safe = Guess::safe(position.known()).map(|safe| safe.spot);
    let is_mine = position.known().fact(played) == Fact::Mine;
    if position.known().unknown_cells() == 0 {
        return Some(Regret {
            chance: 1.0,
            is_exact: true,
            best: safe?,
        });
    }
    if position.layouts().is_at_most(EXACT_LAYOUTS) {
        let solved = guesser.solve_endgame(position, Rules::Kata, meter)?;
        let (best, most) = (safe.unwrap_or(solved.spot), solved.win_chance?);
        let own = match is_mine {
            true => 0.0,
            false if best == played => most,
            false => {
                guesser
                    .rank_endgame(position, vec![played], 1, Rules::Kata, meter)?
                    .first()?
                    .1
            }
        };
        return Some(Regret {
            chance: most - own,
            is_exact: true,
            best,
        });
    }
    let turn = Turn {
        rules: Rules::Kata,
        strategy: &Strategy::FAST,
        networks: rater.networks(),
        deadline: None,
    };
    let reference = safe.unwrap_or_else(|| guesser.choose(position, &turn).spot);
    let estimated = |chance, best| {
        Some(Regret {
            chance,
            is_exact: false,
            best,
        })
    };
    if reference == played || safe.is_none() && guesser.is_unavoidable(position, played, meter) {
        return estimated(0.0, played);
    }
    let win_estimate = rater.win_estimate(position, Rules::Kata, meter);
    if is_mine {
        return estimated(win_estimate, reference);
    }
    let mut spots = vec![played, reference];
    if safe.is_none() {
        let favourites = rater.promising_steps(position, FAVOURITES);
        spots.extend(
            favourites
                .into_iter()
                .filter(|&spot| spot != played && spot != reference),
        );
    }
    let scores = rater.scores(position, &spots, Rules::Kata, meter);
    let (&own, rivals) = scores.split_first()?;
    let (&best, &most) = spots[1..]
        .iter()
        .zip(rivals)
        .max_by(|one, other| one.1.total_cmp(other.1))?;
    if own >= most {
        return estimated(0.0, safe.unwrap_or(played));
    }
    // A step that comes off leaves the player no worse off, so it cannot cost more than its risk.
    estimated(
        (win_estimate * (1.0 - own / most)).min(1.0 - position.safety(played)),
        best,
    )
}
