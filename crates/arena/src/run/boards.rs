//! Where a match's boards come from.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use demine_core::problems::Problem;
use demine_core::{Board, Cell, Rules, Seed, Settings};
use fnv::FnvHasher;

use crate::deal::Deal;
use crate::log::{BoardFile, Conditions, PackedBoard, Text};
use crate::{ArenaError, TurnLimits};

/// The boards of a match. Board number `k` depends on nothing but this and `k`.
pub enum Boards {
    /// Dealt from a seed.
    Dealt {
        /// The size, the mines and the rules.
        settings: Settings,
        /// The seed of the series.
        seed: Seed,
        /// Whether the seed was drawn at random, and so gives way to that of a resumed log.
        is_drawn: bool,
        /// The first step, if the arena is to make it.
        start: Option<Cell>,
    },
    /// Read from a file, and played under these rules.
    Listed(Spool, Rules),
    /// The problems of an exam.
    Problems(Spool),
}

/// What a worker needs to make one board, which it does in its own time.
pub(super) enum BoardOrder {
    Dealt(Settings, Seed, Option<Cell>),
    Listed(io::Result<String>, Rules),
    Problem(io::Result<String>),
}

impl Boards {
    pub(super) fn adopt_seed(&mut self, logged: Option<Text<Seed>>) {
        if let (
            Self::Dealt {
                seed,
                is_drawn: is_drawn @ true,
                ..
            },
            Some(logged),
        ) = (self, logged)
        {
            (*seed, *is_drawn) = (logged.0, false);
        }
    }

    /// Whether these boards are this run's alone, since their seed was drawn for it.
    pub(super) fn is_drawn(&self) -> bool {
        matches!(self, Self::Dealt { is_drawn: true, .. })
    }

    pub(super) fn seed(&self) -> Option<Text<Seed>> {
        match self {
            Self::Dealt { seed, .. } => Some(Text(*seed)),
            _ => None,
        }
    }

    /// How many boards there are, if not any number.
    pub(super) fn count(&self) -> Option<u64> {
        match self {
            Self::Dealt { .. } => None,
            Self::Listed(spool, _) | Self::Problems(spool) => Some(spool.identity.boards),
        }
    }

    /// The arena's first step on dealt boards; under `noguess` rules the centre unless named.
    fn start(&self) -> Option<Cell> {
        let Self::Dealt {
            settings, start, ..
        } = self
        else {
            return None;
        };
        let size = settings.size();
        start.or(settings.rules().needs_start_cell().then_some(size.centre()))
    }

    pub(super) fn conditions(&self, limits: TurnLimits) -> Conditions {
        let (settings, rules, board_file) = match self {
            Self::Dealt { settings, .. } => (Some(settings), settings.rules(), None),
            Self::Listed(spool, rules) => (None, *rules, Some(spool.identity.clone())),
            Self::Problems(spool) => (None, Rules::Classic, Some(spool.identity.clone())),
        };
        Conditions {
            rows: settings.map(|settings| settings.size().rows()),
            cols: settings.map(|settings| settings.size().cols()),
            mines: settings.and_then(|settings| settings.mines()),
            rules: Text(rules),
            start: self.start().map(|cell| [cell.row(), cell.col()]),
            board_file,
            problems: matches!(self, Self::Problems(_)),
            movetime_ms: Some(limits.movetime.as_millis() as u64),
            retries: Some(limits.retries),
        }
    }

    /// The order for board `game`. Numbers must rise from call to call.
    pub(super) fn order(&mut self, game: u64) -> BoardOrder {
        let start = self.start();
        match self {
            Self::Dealt { settings, seed, .. } => {
                BoardOrder::Dealt(*settings, seed.for_board(game), start)
            }
            Self::Listed(spool, rules) => BoardOrder::Listed(spool.line(game), *rules),
            Self::Problems(spool) => BoardOrder::Problem(spool.line(game)),
        }
    }
}

impl BoardOrder {
    pub fn deal(self) -> Result<Deal, Box<dyn std::error::Error>> {
        Ok(match self {
            Self::Dealt(settings, seed, start) => Deal::seeded(settings, seed, start)?,
            Self::Problem(line) => Deal::problem(&line?)?,
            Self::Listed(line, rules) => Deal::Fixed(
                serde_json::from_str::<PackedBoard>(&line?)?.unpack()?,
                rules,
            ),
        })
    }
}

/// A file's boards, copied to a temporary file.
///
/// A match must know how many there are, and that all are sound, before it plays the first. They
/// may come from a pipe, which cannot be read twice, and be too many for memory.
pub struct Spool {
    lines: BufReader<File>,
    lines_read: u64,
    identity: BoardFile,
}

impl Spool {
    /// Copies `boards`, or fails with the first error among them.
    pub fn new<E: From<ArenaError>>(
        boards: impl Iterator<Item = Result<Board, E>>,
    ) -> Result<Self, E> {
        Self::of_lines(boards.map(|board| Ok(PackedBoard::new(&board?).to_json())))
    }

    /// The same for `problems`, without their comments.
    pub fn of_problems<E: From<ArenaError>>(
        problems: impl Iterator<Item = Result<Problem, E>>,
    ) -> Result<Self, E> {
        Self::of_lines(problems.map(|problem| Ok(problem?.with_comment("").to_string())))
    }

    fn of_lines<E: From<ArenaError>>(
        lines: impl Iterator<Item = Result<String, E>>,
    ) -> Result<Self, E> {
        let failed = || ArenaError::cannot("copy the boards to a temporary file");
        let mut file = BufWriter::new(tempfile::tempfile().map_err(failed())?);
        // Unlike the standard library's, this hash stays the same in every release.
        let (mut count, mut fingerprint) = (0, FnvHasher::default());
        for line in lines {
            let line = line? + "\n";
            file.write_all(line.as_bytes()).map_err(failed())?;
            count += 1;
            fingerprint.write(line.as_bytes());
        }
        file.rewind().map_err(failed())?;
        Ok(Self {
            lines: BufReader::new(file.into_parts().0),
            lines_read: 0,
            identity: BoardFile {
                boards: count,
                fingerprint: format!("{:016x}", fingerprint.finish()),
            },
        })
    }

    fn line(&mut self, number: u64) -> io::Result<String> {
        for _ in self.lines_read + 1..number {
            self.lines.skip_until(b'\n')?;
        }
        self.lines_read = number;
        let mut line = String::new();
        self.lines.read_line(&mut line).map(|_| line)
    }
}
