//! `demine analyze`: a position's certain cells, chances, best steps and chance of winning.

mod findings;
mod grid;
mod heat_map;

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::ArgPredicate;
use demine::protocol::AnalysisJson;
use demine::solver::{Budget, Options, analyze};
use demine::{Preset, Rules};

use crate::boards::{MineTotalFlags, open_position};
use crate::game_flags::{LevelFlag, one_of};
use crate::messages::complain;
use crate::stdout::Stdout;
use crate::svg_target::SvgTarget;
use crate::terminal;
use findings::Findings;

#[derive(clap::Args)]
#[command(after_help = "\
A position has one of . - ? # for a hidden cell, F for a flag, and a digit for an open one.
The x of a lost board is hidden too. A .mine file or an analysis link brings its own mine total.
Without a total, only certain cells are found.

Examples:
  echo '.1.1...' | demine analyze - --mines 2
  demine analyze game.mine --json
  demine analyze position.txt --preset expert --svg heat-map.svg

Exit status:
  0, or 1 if no layout fits the position, or 2 for wrong flags or a file that cannot be read")]
pub struct AnalyzeArgs {
    /// The position; - is standard input
    file: PathBuf,

    #[command(flatten)]
    total: MineTotalFlags,

    /// Also list this many of the best steps, each with its chance of winning
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    candidates: u32,

    /// Take flags for mines, instead of for hidden cells
    #[arg(long)]
    trust_flags: bool,

    /// Print one JSON object instead of a grid
    #[arg(long)]
    json: bool,

    /// Also draw a heat map into this file; - prints it instead of the grid
    #[arg(long, value_name = "OUT")]
    svg: Option<SvgTarget>,

    /// Allow this many times the default work and memory (a few seconds and 1 GiB); 0 only estimates
    #[arg(long, value_name = "FACTOR", default_value_t = 1)]
    budget: u32,

    /// Search for perfect play when at most this many layouts are left
    #[arg(long, value_name = "LAYOUTS", default_value_t = Options::DEFAULT_ENDGAME_LAYOUTS, value_parser = clap::value_parser!(u32).range(..=i64::from(Options::MAX_ENDGAME_LAYOUTS)))]
    endgame: u32,

    /// The rules, which matter only while nothing is open. With --preset, modern is the default
    #[arg(long, value_name = "R", default_value_t, default_value_if("preset", ArgPredicate::IsPresent, Preset::DEFAULT_RULES.name()), ignore_case = true, value_parser = one_of(Rules::ALL, Rules::name))]
    rules: Rules,

    #[command(flatten)]
    solver: LevelFlag,
}

impl AnalyzeArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(target) = &self.svg {
            target.check(self.json, std::slice::from_ref(&self.file), "the position")?;
        }
        let (position, mines) = open_position(&self.file, self.total)?;
        let analysis = match analyze(&position, mines, &self.options()) {
            Ok(analysis) => analysis,
            Err(impossible) => {
                let caveat = if self.trust_flags {
                    " (with every flag taken for a mine)"
                } else {
                    ""
                };
                complain(format_args!("{impossible}{caveat}"));
                return Ok(ExitCode::FAILURE);
            }
        };
        let findings = Findings {
            position: &position,
            analysis: &analysis,
        };

        if let Some(target) = &self.svg {
            target.save(|file| heat_map::write(file, findings))?;
        }
        let mut out = BufWriter::new(Stdout::open());
        if self.svg.as_ref().is_some_and(SvgTarget::is_printed) {
            heat_map::write(&mut out, findings)?;
        } else if self.json {
            serde_json::to_writer(&mut out, &AnalysisJson::from(&analysis))?;
            writeln!(out)?;
        } else {
            grid::write(&mut out, findings, terminal::look())?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    fn options(&self) -> Options {
        Options::default()
            .level(self.solver.level)
            .rules(self.rules)
            .trust_flags(self.trust_flags)
            .budget(Budget::times(self.budget))
            .endgame_layouts(self.endgame)
            .candidates(self.candidates)
    }
}
