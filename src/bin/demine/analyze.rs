//! `demine analyze`: each position's certain cells, chances, best steps and chance of winning.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::builder::ArgPredicate;
use demine::solver::{Analysis, Budget, Impossible, Options, analyze};
use demine::{Cell, Position, Preset, Rules};
use demine_core::drawing::{Findings, write_heat_map_over};
use demine_protocol::AnalysisGrid;
use demine_screenshot::Screenshot;

use crate::boards::{DensityFlag, FiledPosition, MineTotalFlags, PositionFlags};
use crate::game_flags::{LevelFlag, one_of};
use crate::messages::complain;
use crate::stdout::{self, Stdout};
use crate::svg_target::SvgTarget;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
A position has . for a hidden cell, F for a flag, and a digit for an open one. Other programs' symbols,
labels and frames are read too, and so is a screenshot in PNG, JPEG or WebP.
A .mine file or an analysis link brings its own mine total.
Without a total, only certain cells are found. A file of many positions has one a line, with the
rows joined by /, and each is answered in order.

Examples:
  echo '.1.1...' | demine analyze - --mines 2
  demine analyze shot.png --svg answer.svg
  demine analyze game.mine --json
  echo '1../2..' | demine analyze - --cut bottom,right --density 0.206
  demine analyze position.txt --preset expert --svg heat-map.svg
  demine analyze positions.txt --preset expert --no-best --json

Exit status:
  0, or 1 if no layout fits a position, or 2 for wrong flags or a file that cannot be read")]
pub struct AnalyzeArgs {
    /// The position, or many; - is standard input
    file: PathBuf,

    #[command(flatten)]
    total: MineTotalFlags,
    #[command(flatten)]
    density: DensityFlag,
    #[command(flatten)]
    reading: PositionFlags,

    /// Also list this many of the best steps, each with its chance of winning
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        hide_default_value = true,
        conflicts_with = "density"
    )]
    candidates: u32,

    /// Leave out the best step and the chance of winning, which take far longer than the rest
    #[arg(long, conflicts_with = "candidates")]
    no_best: bool,

    /// Take flags for mines, instead of for hidden cells
    #[arg(long)]
    trust_flags: bool,

    /// Print one line of JSON for each position, instead of a grid
    #[arg(long)]
    json: bool,

    /// Also draw a heat map into this file; - prints it instead of the grid
    #[arg(long, value_name = "OUT")]
    svg: Option<SvgTarget>,

    /// Allow this many times the default work and memory (a few seconds and 1 GiB); 0 only estimates
    #[arg(long, value_name = "FACTOR", default_value_t = 1)]
    budget: u32,

    /// Give each position at most this many milliseconds, and then settle for estimates
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,

    /// Search for perfect play when at most this many layouts are left
    #[arg(long, value_name = "LAYOUTS", default_value_t = Options::DEFAULT_ENDGAME_LAYOUTS, value_parser = clap::value_parser!(u32).range(..=i64::from(Options::MAX_ENDGAME_LAYOUTS)))]
    endgame: u32,

    /// The rules, for what they promise of a first step and of a guess. With --preset, modern is the default
    #[arg(long, value_name = "R", default_value_t, default_value_if("preset", ArgPredicate::IsPresent, Preset::DEFAULT_RULES.name()), ignore_case = true, value_parser = one_of(Rules::ALL, Rules::name))]
    rules: Rules,

    #[command(flatten)]
    solver: LevelFlag,
}

impl AnalyzeArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(target) = &self.svg {
            target.check(self.json)?;
        }
        let mut positions = self
            .reading
            .open_all(&self.file, self.total, self.density.density)?
            .peekable();
        let mut out = BufWriter::new(Stdout::open());
        let (mut status, mut is_first) = (ExitCode::SUCCESS, true);
        while let Some(filed) = positions.next().transpose()? {
            // Asking waits for the next line, which a program may send only once it has its answer.
            let mut is_alone = || {
                positions.next_if(Result::is_err).transpose()?;
                anyhow::Ok(positions.peek().is_none())
            };
            if self.svg.is_some() {
                ensure!(is_alone()?, "--svg draws one position, but there are more");
            }
            if !is_first && !self.json {
                writeln!(out)?;
            }
            let answered = match analyze(
                &filed.position,
                filed.mines,
                &self.options().density(filed.density(self.density.density)),
            ) {
                Ok(analysis) => self.answer(&mut out, &filed, &analysis),
                Err(impossible) if is_first && is_alone()? => {
                    complain(self.explain(impossible));
                    return Ok(ExitCode::FAILURE);
                }
                Err(impossible) => {
                    status = ExitCode::FAILURE;
                    self.refuse(&mut out, &filed, impossible)
                }
            };
            match answered.and_then(|()| Ok(out.flush()?)) {
                Err(error) if stdout::is_closed(&error) => break,
                outcome => outcome?,
            }
            is_first = false;
        }
        Ok(status)
    }

    fn answer(
        &self,
        out: &mut impl Write,
        filed: &FiledPosition,
        analysis: &Analysis,
    ) -> anyhow::Result<()> {
        let position = &filed.position;
        let (findings, backdrop) = (Findings { position, analysis }, || {
            filed.screenshot.as_ref().map(Screenshot::board_png)
        });
        if let Some(target) = self.svg.as_ref().filter(|target| !target.is_printed()) {
            let mut picture = Vec::new();
            write_heat_map_over(&mut picture, findings, backdrop().as_deref())?;
            target.save(&picture)?;
        }
        if self.svg.as_ref().is_some_and(SvgTarget::is_printed) {
            write_heat_map_over(out, findings, backdrop().as_deref())?;
        } else if self.json {
            let (position, doubtful) = filed
                .screenshot
                .as_ref()
                .map(|read| (read.position(), read.doubtful()))
                .unzip();
            write_json(
                out,
                &AnalysisJson {
                    analysis,
                    position,
                    doubtful,
                },
            )?;
        } else {
            write_grid(out, findings)?;
        }
        Ok(())
    }

    /// Among many positions, one that no layout fits keeps its place in the output.
    fn refuse(
        &self,
        out: &mut impl Write,
        filed: &FiledPosition,
        impossible: Impossible,
    ) -> anyhow::Result<()> {
        let message = self.explain(impossible);
        complain(format_args!("line {}: {message}", filed.line));
        match self.json {
            true => write_json(out, &serde_json::json!({ "error": message }))?,
            false => writeln!(out, "{message}")?,
        }
        Ok(())
    }

    fn explain(&self, impossible: Impossible) -> String {
        let mut message = impossible.to_string();
        if matches!(
            impossible,
            Impossible::Clue {
                fits_if_cut: true,
                ..
            }
        ) {
            message += ", as with --cut all";
        }
        if self.trust_flags {
            message += " (with every flag taken for a mine)";
        }
        message
    }

    fn options(&self) -> Options {
        Options::default()
            .level(self.solver.level)
            .rules(self.rules)
            .trust_flags(self.trust_flags)
            .budget(Budget::times(self.budget))
            .time_limit(self.movetime.map(Duration::from_millis))
            .endgame_layouts(self.endgame)
            .best_step(!self.no_best)
            .candidates(self.candidates)
    }
}

/// An analysis, and what was read from a picture.
#[derive(serde::Serialize)]
struct AnalysisJson<'a> {
    #[serde(flatten)]
    analysis: &'a Analysis,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<&'a [Cell]>,
}

fn write_json(out: &mut impl Write, answer: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, answer)?;
    writeln!(out)
}

fn write_grid(out: &mut impl Write, findings: Findings) -> io::Result<()> {
    let grid = AnalysisGrid::new(findings, terminal::look());
    writeln!(out, "{}\n", findings.summary())?;
    grid.write_cells(out)?;
    writeln!(out)?;
    grid.write_conclusions(out)?;
    if !findings.analysis.is_exact() {
        writeln!(out, "A larger --budget may help.")?;
    }
    if findings.analysis.probabilities().is_none() {
        let wanted = if findings.position.cut().is_empty() {
            "--mines"
        } else {
            "--density"
        };
        writeln!(out, "Give {wanted} for the chances and the best step.")?;
    }
    Ok(())
}
