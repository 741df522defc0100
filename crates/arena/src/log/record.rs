use std::borrow::Cow;
use std::time::Duration;

use demine_core::{Board, Cell, Layout, Move, Size};
use serde::{Deserialize, Serialize};

use super::game_review::{Answer, GameReview};
use super::info::InfoLine;
use super::packed_moves::{PackedMoves, unpack_moves};
use crate::{LineError, Outcome};

/// One bot's game.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record<'a> {
    pub game: u64,
    #[serde(borrow)]
    pub bot: Cow<'a, str>,
    pub result: Outcome,
    /// How many earlier tries ended in a fault. It takes their place.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub redo: u64,
    pub turns: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub retries: u64,
    pub moves: u64,
    pub micros: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Cow<'a, str>>,
    /// The board, where the seed is not sure to give it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Cow<'a, PackedBoard>>,
    /// The bot's moves as a [`PackedMoves`], if they were kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<GameReview>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// The bot's latest `info` lines, if they were kept.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub info: Box<[InfoLine]>,
    /// How many earlier ones there was no room for.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub info_dropped: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Record<'_> {
    /// Appends the record as a line.
    pub fn write(&self, lines: &mut Vec<u8>) {
        serde_json::to_writer(&mut *lines, self).expect("numbers and text are JSON");
        lines.push(b'\n');
    }

    /// Refuses the record if an earlier one of the same bot and game had another result.
    pub fn check_agrees(&self, known: Outcome) -> Result<(), LineError> {
        if known == self.result {
            return Ok(());
        }
        Err(LineError::TwoResults {
            game: self.game,
            bot: self.bot.to_string(),
            before: known,
            here: self.result,
        })
    }

    pub fn effort(&self) -> BotEffort {
        BotEffort {
            turns: self.turns,
            retries: self.retries,
            moves: self.moves,
            micros: self.micros,
            slowest: self.slowest,
        }
    }

    /// The same record, no longer borrowed from the line that it was read from.
    pub fn into_owned(self) -> Record<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        Record {
            bot: own(self.bot),
            why: self.why.map(own),
            board: self.board.map(|board| Cow::Owned(board.into_owned())),
            played: self.played.map(own),
            ..self
        }
    }
}

/// Which games' moves a log keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeepMoves {
    /// Of every game.
    #[default]
    All,
    /// Of the games that were not won.
    Lost,
    /// Of no game.
    None,
}

impl KeepMoves {
    pub(crate) fn keeps(self, outcome: Outcome) -> bool {
        self == Self::All || (self == Self::Lost && outcome != Outcome::Won)
    }
}

/// What a game, or many, took of a bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BotEffort {
    /// The answers that it was asked for.
    pub turns: u64,
    /// Those of them that followed an illegal answer.
    pub retries: u64,
    /// Its moves that changed the board.
    pub moves: u64,
    /// The time spent waiting for a program, or the processor time of the built-in player.
    pub micros: u64,
    /// The longest wait for one answer of a program, in microseconds.
    pub slowest: Option<u64>,
}

impl BotEffort {
    /// Counts an answer that a program was asked for, and the time that it was waited for.
    pub fn add_answer(&mut self, time: Duration) {
        let micros = (time.as_nanos() as u64 + 500) / 1000;
        self.add(Self {
            turns: 1,
            micros,
            slowest: Some(micros),
            ..Self::default()
        });
    }

    pub fn add(&mut self, more: Self) {
        self.retries = self.retries.saturating_add(more.retries);
        self.turns = self.turns.saturating_add(more.turns);
        self.moves = self.moves.saturating_add(more.moves);
        self.micros = self.micros.saturating_add(more.micros);
        self.slowest = self.slowest.max(more.slowest);
    }
}

/// A board in about a character a mine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedBoard {
    rows: u32,
    cols: u32,
    /// The mines, as the [`PackedMoves`] of a step on each.
    layout: String,
    start: Option<[u32; 2]>,
}

impl PackedBoard {
    pub fn new(board: &Board) -> Self {
        let (mut packed, size) = (PackedMoves::default(), board.layout().size());
        board
            .layout()
            .mine_cells()
            .for_each(|mine| packed.push(size, Move::Step(mine)));
        Self {
            rows: size.rows(),
            cols: size.cols(),
            layout: packed.text().unwrap_or_default().to_owned(),
            start: board.start().map(|cell| [cell.row(), cell.col()]),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("numbers and text are JSON")
    }

    pub fn unpack(&self) -> Result<Board, String> {
        let size = Size::new(self.rows, self.cols).map_err(|error| error.to_string())?;
        let mines = unpack_moves(size, &self.layout)?
            .into_iter()
            .map(Move::cell);
        let board = Board::new(Layout::new(size, mines).map_err(|error| error.to_string())?);
        match self.start {
            Some([row, col]) => board
                .with_start(Cell::new(row, col))
                .map_err(|off| off.to_string()),
            None => Ok(board),
        }
    }
}
