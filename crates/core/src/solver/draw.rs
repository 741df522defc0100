//! Drawing the mines of a layout that fits a position, each layout equally likely.

use super::budget::Meter;
use super::count::{CountError, Counted, Counter, Sampler};
use super::grid::Spot;
use super::knowledge::{Cause, Fact, Impossible, Knowledge, View};
use crate::{Cell, splitmix};

/// The mines of a layout that fits `view`, and has a mine or none in each of the cells that are `given`.
/// The `key` picks it.
pub(crate) fn draw_mines(
    view: View,
    given: impl IntoIterator<Item = (Cell, bool)>,
    key: u64,
    meter: &mut Meter,
) -> Result<Vec<Cell>, CountError> {
    view.check_whole()?;
    let (known, counter) = (&mut Knowledge::of_view(view)?, &mut Counter::default());
    let grid = *known.grid();
    for (cell, is_mine) in given {
        let fact = if is_mine { Fact::Mine } else { Fact::Safe };
        match known.fact(grid.spot(cell)) {
            Fact::Unknown => known.settle(grid.spot(cell), fact, Cause::Seen),
            Fact::Mine if !is_mine => return Err(Impossible::KnownMine(cell).into()),
            _ => {}
        }
    }
    let position = Counted::new(known, counter, view.mines(), meter)?;
    meter.hold(Sampler::bytes_for(&position))?;
    let (random, mut mines) = (
        |spot: Spot| splitmix::output(key, spot.0.into()),
        Vec::new(),
    );
    Sampler::default().draw(&position, random, random, &mut mines);
    Ok(mines.into_iter().map(|spot| grid.cell(spot)).collect())
}
