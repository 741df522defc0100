//! Laying the mines again, so that a guess ends as the `forgiving` and `strict` rules say.
//!
//! A new layout fits all that is open, and so every earlier position too. The moves of a game therefore play out
//! on its latest layout as they did, and undo, redo and saves need no other.

use super::history::Effect;
use super::{Game, Origin};
use crate::deal::{Purpose, Stream, fitting};
use crate::interrupt::checkpoint;
use crate::solver::{Budget, CountError, Standing};
use crate::{Cell, Error, Layout, Rules, Seed, Size, Tile, splitmix};

/// How far from a step the mines may move, at each try. Only a position that is too hard to count needs more than one.
const REACHES: [u32; 5] = [Size::MAX_SIDE, 32, 8, 4, 2];

impl Game {
    /// Makes the layout give a move with this `effect` on `cell` the outcome that the rules demand.
    #[cold]
    pub(super) fn arbitrate(&mut self, cell: Cell, effect: Option<Effect>) -> Result<(), Error> {
        let cells = &match effect {
            Some(Effect::Step) => vec![cell],
            Some(Effect::Chord(hidden)) => hidden.around(cell, self.size()).collect(),
            _ => return Ok(()),
        };
        let hits_a_mine = cells.iter().any(|&cell| self.layout.is_mine(cell));
        if !hits_a_mine && self.rules == Rules::Forgiving {
            return Ok(());
        }
        let mut arbiter = self.arbiter.take().unwrap_or_default();
        let standing = arbiter.judge(self.view(), cells);
        self.arbiter = Some(arbiter);
        let relaid = match (standing, hits_a_mine) {
            (Standing::Forced, true) => self.relaid(cells, false, &REACHES),
            (Standing::Unknown, true) => self.relaid(cells, false, &REACHES[1..]),
            (Standing::Needless(riskiest), false) => self.relaid(&[riskiest], true, &REACHES),
            _ => None,
        };
        checkpoint()?;
        if let Some(layout) = relaid {
            self.layout = layout;
            self.survey();
            if let Origin::Dealt(settings, seed, Some(first_step)) = self.origin
                && !matches!(self.position().tile(first_step), Some(Tile::Open(_)))
            {
                self.origin = Origin::Dealt(settings, seed, None);
            }
        }
        Ok(())
    }

    /// A layout that fits the position, and in which `cells` are all mines or all safe, if one is found.
    fn relaid(&self, cells: &[Cell], are_mines: bool, reaches: &[u32]) -> Option<Layout> {
        // Nothing but the game as it stands picks it, so a restored game goes on as this one does.
        let key = Stream::new(self.seed().unwrap_or(Seed::new(0)), Purpose::Relay).next();
        let key = splitmix::output(key, self.open_cells().into());
        let distance = |cell: Cell| {
            cell.row()
                .abs_diff(cells[0].row())
                .max(cell.col().abs_diff(cells[0].col()))
        };
        for &reach in reaches {
            let beyond = self.size().cells().filter(|&cell| distance(cell) > reach);
            let given = beyond.map(|cell| (cell, self.layout.is_mine(cell)));
            let given = given.chain(cells.iter().map(|&cell| (cell, are_mines)));
            match fitting(self.view(), given, key, &mut Budget::DEFAULT.meter()) {
                Err(CountError::Spent) => {}
                drawn => return drawn.ok(),
            }
        }
        None
    }
}
