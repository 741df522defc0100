//! Replies as text: a head line, the body, and one empty line.

use std::fmt;
use std::io::{self, Write};

use demine_core::drawing::Findings;
use demine_core::solver::Analysis;

use super::command::HELP;
use super::reply::{Body, Reply, statistics};
use super::{AnalysisGrid, BoardText, Look, Refusal};

pub(crate) fn write_reply(out: &mut impl Write, reply: &Reply, look: Look) -> io::Result<()> {
    let game = reply.game;
    for part in ["ok ", game.status().name(), "\n"] {
        out.write_all(part.as_bytes())?;
    }
    match &reply.body {
        Body::Nothing => {}
        Body::Board => BoardText::of_game(game, reply.notation).write(out, look)?,
        Body::Changes(cells) => {
            for &cell in *cells {
                writeln!(out, "{cell} {}", reply.symbol(cell))?;
            }
        }
        Body::Solution(layout) => BoardText::of_solution(layout).write(out, look)?,
        Body::Status => {
            for (key, figure) in reply.figures() {
                writeln!(out, "{key} {figure}")?;
            }
            writeln!(out, "rules {}", game.rules())?;
            if let Some(seed) = game.seed() {
                writeln!(out, "seed {seed}")?;
            }
            for mine in game.exploded() {
                writeln!(out, "exploded {mine}")?;
            }
        }
        Body::Stats(stats) => {
            for (key, figure) in statistics(stats) {
                writeln!(out, "{key} {figure}")?;
            }
        }
        Body::Saved(word) => writeln!(out, "{word}")?,
        Body::Hint(hint) => writeln!(out, "{hint}")?,
        Body::Played(hints) => {
            hints.iter().try_for_each(|hint| writeln!(out, "{hint}"))?;
            BoardText::of_game(game, reply.notation).write(out, look)?;
        }
        Body::Analysis(_, analysis) if look == Look::Plain => write_analysis(out, analysis)?,
        Body::Analysis(position, analysis) => {
            draw_analysis(out, Findings { position, analysis }, look)?
        }
        Body::Review(review) => {
            for (index, step) in review.steps().iter().enumerate() {
                writeln!(out, "{}  # {}", step.chosen, review.comment(index))?;
            }
        }
        Body::Help => HELP.iter().try_for_each(|line| writeln!(out, "{line}"))?,
    }
    out.write_all(b"\n")
}

pub(crate) fn write_refusal(out: &mut impl Write, refusal: &Refusal) -> io::Result<()> {
    writeln!(out, "error {} {}\n", refusal.code.name(), refusal.message)
}

/// For a person. It has no empty line, which would end the reply.
fn draw_analysis(out: &mut impl Write, findings: Findings, look: Look) -> io::Result<()> {
    let grid = AnalysisGrid::new(findings, look);
    writeln!(out, "{}", findings.summary())?;
    grid.write_cells(out)?;
    grid.write_conclusions(out)?;
    if findings.analysis.probabilities().is_none() {
        let wanted = if findings.position.cut().is_empty() {
            "mines=N"
        } else {
            "density=P"
        };
        writeln!(out, "Give {wanted} for the chances and the best step.")?;
    }
    Ok(())
}

fn write_analysis(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    if let Some(best) = analysis.best() {
        let caveat = if analysis.is_exact() {
            ""
        } else {
            "  # the chances are estimates"
        };
        writeln!(out, "best {} {}{caveat}", best.cell, Chance(best.safety))?;
    }
    for step in analysis.candidates() {
        let (safety, win_estimate) = (Chance(step.safety), Chance(step.win_estimate));
        let is_exact = analysis.are_candidates_exact() || step.win_estimate == 1.0;
        let caveat = if is_exact {
            ""
        } else {
            "  # the chance of winning is an estimate"
        };
        writeln!(
            out,
            "candidate {} {safety} {win_estimate}{caveat}",
            step.cell
        )?;
    }
    for cell in analysis.size().cells() {
        // Without a mine total there are no chances, but for those of the certain cells.
        let certainty = || {
            let lists = [(analysis.safe(), 0.0), (analysis.certain_mines(), 1.0)];
            lists
                .into_iter()
                .find_map(|(cells, chance)| cells.binary_search(&cell).is_ok().then_some(chance))
        };
        if let Some(chance) = analysis.probability(cell).or_else(certainty) {
            writeln!(out, "{cell} {}", Chance(chance))?;
        }
    }
    Ok(())
}

/// A probability to ten decimal places, without trailing zeros. Only a certainty is written as 0 or 1.
struct Chance(f64);

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SCALE: f64 = 1e10;
        if self.0 == 0.0 || self.0 == 1.0 {
            return self.0.fmt(f);
        }
        ((self.0 * SCALE).round().clamp(1.0, SCALE - 1.0) / SCALE).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_chance_look_certain() {
        let written =
            [0.0, 1e-300, 2.0 / 3.0, 1.0 - 1e-15, 1.0].map(|chance| Chance(chance).to_string());
        assert_eq!(
            written,
            ["0", "0.0000000001", "0.6666666667", "0.9999999999", "1"]
        );
    }
}
