//! `demine clicks`: a script that clears each board of a file in the fewest moves.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use demine::clicks::{FewestClicks, eight_way_zini, fewest, human_zini, zini};
use demine::formats::Format;
use demine::solver::Budget;
use demine::{Layout, Move, Rules};
use demine_core::text::count;

use super::input::{LegendFlag, open_boards};
use crate::game_flags::format_parser;
use crate::messages::complain;
use crate::stdout::Stdout;

const EXAMPLES: &str = "\
Examples:
  demine clicks my.txt                       print the moves, then their number beside ZiNi and 3BV
  demine clicks my.txt | demine              play them
  demine generate --preset expert --count 3 | demine clicks - --json   one line a board";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ClicksArgs {
    /// A file of one or more layouts, or a replay; - is standard input
    file: PathBuf,

    /// The file's format [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(Format::is_readable))]
    from: Option<Format>,
    #[command(flatten)]
    legend: LegendFlag,

    /// Allow each board this many times the default work (a few seconds); 0 only estimates
    #[arg(long, value_name = "FACTOR", default_value_t = 1)]
    budget: u32,

    /// Print one line of JSON a board
    #[arg(long)]
    json: bool,
}

impl ClicksArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let mut out = BufWriter::new(Stdout::open());
        for (board, number) in open_boards(&self.file, self.from, &self.legend)?.zip(1_u64..) {
            let layout = board?.into_layout();
            let found = fewest(&layout, Budget::times(self.budget));
            let report = ClicksReport::new(&layout, &found);
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&report)?)?;
            } else {
                report.write_script(&layout, &mut out)?;
            }
            out.flush()?;
            if !found.is_exact() && self.budget > 0 {
                complain(format_args!(
                    "note: {} clicks is the best found for board {number}; \
                     a larger --budget may find fewer, or prove it",
                    found.clicks()
                ));
            }
        }
        Ok(())
    }
}

#[derive(serde::Serialize)]
struct ClicksReport {
    rows: u32,
    cols: u32,
    mines: u32,
    bbbv: u32,
    zini: u32,
    human_zini: u32,
    eight_way_zini: u32,
    min_clicks: Option<u32>,
    clicks: u32,
    exact: bool,
    moves: Vec<String>,
}

impl ClicksReport {
    fn new(layout: &Layout, found: &FewestClicks) -> Self {
        Self {
            rows: layout.size().rows(),
            cols: layout.size().cols(),
            mines: layout.mines(),
            bbbv: layout.bbbv(),
            zini: zini(layout),
            human_zini: human_zini(layout),
            eight_way_zini: eight_way_zini(layout),
            min_clicks: found.minimum(),
            clicks: found.clicks(),
            exact: found.is_exact(),
            moves: found.moves().iter().map(Move::to_string).collect(),
        }
    }

    fn write_script(&self, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
        // Under the default rules, flags could win the game with safe cells still hidden.
        writeln!(out, "load {layout} rules={}", Rules::Classic)?;
        for line in &self.moves {
            writeln!(out, "{line}")?;
        }
        let clicks = count(self.clicks, "click");
        let standing = if self.exact {
            "the minimum"
        } else {
            "the best found, not a proved minimum"
        };
        writeln!(
            out,
            "# {clicks}, {standing}; ZiNi {}, human {}, 8-way {}; 3BV {}",
            self.zini, self.human_zini, self.eight_way_zini, self.bbbv
        )
    }
}
