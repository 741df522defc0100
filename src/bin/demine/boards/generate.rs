//! `demine generate`: a series of boards that the seed fixes.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{anyhow, ensure};
use demine::formats::Format;
use demine::{Board, BoardSeries, Rules};
use indicatif::{ProgressBar, ProgressStyle};

use super::bbbv::BbbvRange;
use super::convert::copy;
use super::open_boards;
use super::output::BoardOutput;
use super::patience::{Miss, Patience};
use crate::game_flags::{DifficultyFlag, GameFlags, format_parser};
use crate::messages::complain;
use crate::ordered::{JobsFlag, run_in_order};

const EXAMPLES: &str = "\
Examples:
  demine generate --preset expert --rules noguess --count 1000 > boards.txt
  demine generate --preset beginner --difficulty chain --to json
  demine generate --preset expert --bbbv 100..130 --to pttacg
  demine generate --board boards.txt --bbbv ..150";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GenerateArgs {
    /// How many boards to write [default: 1, or with --board all]
    #[arg(long, value_name = "N")]
    count: Option<u64>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "layout", ignore_case = true, value_parser = format_parser(Format::is_writable))]
    to: Format,

    /// Keep only boards whose 3BV is in this range, both ends included; either may be left out
    #[arg(long, value_name = "MIN..MAX")]
    bbbv: Option<BbbvRange>,

    /// Give up when this many boards in a row miss --bbbv [default: after some seconds' work, and far more for each board found]
    #[arg(long, value_name = "N", requires = "bbbv")]
    tries: Option<NonZeroU64>,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    puzzle: DifficultyFlag,
}

impl GenerateArgs {
    pub fn run(self) -> anyhow::Result<()> {
        match &self.game.board {
            Some(path) => self.pick_from(path),
            None => self.deal(),
        }
    }

    /// Writes those of a file's boards that the flags ask for.
    fn pick_from(&self, path: &Path) -> anyhow::Result<()> {
        let count = self.count.and_then(|count| count.try_into().ok());
        let boards = open_boards(path, self.game.from)?
            .zip(1..)
            .filter_map(|(board, number)| {
                board.and_then(|board| self.pick(board, number)).transpose()
            });
        copy(boards.take(count.unwrap_or(usize::MAX)), self.to)
    }

    /// Board `number` of a file with its start cell, if it is one to keep.
    fn pick(&self, board: Board, number: u64) -> anyhow::Result<Option<Board>> {
        if self
            .bbbv
            .is_some_and(|range| !range.contains(board.layout().bbbv()))
        {
            return Ok(None);
        }
        let board = self.game.start_on(board)?;
        let Some(wanted) = self.puzzle.difficulty else {
            return Ok(Some(board));
        };
        ensure!(
            board.start().is_some(),
            "board {number} has no start cell, and so no difficulty; pass --start R,C"
        );
        let difficulty = board.difficulty();
        if difficulty.is_none() {
            complain(format_args!(
                "note: board {number} is left out, as it is too hard to grade"
            ));
        }
        Ok((difficulty == Some(wanted)).then_some(board))
    }

    fn deal(&self) -> anyhow::Result<()> {
        let count = self.count.unwrap_or(1);
        let series = self.series(count)?;
        let mut output = BoardOutput::new(self.to, count > 1)?;
        if self.game.seed.is_none() && io::stderr().is_terminal() {
            complain(format_args!("dealing with --seed {}", series.boards.seed));
        }
        let mut patience = Patience::new(series.boards.settings.size(), self.tries);
        let progress = progress_bar(count);
        let shares_the_terminal = io::stdout().is_terminal();
        let mut missing = count;

        let mut write_batch = |batch: Vec<Attempt>| {
            for attempt in batch {
                match attempt {
                    Attempt::Wanted(board) => {
                        output.write(&board)?;
                        patience.hit();
                        missing -= 1;
                    }
                    Attempt::Missed(miss) => patience.miss(miss)?,
                    Attempt::Refused(error) => return Err(error),
                }
                if missing == 0 {
                    break;
                }
            }
            output.flush().map(|()| missing)
        };
        let outcome = run_in_order(
            self.jobs.threads(),
            series.batches(),
            |number| series.batch(number),
            |batch| {
                let is_shown = batch.iter().any(|one| matches!(one, Attempt::Wanted(_)));
                let missing = if shares_the_terminal && is_shown {
                    progress.suspend(|| write_batch(batch))?
                } else {
                    write_batch(batch)?
                };
                progress.set_position(count - missing);
                Ok(match missing {
                    0 => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                })
            },
        );
        progress.finish_and_clear();
        outcome.and(output.flush())
    }

    fn series(&self, count: u64) -> anyhow::Result<Series> {
        let settings = self.puzzle.applied_to(&self.game)?.settings()?;
        if let Some(range) = self.bbbv {
            range.check_reachable(settings)?;
        }
        Ok(Series {
            boards: BoardSeries {
                settings,
                difficulty: self.puzzle.difficulty,
                seed: self.game.seed()?,
                start: self.game.start,
            },
            bbbv: self.bbbv,
            length: if self.bbbv.is_some() && count > 0 {
                u64::MAX
            } else {
                count
            },
        })
    }
}

/// Boards 1 to `length` of a seed.
struct Series {
    boards: BoardSeries,
    bbbv: Option<BbbvRange>,
    length: u64,
}

enum Attempt {
    Wanted(Board),
    Missed(Miss),
    Refused(anyhow::Error),
}

impl Series {
    /// The boards that a thread deals at a time: enough to outweigh handing them over.
    fn batch_length(&self) -> u64 {
        let (cells, most) = match self.boards.difficulty.is_some()
            || self.boards.settings.rules() == Rules::NoGuess
        {
            true => (1 << 11, 16),
            false => (1 << 18, 1 << 10),
        };
        (cells / u64::from(self.boards.settings.size().area())).clamp(1, most)
    }

    fn batches(&self) -> u64 {
        self.length.div_ceil(self.batch_length())
    }

    /// The boards of batch `index`, from 0, up to the first that cannot be dealt.
    fn batch(&self, index: u64) -> Vec<Attempt> {
        let before = index * self.batch_length();
        let length = self.batch_length().min(self.length - before);
        let mut batch = Vec::with_capacity(length as usize);
        for number in before + 1..=before + length {
            batch.push(self.attempt(number).unwrap_or_else(|error| {
                let code = error.kind().name();
                Attempt::Refused(anyhow!("{code} at board {number}: {error}"))
            }));
            if let Some(Attempt::Refused(_)) = batch.last() {
                break;
            }
        }
        batch
    }

    fn attempt(&self, number: u64) -> Result<Attempt, demine::Error> {
        let (board, search_steps) = self.boards.deal(number);
        // Once a board has shown that these settings can be dealt, one that cannot is only a miss.
        if let Some(wanted) = self.bbbv.filter(|_| board.is_ok() || number > 1) {
            let bbbv = board.as_ref().ok().map(|board| board.layout().bbbv());
            if !bbbv.is_some_and(|bbbv| wanted.contains(bbbv)) {
                return Ok(Attempt::Missed(Miss {
                    bbbv,
                    wanted,
                    search_steps,
                }));
            }
        }
        board.map(Attempt::Wanted)
    }
}

/// A bar on standard error, which draws nothing unless that is a terminal.
fn progress_bar(count: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos} of {human_len} boards, {elapsed} so far, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(count).with_style(style)
}
