//! Putting a position's factors together.

use super::evaluation::{Basis, Evaluation, Question, Share};
use super::factors::Factoriser;
use super::rating::{Rater, doubted};
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Marginals, Reduced};
use crate::solver::endgame::{Endgame, Solution};
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Guesser, Turn};
use crate::solver::knowledge::Fact;
use crate::solver::network::Evaluator;

/// This many more of the policy's candidates than were asked for are rated, since the search may rank
/// them otherwise.
const SPARE_CANDIDATES: usize = 8;
/// About how many positions a level looks at to choose a guess, which it does on a meter of its own.
const POSITIONS_PER_CHOICE: usize = 20;

/// An evaluation while its factors are found.
pub struct Product<'a> {
    question: Question<'a>,
    /// The most of a part that counts as searched.
    layouts: u32,
    turn: &'a Turn<'a>,
    rater: &'a mut Rater,
    guesser: &'a mut Guesser,
    chance: f64,
    is_exact: bool,
    /// The safest of the searched parts' best steps. Each is a best step of the whole.
    best: Option<Guess>,
    shares: Vec<Share>,
}

impl<'a> Product<'a> {
    pub fn new(
        question: Question<'a>,
        layouts: u32,
        turn: &'a Turn,
        (rater, guesser): (&'a mut Rater, &'a mut Guesser),
    ) -> Self {
        Self {
            question,
            layouts,
            turn,
            rater,
            guesser,
            chance: 1.0,
            is_exact: true,
            best: None,
            shares: Vec::new(),
        }
    }

    /// Takes in a region that `endgame` has solved. Past the `meter`, its steps stay unrated.
    pub fn add_sealed_region(
        &mut self,
        solution: Solution,
        endgame: &mut Endgame,
        marginals: Marginals,
        meter: &mut Meter,
    ) {
        self.is_exact &= solution.layouts <= self.layouts;
        let (Ok(()) | Err(Spent)) = self.add_searched(solution, endgame, marginals, meter);
    }

    /// Takes in all but the sealed regions: by a search as far as that goes, and else by estimate.
    pub fn add_rest(
        &mut self,
        rest: &mut Reduced,
        factoriser: &mut Factoriser,
        searching: &mut Meter,
        estimating: &mut Meter,
    ) {
        let (endgame, is_small) = (
            &mut factoriser.endgame,
            rest.layouts().is_at_most(self.layouts),
        );
        match is_small.then(|| endgame.solve(rest.count(), searching)) {
            Some(Ok(solution)) => {
                if self
                    .add_searched(solution, endgame, rest.marginals(), searching)
                    .is_ok()
                {
                    return;
                }
            }
            _ => {
                self.is_exact = false;
                self.chance *= self.rater.win_estimate(rest, self.turn.rules, estimating);
            }
        }
        let (Ok(()) | Err(Spent)) = self.add_estimated_steps(rest, factoriser, estimating);
    }

    /// For a position whose rest could not be counted.
    pub fn estimate_as_a_whole(&mut self, position: &mut Reduced, meter: &mut Meter) {
        let estimate = self.rater.win_estimate(position, self.turn.rules, meter);
        (self.chance, self.is_exact) = (estimate.min(self.chance), false);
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

    /// Rates the steps that are asked about in a part that was not searched.
    fn add_estimated_steps(
        &mut self,
        rest: &mut Reduced,
        factoriser: &mut Factoriser,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let mut spots = match self.question {
            Question::Leaders(most) if most > 0 && rest.known().unknown_cells() > 0 => {
                self.rater.promising_steps(rest, most + SPARE_CANDIDATES)
            }
            Question::Move(cells) if rest.known().fact(cells[0]) == Fact::Unknown => vec![cells[0]],
            _ => return Ok(()),
        };
        let mut unavoidable = factoriser.unavoidable_steps(rest, meter)?;
        if let Question::Move(_) = self.question {
            unavoidable.retain(|spot| spots.contains(spot));
        }
        spots.retain(|spot| !unavoidable.contains(spot));
        let adds_no_risk = |spot| Share {
            spot,
            of_best: 1.0,
            basis: Basis::Twins,
        };
        self.shares
            .extend(unavoidable.into_iter().map(adds_no_risk));
        if spots.is_empty() {
            return Ok(());
        }
        let compare = |open: &mut Reduced, meter: &mut Meter| self.compare(&spots, open, meter);
        let (safety, compared) = factoriser.after_unavoidable_steps(rest, meter, compare)?;
        let compared = compared?;
        self.shares.extend(spots.into_iter().map(|spot| {
            match compared.iter().find(|(rival, _)| *rival == spot) {
                Some(&(_, share)) => Share {
                    spot,
                    of_best: share.min(1.0),
                    basis: Basis::Estimate,
                },
                None => Share::by_safety(spot, rest.safety(spot), safety),
            }
        }));
        Ok(())
    }

    /// What those of `spots` that lie in the `open` part win, against its most telling safe cell or else the
    /// level's guess.
    fn compare(
        &mut self,
        spots: &[Spot],
        open: &mut Reduced,
        meter: &mut Meter,
    ) -> Result<Vec<(Spot, f64)>, Spent> {
        let known = open.known();
        let rivals = Vec::from_iter(
            spots
                .iter()
                .copied()
                .filter(|&spot| known.fact(spot) == Fact::Unknown),
        );
        let best = match known
            .safe_cells()
            .max_by_key(|&spot| (known.unknown_around(spot).len(), spot))
        {
            _ if rivals.is_empty() => return Ok(Vec::new()),
            Some(safe) => safe,
            None => {
                meter.spend(POSITIONS_PER_CHOICE * Evaluator::work(open))?;
                // Unless a sealed region has given a best step, this is the whole position.
                let guess = self.guesser.choose(open, self.turn);
                self.best.get_or_insert(guess);
                guess.spot
            }
        };
        Ok(self
            .rater
            .shares(open, best, &rivals, self.turn.rules, meter))
    }

    pub fn into_evaluation(mut self, position: &mut Reduced) -> Evaluation {
        let best = Guess::safe(position.known()).or(self.best);
        let spot = best
            .unwrap_or_else(|| self.guesser.choose(position, self.turn))
            .spot;
        let (safety, win_chance) = (position.safety(spot), self.is_exact.then_some(self.chance));
        let best = Guess {
            spot,
            safety,
            win_chance,
        }
        .protected_by(position.known(), self.turn.rules);
        let estimate = match position.known().unknown_cells() {
            0 => 1.0,
            _ => doubted(self.chance).min(best.safety),
        };
        self.shares
            .sort_by(|one, other| other.of_best.total_cmp(&one.of_best));
        Evaluation {
            best,
            win_estimate: best.win_chance.unwrap_or(estimate),
            shares: self.shares,
        }
    }
}
