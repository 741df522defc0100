//! Layouts that fit a position.

use super::{Purpose, Seed, Stream};
use crate::grade::Playthrough;
use crate::interrupt::checkpoint;
use crate::solver::{Budget, CountError, Meter, Prover, View, draw_mines};
use crate::{Cell, Difficulty, Error, Layout, Rules, Tile};

/// The layouts that are drawn in search of one that needs no guess.
const MOST_DRAWS: usize = 10_000;
/// The work of playing through a cell.
const WORK_PER_CELL: usize = 100;

impl Layout {
    /// A layout that fits `view`, each equally likely. Flags play no part. Under `noguess` rules it is one of those
    /// that logic clears from there. A seed repeats it within a release.
    ///
    /// Where the layouts cannot be counted in a few seconds, the error's kind is [`GaveUp`](crate::ErrorKind::GaveUp).
    ///
    /// ```
    /// use demine::solver::View;
    /// use demine::{Layout, Rules, Seed};
    ///
    /// let position = ".1.1...".parse()?;
    /// let layout = Layout::draw(View::new(&position, 1, Rules::Classic), Seed::new(7))?;
    /// assert_eq!(layout.to_string(), "..x....");
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn draw(view: View, seed: Seed) -> Result<Self, Error> {
        let (mut keys, meter) = (
            Stream::new(seed, Purpose::Draw),
            &mut Budget::DEFAULT.meter(),
        );
        let mut draw = |meter: &mut Meter| fitting(view, [], keys.next(), meter);
        let first = draw(meter).map_err(|why| match why {
            CountError::Impossible(why) => why.into(),
            CountError::Spent => checkpoint().map_or_else(Error::from, |()| Error::TooHardToDraw),
        })?;
        if view.rules() != Rules::NoGuess {
            return Ok(first);
        }
        let (size, position) = (first.size(), view.position());
        let open = || {
            size.cells()
                .filter(|&cell| matches!(position.tile(cell), Some(Tile::Open(_))))
        };
        let prover = &mut Prover::patient(size, view.mines());
        let more = std::iter::from_fn(|| {
            meter.spend(WORK_PER_CELL * size.area() as usize).ok()?;
            draw(meter).ok()
        });
        let mut layouts = std::iter::once(first).chain(more).take(MOST_DRAWS);
        let found = layouts
            .find(|layout| Playthrough::new(prover, layout, open()).clears_by(Difficulty::Total));
        checkpoint()?;
        found.ok_or(Error::NeedsAGuess)
    }
}

/// The layout that `key` picks among those that fit `view` and the cells that are `given` as mines or as safe.
pub(crate) fn fitting(
    view: View,
    given: impl IntoIterator<Item = (Cell, bool)>,
    key: u64,
    meter: &mut Meter,
) -> Result<Layout, CountError> {
    let mines = draw_mines(view, given, key, meter)?;
    Ok(Layout::new(view.position().size(), mines).expect("each mine is drawn once"))
}
