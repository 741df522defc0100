//! Writing the opening book: the candidates of each common position are played out with the same luck.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sandbox::Sandbox;
use super::world::Luck;
use crate::Settings;
use crate::solver::grid::Spot;
use crate::solver::guess::book;
use crate::solver::guess::judge::Candidate;
use crate::solver::guess::network::FITTED;

/// A position enters the book if one game in this many reaches it.
const RAREST: usize = 500;
/// The candidates that the look-ahead ranks.
const SEARCHED: usize = 24;
/// The candidates that are still in the running, and the share of the games that they have then played.
const HEATS: [(usize, f64); 3] = [(8, 0.1), (4, 0.35), (2, 1.0)];
/// The look-ahead's ranking counts for as much as this many games.
const FORECAST_WEIGHT: f64 = 10_000.0;

struct Author {
    sandbox: Sandbox<'static>,
    random: Xoshiro256PlusPlus,
    lines: BTreeMap<String, String>,
    fewest_games: usize,
}

/// The book's lines for the positions that are common among so many `games`.
pub fn opening_book(settings: Settings, games: usize) -> Vec<String> {
    let mut author = Author {
        sandbox: Sandbox::new(&FITTED),
        random: Xoshiro256PlusPlus::seed_from_u64(0),
        lines: BTreeMap::new(),
        fewest_games: games.div_ceil(RAREST),
    };
    if let Some(first) = author.sandbox.clear(settings) {
        author.extend(first, games);
    }
    author
        .lines
        .iter()
        .map(|(key, step)| format!("{key}: {step}"))
        .collect()
}

impl Author {
    /// Adds the common positions that follow a step on `spot`, from one that so many `games` reach.
    fn extend(&mut self, spot: Spot, games: usize) {
        let mut outcomes: BTreeMap<String, (Luck, usize)> = BTreeMap::new();
        for _ in 0..games {
            let luck = Luck(self.random.random());
            if let Some(key) = self.after(spot, luck, |author| author.key()) {
                outcomes.entry(key).or_insert((luck, 0)).1 += 1;
            }
        }
        for (key, (luck, games)) in outcomes {
            if games >= self.fewest_games && !self.lines.contains_key(&key) {
                self.after(spot, luck, |author| {
                    let best = author.best_step(games)?;
                    let cell = author.sandbox.logic.known.grid().cell(best);
                    author
                        .lines
                        .insert(key, format!("{},{}", cell.row(), cell.col()));
                    author.extend(best, games);
                    Some(())
                });
            }
        }
    }

    /// Steps on `spot` in the layout of `luck`, plays on to the next guess, calls `then`, and takes it all back.
    fn after<T>(
        &mut self,
        spot: Spot,
        luck: Luck,
        then: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.sandbox.count()?;
        self.sandbox.draw(luck);
        let checkpoint = self.sandbox.logic.known.checkpoint();
        let played = self
            .sandbox
            .open(spot)
            .and_then(|()| self.sandbox.play_safe_cells());
        let result = played.and_then(|()| then(self));
        self.sandbox.logic.known.rewind(checkpoint);
        result
    }

    fn key(&self) -> Option<String> {
        let known = &self.sandbox.logic.known;
        book::key(known, self.sandbox.turn.mines).filter(|_| known.unknown_cells() > 0)
    }

    fn best_step(&mut self, games: usize) -> Option<Spot> {
        let mut candidates = self.sandbox.candidates();
        candidates.truncate(SEARCHED);
        let mut entrants: Vec<_> = self
            .sandbox
            .rate(candidates)?
            .into_iter()
            .map(|candidate| (candidate, 0.0))
            .collect();
        let mut played = 0;
        for (width, share) in HEATS {
            entrants.truncate(width);
            let end = (games as f64 * share) as usize;
            for _ in played..end {
                let luck = Luck(self.random.random());
                let results: Option<Vec<_>> = entrants
                    .iter()
                    .map(|(step, _)| self.result(step, luck))
                    .collect();
                for ((_, wins), result) in entrants.iter_mut().zip(results.unwrap_or_default()) {
                    *wins += result;
                }
            }
            played = end;
            let worth = |(step, wins): &(Candidate, f64)| step.worth * FORECAST_WEIGHT + wins;
            entrants.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        }
        Some(entrants.first()?.0.spot)
    }

    /// The chance of surviving `step` and all later guesses, in a game with `luck`.
    fn result(&mut self, step: &Candidate, luck: Luck) -> Option<f64> {
        self.sandbox.count()?;
        self.sandbox.draw(luck);
        let checkpoint = self.sandbox.logic.known.checkpoint();
        let rest = self
            .sandbox
            .survive(step.spot, luck)
            .and_then(|()| self.sandbox.play_out(luck));
        self.sandbox.logic.known.rewind(checkpoint);
        Some(step.safety * rest?)
    }
}
