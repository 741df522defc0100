//! Writing the opening book, by playing each candidate on all the boards that lead to a position.
//!
//! A step's worth is the network's forecast, corrected by how its games then turn out. So the luck
//! of hitting a mine or not, which the forecast weighs exactly, adds no noise.

use std::collections::{BTreeMap, HashMap};

use super::Exercise;
use super::sandbox::Sandbox;
use crate::solver::grid::Spot;
use crate::solver::guess::book;
use crate::solver::guess::judge::Candidate;
use crate::solver::guess::network::FITTED;

/// A position enters the book if one game in this many reaches it.
const RAREST: usize = 250;
/// The candidates that are still in the running, and the share of the games that they have then played.
const HEATS: [(usize, f64); 3] = [(12, 0.1), (6, 0.35), (3, 1.0)];
/// The forecast counts for as much as this many games.
const FORECAST_WEIGHT: f64 = 2000.0;

/// What the network expects of a step: in all, and after each number.
#[derive(Clone, Copy)]
struct Forecast {
    spot: Spot,
    worth: f64,
    after: [f64; 9],
}

struct Author<'a> {
    sandbox: Sandbox<'a>,
    deal: &'a dyn Fn(u64) -> Exercise,
    /// The step that look-ahead takes in each early position met so far.
    habits: HashMap<String, Forecast>,
    lines: BTreeMap<String, String>,
    games: usize,
}

/// The book's lines for the boards that `deal` makes from the numbers 1 to `games`, all of one kind.
pub fn opening_book(games: u64, deal: &dyn Fn(u64) -> Exercise) -> Vec<String> {
    let first = deal(1);
    let sandbox = Sandbox::new(&FITTED, first.size);
    let start = sandbox.logic.known.grid().spot(first.start);
    let mut author = Author {
        sandbox,
        deal,
        habits: HashMap::new(),
        lines: BTreeMap::new(),
        games: games as usize,
    };
    author.extend(start, &(1..=games).collect::<Vec<_>>());
    author
        .lines
        .iter()
        .map(|(key, step)| format!("{key}: {step}"))
        .collect()
}

impl Author<'_> {
    /// Adds the common positions that follow a step on `spot` in `games`, which all show the present one.
    fn extend(&mut self, spot: Spot, games: &[u64]) {
        let mut outcomes: BTreeMap<String, Vec<u64>> = BTreeMap::new();
        for &game in games {
            let exercise = (self.deal)(game);
            if let Some(key) = self.after(&exercise, spot, |author, _| author.key(&exercise)) {
                outcomes.entry(key).or_default().push(game);
            }
        }
        for (key, games) in outcomes {
            if games.len() * RAREST >= self.games && !self.lines.contains_key(&key) {
                let exercise = (self.deal)(games[0]);
                self.after(&exercise, spot, |author, _| {
                    let best = author.best_step(exercise.mines, &games)?;
                    let cell = author.sandbox.logic.known.grid().cell(best);
                    author
                        .lines
                        .insert(key, format!("{},{}", cell.row(), cell.col()));
                    author.extend(best, &games);
                    Some(())
                });
            }
        }
    }

    /// Steps on `spot`, plays on to the next guess, calls `then` with the number shown, and takes it all back.
    fn after<T>(
        &mut self,
        exercise: &Exercise,
        spot: Spot,
        then: impl FnOnce(&mut Self, u8) -> Option<T>,
    ) -> Option<T> {
        let checkpoint = self.sandbox.logic.known.checkpoint();
        let number = self.sandbox.open(exercise, spot);
        let number = number.filter(|_| self.sandbox.play_safe_cells(exercise).is_some());
        let result = number.and_then(|number| then(self, number));
        self.sandbox.logic.known.rewind(checkpoint);
        result
    }

    fn key(&self, exercise: &Exercise) -> Option<String> {
        let known = &self.sandbox.logic.known;
        book::key(known, exercise.mines).filter(|_| known.unknown_cells() > 0)
    }

    fn best_step(&mut self, mines: u32, games: &[u64]) -> Option<Spot> {
        let mut entrants = Vec::new();
        for candidate in self.searched_candidates(mines, 2 * HEATS[0].0)? {
            entrants.push((self.forecast(candidate.spot, mines)?, 0.0));
        }
        let mut played = 0;
        for (width, share) in HEATS {
            entrants.truncate(width);
            let end = (games.len() as f64 * share) as usize;
            for &game in &games[played..end] {
                let exercise = (self.deal)(game);
                for (forecast, surprise) in &mut entrants {
                    *surprise += self.surprise(&exercise, forecast);
                }
            }
            played = end;
            let worth = |(forecast, surprise): &(Forecast, f64)| {
                forecast.worth + surprise / (played as f64 + FORECAST_WEIGHT)
            };
            entrants.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        }
        Some(entrants.first()?.0.spot)
    }

    fn searched_candidates(&mut self, mines: u32, width: usize) -> Option<Vec<Candidate>> {
        self.sandbox.count(mines)?;
        let mut candidates = self.sandbox.candidates(mines);
        candidates.truncate(width);
        self.sandbox.rate(candidates, mines)
    }

    fn forecast(&mut self, spot: Spot, mines: u32) -> Option<Forecast> {
        self.sandbox.count(mines)?;
        let layouts = self.sandbox.logic.counter.odds.layouts;
        let mut forecast = Forecast {
            spot,
            worth: 0.0,
            after: [0.0; 9],
        };
        for (number, after) in (0..).zip(&mut forecast.after) {
            let checkpoint = self.sandbox.logic.known.checkpoint();
            self.sandbox.logic.known.open(spot, number);
            if self.sandbox.count(mines).is_some() {
                *after = self.sandbox.judge(mines).win_chance.into();
                forecast.worth += *after * self.sandbox.logic.counter.odds.layouts.ratio(layouts);
            }
            self.sandbox.logic.known.rewind(checkpoint);
        }
        Some(forecast)
    }

    /// How much better one game goes after a step than was forecast for the number that it shows.
    fn surprise(&mut self, exercise: &Exercise, forecast: &Forecast) -> f64 {
        let surprise = self.after(exercise, forecast.spot, |author, number| {
            Some(author.worth(exercise)? - forecast.after[usize::from(number)])
        });
        surprise.unwrap_or(0.0)
    }

    /// The worth of a position that needs a guess: played on while it is early, and judged after that.
    fn worth(&mut self, exercise: &Exercise) -> Option<f64> {
        let Some(key) = self.key(exercise) else {
            return Some(self.sandbox.judge(exercise.mines).win_chance.into());
        };
        let habit = match self.habits.get(&key) {
            Some(&habit) => habit,
            None => {
                let spot = self.searched_candidates(exercise.mines, 3)?.first()?.spot;
                let habit = self.forecast(spot, exercise.mines)?;
                *self.habits.entry(key).or_insert(habit)
            }
        };
        Some(habit.worth + self.surprise(exercise, &habit))
    }
}
