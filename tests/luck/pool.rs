//! Matches that are drawn, with replacement, from a pool of games that were really played and reviewed.
//!
//! The pool stands for all boards, so its win rates are the true ones. Its luck is shifted to a mean of
//! zero, as that of all boards is; `Pool::drift` tells whether the shift is more than chance.

use demine::review::Reviewer;
use demine::{Game, Seed, Settings, Status};
use demine_arena::{Adjusted, LuckFit, Millionths, PairTally, Score, Sprt, SprtVerdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::bots::{Bot, Habit};

const SEED: u64 = 13;

/// One bot's games. Every pool of the same settings has the same boards.
pub struct Pool {
    games: Vec<Score>,
    /// The mean luck before the shift, in standard errors.
    pub drift: f64,
}

/// How a sequential test fared.
pub struct Trials {
    /// The share of matches with a wrong verdict.
    pub wrong: f64,
    pub mean_games: f64,
}

fn generator() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(SEED)
}

fn share_of(matches: u32, mut holds: impl FnMut() -> bool) -> f64 {
    (0..matches).filter(|_| holds()).count() as f64 / f64::from(matches)
}

fn adjust<'a>(games: impl Iterator<Item = &'a Score>) -> Adjusted {
    let mut fit = LuckFit::default();
    let count = games
        .map(|game| fit.add_game(game.won, game.luck.unwrap()))
        .count();
    fit.of_all(count as u64).unwrap()
}

impl Pool {
    pub fn play(habit: Habit, settings: Settings, boards: u32) -> Self {
        let (mut bot, mut reviewer, mut random) =
            (Bot::new(habit), Reviewer::default(), generator());
        let play = |board: u32| {
            let mut game = Game::new(settings, Seed::new(SEED).for_board(board.into()));
            bot.play(&mut game, &mut random);
            let luck = reviewer.review(&game).luck().unwrap();
            (game.status() == Status::Won, luck)
        };
        let games: Vec<_> = (1..=boards).map(play).collect();
        let sum: f64 = games.iter().map(|(_, luck)| luck).sum();
        let squares: f64 = games.iter().map(|(_, luck)| luck * luck).sum();
        let shifted = |&(won, luck): &(bool, f64)| Score {
            won,
            luck: Some(Millionths::nearest(luck - sum / f64::from(boards))),
        };
        Self {
            games: games.iter().map(shifted).collect(),
            drift: sum / squares.sqrt(),
        }
    }

    pub fn win_rate(&self) -> f64 {
        self.games.iter().filter(|game| game.won).count() as f64 / self.games.len() as f64
    }

    /// How many times lower the variance is with the luck taken out.
    pub fn gain(&self) -> f64 {
        adjust(self.games.iter()).gain
    }

    /// The share of matches of so many `games` whose adjusted interval holds the true win rate.
    pub fn coverage(&self, games: usize, matches: u32) -> f64 {
        let (truth, mut random) = (self.win_rate(), generator());
        share_of(matches, || {
            let drawn = (0..games).map(|_| self.games.choose(&mut random).unwrap());
            let (_, [low, high]) = adjust(drawn).win_rate();
            (low..=high).contains(&truth)
        })
    }
}

/// Two bots on the same boards.
#[derive(Clone, Copy)]
pub struct Rivals<'a> {
    pools: [&'a Pool; 2],
    /// Each one's chance of crashing before its first step.
    crashes: [f64; 2],
}

impl<'a> Rivals<'a> {
    pub fn new(a: &'a Pool, b: &'a Pool) -> Self {
        Self {
            pools: [a, b],
            crashes: [0.0; 2],
        }
    }

    /// The same bots, of which one crashes just so often that the first leads by `lead`.
    pub fn with_lead(self, lead: f64) -> Self {
        let [a, b] = self.pools.map(Pool::win_rate);
        assert!(
            a >= lead,
            "no crashes give a lead of {lead} to a bot at {a}"
        );
        let crashes = match a - b > lead {
            true => [1.0 - (b + lead) / a, 0.0],
            false => [0.0, 1.0 - (a - lead) / b],
        };
        Self { crashes, ..self }
    }

    fn lead(self) -> f64 {
        let [a, b] = [0, 1].map(|bot| self.pools[bot].win_rate() * (1.0 - self.crashes[bot]));
        a - b
    }

    fn play_board(self, tally: &mut PairTally, random: &mut Xoshiro256PlusPlus) {
        let crash = Score {
            won: false,
            luck: Some(Millionths(0)),
        };
        let board = random.random_range(0..self.pools[0].games.len());
        let [a, b] = [0, 1].map(|bot| match random.random::<f64>() < self.crashes[bot] {
            true => crash,
            false => self.pools[bot].games[board],
        });
        tally.add(a, b);
    }

    /// How many times lower the variance of the pools' difference is with the luck taken out.
    pub fn gain(self) -> f64 {
        let mut tally = PairTally::default();
        let boards = self.pools[0].games.iter().zip(&self.pools[1].games);
        boards.for_each(|(&a, &b)| tally.add(a, b));
        tally.adjusted().unwrap().gain
    }

    /// The share of matches of so many `games` whose adjusted interval holds the true difference.
    pub fn coverage(self, games: usize, matches: u32) -> f64 {
        let (truth, mut random) = (self.lead(), generator());
        share_of(matches, || {
            let mut tally = PairTally::default();
            (0..games).for_each(|_| self.play_board(&mut tally, &mut random));
            let [low, high] = tally.split(true).interval();
            (low..=high).contains(&truth)
        })
    }

    /// Runs `test` on so many `matches`, in which it ought to find `right`.
    pub fn trials(self, test: Sprt, is_adjusted: bool, right: SprtVerdict, matches: u32) -> Trials {
        let (mut games, mut random) = (0_u64, generator());
        let wrong = share_of(matches, || {
            let mut tally = PairTally::default();
            loop {
                games += 1;
                self.play_board(&mut tally, &mut random);
                if let Some(verdict) = test.verdict(tally.split(is_adjusted)) {
                    return verdict != right;
                }
            }
        });
        let mean_games = games as f64 / f64::from(matches);
        Trials { wrong, mean_games }
    }
}
