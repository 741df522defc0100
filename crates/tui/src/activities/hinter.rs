//! A hint, and the cells that its proof uses.

use std::collections::HashMap;

use demine_core::play::{deduction_in_words, hint_in_words};
use demine_core::solver::{Level, Player};
use demine_core::{Cell, Game, Hint, Move, Setup};

use crate::background::Background;
use crate::scene::{Remark, Spotlight};

#[derive(Default)]
pub struct Hinter {
    hint: Background<Option<Hint>>,
    /// The one deduction that is shown, or else all are.
    focus: Option<usize>,
    spotlights: HashMap<Cell, Spotlight>,
}

impl Hinter {
    /// Asks for a hint, or if there is one, turns to its next deduction.
    pub fn ask(&mut self, game: &Game, level: Level, cursor: &mut Cell) {
        let game = game.clone();
        self.find_or_go_on(move || game.hint(&mut Player::new(level)).ok(), cursor);
    }

    /// The same for the proof of one `cell`, if that is safe.
    pub fn explain(&mut self, setup: Setup, cell: Cell, cursor: &mut Cell) {
        let explain = move || {
            let advice = setup.explain(cell).ok()??;
            Some(Hint::new(advice, &setup.position))
        };
        self.find_or_go_on(explain, cursor);
    }

    fn find_or_go_on(
        &mut self,
        find: impl FnOnce() -> Option<Hint> + Send + 'static,
        cursor: &mut Cell,
    ) {
        if let Some(hint) = self.hint() {
            let (length, next) = (
                hint.reason().proof().len(),
                self.focus.map_or(0, |at| at + 1),
            );
            self.focus = (length > 1 && next < length).then_some(next);
            self.point_out(cursor);
        } else if !self.hint.is_pending() {
            self.hint = Background::start(find);
        }
    }

    /// Puts the cursor on a hint that has just come, and tells whether one has.
    pub fn poll(&mut self, cursor: &mut Cell) -> bool {
        let has_come = self.hint.poll();
        if has_come {
            self.point_out(cursor);
        }
        has_come
    }

    pub fn spotlight(&self, cell: Cell) -> Option<Spotlight> {
        self.spotlights.get(&cell).copied()
    }

    pub fn remark(&self) -> Option<Remark> {
        if self.hint.is_pending() {
            return Some(Remark::Plain("Thinking.".to_owned()));
        }
        let hint = self.hint()?;
        Some(Remark::Plain(self.focus.map_or_else(
            || hint_in_words(hint),
            |at| deduction_in_words(hint.reason().proof(), at),
        )))
    }

    fn hint(&self) -> Option<&Hint> {
        self.hint.answer()?.as_ref()
    }

    fn point_out(&mut self, cursor: &mut Cell) {
        let Some(hint) = self.hint() else {
            return;
        };
        let (chosen, proof) = (hint.chosen(), hint.reason().proof());
        let shown = self
            .focus
            .map_or(hint.reason().told(), |at| &proof[at..=at]);
        let mut spotlights = HashMap::new();
        for deduction in shown {
            for (cells, spotlight) in [
                (&deduction.clues, Spotlight::Clue),
                (&deduction.safe, Spotlight::Safe),
                (&deduction.mines, Spotlight::Mine),
            ] {
                spotlights.extend(cells.iter().map(|&cell| (cell, spotlight)));
            }
        }
        if proof.is_empty() && matches!(chosen, Move::Step(_)) {
            spotlights.insert(chosen.cell(), Spotlight::Best);
        }
        *cursor = chosen.cell();
        self.spotlights = spotlights;
    }
}
