//! From a seed to a layout. `docs/rules.md` defines the mapping, which never changes.

pub(crate) mod noguess;
mod scatter;
mod seed;

pub use seed::Seed;
pub(crate) use seed::{Purpose, Stream};

use crate::{Cell, Error, Layout, Rules, Settings};
use scatter::{Shelter, scatter};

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
        Self::deal_with_work(settings, seed, first_step).0
    }

    /// The same, and the steps that the search for a `noguess` layout took, each about a nanosecond.
    #[doc(hidden)]
    pub fn deal_with_work(
        settings: Settings,
        seed: Seed,
        first_step: Cell,
    ) -> (Result<Self, Error>, u64) {
        if let Err(off_board) = settings.size().check(first_step) {
            return (Err(off_board.into()), 0);
        }
        let mut layout = Self::empty(settings.size());
        match deal_into(&mut layout, settings, seed, first_step) {
            Ok(steps) => (Ok(layout), steps),
            Err(gave_up) => (Err(gave_up), noguess::budget(settings.size())),
        }
    }
}

/// Deals over a layout of the right size, and gives the steps of any search for it. After a refusal
/// the layout means nothing.
pub(crate) fn deal_into(
    layout: &mut Layout,
    settings: Settings,
    seed: Seed,
    first_step: Cell,
) -> Result<u64, Error> {
    let mines = mine_count(settings, seed);
    if settings.rules() == Rules::NoGuess {
        return noguess::lay(layout, mines, seed, first_step);
    }
    let mut order = Stream::new(seed, Purpose::CellOrder);
    scatter(
        layout,
        mines,
        Shelter::new(settings.size(), settings.rules(), first_step),
        &mut order,
    );
    Ok(0)
}

/// The number of mines that the settings name, or else the one that the seed draws.
pub(crate) fn mine_count(settings: Settings, seed: Seed) -> u32 {
    settings.mines().unwrap_or_else(|| {
        let (fewest, most) = settings.rules().mine_counts(settings.size()).into_inner();
        let choices = (most - fewest + 1) as usize;
        fewest + Stream::new(seed, Purpose::MineCount).below(choices) as u32
    })
}
