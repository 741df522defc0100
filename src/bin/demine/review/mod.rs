//! `demine review`: the statistics and the review of recorded games.

mod files;
mod game;
mod report;
mod table;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use demine::replay::{Replay, ReplayFormat};
use demine::solver::Budget;
pub use files::{is_set_of_games, open_replay, print_replay, writable_format};
use game::ReviewedGame;
use table::GameTable;

use crate::jobs::JobsFlag;
use crate::messages::{EXIT_TROUBLE, complain};
use crate::stdout::{self, Stdout};
use crate::terminal;

const EXAMPLES: &str = "\
One file gets a full report. Several files, or a folder, get a row each.

Examples:
  demine review game.avf                       statistics, and the guesses with the costliest first
  demine review replays/                       a row for each replay in a folder and below it
  demine review replays/ --json --no-moves     only the statistics, for a program
  demine review game.avf --to evf > game.evf   the same game in another format

Exit status:
  0, or 2 if a file cannot be read. The other files are reviewed all the same";

#[derive(Clone, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReviewArgs {
    /// Replays as avf, rmv, evf, evfs, mvf or rawvf, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Take only this game of a set, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Print one JSON object a line, one for each replay
    #[arg(long)]
    json: bool,

    /// Give only the statistics, and do not review the moves
    #[arg(long)]
    no_moves: bool,

    /// Give every file a full report, with all its moves in the order of play
    #[arg(long, conflicts_with_all = ["json", "no_moves"])]
    all_moves: bool,

    /// Write the replay to standard output in this format, in place of a review
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = writable_format(), conflicts_with_all = ["json", "no_moves", "all_moves", "budget", "jobs"])]
    to: Option<ReplayFormat>,

    /// Allow each game this many times the default work and memory (a few seconds and 1 GiB), past which risks are estimated or unknown and the fewest clicks are unknown
    #[arg(long, value_name = "FACTOR", default_value_t = 1)]
    budget: u32,

    #[command(flatten)]
    jobs: JobsFlag,
}

/// How a game is told.
#[derive(Clone)]
enum OutputForm {
    Json,
    Report,
    Row(GameTable),
}

impl ReviewArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match (self.to, &self.files[..]) {
            (None, _) => self.review_all(),
            (Some(format), [path]) if !path.is_dir() => {
                convert(&open_replay(path, self.game)?, format).map(|()| ExitCode::SUCCESS)
            }
            (Some(_), _) => bail!("--to writes one replay, so it takes one file"),
        }
    }

    fn review_all(&self) -> anyhow::Result<ExitCode> {
        let mut has_failed = false;
        let mut fail = |error: anyhow::Error| {
            complain(format_args!("{error:#}"));
            has_failed = true;
        };
        let paths = files::list(&self.files, &mut fail);
        let form = match &self.files[..] {
            _ if self.json => OutputForm::Json,
            _ if self.all_moves => OutputForm::Report,
            [only] if !only.is_dir() && (self.game.is_some() || !is_set_of_games(only)) => {
                OutputForm::Report
            }
            _ => OutputForm::Row(GameTable::new(&paths, !self.no_moves)),
        };
        // The first game may have the table's heads above it, and each later report an empty line.
        let (mut lead, gap) = match &form {
            OutputForm::Json => (String::new(), ""),
            OutputForm::Report => (String::new(), "\n"),
            OutputForm::Row(table) => (table.heads(), ""),
        };
        let mut out = Stdout::open();
        let args = self.clone();
        let workers = self.jobs.start(move |path: PathBuf| {
            let told = files::each_game(&path, args.game, |(number, replay)| {
                args.tell(&path, number, replay?, &form)
            });
            told.unwrap_or_else(|unread| vec![Err(unread)])
        })?;
        let of_files = workers.map(paths);
        let outcome = of_files.flatten().try_for_each(|told| {
            match told {
                Ok(text) => {
                    let lead = std::mem::replace(&mut lead, gap.to_owned());
                    out.write_all(&[lead.into_bytes(), text].concat())?;
                }
                Err(error) => fail(error),
            }
            anyhow::Ok(())
        });
        match outcome {
            Err(error) if !stdout::is_closed(&error) => Err(error),
            _ if has_failed => Ok(EXIT_TROUBLE.into()),
            _ => Ok(ExitCode::SUCCESS),
        }
    }

    fn tell(
        &self,
        path: &Path,
        number: Option<u64>,
        replay: Replay,
        form: &OutputForm,
    ) -> anyhow::Result<Vec<u8>> {
        let budget = Budget::times(self.budget);
        let game = ReviewedGame::new(path, number, replay, budget, !self.no_moves);
        let mut text = Vec::new();
        match form {
            OutputForm::Json => game.write_json(&mut text)?,
            OutputForm::Report => {
                report::write(&game, self.all_moves, terminal::look(), &mut text)?
            }
            OutputForm::Row(table) => text = table.row(&game).into_bytes(),
        }
        Ok(text)
    }
}

fn convert(replay: &Replay, format: ReplayFormat) -> anyhow::Result<()> {
    for mismatch in replay.mismatches() {
        complain(format_args!(
            "note: {mismatch}; the new header has the game's figure"
        ));
    }
    print_replay(replay, format)
}
