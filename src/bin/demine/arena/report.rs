//! `demine report`.

use std::io::{BufWriter, Write};

use demine_arena::{MatchResults, Summary, draw};
use indicatif::ProgressBar;

use super::ending::{advise_on_missing_moves, print_summary};
use super::logs::Logs;
use super::progress::review_bar;
use crate::jobs::JobsFlag;
use crate::stdout::{self, Stdout};
use crate::svg_target::SvgTarget;

const EXAMPLES: &str = "\
Examples:
  demine report shard-*.jsonl
  demine report old.jsonl new.jsonl --json
  demine report match.jsonl --review --svg match.svg
  demine report match.jsonl --lost my-bot";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("jobs", |jobs| jobs.requires("review")))]
pub struct ReportArgs {
    #[command(flatten)]
    logs: Logs,

    /// List the games that a bot did not win; the only bot needs no name
    #[arg(long, value_name = "NAME", group = "list")]
    lost: Option<Option<String>>,

    /// List the games that just one of two bots won; the only two need no names
    #[arg(long, value_name = "NAME", num_args = 0..=2, group = "list")]
    differ: Option<Vec<String>>,

    /// List the games that the logs lack for a bot; the only bot needs no name
    #[arg(long, value_name = "NAME", group = "list")]
    missing: Option<Option<String>>,

    /// Review every game: count steps and losses by verdict, and take the luck out of the win rates
    #[arg(long, conflicts_with = "list")]
    review: bool,

    #[command(flatten)]
    jobs: JobsFlag,

    /// Also draw the match into this file; - prints it instead of the tables
    #[arg(long, value_name = "OUT", conflicts_with = "list")]
    svg: Option<SvgTarget>,

    /// Print one JSON object, or a list as an array
    #[arg(long)]
    json: bool,
}

impl ReportArgs {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(target) = &self.svg {
            target.check(self.json)?;
        }
        let results = self.read()?;
        match (&self.lost, &self.differ, &self.missing) {
            (Some(name), ..) => self.list(results.lost(name.as_deref())?),
            (_, Some(names), _) => self.list(results.differing(names)?),
            (.., Some(name)) => self.list(results.missing(name.as_deref())?),
            _ => self.sum_up(&results),
        }
    }

    fn read(&self) -> anyhow::Result<MatchResults> {
        let (mut results, bar) = if self.review {
            let results = MatchResults::reviewing(self.jobs.threads().get())?;
            (results, review_bar(self.logs.length()))
        } else {
            (MatchResults::default(), ProgressBar::hidden())
        };
        self.logs.each(&bar, |path, log| results.read(path, log))?;
        Ok(results)
    }

    fn sum_up(&self, results: &MatchResults) -> anyhow::Result<()> {
        let summary = results.summary()?;
        let Some(target) = &self.svg else {
            return self.print(&summary);
        };
        let picture = draw(results, &summary)?;
        if target.is_printed() {
            advise_on_missing_moves(&summary);
            return Ok(stdout::print(picture)?);
        }
        // A review can take long, so neither result is lost if the other cannot be written.
        let saved = target.save(picture.as_bytes());
        let printed = self.print(&summary);
        saved.and(printed)
    }

    fn print(&self, summary: &Summary) -> anyhow::Result<()> {
        print_summary(summary, self.json)?;
        if !self.json && summary.abridges_missing_games() {
            stdout::print("\n--missing lists all the missing games\n")?;
        }
        Ok(())
    }

    fn list(&self, games: impl Iterator<Item = u64>) -> anyhow::Result<()> {
        let mut out = BufWriter::new(Stdout::open());
        if self.json {
            serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut out), games)?;
            writeln!(out)?;
        } else {
            games
                .into_iter()
                .try_for_each(|game| writeln!(out, "{game}"))?;
        }
        Ok(out.flush()?)
    }
}
