//! A game as a person plays it: against the clock, and with a record of when each move was made.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use super::stopwatch::Stopwatch;
use crate::interrupt::calendar_time;
use crate::replay::{PlayMode, Replay, ReplayError, TimedMove};
use crate::text::board_name;
use crate::{Cell, Difficulty, Error, Face, Game, Move, Seed, Settings, Status, Tile};

/// A game with its clock.
#[derive(Clone)]
pub struct TimedGame {
    game: Game,
    /// Its grade, if it is a puzzle. A stored game may be a loaded board that was one.
    difficulty: Option<Difficulty>,
    /// The moves that led to the board as it stands.
    moves: Vec<TimedMove>,
    /// It runs from the first step to the end, unless it is stopped meanwhile.
    pub clock: Stopwatch,
    /// The most that its player has had.
    pub aid: Aid,
    pub(super) began: Option<SystemTime>,
    /// Whether the board has changed since this was last cleared, as it is when the game is stored.
    pub has_new_moves: bool,
    /// The cells with a question mark, which shows while they are hidden.
    pub(super) marks: BTreeSet<Cell>,
    /// If its flags are automatic, how many have been set. Each has the time of its move, and no other move does.
    pub(super) automatic_flags: Option<u64>,
}

/// What a player has had besides the numbers. A time may be a best time only without any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aid {
    /// Nothing.
    None,
    /// The board may have been seen before.
    KnownBoard,
    /// A hint, the heat map or an undo.
    Help,
}

impl TimedGame {
    /// A game on a board that nobody has seen.
    pub fn unseen(settings: Settings, random: Seed) -> Self {
        Self {
            aid: Aid::None,
            ..Self::known(Game::new(settings, random))
        }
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
    pub(super) fn resumed(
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

            has_new_moves: false,
            marks: BTreeSet::new(),
            automatic_flags: None,
        }
    }

    /// The game itself.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its grade, if it is a puzzle.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    /// Such as `expert, modern rules`.
    pub fn name(&self) -> String {
        let board = board_name(self.game.size(), self.game.mines());
        match self.difficulty {
            Some(difficulty) => format!("{board}, difficulty {difficulty}"),
            None if self.game.start_position().is_some() => {
                format!("{board}, {} rules, from a position", self.game.rules())
            }
            None => format!("{board}, {} rules", self.game.rules()),
        }
    }

    /// The moves that led to the board as it stands.
    pub fn moves(&self) -> &[TimedMove] {
        &self.moves
    }

    /// Whether it has begun and not ended, so that there is something to lose.
    pub fn is_under_way(&self) -> bool {
        let is_begun = self.game.open_cells() > 0
            && (self.game.start_position().is_none() || self.game.can_undo());
        (is_begun || self.game.can_redo()) && !self.game.status().is_over()
    }

    /// The step on a start cell is a click too, as it solves some of the 3BV.
    pub(super) fn clicks(&self) -> u64 {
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

    /// A click: a step on a hidden cell, and a chord on any other.
    pub fn press(&mut self, cell: Cell) -> Result<(), Error> {
        let is_hidden = self.game.position().tile(cell) == Some(Tile::Hidden);
        self.play(if is_hidden {
            Move::Step(cell)
        } else {
            Move::Chord(cell)
        })
    }

    /// A right click, which takes a closed cell to a flag, to a question mark if those are wanted, and back. It tells whether it did.
    pub fn mark(&mut self, cell: Cell, has_question_marks: bool) -> Result<bool, Error> {
        match self.game.position().tile(cell) {
            Some(Tile::Flag) => {
                self.play(Move::Unflag(cell))?;
                self.marks.extend(has_question_marks.then_some(cell));
            }
            Some(Tile::Hidden) if self.marks.remove(&cell) => {}
            Some(Tile::Hidden) => self.play(Move::Flag(cell))?,
            // Of both buttons on a number, the right one may go down first. That is no click of its own.
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What a cell shows. Once the board is cleared, every mine has a flag.
    pub fn face(&self, cell: Cell) -> Option<Face> {
        let game = &self.game;
        let is_cleared =
            game.status() == Status::Won && game.open_cells() + game.mines() == game.size().area();
        game.face(cell).map(|face| {
            if face == Face::Hidden && is_cleared {
                Face::Flag
            } else {
                face
            }
        })
    }

    /// The cells that show a question mark.
    pub fn marks(&self) -> impl Iterator<Item = Cell> {
        self.marks
            .iter()
            .copied()
            .filter(|&cell| self.face(cell) == Some(Face::Hidden))
    }

    /// Whether `cell` is one of them.
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.marks.contains(&cell) && self.face(cell) == Some(Face::Hidden)
    }

    /// The cell that is known to be safe, while a restarted game awaits its first step.
    pub fn safe_start(&self) -> Option<Cell> {
        self.game
            .first_step()
            .filter(|_| self.game.open_cells() == 0 && !self.game.status().is_over())
    }

    /// What its counter shows.
    pub fn mines_left(&self) -> i64 {
        match self.game.status() {
            Status::Won => 0,
            _ => i64::from(self.game.mines()) - i64::from(self.game.flags()),
        }
    }

    /// The kind of game among whose best times it counts, if it was won without aid. These names are stored.
    pub fn ranks_as(&self) -> Option<String> {
        let (game, size) = (&self.game, self.game.size());
        let rules = self
            .difficulty
            .map_or(game.rules().name(), Difficulty::name);
        let flags = self.automatic_flags.map_or("", |_| " automatic flags");
        (game.status() == Status::Won && self.aid == Aid::None).then(|| {
            format!(
                "{}x{} {} {rules}{flags}",
                size.rows(),
                size.cols(),
                game.mines()
            )
        })
    }

    /// Makes a move on the clock, with any automatic flags after it.
    pub fn play(&mut self, chosen: Move) -> Result<(), Error> {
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

    /// Takes a move back with its automatic flags, which counts as help.
    pub fn undo(&mut self) -> Result<(), Error> {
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

    /// Makes it again.
    pub fn redo(&mut self) -> Result<(), Error> {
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
    pub fn restarted(&self) -> Self {
        let mut game = self.game.clone();
        game.restart();
        Self {
            aid: game.layout().map_or(self.aid, |_| Aid::KnownBoard),
            difficulty: self.difficulty,
            ..Self::known(game)
        }
    }

    /// Its mode says what aid there was.
    pub fn to_replay(&self) -> Result<Replay, ReplayError> {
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
        self.began.get_or_insert_with(calendar_time);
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
    pub fn set_the_clock_going(&mut self) {
        if self.game.status().is_over() {
            let time = self.moves.last().map(|last| last.time);
            self.clock = Stopwatch::stopped_at(time.unwrap_or_default());
        } else if self.game.open_cells() > 0 {
            self.clock.start();
        }
    }
}
