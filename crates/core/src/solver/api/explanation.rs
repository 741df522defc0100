//! Why one cell is safe, on a whole board or on a part, with a mine total or without.

use super::density::Density;
use super::options::Options;
use crate::solver::budget::Budget;
use crate::solver::count::Counter;
use crate::solver::knowledge::Impossible;
use crate::solver::proof::{Advice, proof_of};
use crate::{Cell, Setup};

impl Setup {
    /// Why `cell` is safe, if it is: a short proof that stands alone.
    pub fn explain(&self, cell: Cell) -> Result<Option<Advice>, Impossible> {
        let (options, counter) = (Options::default().best_step(false), &mut Counter::default());
        if !self.analyze(options)?.safe().contains(&cell) {
            return Ok(None);
        }
        let meter = &mut Budget::DEFAULT.meter();
        if let Some(view) = self.view() {
            return Ok(
                proof_of(cell, counter, view, meter).map(|reason| Advice::step(cell, reason))
            );
        }
        // The search wants a total. A likely one stands in, and a proof that leans on it is none.
        let part = &self.position;
        let mut whole = Self {
            known_mines: self
                .known_mines
                .iter()
                .map(|&mine| part.among_surroundings(mine))
                .collect(),
            ..Self::new(part.with_surroundings(), None)
        };
        let likely = whole.analyze(options.density(Some(Density::usual(part))))?;
        let chances = whole
            .position
            .size()
            .cells()
            .filter_map(|cell| likely.probability(cell));
        let expected = chances.sum::<f64>().round() as u32;
        let reason = [expected, expected + 1, expected.saturating_sub(1)]
            .into_iter()
            .find_map(|mines| {
                whole.mines = Some(mines);
                let reason =
                    proof_of(part.among_surroundings(cell), counter, whole.view()?, meter)?;
                reason
                    .proof()
                    .iter()
                    .all(|deduction| !deduction.total)
                    .then_some(reason)
            });
        Ok(reason.map(|reason| Advice::step(cell, reason.within(part))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Level, Player};
    use crate::{Game, Position, Preset, Rules, Seed, Sides, Size};

    fn words(position: &str, cell: Cell) -> Option<String> {
        let advice = Setup::new(position.parse().unwrap(), None)
            .explain(cell)
            .unwrap();
        advice.map(|advice| advice.reason.to_string())
    }

    #[test]
    fn without_a_total_the_numbers_alone_explain_a_cell() {
        assert_eq!(
            words("1.1...", Cell::new(1, 4)).unwrap(),
            "the 1 at 1 1 forces a mine at 1 2, so the 1 at 1 3 has all its mines"
        );
        assert_eq!(words("1.1...", Cell::new(1, 5)), None);
    }

    #[test]
    fn a_proof_on_a_part_names_its_cells_as_they_are_seen_and_counts_those_beyond_the_cut() {
        assert_eq!(
            words("3./11/.. cut=top", Cell::new(3, 1)).unwrap(),
            "the 3 at 1 1 forces a mine at 1 2, so the 1 at 2 1 has all its mines"
        );
        assert_eq!(
            words("22. cut=top", Cell::new(1, 3)).unwrap(),
            "the 2 at 1 1 forces mines at 2 cells beyond the cut, so the 2 at 1 2 has all its mines"
        );
    }

    #[test]
    fn every_safe_cell_of_a_crop_has_a_proof_from_clues_in_sight() {
        let (settings, mut player, mut proofs) = (
            Preset::Expert.settings(Rules::Modern).unwrap(),
            Player::new(Level::Fast),
            0,
        );
        for seed in 0..60 {
            let mut game = Game::new(settings, Seed::from(seed));
            for _ in 0..40 {
                _ = game.hint(&mut player).map(|hint| game.play(hint.chosen()));
            }
            let size = Size::new(7, 9).unwrap();
            let seen = |cell: Cell| {
                game.position()
                    .tile(Cell::new(cell.row() + 1, cell.col() + 1))
                    .unwrap()
            };
            let crop = Position::from_tiles(size, &Vec::from_iter(size.cells().map(seen))).unwrap();
            let part = Setup::new(crop.with_cut(Sides::ALL).unwrap(), None);
            for &cell in part.analyze(Options::default()).unwrap().safe() {
                let reason = part.explain(cell).unwrap().unwrap().reason;
                let cells = reason
                    .proof()
                    .iter()
                    .flat_map(|one| [&one.clues, &one.safe, &one.mines]);
                assert!(cells.flatten().all(|&cell| size.contains(cell)));
                assert!(reason.proof().last().unwrap().safe.contains(&cell));
                proofs += 1;
            }
        }
        assert!(proofs > 50, "{proofs}");
    }
}
