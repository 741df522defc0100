use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Outcome;

const GAMES_A_PAGE: u64 = 256;

/// One bot's outcomes by game number, at half a byte a game, in whatever order they come.
#[derive(Default)]
pub struct Outcomes {
    /// Each half of a byte is 0, or one more than an outcome's discriminant.
    pages: BTreeMap<u64, Box<[u8; GAMES_A_PAGE as usize / 2]>>,
}

/// The page, the byte and the shift of a game's outcome.
fn place(game: u64) -> (u64, usize, u64) {
    (
        game / GAMES_A_PAGE,
        (game % GAMES_A_PAGE / 2) as usize,
        game % 2 * 4,
    )
}

fn outcome_on(page: &[u8], game: u64) -> Option<Outcome> {
    let (_, byte, shift) = place(game);
    let code = (page[byte] >> shift & 0xf).checked_sub(1)?;
    Some(Outcome::ALL[usize::from(code)])
}

impl Outcomes {
    pub fn get(&self, game: u64) -> Option<Outcome> {
        outcome_on(&**self.pages.get(&place(game).0)?, game)
    }

    pub fn insert(&mut self, game: u64, outcome: Outcome) {
        let (page, byte, shift) = place(game);
        let page = self.pages.entry(page).or_insert_with(|| Box::new([0; _]));
        page[byte] = page[byte] & !(0xf << shift) | (outcome as u8 + 1) << shift;
    }

    /// The games that have an outcome, in order.
    pub fn iter(&self) -> impl Iterator<Item = (u64, Outcome)> {
        self.pages.iter().flat_map(|(number, page)| {
            let games = number * GAMES_A_PAGE..(number + 1) * GAMES_A_PAGE;
            games.filter_map(|game| Some((game, outcome_on(&**page, game)?)))
        })
    }

    /// How many games have an outcome on at least one of `all`.
    pub fn games_in_any<'a>(all: impl Iterator<Item = &'a Self> + Clone) -> u64 {
        let only_from_here = |(earlier, outcomes): (usize, &Self)| {
            let is_new = |game| {
                all.clone()
                    .take(earlier)
                    .all(|other| other.get(game).is_none())
            };
            outcomes.iter().filter(|&(game, _)| is_new(game)).count() as u64
        };
        all.clone().enumerate().map(only_from_here).sum()
    }

    /// The stretches of games from 1 to `last` that have no outcome, in order.
    pub fn gaps(&self, last: u64) -> impl Iterator<Item = RangeInclusive<u64>> {
        let present = self
            .iter()
            .map(|(game, _)| game)
            .take_while(move |&game| game <= last);
        let mut previous = 0;
        let gap_before = move |game| std::mem::replace(&mut previous, game) + 1..=game - 1;
        present
            .chain([last + 1])
            .map(gap_before)
            .filter(|gap| !gap.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcomes_of(games: &[u64]) -> Outcomes {
        let mut outcomes = Outcomes::default();
        games
            .iter()
            .zip(Outcome::ALL)
            .for_each(|(&game, outcome)| outcomes.insert(game, outcome));
        outcomes
    }

    #[test]
    fn outcomes_come_back_in_game_order() {
        let outcomes = outcomes_of(&[256, 255, 1 << 39, 1, 3, 2]);
        let [won, lost, resigned, timeout, crash, illegal] = Outcome::ALL;
        let expected = [
            (1, timeout),
            (2, illegal),
            (3, crash),
            (255, lost),
            (256, won),
            (1 << 39, resigned),
        ];
        assert_eq!(Vec::from_iter(outcomes.iter()), expected);
        assert_eq!((outcomes.get(255), outcomes.get(254)), (Some(lost), None));
    }

    #[test]
    fn gaps_are_found_at_the_start_in_the_middle_and_at_the_end() {
        let outcomes = outcomes_of(&[2, 3, 700, 1200]);
        assert_eq!(
            Vec::from_iter(outcomes.gaps(1000)),
            [1..=1, 4..=699, 701..=1000]
        );
        assert_eq!(outcomes.gaps(0).count(), 0);
    }
}
