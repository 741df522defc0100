//! `demine generate`: a series of boards that the seed fixes.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{anyhow, ensure};
use demine::Board;
use demine::formats::Format;
use demine_core::{Attempt, BbbvRange, BoardSeries, MissLimit};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::convert::copy;
use super::open_boards;
use super::output::BoardOutput;
use crate::game_flags::{DifficultyFlag, GameFlags, format_parser};
use crate::jobs::JobsFlag;
use crate::messages::complain;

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
        let boards = open_boards(path, self.game.from, &self.game.legend)?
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
        let (count, series) = (self.count.unwrap_or(1), self.series()?);
        let mut output = BoardOutput::new(self.to, count > 1)?;
        if self.game.seed.is_none() && io::stderr().is_terminal() {
            complain(format_args!("dealing with --seed {}", series.seed));
        }
        let mut limit = MissLimit::new(series.settings.size(), self.tries);
        let mut write_batch = |batch: Batch, missing: &mut u64| {
            for attempt in batch {
                match attempt? {
                    Attempt::Hit(board) => {
                        output.write(&board)?;
                        limit.hit();
                        *missing -= 1;
                    }
                    Attempt::Missed(miss) => limit
                        .miss(miss)
                        .map_err(|why| anyhow!("gave-up: {why}. Widen --bbbv, or raise --tries"))?,
                }
                if *missing == 0 {
                    break;
                }
            }
            output.flush()
        };
        let (bbbv, length) = (self.bbbv, series.batch_length());
        let last = if bbbv.is_some() && count > 0 {
            u64::MAX
        } else {
            count
        };
        let numbers = (0..last.div_ceil(length))
            .map(|index| index * length + 1..=last.min((index * length).saturating_add(length)));
        let workers = self
            .jobs
            .start(move |numbers| deal_batch(&series, numbers, bbbv))?;
        let (progress, mut missing) = (progress_bar(count), count);
        let shares_the_terminal = io::stdout().is_terminal();
        for batch in workers.map(numbers) {
            match shares_the_terminal && batch.iter().any(|one| matches!(one, Ok(Attempt::Hit(_))))
            {
                true => progress.suspend(|| write_batch(batch, &mut missing))?,
                false => write_batch(batch, &mut missing)?,
            }
            progress.set_position(count - missing);
            if missing == 0 {
                break;
            }
        }
        Ok(())
    }

    fn series(&self) -> anyhow::Result<BoardSeries> {
        let settings = self.puzzle.applied_to(&self.game).settings()?;
        let settings = settings.with_difficulty(self.puzzle.difficulty)?;
        if let Some(range) = self.bbbv {
            range
                .check_reachable(settings)
                .map_err(anyhow::Error::msg)?;
        }
        Ok(BoardSeries {
            settings,
            seed: self.game.seed()?,
            start: self.game.start,
        })
    }
}

/// Boards in a row, up to the first that cannot be dealt.
type Batch = Vec<anyhow::Result<Attempt>>;

fn deal_batch(
    series: &BoardSeries,
    numbers: RangeInclusive<u64>,
    bbbv: Option<BbbvRange>,
) -> Batch {
    let mut batch = Vec::new();
    for number in numbers {
        let attempt = match bbbv {
            Some(wanted) => series.attempt(number, wanted),
            None => series.deal(number).map(Attempt::Hit),
        };
        batch.push(
            attempt.map_err(|error| anyhow!("{} at board {number}: {error}", error.kind().name())),
        );
        if let Some(Err(_)) = batch.last() {
            break;
        }
    }
    batch
}

/// A bar on standard error, which draws nothing unless that is a terminal.
fn progress_bar(count: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos} of {human_len} boards, {elapsed} so far, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(count)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
