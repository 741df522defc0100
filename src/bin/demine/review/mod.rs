//! `demine review`: the statistics and the review of recorded games.

mod coaching;
mod files;
mod game;
mod report;
mod table;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use demine::coach::History;
use demine::replay::{Replay, ReplayFormat};
use demine::review::Reviewer;
use demine::solver::Budget;
use demine_core::text::TableStyle;
pub use files::{
    each_game, is_set_of_games, list as list_replays, open_replay, print_replay, writable_format,
};
use game::ReviewedGame;
pub use game::file_name;
use table::GameTable;

use crate::game_flags::one_of;
use crate::jobs::JobsFlag;
use crate::messages::{EXIT_TROUBLE, complain};
use crate::stdout::{self, Stdout};
use crate::svg_target::SvgTarget;
use crate::terminal;

const EXAMPLES: &str = "\
One file gets a full report. Several files, or a folder, get a row each, and then their totals
and trend. Without a file, the games that you have finished in `demine play` are reviewed.

Examples:
  demine review game.avf                       statistics, and the guesses with the costliest first
  demine review replays/                       a row for each replay in a folder and below it
  demine review replays/ --table csv           the rows, for a spreadsheet
  demine review replays/ --json --no-moves     only the statistics, for a program
  demine review game.avf --to evf > game.evf   the same game in another format

Exit status:
  0, or 2 if a file cannot be read. The other files are reviewed all the same";

#[derive(Clone, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReviewArgs {
    /// Replays as avf, rmv, evf, evfs, mvf or rawvf, or folders of them; - is standard input
    #[arg(value_name = "FILE")]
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

    /// Give every game a row, in a table of this kind
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(TableStyle::ALL, TableStyle::name), conflicts_with_all = ["json", "all_moves"])]
    table: Option<TableStyle>,

    /// Also draw the trend into this file; - prints it instead
    #[arg(long, value_name = "OUT")]
    svg: Option<SvgTarget>,

    /// Write the replay to standard output in this format, in place of a review
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = writable_format(), conflicts_with_all = ["json", "no_moves", "all_moves", "table", "svg", "budget", "jobs"])]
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
    /// Only a picture is printed.
    Untold,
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
        self.svg
            .iter()
            .try_for_each(|target| target.check(self.json))?;
        let paths = match &self.files[..] {
            [] => files::list(&Vec::from_iter(demine_tui::finished_games()), &mut fail),
            named => files::list(named, &mut fail),
        };
        ensure!(
            !(self.files.is_empty() && paths.is_empty()),
            "you have finished no game in `demine play` yet; name a replay, or a folder of them"
        );
        let style = self.table.unwrap_or_default();
        let form = match &self.files[..] {
            _ if self.svg.as_ref().is_some_and(SvgTarget::is_printed) => OutputForm::Untold,
            _ if self.json => OutputForm::Json,
            _ if self.all_moves => OutputForm::Report,
            [only]
                if self.table.is_none()
                    && !only.is_dir()
                    && (self.game.is_some() || !is_set_of_games(only)) =>
            {
                OutputForm::Report
            }
            _ => OutputForm::Row(GameTable::new(&paths, style)),
        };
        // The first game may have the table's heads above it, and each later report an empty line.
        let (mut lead, gap) = match &form {
            OutputForm::Json | OutputForm::Untold => (String::new(), ""),
            OutputForm::Report => (String::new(), "\n"),
            OutputForm::Row(table) => (table.heads(), ""),
        };
        let has_totals = matches!(form, OutputForm::Row(_)) && style != TableStyle::Csv;
        let (mut out, mut history) = (Stdout::open(), History::default());
        let (args, mut reviewer) = (self.clone(), Reviewer::new(Budget::times(self.budget)));
        let workers = self.jobs.start(move |path: PathBuf| {
            let told = files::each_game(&path, args.game, |(number, replay)| {
                let game = ReviewedGame::new(
                    &path,
                    number,
                    replay?,
                    (!args.no_moves).then_some(&mut reviewer),
                );
                Ok((args.tell(&game, &form)?, game.history()))
            });
            told.unwrap_or_else(|unread| vec![Err(unread)])
        })?;
        let of_files = workers.map(paths);
        let outcome = of_files.flatten().try_for_each(|told| {
            match told {
                Ok((text, game)) => {
                    if has_totals || self.svg.is_some() {
                        history.add(&game);
                    }
                    let lead = std::mem::replace(&mut lead, gap.to_owned());
                    out.write_all(&[lead.into_bytes(), text].concat())?;
                }
                Err(error) => fail(error),
            }
            anyhow::Ok(())
        });
        let outcome =
            outcome.and_then(|()| self.sum_up(&history, has_totals.then_some(style), &mut out));
        match outcome {
            Err(error) if !stdout::is_closed(&error) => Err(error),
            _ if has_failed => Ok(EXIT_TROUBLE.into()),
            _ => Ok(ExitCode::SUCCESS),
        }
    }

    fn sum_up(
        &self,
        history: &History,
        style: Option<TableStyle>,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        if let Some(style) = style.filter(|_| history.totals().games > 0) {
            coaching::write_history(history, style, out)?;
        }
        match &self.svg {
            Some(target) if target.is_printed() => Ok(out.write_all(history.to_svg().as_bytes())?),
            Some(target) => target.save(history.to_svg().as_bytes()),
            None => Ok(()),
        }
    }

    fn tell(&self, game: &ReviewedGame, form: &OutputForm) -> anyhow::Result<Vec<u8>> {
        let (budget, mut text) = (Budget::times(self.budget), Vec::new());
        match form {
            OutputForm::Json => game.write_json(budget, &mut text)?,
            OutputForm::Untold => {}
            OutputForm::Report => {
                report::write(game, budget, self.all_moves, terminal::look(), &mut text)?
            }
            OutputForm::Row(table) => {
                for mismatch in game.replay.mismatches() {
                    complain(format_args!(
                        "note: {}: {mismatch}",
                        file_name(&game.path, game.number)
                    ));
                }
                text = table.row(game).into_bytes();
            }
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
