//! Everything that can be said about one position.

use super::conclusion::{Best, Candidate, Conclusion};
use super::density::Density;
use super::options::Options;
use super::part::{analyze_part, fits_if_cut};
use crate::interrupt::Deadline;
use crate::solver::budget::Meter;
use crate::solver::count::{Counter, Marginals, uncertain};
use crate::solver::estimate::{Assessment, Estimate, Precision, assess, settle_without_total};
use crate::solver::judge::Judge;
use crate::solver::knowledge::{Cause, Fact, Impossible, Knowledge};
use crate::solver::network::Networks;
use crate::{Cell, Position, Settings, Size};

/// A position's certain cells, chances, best step and chance of winning.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub(super) size: Size,
    pub(super) mines: Option<u32>,
    pub(super) density: Option<Density>,
    pub(super) precision: Precision,
    pub(super) layouts_log10: Option<f64>,
    pub(super) chances: CellChances,
    pub(super) safe: Vec<Cell>,
    pub(super) certain_mines: Vec<Cell>,
    pub(super) wrong_flags: Vec<Cell>,
    pub(super) conclusion: Conclusion,
    /// Whether the options asked for candidates, although there may be none.
    pub(crate) lists_candidates: bool,
}

/// In reading order, NaN for an open cell; empty without a mine total or a density.
#[derive(Clone, Debug, Default)]
pub(super) struct CellChances(pub(super) Vec<f64>);

impl PartialEq for CellChances {
    /// An open cell equals an open cell, although NaN equals nothing.
    fn eq(&self, other: &Self) -> bool {
        let bits = |chance: &f64| chance.to_bits();
        self.0.iter().map(bits).eq(other.0.iter().map(bits))
    }
}

/// Analyses `position` on a board with `mines` in all. Without a total or a [density](Options::density), only
/// the certain cells are found.
///
/// ```
/// use demine::Cell;
/// use demine::solver::{Options, analyze};
///
/// let analysis = analyze(&".1.1...".parse()?, Some(2), &Options::default())?;
/// assert_eq!(analysis.probability(Cell::new(1, 3)), Some(2.0 / 3.0));
/// assert_eq!(analysis.best().and_then(|best| best.win_chance), Some(2.0 / 3.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(
    position: &Position,
    mines: Option<u32>,
    options: &Options,
) -> Result<Analysis, Impossible> {
    analyze_setup(position, mines, &[], options)
}

/// The same for a player who knows of some mines.
pub(crate) fn analyze_setup(
    position: &Position,
    mines: Option<u32>,
    known_mines: &[Cell],
    options: &Options,
) -> Result<Analysis, Impossible> {
    let mines = mines.filter(|_| options.density.is_none());
    let analysis = match (position.cut().is_empty(), mines) {
        (true, _) => analyze_whole(position, mines, known_mines, options, Networks::built_in),
        (false, None) => analyze_part(position, known_mines, options),
        (false, Some(_)) => Err(Impossible::TotalOfAPart),
    };
    analysis.map_err(|why| match why {
        Impossible::Clue { cell, .. } => Impossible::Clue {
            cell,
            fits_if_cut: fits_if_cut(position, known_mines, options),
        },
        other => other,
    })
}

/// The same for a whole board, with any `networks`, which are asked for only if they are needed.
pub fn analyze_whole(
    position: &Position,
    mines: Option<u32>,
    known_mines: &[Cell],
    options: &Options,
    networks: impl FnOnce() -> Networks,
) -> Result<Analysis, Impossible> {
    let mut known = Knowledge::of(position);
    // A loaded board of any density may have its first step forgiven.
    let is_dealt_later =
        options.rules.protects_first_step() && !options.rules.forgives_forced_guesses();
    if mines.is_some() && is_dealt_later && known.open_cells() == 0 {
        Settings::new(position.size(), mines, options.rules).map_err(Impossible::NeverDealt)?;
    }
    let flags = position.flags();
    if options.trust_flags {
        for &flag in &flags {
            known.settle(known.grid().spot(flag), Fact::Mine, Cause::Seen);
        }
    }
    known.learn_mines(known_mines)?;
    let meter = &mut options
        .budget
        .meter()
        .before(options.time_limit.map(Deadline::after));
    if let Some(density) = options.density {
        let (estimate, precision) = Estimate::at_density(&mut known, density.get(), meter)?;
        let analysis = Analysis {
            density: Some(density),
            chances: chances_in_reading_order(estimate.marginals()),
            ..Analysis::of_certain_cells(estimate.marginals().known(), precision, flags, options)
        };
        return Ok(analysis.with_the_safest_step(options));
    }
    let Some(mines) = mines else {
        let precision = settle_without_total(&mut known, meter)?;
        return Ok(Analysis::of_certain_cells(
            &known, precision, flags, options,
        ));
    };
    let mut counter = Counter::default();
    let assessment = assess(&mut known, &mut counter, mines, meter)?;
    let marginals = assessment.marginals();
    let mut analysis = Analysis {
        mines: Some(mines),
        layouts_log10: assessment.layouts().map(|layouts| layouts.log10().max(0.0)),
        chances: chances_in_reading_order(marginals),
        ..Analysis::of_certain_cells(marginals.known(), assessment.precision(), flags, options)
    };
    if options.best_step {
        let meter = meter.with_work(meter.granted());
        analysis.conclude(
            assessment,
            mines,
            options,
            &mut Judge::new(networks()),
            meter,
        );
    }
    Ok(analysis)
}

pub(super) fn chances_in_reading_order(marginals: Marginals) -> CellChances {
    let (known, grid) = (marginals.known(), marginals.known().grid());
    let size = grid.size();
    let by_fact = [
        Fact::Wall,
        Fact::Mine,
        Fact::Unknown,
        Fact::Safe,
        Fact::Open,
    ]
    .map(|fact| match fact {
        Fact::Mine => 1.0,
        Fact::Safe => 0.0,
        Fact::Unknown => marginals.floating_chance(),
        Fact::Open | Fact::Wall => f64::NAN,
    });
    let by_fact = |fact: &Fact| by_fact[*fact as usize];
    let mut chances = Vec::with_capacity(size.area() as usize);
    for row in 1..=size.rows() {
        chances.extend(known.facts()[grid.row(row)].iter().map(by_fact));
    }
    for spot in marginals.frontier_cells() {
        chances[size.index(grid.cell(spot))] = marginals.chance(spot);
    }
    CellChances(chances)
}

impl Analysis {
    fn of_certain_cells(
        known: &Knowledge,
        precision: Precision,
        mut flags: Vec<Cell>,
        options: &Options,
    ) -> Self {
        let cells = |fact, count: u32| {
            let mut cells = Vec::with_capacity(count as usize);
            known
                .cells(fact)
                .for_each(|spot| cells.push(known.grid().cell(spot)));
            cells
        };
        let safe = cells(Fact::Safe, known.safe_count());
        flags.retain(|flag| safe.binary_search(flag).is_ok());
        Self {
            size: known.grid().size(),
            mines: None,
            density: None,
            precision,
            layouts_log10: None,
            chances: CellChances::default(),
            safe,
            certain_mines: cells(Fact::Mine, known.known_mines()),
            wrong_flags: flags,
            conclusion: Conclusion::default(),
            lists_candidates: options.candidates > 0,
        }
    }

    /// Without a total there is no chance of winning to choose a step by.
    pub(super) fn with_the_safest_step(mut self, options: &Options) -> Self {
        let chances = self.size.cells().zip(&self.chances.0);
        let may_be_safe = chances.filter(|&(_, &chance)| options.best_step && chance < 1.0);
        let safest = may_be_safe.min_by(|one, other| one.1.total_cmp(other.1));
        self.conclusion.best = safest.map(|(cell, &chance)| Best {
            cell,
            safety: if chance == 0.0 {
                1.0
            } else {
                uncertain(1.0 - chance)
            },
            win_chance: None,
        });
        self
    }

    /// A search needs a second count, without the cells that the first has settled. Should only that one
    /// run out of budget, the best step's safety is an estimate, and so the analysis is no longer exact.
    fn conclude(
        &mut self,
        assessment: Assessment,
        mines: u32,
        options: &Options,
        judge: &mut Judge,
        mut meter: Meter,
    ) {
        if options.rules.forgives_forced_guesses() {
            self.conclusion =
                Conclusion::without_luck(assessment.marginals(), assessment.precision(), options);
            return;
        }
        self.conclusion = match assessment.reduce(&mut meter.clone()) {
            Ok(mut position) => Conclusion::of_counted(&mut position, options, judge, &mut meter),
            Err(estimate) => {
                (self.precision, self.layouts_log10) = (Precision::Estimated, None);
                Conclusion::of_estimate(&estimate, mines, options, &mut judge.rater)
            }
        };
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mine total that was given.
    pub fn mines(&self) -> Option<u32> {
        self.mines
    }

    /// The [density](Options::density) that was given in its place.
    pub fn density(&self) -> Option<Density> {
        self.density
    }

    /// Whether the count fitted the budget. If not, the chances are estimates and some certain cells may be missing.
    pub fn is_exact(&self) -> bool {
        self.precision == Precision::Exact
    }

    /// The logarithm to base 10 of the number of layouts, if they were counted.
    pub fn layouts_log10(&self) -> Option<f64> {
        self.layouts_log10
    }

    /// The chance of a mine in `cell`, which is 0 or 1 only where that is proved.
    ///
    /// It is `None` for a cell that is open or off the board, and without a mine total or a density.
    pub fn probability(&self, cell: Cell) -> Option<f64> {
        let index = self.size.contains(cell).then(|| self.size.index(cell))?;
        let chance = self.chances.0.get(index);
        chance.copied().filter(|chance| !chance.is_nan())
    }

    /// Every cell's [chance](Analysis::probability) in reading order, with NaN for an open cell, unless
    /// there is neither a mine total nor a density.
    ///
    /// ```
    /// use demine::solver::{Options, analyze};
    ///
    /// let analysis = analyze(&".1.".parse()?, Some(1), &Options::default())?;
    /// let [left, open, right] = analysis.probabilities().unwrap() else { panic!() };
    /// assert!(*left == 0.5 && open.is_nan() && *right == 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn probabilities(&self) -> Option<&[f64]> {
        Some(&self.chances.0[..]).filter(|chances| !chances.is_empty())
    }

    /// The cells that are not open and are proved safe, in reading order.
    pub fn safe(&self) -> &[Cell] {
        &self.safe
    }

    /// The cells that are proved mines, flagged or not, in reading order.
    pub fn certain_mines(&self) -> &[Cell] {
        &self.certain_mines
    }

    /// The flagged cells that are proved safe, in reading order.
    pub fn wrong_flags(&self) -> &[Cell] {
        &self.wrong_flags
    }

    /// The step to take, unless there are no chances or no safe cell is left to open.
    pub fn best(&self) -> Option<Best> {
        self.conclusion.best
    }

    /// The chance that the `strong` player wins from here, unless there is no mine total or the best
    /// step was left out. Where [`Best::win_chance`] is known it is that, and otherwise an estimate.
    ///
    /// ```
    /// use demine::solver::{Options, analyze};
    /// use demine::{Position, Rules, Size};
    ///
    /// let expert = Position::hidden(Size::new(16, 30)?);
    /// let analysis = analyze(&expert, Some(99), &Options::default().rules(Rules::Classic))?;
    /// assert!((0.40..0.43).contains(&analysis.win_estimate().unwrap()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn win_estimate(&self) -> Option<f64> {
        self.conclusion.win_estimate
    }

    /// As many of the best steps as [`Options::candidates`] asked for, or all that may be safe. The
    /// first is [`Analysis::best`].
    pub fn candidates(&self) -> &[Candidate] {
        &self.conclusion.candidates
    }

    /// Whether the candidates' chances of winning are those of perfect play, and not estimates.
    pub fn are_candidates_exact(&self) -> bool {
        self.conclusion.are_candidates_exact
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Budget;

    #[test]
    fn an_analysis_is_not_exact_if_its_second_count_runs_out_of_budget() {
        // Only a count finds that the clues share the one mine, in either of two cells.
        let (position, mines): (Position, _) = (".1.1./.....".parse().unwrap(), 1);
        for (budget, is_exact) in [(Budget::DEFAULT, true), (Budget::NONE, false)] {
            let mut analysis = analyze(&position, Some(mines), &Options::default()).unwrap();
            let (known, counter) = (
                &mut Knowledge::new(position.size()),
                &mut Counter::default(),
            );
            known.read(&position);
            let first = assess(known, counter, mines, &mut Budget::DEFAULT.meter()).unwrap();
            let judge = &mut Judge::new(Networks::built_in());
            analysis.conclude(first, mines, &Options::default(), judge, budget.meter());
            assert_eq!(analysis.is_exact(), is_exact);
            assert_eq!(analysis.layouts_log10().is_some(), is_exact);
        }
    }
}
