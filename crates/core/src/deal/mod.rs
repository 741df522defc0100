//! From a seed to a layout. `docs/rules.md` defines the mapping, which never changes.

mod bbbv_range;
mod fitting;
mod miss_limit;
mod noguess;
mod scatter;
mod seed;
mod series;

pub use bbbv_range::BbbvRange;
pub(crate) use fitting::fitting;
pub use miss_limit::MissLimit;
use noguess::Wanted;
use scatter::{Shelter, scatter};
pub use seed::Seed;
pub(crate) use seed::{Purpose, Stream};
pub use series::{Attempt, BoardSeries};

use crate::{Cell, Difficulty, Error, Layout, Settings, Size};

impl Layout {
    /// The layout that a game with these settings and this seed has after `first_step`.
    ///
    /// ```
    /// use demine::{Cell, Layout, Preset, Rules, Seed};
    ///
    /// let expert = Preset::Expert.settings(Rules::Modern)?;
    /// let layout = Layout::deal(expert, Seed::new(7), Cell::new(4, 4))?;
    /// assert_eq!(layout.mines(), 99);
    /// assert_eq!(layout.number(Cell::new(4, 4)), Some(0));
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn deal(settings: Settings, seed: Seed, first_step: Cell) -> Result<Self, Error> {
        let mut layout = Self::empty(settings.size());
        deal_into(
            &mut layout,
            settings,
            seed,
            settings.size().check(first_step)?,
        )?;
        Ok(layout)
    }

    /// A layout of exactly this `difficulty` from `first_step`, which opens a zero.
    ///
    /// It takes the sizes and mines of [`noguess`](crate::Rules::NoGuess), and like those rules' layouts it stays in
    /// every release on the presets, and elsewhere repeats within one. Where none is found in a few seconds, the error's kind is
    /// [`GaveUp`](crate::ErrorKind::GaveUp).
    ///
    /// ```
    /// use demine::{Board, Cell, Difficulty, Layout, Seed, Size};
    ///
    /// let (size, start) = (Size::new(9, 9)?, Cell::new(5, 5));
    /// let layout = Layout::deal_puzzle(size, 10, Difficulty::Chain, Seed::new(7), start)?;
    /// let board = Board::new(layout).with_start(start)?;
    /// assert_eq!(board.difficulty(), Some(Difficulty::Chain));
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn deal_puzzle(
        size: Size,
        mines: u32,
        difficulty: Difficulty,
        seed: Seed,
        first_step: Cell,
    ) -> Result<Self, Error> {
        let settings = Settings::new(size, Some(mines), difficulty.rules())?;
        Self::deal(
            settings.with_difficulty(Some(difficulty))?,
            seed,
            first_step,
        )
    }
}

/// Deals over a layout of the right size. After a refusal the layout means nothing.
pub(crate) fn deal_into(
    layout: &mut Layout,
    settings: Settings,
    seed: Seed,
    first_step: Cell,
) -> Result<(), Error> {
    lay(layout, settings, seed, first_step).0
}

/// The same, and the steps of any search for it.
fn lay(
    layout: &mut Layout,
    settings: Settings,
    seed: Seed,
    first_step: Cell,
) -> (Result<(), Error>, u64) {
    let mines = mine_count(settings, seed);
    if settings.needs_a_search() {
        let wanted = settings
            .difficulty()
            .map_or(Wanted::NoGuess, Wanted::Puzzle);
        return noguess::lay(layout, wanted, mines, seed, first_step);
    }
    let mut order = Stream::new(seed, Purpose::CellOrder);
    scatter(
        layout,
        mines,
        Shelter::new(settings.size(), settings.rules(), first_step),
        &mut order,
    );
    (Ok(()), 0)
}

/// The number of mines that the settings name, or else the one that the seed draws.
pub(crate) fn mine_count(settings: Settings, seed: Seed) -> u32 {
    settings.mines().unwrap_or_else(|| {
        let (fewest, most) = settings.rules().mine_counts(settings.size()).into_inner();
        let choices = (most - fewest + 1) as usize;
        fewest + Stream::new(seed, Purpose::MineCount).below(choices) as u32
    })
}
