use super::plan::GameList;
use super::worker::{MatchRound, Played};
use crate::log::{Header, Writer};
use crate::outcome::Ending;
use crate::results::{BotTally, Cost, Fault, FigureStore, pairs_of};
use crate::stats::{Millionths, PairTally};
use crate::{ArenaError, Outcome, Stop, Summary};

/// How far a run has come.
pub struct MatchProgress {
    /// The boards that have been scored.
    pub done: u64,
    /// The boards of the whole run.
    pub total: u64,
    /// Each bot's share of wins.
    pub win_rates: Vec<f64>,
    /// The bots' first faults of each kind since the last report, each with the bot's name.
    pub faults: Vec<(String, Fault)>,
}

/// Counts and logs the boards of a run, which it is given in order.
pub struct Scorer {
    header: Header,
    games: GameList,
    log: Option<Writer>,
    tallies: Vec<BotTally>,
    pairs: Vec<PairTally>,
    /// Those of a resumed log's games.
    logged_figures: FigureStore,
    is_reviewed: bool,
    /// Room that is reused for each board's scores.
    scores: Vec<(bool, Option<Millionths>)>,
    boards_scored: u64,
    games_played: u64,
    unreported: Vec<(String, Fault)>,
}

impl Scorer {
    /// `tallies` are those of a resumed log, or empty.
    pub fn new(
        header: Header,
        games: GameList,
        mut tallies: Vec<BotTally>,
        logged_figures: FigureStore,
        is_reviewed: bool,
        log: Option<Writer>,
    ) -> Self {
        tallies.resize_with(header.bots.len(), BotTally::default);
        Self {
            pairs: pairs_of(tallies.len())
                .map(|_| PairTally::default())
                .collect(),
            header,
            games,
            log,
            tallies,
            logged_figures,
            is_reviewed,
            scores: Vec::new(),
            boards_scored: 0,
            games_played: 0,
            unreported: Vec::new(),
        }
    }

    pub fn boards_scored(&self) -> u64 {
        self.boards_scored
    }

    /// Scores the next board, and tells whether that decides the match.
    pub fn score(&mut self, round: &MatchRound) -> Result<bool, ArenaError> {
        if let Some(log) = &mut self.log {
            log.append(&round.lines)?;
        }
        self.scores.clear();
        for (place, (ending, played)) in round.scores.iter().enumerate() {
            let figure = match played {
                Some(played) => {
                    self.count(place, round.game, ending, played);
                    let luck = played.review.as_ref().and_then(|review| review.luck);
                    played.answer.as_ref().map(|answer| answer.cost).or(luck)
                }
                None => self.logged_figures.get(place, round.game)?,
            };
            self.scores.push((ending.outcome == Outcome::Won, figure));
        }
        for (tally, (first, second)) in self.pairs.iter_mut().zip(pairs_of(self.tallies.len())) {
            tally.add_in(
                self.header.settings.problems,
                [self.scores[first], self.scores[second]],
            );
        }
        self.boards_scored += 1;
        let results = || self.pairs[0].split(self.header.sprt_adjusted);
        let test = self.header.sprt;
        Ok(test.is_some_and(|test| test.verdict(results()).is_some()))
    }

    /// Counts a game that this run played.
    fn count(&mut self, place: usize, game: u64, ending: &Ending, played: &Played) {
        self.games_played += 1;
        let tally = &mut self.tallies[place];
        tally.redone += u64::from(played.redo == 1);
        if let Some(answer) = &played.answer {
            tally.exam.add(game, ending.outcome == Outcome::Won, answer);
        }
        if let Some(review) = &played.review {
            tally.review.add(game, ending.outcome, review);
        }
        if let Some(fault) = tally.add(game, ending.outcome, played.effort, ending.why.as_deref()) {
            self.unreported
                .push((self.header.bots[place].name.clone(), fault.clone()));
        }
    }

    pub fn flush(&mut self) -> Result<(), ArenaError> {
        self.log.iter_mut().try_for_each(Writer::flush)
    }

    pub fn progress(&mut self) -> MatchProgress {
        let win_rate =
            |tally: &BotTally| tally.count(Outcome::Won) as f64 / tally.games().max(1) as f64;
        MatchProgress {
            done: self.boards_scored,
            total: self.games.count,
            win_rates: self.tallies.iter().map(win_rate).collect(),
            faults: std::mem::take(&mut self.unreported),
        }
    }

    /// Sums the run up. `cost` is given the number of games played in it.
    pub fn summary(&self, stop: Option<Stop>, cost: impl FnOnce(u64) -> Cost) -> Summary {
        let ran_out = if self.games.is_cut_short {
            Stop::OutOfBoards
        } else {
            Stop::Finished
        };
        Summary::new(
            &self.header,
            self.boards_scored,
            stop.unwrap_or(ran_out),
            &self.tallies,
            &self.pairs,
            self.is_reviewed,
        )
        .with_cost(cost(self.games_played))
    }
}
