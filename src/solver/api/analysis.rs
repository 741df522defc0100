//! Everything that can be said about one position.

use super::options::Options;
use crate::solver::budget::Meter;
use crate::solver::count::{Counter, Marginals};
use crate::solver::estimate::{Assessment, Precision, assess, settle_without_total};
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Guesser, Strategy, Turn};
use crate::solver::knowledge::{Cause, Fact, Impossible, Knowledge};
use crate::solver::network::Network;
use crate::{Cell, Position, Settings, Size, Tile};

/// The step to take next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Best {
    /// Where to step.
    pub cell: Cell,
    /// The chance that the step is safe, which is 1 only where that is proved.
    pub safety: f64,
    /// The chance of winning with perfect play from here, if that was searched to the end. That takes few
    /// enough [layouts](Options::endgame_layouts) and enough [budget](Options::budget).
    pub win_chance: Option<f64>,
}

/// A position's certain cells, chances and best step.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    size: Size,
    mines: Option<u32>,
    precision: Precision,
    layouts_log10: Option<f64>,
    /// In reading order, negative for an open cell; empty without a mine total.
    chances: Vec<f64>,
    safe: Vec<Cell>,
    certain_mines: Vec<Cell>,
    wrong_flags: Vec<Cell>,
    best: Option<Best>,
}

/// Analyses `position` on a board with `mines` in all. Without a total, only the certain cells are found.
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
    analyze_within(position, mines, options, &mut options.budget.meter())
}

/// The same, with the counting charged to `meter`.
pub(super) fn analyze_within(
    position: &Position,
    mines: Option<u32>,
    options: &Options,
    meter: &mut Meter,
) -> Result<Analysis, Impossible> {
    let mut known = Knowledge::new(position.size());
    known.read(position);
    if mines.is_some() && options.rules.protects_first_step() && known.open_cells() == 0 {
        Settings::new(position.size(), mines, options.rules).map_err(Impossible::NeverDealt)?;
    }
    let flags = flags(position);
    if options.trust_flags {
        for &flag in &flags {
            known.settle(known.grid().spot(flag), Fact::Mine, Cause::Seen);
        }
    }
    let Some(mines) = mines else {
        let precision = settle_without_total(&mut known, meter)?;
        return Ok(Analysis::of_certain_cells(&known, precision, flags));
    };
    let mut counter = Counter::default();
    let assessment = assess(&mut known, &mut counter, mines, meter)?;
    let marginals = assessment.marginals();
    Ok(Analysis {
        mines: Some(mines),
        layouts_log10: assessment.layouts().map(|layouts| layouts.log10().max(0.0)),
        chances: chances_in_reading_order(marginals),
        ..Analysis::of_certain_cells(marginals.known(), assessment.precision(), flags)
    }
    .with_best_step(assessment, options))
}

fn flags(position: &Position) -> Vec<Cell> {
    let flag = Tile::Flag.symbol();
    if !position.symbols().contains(&flag) {
        return Vec::new();
    }
    let cells = position.size().cells().zip(position.symbols());
    cells
        .filter_map(|(cell, &symbol)| (symbol == flag).then_some(cell))
        .collect()
}

fn chances_in_reading_order(marginals: Marginals) -> Vec<f64> {
    let (known, grid) = (marginals.known(), marginals.known().grid());
    let size = grid.size();
    let by_fact = |fact: &Fact| match fact {
        Fact::Mine => 1.0,
        Fact::Safe => 0.0,
        Fact::Unknown => marginals.floating_chance(),
        Fact::Open | Fact::Wall => Analysis::OPEN,
    };
    let mut chances = Vec::with_capacity(size.area() as usize);
    for row in 1..=size.rows() {
        chances.extend(known.facts()[grid.row(row)].iter().map(by_fact));
    }
    for spot in marginals.frontier_cells() {
        chances[size.index(grid.cell(spot))] = marginals.chance(spot);
    }
    chances
}

/// A safe cell if there is one, and else a guess; with the chance of winning, if the endgame is solved.
fn best_step(assessment: Assessment, options: &Options) -> Option<Best> {
    let known = assessment.marginals().known();
    let (grid, safe) = (*known.grid(), known.safe_cells().min());
    if safe.is_none() && known.unknown_cells() == 0 {
        return None;
    }
    let is_endgame = assessment
        .layouts()
        .is_some_and(|layouts| layouts.is_at_most(options.endgame_layouts));
    let best = |spot: Spot, safety, win_chance| {
        Some(Best {
            cell: grid.cell(spot),
            safety,
            win_chance,
        })
    };
    if let Some(spot) = safe {
        let position = is_endgame.then(|| assessment.reduce(&mut options.budget.meter()).ok());
        let solved = position.flatten().and_then(|position| {
            Guesser::default().solve_endgame(&position, options.rules, &mut options.budget.meter())
        });
        return best(spot, 1.0, solved.and_then(|guess| guess.win_chance));
    }
    let mut position = match assessment.reduce(&mut options.budget.meter()) {
        Ok(position) => position,
        Err(estimate) => {
            let guess = Guess::by_estimate(&estimate, options.rules);
            return best(guess.spot, guess.safety, None);
        }
    };
    let mut guesser = Guesser::default();
    if is_endgame
        && let Some(guess) =
            guesser.solve_endgame(&position, options.rules, &mut options.budget.meter())
    {
        return best(guess.spot, guess.safety, guess.win_chance);
    }
    let turn = Turn {
        rules: options.rules,
        strategy: &Strategy::of(options.level),
        network: &Network::built_in(),
        deadline: None,
    };
    let guess = guesser.choose(&mut position, &turn);
    best(guess.spot, guess.safety, None)
}

impl Analysis {
    const OPEN: f64 = -1.0;

    fn of_certain_cells(known: &Knowledge, precision: Precision, mut flags: Vec<Cell>) -> Self {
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
            precision,
            layouts_log10: None,
            chances: Vec::new(),
            safe,
            certain_mines: cells(Fact::Mine, known.known_mines()),
            wrong_flags: flags,
            best: None,
        }
    }

    fn with_best_step(mut self, assessment: Assessment, options: &Options) -> Self {
        if options.best_step {
            self.best = best_step(assessment, options);
        }
        self
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mine total that was given.
    pub fn mines(&self) -> Option<u32> {
        self.mines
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
    /// It is `None` for a cell that is open or off the board, and without a mine total.
    pub fn probability(&self, cell: Cell) -> Option<f64> {
        let index = self.size.contains(cell).then(|| self.size.index(cell))?;
        self.chances
            .get(index)
            .copied()
            .filter(|&chance| chance != Self::OPEN)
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

    /// The step to take, unless there is no mine total or no safe cell is left to open.
    pub fn best(&self) -> Option<Best> {
        self.best
    }
}
