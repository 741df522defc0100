//! A position's best step, its chance of winning, and what other steps win.

use super::factors::{Factoriser, SMALL_REGION};
use super::product::Product;
use super::rating::Rater;
use crate::Rules;
use crate::solver::budget::Meter;
use crate::solver::count::{Marginals, Reduced};
use crate::solver::endgame::Endgame;
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Guesser, Turn, is_untouched};
use crate::solver::network::Networks;

/// Which steps on unknown cells are to be rated.
#[derive(Clone, Copy, Debug)]
pub enum Question<'a> {
    /// This many of the best.
    Leaders(usize),
    /// One move, which steps on all these cells. The riskiest is the first.
    Move(&'a [Spot]),
}

/// What a step wins, as a share of what the best one does.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub spot: Spot,
    pub of_best: f64,
    pub basis: Basis,
}

/// What a share rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The step's region was searched to the end.
    Search,
    /// Its risk must be run anyway.
    Twins,
    Estimate,
}

#[derive(Clone, Debug)]
pub struct Evaluation {
    /// It has a `win_chance` if that is exact.
    pub best: Guess,
    /// That, or else an estimate.
    pub win_estimate: f64,
    /// The answers to the question, best first, as far as the meter allowed.
    pub shares: Vec<Share>,
}

/// Evaluates positions, and keeps its memory from one to the next.
#[derive(Clone, Debug)]
pub struct Judge {
    pub rater: Rater,
    guesser: Guesser,
    factoriser: Factoriser,
}

impl Share {
    /// That of a step of which nothing is known but its `safety`. If the `best` step is riskier, its risk is
    /// taken to be one that must be run anyway.
    pub fn by_safety(spot: Spot, safety: f64, best: f64) -> Self {
        let of_best = if safety > best { safety } else { safety / best };
        Self {
            spot,
            of_best,
            basis: Basis::Estimate,
        }
    }
}

impl Evaluation {
    /// That of a position which the rules promise that logic clears, so that a guess loses just its risk.
    pub fn of_a_sure_win(best: Guess, question: Question, marginals: Marginals) -> Self {
        let share = |&spot: &Spot| Share::by_safety(spot, marginals.safety(spot), 1.0);
        let shares = match question {
            Question::Move(cells) => vec![share(&cells[0])],
            Question::Leaders(_) => Vec::new(),
        };
        Self {
            best: Guess {
                win_chance: Some(1.0),
                ..best
            },
            win_estimate: 1.0,
            shares,
        }
    }
}

/// Whether the `rules` say that a position whose best step is `best` needs no guess.
pub fn promises_a_win(rules: Rules, best: Guess) -> bool {
    rules == Rules::NoGuess && best.safety == 1.0
}

impl Judge {
    pub fn new(networks: Networks) -> Self {
        Self {
            rater: Rater::new(networks),
            guesser: Guesser::default(),
            factoriser: Factoriser::default(),
        }
    }

    /// Evaluates a position that has a step left. Each part of up to `layouts` is searched to the end, as far
    /// as `meter` allows. What is then left to estimate gets as much work again.
    pub fn evaluate(
        &mut self,
        position: &mut Reduced,
        question: Question,
        layouts: u32,
        turn: &Turn,
        meter: &mut Meter,
    ) -> Evaluation {
        let Self {
            rater,
            guesser,
            factoriser,
        } = self;
        let certain = Guess::safe(position.known())
            .or_else(|| Guess::first_step(position.marginals(), turn.rules));
        if let Some(best) = certain.filter(|&best| promises_a_win(turn.rules, best))
            && !factoriser.finds_a_forced_guess(position, meter)
        {
            return Evaluation::of_a_sure_win(best, question, position.marginals());
        }
        // A promised zero rules out different layouts for each first step.
        let is_searchable = !(is_untouched(position.known()) && turn.rules.opens_a_zero());
        let layouts = if is_searchable { layouts } else { 0 };
        let estimating = &mut meter.with_work(meter.granted());
        let mut product = Product::new(question, layouts, turn, (rater, guesser));

        let marginals = position.marginals();
        let add = |solution, endgame: &mut Endgame, meter: &mut Meter| {
            product.add_sealed_region(solution, endgame, marginals, meter)
        };
        let sealed =
            factoriser.solve_sealed_regions(position, layouts.max(SMALL_REGION), meter, add);
        let add = |factoriser: &mut Factoriser, rest: &mut Reduced, estimating: &mut Meter| {
            product.add_rest(rest, factoriser, meter, estimating)
        };
        if factoriser
            .without(&sealed, position, estimating, add)
            .is_err()
        {
            product.estimate_as_a_whole(position, estimating);
        }
        meter.charge_for(estimating);
        product.into_evaluation(position)
    }
}
