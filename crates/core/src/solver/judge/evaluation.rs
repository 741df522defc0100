//! Putting a position's factors together: its best step, its chance of winning, and what other steps win.

use super::factors::{Factoriser, SMALL_REGION};
use super::rating::{Rater, doubted};
use crate::Rules;
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Marginals, Reduced};
use crate::solver::endgame::{Endgame, Solution};
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Guesser, Turn, is_untouched};
use crate::solver::knowledge::{Fact, Knowledge};
use crate::solver::network::{Evaluator, Networks};

/// This many more of the policy's candidates than were asked for are rated, since the search may rank
/// them otherwise.
const SPARE_CANDIDATES: usize = 8;
/// About how many positions a level looks at to choose a guess, which it does on a meter of its own.
const POSITIONS_PER_CHOICE: usize = 20;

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

/// An evaluation while its factors are found.
struct Product<'a> {
    question: Question<'a>,
    chance: f64,
    is_exact: bool,
    /// The safest of the factors' best steps. Each is a best step of the whole.
    best: Option<Guess>,
    shares: Vec<Share>,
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
        let mut product = Product {
            question,
            chance: 1.0,
            is_exact: true,
            best: None,
            shares: Vec::new(),
        };
        let (safe, spare) = (
            Guess::safe(position.known()),
            &mut meter.with_work(meter.granted()),
        );
        if turn.rules == Rules::NoGuess && (safe.is_some() || is_untouched(position.known())) {
            let best = safe.unwrap_or_else(|| guesser.choose(position, turn));
            return product.of_a_sure_win(position.marginals(), best, turn);
        }
        // A promised zero rules out different layouts for each first step.
        let layouts = if is_untouched(position.known()) && turn.rules.opens_a_zero() {
            0
        } else {
            layouts
        };
        let marginals = position.marginals();
        let mut largest_region = 0;
        let add = |solution: Solution, endgame: &mut Endgame, meter: &mut Meter| {
            largest_region = largest_region.max(solution.layouts);
            let _ = product.add_searched(solution, endgame, marginals, meter);
        };
        let sealed =
            factoriser.solve_sealed_regions(position, layouts.max(SMALL_REGION), meter, add);

        let (mut chosen, unknown) = (None, position.known().unknown_cells());
        let rated = factoriser.without(&sealed, position, spare, |factoriser, rest, spare| {
            let is_small = rest.layouts().is_at_most(layouts);
            let solved = is_small
                .then(|| factoriser.endgame.solve(rest.count(), meter).ok())
                .flatten();
            let searched = solved.map(|solution| {
                product.add_searched(solution, &mut factoriser.endgame, rest.marginals(), meter)
            });
            if searched == Some(Ok(())) {
                return Ok(());
            }
            if solved.is_none() {
                product.is_exact = false;
                product.chance *= rater.win_estimate(rest, turn.rules, spare);
            }
            let choose = |open: &mut Reduced| {
                let guess = guesser.choose(open, turn);
                chosen = Some(guess).filter(|_| open.known().unknown_cells() == unknown);
                guess.spot
            };
            product.add_rated_steps(rest, (factoriser, rater), choose, turn, spare)
        });
        if rated.is_err() && product.is_exact {
            product.is_exact = false;
            product.chance = rater.win_estimate(position, turn.rules, spare);
        }
        let _ = meter.spend((spare.granted() - spare.left()) as usize);

        product.is_exact &= largest_region <= layouts;
        let best = safe
            .or(product.best.filter(|_| product.is_exact))
            .or(chosen);
        let best = best.unwrap_or_else(|| guesser.choose(position, turn));
        product.into_evaluation(best, position.marginals(), turn)
    }
}

impl Product<'_> {
    /// The rules promise that logic clears the board, so a guess loses just its risk.
    fn of_a_sure_win(mut self, marginals: Marginals, best: Guess, turn: &Turn) -> Evaluation {
        let spots = match self.question {
            Question::Leaders(0) => Vec::new(),
            Question::Leaders(_) => marginals.by_safety(),
            Question::Move(cells) => vec![cells[0]],
        };
        let safety = |spot| {
            Guess::at(marginals, spot)
                .protected_by(marginals.known(), turn.rules)
                .safety
        };
        self.shares.extend(spots.into_iter().map(|spot| Share {
            spot,
            of_best: safety(spot),
            basis: Basis::Estimate,
        }));
        Evaluation {
            best: Guess {
                win_chance: Some(1.0),
                ..best
            },
            win_estimate: 1.0,
            shares: self.shares,
        }
    }

    /// Takes in the part that `endgame` has solved. It fails if the question's answers do not fit the `meter`.
    fn add_searched(
        &mut self,
        solution: Solution,
        endgame: &mut Endgame,
        marginals: Marginals,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let is_unknown = |spot: &Spot| marginals.known().fact(*spot) == Fact::Unknown;
        let mut cells = Vec::from_iter(
            endgame
                .some_layout()
                .map(|(cell, _)| cell)
                .filter(is_unknown),
        );
        marginals.sort_by_safety(&mut cells);
        let best = solution.step.or(cells.first().copied()).filter(is_unknown);
        let best = self
            .best
            .into_iter()
            .chain(best.map(|spot| Guess::at(marginals, spot)));
        self.best = best.max_by(|one, other| one.safety.total_cmp(&other.safety));
        self.chance *= solution.win_chance();

        let (moves, most) = match self.question {
            Question::Leaders(most) if most > 0 => (Vec::from_iter(cells.chunks(1)), most),
            Question::Move(own) if cells.contains(&own[0]) => (vec![own], 1),
            _ => return Ok(()),
        };
        let mut ranked: Vec<(Spot, u32)> = Vec::new();
        for cells in moves {
            let floor = ranked.get(most - 1).map_or(0, |&(_, wins)| wins);
            let wins = endgame.wins_with(cells, floor, meter)?;
            ranked.insert(
                ranked.partition_point(|&(_, other)| other >= wins),
                (cells[0], wins),
            );
            ranked.truncate(most);
        }
        let share = |(spot, wins)| Share {
            spot,
            of_best: f64::from(wins) / f64::from(solution.wins),
            basis: Basis::Search,
        };
        self.shares.extend(ranked.into_iter().map(share));
        Ok(())
    }

    /// Compares steps in the open part of `rest` with its safe cell, or else with the guess that `choose` makes.
    fn add_rated_steps(
        &mut self,
        rest: &mut Reduced,
        (factoriser, rater): (&mut Factoriser, &mut Rater),
        choose: impl FnOnce(&mut Reduced) -> Spot,
        turn: &Turn,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let is_asked = |known: &Knowledge| match self.question {
            Question::Leaders(most) => most > 0 && known.unknown_cells() > 0,
            Question::Move(cells) => known.fact(cells[0]) == Fact::Unknown,
        };
        if !is_asked(rest.known()) {
            return Ok(());
        }
        meter.spend(POSITIONS_PER_CHOICE * Evaluator::work(rest))?;
        let unavoidable = factoriser.unavoidable_steps(rest, meter);
        let mut spots = match self.question {
            Question::Leaders(most) => [
                &unavoidable[..],
                &rater.promising_steps(rest, most + SPARE_CANDIDATES),
            ]
            .concat(),
            Question::Move(cells) => vec![cells[0]],
        };
        spots.sort_unstable();
        spots.dedup();
        let (safety, compared) =
            factoriser.after_unavoidable_steps(rest, meter, |open, meter| {
                let is_open = |spot: &Spot| {
                    open.known().fact(*spot) == Fact::Unknown && !unavoidable.contains(spot)
                };
                let rivals = Vec::from_iter(spots.iter().copied().filter(is_open));
                let safe = open
                    .known()
                    .safe_cells()
                    .max_by_key(|&spot| open.known().unknown_around(spot).len());
                match rivals.is_empty() {
                    true => Vec::new(),
                    false => {
                        let best = safe.unwrap_or_else(|| choose(open));
                        rater.shares(open, best, &rivals, turn.rules, meter)
                    }
                }
            })?;
        for spot in spots {
            let rated = compared.iter().find(|(rival, _)| *rival == spot);
            let (of_best, basis) = match rated {
                Some(&(_, share)) => (share, Basis::Estimate),
                None if unavoidable.contains(&spot) => (1.0, Basis::Twins),
                None => (rest.safety(spot) / safety, Basis::Estimate),
            };
            self.shares.push(Share {
                spot,
                of_best: of_best.min(1.0),
                basis,
            });
        }
        Ok(())
    }

    fn into_evaluation(mut self, best: Guess, marginals: Marginals, turn: &Turn) -> Evaluation {
        let known = marginals.known();
        let safety = if known.has_safe_cell() {
            1.0
        } else {
            marginals.safety(best.spot)
        };
        let win_chance = self.is_exact.then_some(self.chance);
        let best = Guess {
            safety,
            win_chance,
            ..best
        }
        .protected_by(known, turn.rules);
        self.shares
            .sort_by(|one, other| other.of_best.total_cmp(&one.of_best));
        let is_won = known.unknown_cells() == 0;
        let estimate = if is_won {
            1.0
        } else {
            doubted(self.chance).min(best.safety)
        };
        Evaluation {
            best,
            win_estimate: best.win_chance.unwrap_or(estimate),
            shares: self.shares,
        }
    }
}
