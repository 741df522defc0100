//! Counting each component alone, so that a hard one does not spoil the others.

use crate::solver::budget::Meter;
use crate::solver::count::{CountError, Counter, Frontier, WeightedTrellis};
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Cause, Impossible, Knowledge};

/// Whatever the others have used, a component may spend this on each of its cells. That is enough for
/// a line of clues, however long and winding.
const WORK_PER_CELL: u64 = 5000;

/// The components of a position, by whether they could be counted.
#[derive(Debug, Default)]
pub struct Components {
    pub counted: Vec<WeightedTrellis>,
    /// The constraints of the others.
    pub hard: Vec<Spot>,
}

/// Counts the components that `meter` allows, smallest first, and settles the cells that they prove.
pub fn settle_by_components(known: &mut Knowledge, meter: Meter) -> Result<Components, Impossible> {
    let (mut constraints, mut frontier) = (Vec::new(), Frontier::default());
    known.list_constraints(&mut constraints);
    frontier.gather(known, &constraints);
    frontier
        .components
        .sort_by_key(|component| component.cells.len());
    let (mut components, mut counter) = (Components::default(), Counter::default());
    let mut shared = meter.left();
    for component in &frontier.components {
        let clues = frontier.clues_in(component);
        let own = &mut meter.with_work(shared + WORK_PER_CELL * component.cells.len() as u64);
        let counted = match meter.is_late() {
            true => Err(CountError::Spent),
            false => counter.count_component(known, clues, own),
        };
        match counted {
            Ok(trellis) => {
                for (cell, fact) in trellis.certain_cells() {
                    known.settle(cell, fact, Cause::Count);
                }
                components.counted.push(trellis);
            }
            Err(CountError::Spent) => components.hard.extend(clues),
            Err(CountError::Impossible(why)) => return Err(why),
        }
        shared = shared.min(own.left());
    }
    known.propagate()?;
    Ok(components)
}
