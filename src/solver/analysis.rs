//! Everything that can be said about one position.

use super::grid::Spot;
use super::guess::{Effort, Guesser, Turn};
use super::knowledge::{Cause, Fact};
use super::logic::{Logic, Precision};
use super::{Impossible, Options};
use crate::{Cell, Position, Settings, Size, Tile};

/// The step to take next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Best {
    /// Where to step.
    pub cell: Cell,
    /// The chance that the step is safe.
    pub safety: f64,
    /// The chance of winning with perfect play from here, if that was searched to the end.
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
    let mut logic = Logic::new(position.size());
    logic.read(position);
    if mines.is_some() && options.rules.protects_first_step() && logic.known.open_cells() == 0 {
        Settings::new(position.size(), mines, options.rules).map_err(Impossible::NeverDealt)?;
    }
    let flags = flags(position);
    if options.trust_flags {
        for &flag in &flags {
            logic
                .known
                .settle(logic.known.grid().spot(flag), Fact::Mine, Cause::Seen);
        }
    }
    logic.known.propagate()?;
    let precision = logic.weigh(mines, &mut options.budget.meter())?;
    let mut analysis = Analysis::of(&logic, mines, precision);
    analysis.wrong_flags = flags;
    analysis
        .wrong_flags
        .retain(|flag| analysis.safe.binary_search(flag).is_ok());
    if let Some(mines) = mines
        && options.best_step
    {
        analysis.best = best_step(&mut logic, mines, precision, options);
    }
    Ok(analysis)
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

fn best_step(
    logic: &mut Logic,
    mines: u32,
    mut precision: Precision,
    options: &Options,
) -> Option<Best> {
    let safe = logic.known.safe_cells().min();
    if safe.is_none() && logic.known.unknown_cells() == 0 {
        return None;
    }
    let turn = Turn {
        mines,
        rules: options.rules,
        effort: Effort::of(options.level),
        deadline: None,
    };
    let mut guesser = Guesser::default();
    let is_endgame = logic
        .counter
        .odds
        .layouts
        .is_at_most(options.endgame_layouts);
    if precision == Precision::Exact && (is_endgame || safe.is_none()) {
        precision = logic.refresh(mines, &mut options.budget.meter());
    }
    let searched = (precision == Precision::Exact && is_endgame)
        .then(|| guesser.search(logic, &turn, &mut options.budget.meter()))
        .flatten();
    let (spot, safety) = match safe {
        Some(spot) => (spot, 1.0),
        None => {
            let guess = searched.unwrap_or_else(|| guesser.choose(logic, precision, &turn));
            (guess.spot, guess.safety)
        }
    };
    let win_chance = searched.and_then(|guess| guess.win_chance);
    Some(Best {
        cell: logic.known.grid().cell(spot),
        safety,
        win_chance,
    })
}

impl Analysis {
    const OPEN: f64 = -1.0;

    fn of(logic: &Logic, mines: Option<u32>, precision: Precision) -> Self {
        let (known, grid) = (&logic.known, logic.known.grid());
        let size = grid.size();
        let mut safe: Vec<Cell> = known.safe_cells().map(|spot| grid.cell(spot)).collect();
        safe.sort_unstable();
        let mut certain_mines = Vec::with_capacity(known.known_mines() as usize);
        let mut chances = vec![0.0; size.area() as usize];
        let by_fact = |fact| match fact {
            Fact::Mine => 1.0,
            Fact::Safe => 0.0,
            Fact::Unknown => logic.counter.odds.floating,
            Fact::Open | Fact::Wall => Self::OPEN,
        };
        for (row, chances) in (1..).zip(chances.chunks_exact_mut(size.cols() as usize)) {
            for ((col, index), chance) in (1..).zip(grid.row(row)).zip(chances) {
                let fact = known.fact(Spot(index as u32));
                *chance = by_fact(fact);
                if fact == Fact::Mine {
                    certain_mines.push(Cell::new(row, col));
                }
            }
        }
        for &spot in logic
            .counter
            .frontier
            .cells
            .iter()
            .filter(|&&spot| known.fact(spot) == Fact::Unknown)
        {
            chances[size.index(grid.cell(spot))] = logic.counter.odds.frontier[spot];
        }
        if mines.is_none() {
            chances = Vec::new();
        }
        let is_counted = mines.is_some() && precision == Precision::Exact;
        let layouts_log10 = is_counted.then(|| logic.counter.odds.layouts.log10().max(0.0));
        Self {
            size,
            mines,
            precision,
            layouts_log10,
            chances,
            safe,
            certain_mines,
            wrong_flags: Vec::new(),
            best: None,
        }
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
