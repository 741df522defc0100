//! `demine problems`: positions in which one step is to be found, and the reading of a file of them.

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::{Context, ensure};
use demine::Preset;
use demine::problems::{Problem, ProblemSeries};
use demine::review::Reviewer;
use demine::solver::Topic;

use crate::boards::{MineTotalFlags, PositionFlags};
use crate::game_flags::{GameFlags, one_of};
use crate::messages::{EXIT_TROUBLE, complain};
use crate::review::{each_game, file_name, list_replays};
use crate::stdout::Stdout;

/// A file's problems may be held in memory, so it may have no more cells than this.
const MOST_CELLS: u64 = 100_000_000;

static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| Topic::all().collect());

const EXAMPLES: &str = "\
Each problem is a line: a position, its mine total, and a comment. Without a size, the games are
expert ones. Without --kind or a file, the problems are from the games that you have finished in
`demine play`.

Examples:
  demine problems --kind 1-2-1 --count 20 > drill.txt    then: demine play --problems drill.txt
  demine problems --kind guess --preset intermediate     guesses whose answers are exact
  demine problems replays/                               each mistake and each long pause";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("board", |flag| flag.hide(true)), mut_arg("from", |flag| flag.hide(true)), mut_arg("start", |flag| flag.hide(true)), mut_arg("legend", |flag| flag.hide(true)))]
pub struct ProblemsArgs {
    /// Replays, or folders of them, to take the problems from
    #[arg(value_name = "FILE", conflicts_with = "kind")]
    files: Vec<PathBuf>,

    /// Deal games, and take problems of this kind from them; several are joined by commas
    #[arg(long, value_name = "K", ignore_case = true, value_delimiter = ',', value_parser = one_of(&*TOPICS, Topic::name))]
    kind: Vec<Topic>,

    /// How many problems of each kind [default: 10]
    #[arg(long, value_name = "N", requires = "kind")]
    count: Option<usize>,

    #[command(flatten)]
    game: GameFlags,
}

impl ProblemsArgs {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        let mut out = BufWriter::new(Stdout::open());
        if self.kind.is_empty() {
            ensure!(
                self.game == GameFlags::default(),
                "the game flags deal games for a --kind, which is missing"
            );
            ensure!(
                self.count.is_none(),
                "--count goes with --kind; replays give all their problems"
            );
            return self.take_from_replays(&mut out);
        }
        ensure!(
            self.game.board.is_none() && self.game.start.is_none(),
            "problems come from dealt games that begin in the centre; leave out --board and --start"
        );
        self.game.rules.get_or_insert(Preset::DEFAULT_RULES);
        if self.game.rows.is_none() && self.game.cols.is_none() {
            self.game.preset.get_or_insert(Preset::Expert);
        }
        let (settings, seed) = (self.game.settings()?, self.game.seed()?);
        for &topic in &self.kind {
            for problem in ProblemSeries::new(settings, seed, topic)
                .problems()
                .take(self.count.unwrap_or(10))
            {
                writeln!(out, "{}", problem?)?;
            }
        }
        Ok(out.flush().map(|()| ExitCode::SUCCESS)?)
    }

    fn take_from_replays(mut self, out: &mut impl Write) -> anyhow::Result<ExitCode> {
        if self.files.is_empty() {
            self.files.push(demine_tui::finished_games().context(
                "you have finished no game in `demine play` yet; name a --kind, or some replays",
            )?);
        }
        let (mut status, mut reviewer) = (ExitCode::SUCCESS, Reviewer::default());
        let mut fail = |error: anyhow::Error| {
            complain(format_args!("{error:#}"));
            status = EXIT_TROUBLE.into();
        };
        let (mut seen, mut has_any) = (BTreeSet::new(), false);
        for path in list_replays(&self.files, &mut fail) {
            let of_games = each_game(&path, None, |(number, replay)| {
                let replay = replay?;
                if !seen.insert(replay.digest()) {
                    return Ok(String::new());
                }
                let problems =
                    Problem::of_replay(&replay, &replay.review(&mut reviewer)).into_iter();
                let line = |problem: Problem| {
                    let comment = format!("{}, {}", file_name(&path, number), problem.comment());
                    format!("{}\n", problem.with_comment(&comment))
                };
                Ok(String::from_iter(problems.map(line)))
            });
            for lines in of_games.unwrap_or_else(|unread| vec![Err(unread)]) {
                match lines {
                    Ok(lines) => {
                        has_any |= !lines.is_empty();
                        out.write_all(lines.as_bytes())?;
                    }
                    Err(error) => fail(error),
                }
            }
        }
        if !has_any && !seen.is_empty() {
            complain("note: there was no mistake and no long pause, and so no problem");
        }
        out.flush()?;
        Ok(status)
    }
}

/// The problems of a file, one at a time.
pub fn each_problem(path: &Path) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Problem>>> {
    let mut cells = 0;
    let positions = PositionFlags::default().open_all(path, MineTotalFlags::default(), None)?;
    Ok(positions.map(move |filed| {
        let filed = filed?;
        cells += u64::from(filed.position.size().area());
        let place = || format!("{}: line {}", file_name(path, None), filed.line);
        ensure!(
            cells <= MOST_CELLS,
            "{}: a file of problems has at most {MOST_CELLS} cells",
            place()
        );
        Problem::new(filed.position.clone(), filed.mines).with_context(place)
    }))
}
