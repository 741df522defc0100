//! `demine report`.

use std::io::{BufWriter, Write};

use demine::arena::{Ledger, Summary};

use super::ending::print_summary;
use super::logs::Logs;
use crate::stdout::{self, Stdout};

const EXAMPLES: &str = "\
Examples:
  demine report shard-*.jsonl
  demine report old.jsonl new.jsonl --json
  demine report match.jsonl --lost my-bot";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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

    /// Print one JSON object, or a list as an array
    #[arg(long)]
    json: bool,
}

impl ReportArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let mut ledger = Ledger::default();
        self.logs.each(|path, log| ledger.read(path, log))?;
        match (&self.lost, &self.differ, &self.missing) {
            (Some(name), ..) => self.list(ledger.lost(name.as_deref())?),
            (_, Some(names), _) => self.list(ledger.differing(names)?),
            (.., Some(name)) => self.list(ledger.missing(name.as_deref())?),
            _ => self.sum_up(&ledger.summary()?),
        }
    }

    fn sum_up(&self, summary: &Summary) -> anyhow::Result<()> {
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
