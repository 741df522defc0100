//! Following a game one cell at a time, and appraising each step before it is made.

use super::cost;
use super::luck::StepOdds;
use super::shared_budget::SharedBudget;
use super::verdict::Verdict;
use crate::solver::budget::Budget;
use crate::solver::count::{Counted, Counter, Marginals};
use crate::solver::estimate::{Precision, assess};
use crate::solver::guess::{Guess, Guesser, Rater, is_untouched};
use crate::solver::knowledge::{Fact, Knowledge, View};
use crate::solver::network::Networks;
use crate::{Cell, Rules};

/// A forced guess that costs no more than this chance of winning is as good as the best.
const BEST_GUESS_MARGIN: f64 = 0.01;
/// Chances closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;
/// With more safe cells than this, what one of them shows seldom decides whether a guess is needed.
const MOST_SAFE_CELLS_FOR_LUCK: u32 = 2;

const REAL_POSITION: &str = "a game's own layout fits its position";

/// What the position before a step says of it. What the budget did not reach is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appraisal {
    /// The cell that was stepped on; of a chord's, the riskiest.
    pub cell: Cell,
    /// The chance that it held a mine, which is 0 or 1 only if that is proved.
    pub risk: Option<f64>,
    /// Whether the risk is exact, and not an estimate.
    pub is_risk_exact: bool,
    /// What the step cost in chance of winning, against the best one.
    pub cost: Option<f64>,
    /// Whether the cost is exact, and not an estimate.
    pub is_cost_exact: bool,
    /// What the step was.
    pub verdict: Option<Verdict>,
    /// The best step, if this one was a mistake.
    pub better: Option<Cell>,
    /// The safest cell and its risk, if that was safer.
    pub safer: Option<(Cell, f64)>,
}

impl Appraisal {
    /// Whether the step was certainly unsafe, although another cell was proved safe.
    pub fn was_avoidable(&self) -> bool {
        self.is_risk_exact && matches!(self.safer, Some((_, 0.0)))
    }

    fn unknown(cell: Cell) -> Self {
        Self {
            cell,
            risk: None,
            is_risk_exact: false,
            cost: None,
            is_cost_exact: false,
            verdict: None,
            better: None,
            safer: None,
        }
    }

    fn safe(cell: Cell) -> Self {
        Self {
            risk: Some(0.0),
            is_risk_exact: true,
            cost: Some(0.0),
            is_cost_exact: true,
            verdict: Some(Verdict::Safe),
            ..Self::unknown(cell)
        }
    }

    /// All that the chances alone say of a step on the riskiest of `cells`.
    fn by_risk(cells: &[Cell], marginals: Marginals, precision: Precision) -> Self {
        let (known, grid) = (marginals.known(), marginals.known().grid());
        let risk_of = |cell: Cell| match known.fact(grid.spot(cell)) {
            Fact::Unknown => marginals.chance(grid.spot(cell)),
            fact => f64::from(fact == Fact::Mine),
        };
        let with_risk = |cell| (cell, risk_of(cell));
        let riskiest = cells
            .iter()
            .rev()
            .copied()
            .map(with_risk)
            .max_by(|one, other| one.1.total_cmp(&other.1));
        let (cell, risk) = riskiest.expect("a step is on some cell");
        if risk == 0.0 {
            return Self::safe(cell);
        }
        let safe = Guess::safe(known).map(|safe| grid.cell(safe.spot));
        let in_reading_order = || {
            known
                .cells(Fact::Unknown)
                .map(|spot| with_risk(grid.cell(spot)))
        };
        let safest = safe
            .map(with_risk)
            .or_else(|| in_reading_order().min_by(|one, other| one.1.total_cmp(&other.1)));
        let verdict = match precision {
            _ if risk == 1.0 => Some(Verdict::KnownMine),
            Precision::Exact if safe.is_some() => Some(Verdict::NeedlessGuess),
            _ => None,
        };
        Self {
            risk: Some(risk),
            is_risk_exact: precision == Precision::Exact || risk == 1.0,
            verdict,
            better: safe.filter(|_| verdict.is_some()),
            safer: safest.filter(|&(_, least)| least == 0.0 || least < risk - ROUNDING),
            ..Self::unknown(cell)
        }
    }
}

/// Appraises the steps of one game after another, and keeps its memory.
#[derive(Clone, Debug)]
pub struct Appraiser {
    /// Whatever is proved stays so, which spares most steps a count.
    known: Knowledge,
    mines: u32,
    rules: Rules,
    budget: SharedBudget,
    counter: Counter,
    guesser: Guesser,
    rater: Rater,
}

impl Default for Appraiser {
    fn default() -> Self {
        Self {
            known: Knowledge::default(),
            mines: 0,
            rules: Rules::Kata,
            budget: SharedBudget::new(Budget::NONE),
            counter: Counter::default(),
            guesser: Guesser::default(),
            rater: Rater::new(Networks::built_in()),
        }
    }
}

impl Appraiser {
    /// Takes up a game at `view`, with `budget` for all the rest of it.
    pub fn start(&mut self, view: View, budget: Budget) {
        self.known.reset(view.position().size());
        self.known.read(view.position());
        (self.mines, self.rules, self.budget) =
            (view.mines(), view.rules(), SharedBudget::new(budget));
    }

    /// Learns that a cell, which was closed, shows `number`.
    pub fn open(&mut self, cell: Cell, number: u8) {
        self.known.open(self.known.grid().spot(cell), number);
    }

    /// Appraises a move that steps on `cells`, all of them closed.
    pub fn appraise(&mut self, cells: &[Cell]) -> Appraisal {
        self.known.propagate().expect(REAL_POSITION);
        let is_safe = |&cell: &Cell| self.known.fact(self.known.grid().spot(cell)) == Fact::Safe;
        if self.is_protected() || cells.iter().all(is_safe) {
            return Appraisal::safe(cells[0]);
        }
        let Self {
            known,
            mines,
            budget,
            counter,
            guesser,
            rater,
            ..
        } = self;
        let Some(meter) = &mut budget.counting_meter() else {
            return Appraisal::unknown(cells[0]);
        };
        known.tidy();
        let grid = *known.grid();
        let assessment = assess(known, counter, *mines, meter).expect(REAL_POSITION);
        budget.charge(meter, &assessment);
        let found = Appraisal::by_risk(cells, assessment.marginals(), assessment.precision());
        if found.cost.is_some() {
            return found;
        }
        let cost = budget.rate(|meter| {
            let position = &mut assessment.counted()?.reduce(meter).ok()?;
            cost::of(grid.spot(found.cell), position, guesser, rater, meter)
        });
        let Some(cost) = cost else { return found };
        let is_close = cost.chance <= BEST_GUESS_MARGIN;
        let verdict = found.verdict.unwrap_or(if is_close {
            Verdict::BestGuess
        } else {
            Verdict::WorseGuess
        });
        Appraisal {
            cost: Some(cost.chance),
            is_cost_exact: cost.is_exact,
            verdict: Some(verdict),
            better: verdict.is_mistake().then(|| grid.cell(cost.best)),
            ..found
        }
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
        if !is_a_gamble(&self.known) || is_protected && self.rules.opens_a_zero() {
            return None;
        }
        let Self {
            known,
            mines,
            budget,
            counter,
            rater,
            ..
        } = self;
        budget.rate(|meter| {
            meter.spend(known.grid().len()).ok()?;
            let position = &mut Counted::new(known, counter, *mines, meter).ok()?;
            is_a_gamble(position.known())
                .then(|| StepOdds::of(spot, is_protected, position, rater, meter))?
        })
    }

    fn is_protected(&self) -> bool {
        self.rules.protects_first_step() && is_untouched(&self.known)
    }
}
