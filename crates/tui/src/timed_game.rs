//! A game as a person plays it: against the clock, and with a record of when each move was made.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use demine_core::replay::{PlayMode, Replay, ReplayError, TimedMove};
use demine_core::solver::View;
use demine_core::text::board_name;
use demine_core::{Cell, Difficulty, Error, Game, Move, Seed, Settings};

use super::stopwatch::Stopwatch;

/// A game with its clock.
#[derive(Clone)]
pub struct TimedGame {
    game: Game,
    /// Its grade, if it is a puzzle. A stored game may be a loaded board that was one.
    difficulty: Option<Difficulty>,
    /// The moves that led to the board as it stands.
    moves: Vec<TimedMove>,
    pub(crate) clock: Stopwatch,
    pub(crate) aid: Aid,
    pub(crate) began: Option<SystemTime>,
    /// Where it was kept last.
    pub(crate) file: Option<PathBuf>,
    /// Whether the board has changed since.
    pub(crate) has_new_moves: bool,
    /// The cells with a question mark, which shows while they are hidden.
    pub(crate) marks: BTreeSet<Cell>,
    /// If its flags are automatic, how many have been set. Each has the time of its move, and no other move does.
    pub(crate) automatic_flags: Option<u64>,
    /// The moves with which it last ended.
    pub(crate) ending: Vec<Move>,
}

/// What a player has had besides the numbers. A time may be a best time only without any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aid {
    None,
    KnownBoard,
    /// A hint, the heat map or an undo.
    Help,
}

impl TimedGame {
    /// A game on a board that nobody has seen.
    pub fn random(settings: Settings) -> anyhow::Result<Self> {
        Ok(Self {
            aid: Aid::None,
            ..Self::known(Game::new(settings, random_seed()?))
        })
    }

    /// A game from a position, on mines that are drawn for it.
    pub(crate) fn from_position(view: View) -> anyhow::Result<Self> {
        Ok(Self::known(Game::from_position(view, random_seed()?)?))
    }

    /// A game on a board that the player may have seen before.
    pub fn known(game: Game) -> Self {
        let difficulty = game.settings().and_then(Settings::difficulty);
        let flags = game
            .history()
            .map(|flag| TimedMove::new(Duration::ZERO, flag))
            .collect();
        Self::resumed(game, difficulty, flags, Duration::ZERO)
    }

    /// The same, after `moves` and `time`.
    pub(crate) fn resumed(
        game: Game,
        difficulty: Option<Difficulty>,
        moves: Vec<TimedMove>,
        time: Duration,
    ) -> Self {
        Self {
            game,
            difficulty,
            moves,
            clock: Stopwatch::stopped_at(time),
            aid: Aid::KnownBoard,
            began: None,
            file: None,
            has_new_moves: false,
            marks: BTreeSet::new(),
            automatic_flags: None,
            ending: Vec::new(),
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    /// Such as `expert, modern rules`.
    pub(crate) fn name(&self) -> String {
        let board = board_name(self.game.size(), self.game.mines());
        match self.difficulty {
            Some(difficulty) => format!("{board}, difficulty {difficulty}"),
            None if self.game.start_position().is_some() => {
                format!("{board}, {} rules, from a position", self.game.rules())
            }
            None => format!("{board}, {} rules", self.game.rules()),
        }
    }

    pub(crate) fn moves(&self) -> &[TimedMove] {
        &self.moves
    }

    /// Whether it has begun and not ended, so that there is something to lose.
    pub(crate) fn is_under_way(&self) -> bool {
        let is_begun = self.game.open_cells() > 0
            && (self.game.start_position().is_none() || self.game.can_undo());
        (is_begun || self.game.can_redo()) && !self.game.status().is_over()
    }

    /// The step on a start cell is a click too, as it solves some of the 3BV.
    pub(crate) fn clicks(&self) -> u64 {
        let start = u64::from(self.game.start().is_some());
        self.game
            .clicks()
            .saturating_add(start)
            .saturating_sub(self.automatic_flags.unwrap_or(0))
    }

    /// Makes its flags automatic if that is wanted, unless it has been begun without.
    pub fn adopt(&mut self, automatic_flags: bool) {
        if automatic_flags && self.moves.is_empty() && !self.game.can_redo() {
            self.automatic_flags.get_or_insert(0);
        }
    }

    /// Makes the first step for the player, whose time starts with it.
    pub fn open_at(&mut self, start: Cell) -> Result<(), Error> {
        self.play(Move::Step(start))
    }

    pub(crate) fn play(&mut self, chosen: Move) -> Result<(), Error> {
        let flags_itself = self.automatic_flags.is_some() && self.game.would_step(chosen);
        self.game.play(chosen)?;
        if self.game.changes().len() > 0 {
            self.note(chosen);
        }
        for mine in Vec::from_iter(
            flags_itself
                .then(|| self.game.position().plain_mines())
                .into_iter()
                .flatten(),
        ) {
            if self.game.flag(mine).is_ok() {
                self.note_as_automatic(Move::Flag(mine));
                self.automatic_flags = self.automatic_flags.map(|flags| flags + 1);
            }
        }
        self.set_the_clock_going();
        Ok(())
    }

    pub(crate) fn undo(&mut self) -> Result<(), Error> {
        while self.automatic_flags.is_some() && TimedMove::ends_automatically(&self.moves) {
            self.game.undo()?;
            self.moves.pop();
        }
        self.game.undo()?;
        self.moves.pop();
        (self.aid, self.has_new_moves) = (Aid::Help, true);
        self.set_the_clock_going();
        Ok(())
    }

    pub(crate) fn redo(&mut self) -> Result<(), Error> {
        self.game.redo()?;
        let redone = self.game.history().next_back();
        if let Some(chosen) = redone {
            self.note(chosen);
        }
        if self.automatic_flags.is_some() && matches!(redone, Some(Move::Step(_) | Move::Chord(_)))
        {
            for mine in Vec::from_iter(self.game.position().plain_mines()) {
                if self.game.redo().is_ok() {
                    self.note_as_automatic(Move::Flag(mine));
                }
            }
        }
        self.set_the_clock_going();
        Ok(())
    }

    /// The same layout from its beginning.
    pub(crate) fn restarted(&self) -> Self {
        let mut game = self.game.clone();
        game.restart();
        Self {
            aid: game.layout().map_or(self.aid, |_| Aid::KnownBoard),
            difficulty: self.difficulty,
            ..Self::known(game)
        }
    }

    pub(crate) fn to_replay(&self) -> Result<Replay, ReplayError> {
        let mut replay = Replay::from_game(&self.game, &self.moves)?;
        if self.automatic_flags.is_some() {
            replay = replay.with_automatic_flags();
        }
        if let Some(began) = self.began {
            replay = replay.with_date(began);
        }
        Ok(match (self.aid, replay.mode()) {
            (Aid::None, _) | (_, PlayMode::Cheat) => replay,
            (Aid::KnownBoard, _) => replay.with_mode(PlayMode::KnownBoard),
            (Aid::Help, _) => replay.with_mode(PlayMode::Cheat),
        })
    }

    fn note(&mut self, chosen: Move) {
        self.began.get_or_insert_with(SystemTime::now);
        self.has_new_moves = true;
        let latest = self.moves.last().filter(|_| self.automatic_flags.is_some());
        let earliest = latest.map_or(Duration::ZERO, |latest| {
            latest.time + Duration::from_millis(1)
        });
        self.moves
            .push(TimedMove::new(self.clock.elapsed().max(earliest), chosen));
    }

    fn note_as_automatic(&mut self, chosen: Move) {
        self.moves.extend(
            self.moves
                .last()
                .map(|latest| TimedMove::new(latest.time, chosen)),
        );
    }

    /// It runs from the first step to the end, and the last move's time is the game's.
    pub(crate) fn set_the_clock_going(&mut self) {
        if self.game.status().is_over() {
            let time = self.moves.last().map(|last| last.time);
            self.clock = Stopwatch::stopped_at(time.unwrap_or_default());
        } else if self.game.open_cells() > 0 {
            self.clock.start();
        }
    }
}

fn random_seed() -> anyhow::Result<Seed> {
    getrandom::u64()
        .map(Seed::new)
        .context("the system gave no random number")
}
