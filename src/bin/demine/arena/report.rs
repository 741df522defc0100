//! `demine report`.

use std::io::{BufWriter, Write};

use demine_arena::{Leaderboard, MatchResults, Standings, Summary, draw};
use demine_core::text::TableStyle;
use indicatif::ProgressBar;

use super::ending::{advise_on_missing_moves, print_summary};
use super::logs::Logs;
use super::progress::review_bar;
use crate::game_flags::one_of;
use crate::jobs::JobsFlag;
use crate::stdout::{self, Stdout};
use crate::svg_target::SvgTarget;

const EXAMPLES: &str = "\
Examples:
  demine report shard-*.jsonl
  demine report old.jsonl new.jsonl --json
  demine report match.jsonl --review --svg match.svg
  demine report match.jsonl --lost my-bot
  demine report --leaderboard beginner.jsonl expert.jsonl --table markdown";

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

    /// Rank the bots over logs of different settings, with a column for each
    #[arg(long, conflicts_with = "list")]
    leaderboard: bool,

    /// Print only the ranking, as a table of this kind
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(TableStyle::ALL, TableStyle::name), conflicts_with_all = ["list", "json"])]
    table: Option<TableStyle>,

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
        let (review_jobs, bar) = match self.review {
            true => (
                Some(self.jobs.threads().get()),
                review_bar(self.logs.length()),
            ),
            false => (None, ProgressBar::hidden()),
        };
        if self.leaderboard {
            let mut board = Leaderboard::new(review_jobs);
            self.logs.each(&bar, |path, log| board.read(path, log))?;
            let standings = board.standings()?;
            drop(bar);
            return self.show(|| Ok(standings.draw()), || self.print_standings(&standings));
        }
        let mut results = MatchResults::new(review_jobs)?;
        self.logs.each(&bar, |path, log| results.read(path, log))?;
        drop(bar);
        match (&self.lost, &self.differ, &self.missing) {
            (Some(name), ..) => self.list(results.lost(name.as_deref())?),
            (_, Some(names), _) => self.list(results.differing(names)?),
            (.., Some(name)) => self.list(results.missing(name.as_deref())?),
            _ => {
                let summary = results.summary()?;
                if self.svg.as_ref().is_some_and(SvgTarget::is_printed) {
                    advise_on_missing_moves(&summary);
                }
                self.show(|| Ok(draw(&results, &summary)?), || self.print(&summary))
            }
        }
    }

    fn show(
        &self,
        draw: impl FnOnce() -> anyhow::Result<String>,
        print: impl FnOnce() -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        match &self.svg {
            None => print(),
            Some(target) if target.is_printed() => Ok(stdout::print(draw()?)?),
            // A review can take long, so neither result is lost if the other cannot be written.
            Some(target) => target.save(draw()?.as_bytes()).and(print()),
        }
    }

    fn print_standings(&self, standings: &Standings) -> anyhow::Result<()> {
        Ok(stdout::print(match self.json {
            true => serde_json::to_string(standings)? + "\n",
            false => standings.table(self.table.unwrap_or_default()),
        })?)
    }

    fn print(&self, summary: &Summary) -> anyhow::Result<()> {
        if let Some(style) = self.table {
            return Ok(stdout::print(summary.ranking(style))?);
        }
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
