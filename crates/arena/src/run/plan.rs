use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::seat::Seat;
use super::{Boards, names};
use crate::log::{Entrant, Header};
use crate::process::Supervisor;
use crate::program::{Launcher, TurnLimits};
use crate::{ArenaError, Bot, DEFAULT_MOVETIME, KeepMoves, Shard, Sprt, check_bot_count};

/// The length of a match that is given none.
const USUAL_GAMES: u64 = 1000;
/// The same where a sequential test is expected to end it sooner.
const USUAL_GAMES_WITH_SPRT: u64 = 1_000_000;

/// Who plays, how much, and what is written down.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The bots, each with the name that it was given, if any.
    pub bots: Vec<(Bot, Option<String>)>,
    /// Which games to play.
    pub games: Games,
    /// How many boards are played at once; at least 1.
    pub jobs: usize,
    /// The time for each answer. Without it the built-in player never looks at the clock.
    pub movetime: Option<Duration>,
    /// How many times a turn a program is asked again after an illegal answer.
    pub retries: u32,
    /// The time for a program to start and say `umiok`.
    pub startup: Duration,
    /// The test that may end a match of two bots early.
    pub sprt: Option<Sprt>,
    /// Whether to review every game. The sequential test then takes the luck out.
    pub review: bool,
    /// The log, if there is to be one.
    pub log: Option<LogPlan>,
    /// Whether to show the lines exchanged with programs on standard error.
    pub trace: bool,
}

/// Which games to play.
#[derive(Clone, Copy, Debug)]
pub enum Games {
    /// A shard of a match, whose length is given or else the usual one.
    Match(Option<u64>, Shard),
    /// The one game with this number.
    Only(u64),
}

/// Where and how a match is logged.
#[derive(Clone, Debug)]
pub struct LogPlan {
    /// The file.
    pub path: PathBuf,
    /// Whether to go on with what it holds.
    pub resume: bool,
    /// Whether to play its games again that ended in a fault.
    pub redo_faults: bool,
    /// Whose moves it keeps.
    pub keep_moves: KeepMoves,
    /// Whether it keeps the bots' `info` lines.
    pub keep_info: bool,
}

/// The games of one run, counted out.
#[derive(Clone, Copy)]
pub(super) struct GameList {
    asked: Games,
    /// The length of the whole match; 0 for a single game.
    pub planned: u64,
    /// How many boards this run has.
    pub count: u64,
    /// Whether a file of boards makes the match shorter than was asked for.
    pub is_cut_short: bool,
}

impl GameList {
    /// The number of the game that has `earlier` others of this run before it.
    pub fn number(&self, earlier: u64) -> u64 {
        match self.asked {
            Games::Match(_, shard) => shard.game(earlier),
            Games::Only(game) => game,
        }
    }
}

impl Plan {
    pub(super) fn check(&self) -> Result<(), ArenaError> {
        let bots = self.bots.len();
        check_bot_count(bots).map_err(ArenaError::Request)?;
        if self.sprt.is_some() && bots != 2 {
            return Err(ArenaError::SprtBotCount(bots));
        }
        names::check(&self.bots).map_err(ArenaError::Request)
    }

    /// Refuses to play a part of a match on boards that no other part has.
    pub(super) fn check_seed(&self, boards: &Boards) -> Result<(), ArenaError> {
        match self.games {
            _ if !boards.is_drawn() => Ok(()),
            Games::Match(_, Shard::WHOLE) => Ok(()),
            Games::Match(..) => Err(ArenaError::ShardWithoutSeed),
            Games::Only(_) => Err(ArenaError::GameWithoutSeed),
        }
    }

    /// The games to play. A match that is given no length keeps that of the `earlier` run.
    pub(super) fn games(
        &self,
        boards: &Boards,
        earlier: Option<&Header>,
    ) -> Result<GameList, ArenaError> {
        let in_file = boards.count();
        let (planned, count, is_cut_short) = match self.games {
            Games::Only(game) => match in_file {
                Some(last) if game > last => {
                    return Err(ArenaError::Board {
                        game,
                        why: format!("the file ends with board {last}"),
                    });
                }
                _ => (0, 1, false),
            },
            Games::Match(length, shard) => {
                let usual = if self.sprt.is_some() {
                    USUAL_GAMES_WITH_SPRT
                } else {
                    USUAL_GAMES
                };
                let asked = length
                    .or(earlier.map(|header| header.games))
                    .or(in_file)
                    .unwrap_or(usual);
                let planned = asked.min(in_file.unwrap_or(asked));
                (planned, shard.count(planned), planned < asked)
            }
        };
        Ok(GameList {
            asked: self.games,
            planned,
            count,
            is_cut_short,
        })
    }

    fn limits(&self) -> TurnLimits {
        TurnLimits {
            movetime: self.movetime.unwrap_or(DEFAULT_MOVETIME),
            retries: self.retries,
        }
    }

    pub(super) fn header(&self, boards: &Boards, games: GameList, names: Vec<String>) -> Header {
        let (shard, only_game) = match self.games {
            Games::Match(_, shard) => (Some(shard).filter(|&shard| shard != Shard::WHOLE), None),
            Games::Only(game) => (None, Some(game)),
        };
        let entrant = |((bot, _), name): (&(Bot, _), _)| Entrant {
            name,
            command: bot.to_string(),
        };
        Header {
            format: Header::FORMAT.to_owned(),
            version: Header::VERSION,
            demine: env!("CARGO_PKG_VERSION").to_owned(),
            seed: boards.seed(),
            settings: boards.conditions(self.limits()),
            games: games.planned,
            shard: shard.map(|shard| shard.to_string()),
            only_game,
            sprt: self.sprt,
            sprt_adjusted: self.sprt.is_some() && self.review,
            bots: self.bots.iter().zip(names).map(entrant).collect(),
        }
    }

    /// A seat for each bot in the job that has `earlier` others before it.
    pub(super) fn seats(&self, earlier: usize, supervisor: &Arc<Supervisor>) -> Vec<Seat> {
        let seat = |(place, (bot, _)): (usize, &(Bot, _))| match bot {
            Bot::Builtin(level) => Seat::builtin(*level, self.movetime),
            Bot::Function(function) => Seat::Function(function.clone(), self.movetime),
            Bot::Program(command) => {
                let launcher = Launcher {
                    command: command.clone(),
                    startup: self.startup,
                    supervisor: Arc::clone(supervisor),
                    trace: self
                        .trace
                        .then(|| format!("bot{} job{}", place + 1, earlier + 1)),
                };
                Seat::program(launcher, self.limits())
            }
        };
        self.bots.iter().enumerate().map(seat).collect()
    }
}
