//! Analysing a position that is cut out of a larger board, or that may have been.

use super::analysis::{Analysis, CellChances, analyze_whole};
use super::options::Options;
use crate::solver::knowledge::Impossible;
use crate::solver::network::Networks;
use crate::{Cell, Position, Sides};

/// Analyses `part` with hidden cells beyond its cuts, which stand for whatever is there, and keeps what is in sight.
pub(super) fn analyze_part(
    part: &Position,
    known_mines: &[Cell],
    options: &Options,
) -> Result<Analysis, Impossible> {
    if let Some(&outside) = known_mines
        .iter()
        .find(|&&mine| !part.size().contains(mine))
    {
        return Err(Impossible::KnownMine(outside));
    }
    let known_mines = Vec::from_iter(
        known_mines
            .iter()
            .map(|&mine| part.among_surroundings(mine)),
    );
    let own = |cell| part.in_sight(cell).unwrap_or(cell);
    let whole = analyze_whole(
        &part.with_surroundings(),
        None,
        &known_mines,
        options,
        Networks::built_in,
    );
    let whole = whole.map_err(|why| match why {
        Impossible::Clue { cell, .. } => Impossible::at(own(cell)),
        Impossible::KnownMine(cell) => Impossible::KnownMine(own(cell)),
        other => other,
    })?;
    let in_sight = |cells: &[Cell]| {
        cells
            .iter()
            .filter_map(|&cell| part.in_sight(cell))
            .collect()
    };
    let chances = whole.size.cells().zip(&whole.chances.0);
    let chances = chances.filter_map(|(cell, &chance)| part.in_sight(cell).map(|_| chance));
    let analysis = Analysis {
        size: part.size(),
        chances: CellChances(chances.collect()),
        safe: in_sight(&whole.safe),
        certain_mines: in_sight(&whole.certain_mines),
        wrong_flags: in_sight(&whole.wrong_flags),
        ..whole
    };
    Ok(analysis.with_the_safest_step(options))
}

/// Whether the numbers of `position` fit a board that goes on beyond all its sides.
pub(super) fn fits_if_cut(position: &Position, known_mines: &[Cell], options: &Options) -> bool {
    let part = position.clone().with_cut(Sides::ALL);
    position.cut() != Sides::ALL
        && part.is_ok_and(|part| analyze_part(&part, known_mines, &options.density(None)).is_ok())
}
