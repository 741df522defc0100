//! Following a game one cell at a time, and appraising each step before it is made.

use super::appraisal::Appraisal;
use super::luck::StepOdds;
use super::shared_budget::SharedBudget;
use crate::solver::arbiter::is_forced;
use crate::solver::budget::{Budget, Meter};
use crate::solver::count::{Counted, Counter, uncertain};
use crate::solver::endgame::USUAL_LAYOUTS;
use crate::solver::estimate::{Assessment, Precision, assess};
use crate::solver::grid::Spot;
use crate::solver::guess::{Level, Strategy, Turn, TwinFinder, is_untouched};
use crate::solver::judge::{Judge, Question};
use crate::solver::knowledge::{Fact, Knowledge, View};
use crate::solver::network::Networks;
use crate::solver::proof::{Reason, proof_of};
use crate::{Cell, Position, Rules, Tile};

/// The work of looking for a proof, for each spot of the board.
const PROOF_WORK_PER_SPOT: usize = 30;
/// Before an estimate makes a step a mistake, a position with up to this many layouts is searched after all.
const LAYOUTS_FOR_AN_ACCUSATION: u32 = 100_000;
/// An estimated cost of this much needs no such search.
const PLAIN_COST: f64 = 0.06;
/// With more safe cells than this, what one of them shows seldom decides whether a guess is needed.
const MOST_SAFE_CELLS_FOR_LUCK: u32 = 2;

const REAL_POSITION: &str = "a game's own layout fits its position";

/// Appraises the steps of one game after another, and keeps its memory.
#[derive(Clone, Debug)]
pub struct Appraiser {
    /// Whatever is proved stays so, which spares most steps a count.
    known: Knowledge,
    shown: Position,
    mines: u32,
    rules: Rules,
    known_mines: Vec<Cell>,
    budget: SharedBudget,
    counter: Counter,
    spare_counter: Counter,
    networks: Networks,
    judge: Judge,
    twins: TwinFinder,
}

impl Default for Appraiser {
    fn default() -> Self {
        Self {
            shown: Position::hidden(Knowledge::default().grid().size()),
            known: Knowledge::default(),
            mines: 0,
            rules: Rules::Kata,
            known_mines: Vec::new(),
            budget: SharedBudget::new(Budget::NONE),
            counter: Counter::default(),
            spare_counter: Counter::default(),
            networks: Networks::built_in(),
            judge: Judge::new(Networks::built_in()),
            twins: TwinFinder::default(),
        }
    }
}

impl Appraiser {
    /// Takes up a game at `view`, with `budget` for all the rest of it.
    pub fn start(&mut self, view: View, budget: Budget) {
        self.known.read(view.position());
        self.shown.clone_from(view.position());
        self.known_mines.clear();
        (self.mines, self.rules, self.budget) =
            (view.mines(), view.rules(), SharedBudget::new(budget));
    }

    /// Learns that a cell, which was closed, shows `number`.
    pub fn open(&mut self, cell: Cell, number: u8) {
        self.known.open(self.known.grid().spot(cell), number);
        let index = self.shown.size().index(cell);
        self.shown.symbols_mut()[index] = Tile::Open(number).symbol();
    }

    /// Learns that the player has been told of a mine.
    pub fn reveal(&mut self, mine: Cell) {
        self.known.learn_mines(&[mine]).expect(REAL_POSITION);
        self.known_mines.push(mine);
    }

    /// Appraises a move that steps on `cells`, all of them closed. One that `is_fatal` is judged even if the
    /// budget is spent.
    pub fn appraise(&mut self, cells: &[Cell], is_fatal: bool) -> Appraisal {
        if is_fatal {
            self.budget.renew_for_the_fatal_step();
        }
        self.known.propagate().expect(REAL_POSITION);
        let is_safe = |&cell: &Cell| self.known.fact(self.known.grid().spot(cell)) == Fact::Safe;
        // Under these rules a step that was survived could not have failed.
        let is_spared = self.rules == Rules::Strict || self.is_protected();
        if is_spared && !is_fatal || cells.iter().all(is_safe) {
            return Appraisal::safe(cells[0]);
        }
        let Some(meter) = &mut self.budget.counting_meter() else {
            return Appraisal::unknown(cells[0]);
        };
        self.known.tidy();
        let mut spots = Vec::from_iter(cells.iter().map(|&cell| self.known.grid().spot(cell)));
        let mut assessment =
            assess(&mut self.known, &mut self.counter, self.mines, meter).expect(REAL_POSITION);
        let (risk, precision) =
            risk_of(&mut spots, &mut assessment, &mut self.spare_counter, meter);
        self.budget.charge(meter, &assessment);
        if risk == 0.0 {
            return Appraisal::safe(cells[0]);
        }
        let found = Appraisal::by_risk(spots[0], risk, assessment.marginals(), precision);
        if self.rules.forgives_forced_guesses() {
            let position = assessment
                .counted()
                .filter(|_| found.is_risk_exact && !is_fatal);
            let position = position.and_then(|counted| counted.reduce(meter).ok());
            return match position
                .is_some_and(|mut position| is_forced(&spots, &mut position, &mut self.twins))
            {
                true => Appraisal::safe(cells[0]),
                false => found.without_luck(self.rules),
            };
        }
        let turn = Turn {
            // Whatever the rules were, they did not protect a first step that hit a mine.
            rules: if is_spared { Rules::Kata } else { self.rules },
            strategy: &Strategy::of(Level::default()),
            networks: &self.networks,
            deadline: None,
        };
        let judged = self.budget.rate(|meter| {
            meter
                .spend(assessment.marginals().known().grid().len())
                .ok()?;
            let position = &mut assessment
                .counted()
                .filter(|_| found.is_risk_exact)?
                .reduce(meter)
                .ok()?;
            let question = if risk == 1.0 {
                Question::Leaders(0)
            } else {
                Question::Move(&spots)
            };
            let is_endgame = position.layouts().is_at_most(USUAL_LAYOUTS);
            let is_near_one = position.layouts().is_at_most(LAYOUTS_FOR_AN_ACCUSATION);
            let mut judge = |layouts| {
                let evaluation = self
                    .judge
                    .evaluate(position, question, layouts, &turn, meter);
                found.with_cost(&evaluation, position.marginals())
            };
            let judged = judge(USUAL_LAYOUTS)?;
            match judged.is_mistake() && !judged.is_cost_exact && risk < 1.0 {
                // The networks are least reliable where a search of so few layouts fails.
                true if is_endgame => None,
                true if is_near_one && judged.cost < Some(PLAIN_COST) => {
                    judge(LAYOUTS_FOR_AN_ACCUSATION).or(Some(judged))
                }
                _ => Some(judged),
            }
        });
        judged.unwrap_or(found)
    }

    /// Why `cell`, which has just been found safe, is so, if the budget allows.
    pub fn proof_of(&mut self, cell: Cell) -> Option<Reason> {
        let view =
            View::new(&self.shown, self.mines, self.rules).with_known_mines(&self.known_mines);
        self.budget.prove(|meter| {
            meter
                .spend(PROOF_WORK_PER_SPOT * self.known.grid().len())
                .ok()?;
            proof_of(cell, &mut self.counter, view, meter)
        })
    }

    /// What a step on a closed cell may lead to, if that matters and can be counted.
    pub fn odds(&mut self, cell: Cell) -> Option<StepOdds> {
        self.known.propagate().expect(REAL_POSITION);
        let (spot, is_protected) = (self.known.grid().spot(cell), self.is_protected());
        let is_a_gamble = |known: &Knowledge| match known.fact(spot) {
            Fact::Safe => {
                known.safe_count() <= MOST_SAFE_CELLS_FOR_LUCK
                    && !known.unknown_around(spot).is_empty()
            }
            fact => fact == Fact::Unknown,
        };
        if !is_a_gamble(&self.known)
            || self.rules.forgives_forced_guesses()
            || is_protected && self.rules.opens_a_zero()
        {
            return None;
        }
        let Self {
            known,
            mines,
            budget,
            counter,
            judge,
            ..
        } = self;
        budget.rate(|meter| {
            meter.spend(known.grid().len()).ok()?;
            let position = &mut Counted::new(known, counter, *mines, meter).ok()?;
            is_a_gamble(position.known())
                .then(|| StepOdds::of(spot, is_protected, position, &mut judge.rater, meter))?
        })
    }

    fn is_protected(&self) -> bool {
        self.rules.protects_first_step() && is_untouched(&self.known)
    }
}

/// The chance that any of `spots` is a mine. Those that may be are left, with the riskiest first.
fn risk_of(
    spots: &mut Vec<Spot>,
    assessment: &mut Assessment,
    counter: &mut Counter,
    meter: &mut Meter,
) -> (f64, Precision) {
    let (marginals, precision) = (assessment.marginals(), assessment.precision());
    let chance = |spot: Spot| match marginals.known().fact(spot) {
        Fact::Unknown => marginals.chance(spot),
        fact => f64::from(fact == Fact::Mine),
    };
    spots.retain(|&spot| chance(spot) > 0.0);
    spots.sort_by(|&one, &other| chance(other).total_cmp(&chance(one)));
    let riskiest = spots.first().map_or(0.0, |&spot| chance(spot));
    if spots.len() < 2 || riskiest == 1.0 {
        return (riskiest, precision);
    }
    let as_if_independent: f64 = spots.iter().map(|&spot| 1.0 - chance(spot)).product();
    match assessment {
        Assessment::Counted(position) => position.safety_of_all(spots, counter, meter).ok(),
        Assessment::Estimated(_) => None,
    }
    .map_or(
        (uncertain(1.0 - as_if_independent), Precision::Estimated),
        |safety| match safety {
            0.0 => (1.0, Precision::Exact),
            _ => (uncertain(1.0 - safety).max(riskiest), Precision::Exact),
        },
    )
}
