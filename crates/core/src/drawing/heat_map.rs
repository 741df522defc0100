//! An analysis as an SVG picture: each hidden cell is coloured by its chance of a mine.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::findings::{CellFinding, Findings};
use super::placement::{CELL, LEFT, Placement, RIGHT, write_square};
use crate::drawing::svg::{ACCENT, Colour, Frame, GREY};

/// Lengths in pixels.
const TOP: u32 = 88;
const BOTTOM: u32 = 52;
/// Room for the caption and the legend over a narrow board.
const LEAST_WIDTH: u32 = 520;

const BEST: Colour = ACCENT;

/// Draws the `findings`, with a caption and a legend.
pub fn write_heat_map(out: &mut impl Write, findings: Findings) -> io::Result<()> {
    write_heat_map_over(out, findings, None)
}

/// The same over the PNG `picture` of just the board, if there is one. That shows through the open cells, and around the others.
pub fn write_heat_map_over(
    out: &mut impl Write,
    findings: Findings,
    picture: Option<&[u8]>,
) -> io::Result<()> {
    let size = findings.position.size();
    let board = Placement { size, top: TOP };
    let (width, height) = (board.width().max(LEAST_WIDTH), board.bottom() + BOTTOM);
    let frame = Frame {
        width,
        height,
        left: LEFT,
        kind: "Chances of a mine",
        heading: &findings.summary(),
    };
    writeln!(out, "{frame}")?;
    if let Some(advice) = findings.advice() {
        writeln!(
            out,
            r#"<text x="{LEFT}" y="44" font-size="13" fill="{BEST}">Best: {advice}</text>"#
        )?;
    }
    if let Some(chance) = findings.analysis.win_estimate() {
        write_evaluation_bar(out, width - LEFT - RIGHT, chance)?;
    }
    match picture {
        None => board.write(out, size.cells().map(|cell| findings.about(cell).into()))?,
        Some(png) => write_over(out, board, findings, png)?,
    }
    for (rank, candidate) in (1..).zip(findings.analysis.candidates()).skip(1) {
        write_rank(out, board.corner(candidate.cell), rank)?;
    }
    if let Some(best) = findings.analysis.best() {
        write_ring(out, board.corner(best.cell))?;
    }
    write_legend(out, board.bottom() + 12, findings)?;
    writeln!(out, "</g>\n</svg>")
}

fn write_over(
    out: &mut impl Write,
    board: Placement,
    findings: Findings,
    png: &[u8],
) -> io::Result<()> {
    const SHRUNK: f64 = 0.84;
    let (width, height, top) = (
        board.size.cols() * CELL,
        board.size.rows() * CELL,
        board.top,
    );
    writeln!(
        out,
        r#"<image x="{LEFT}" y="{top}" width="{width}" height="{height}" preserveAspectRatio="none" href="data:image/png;base64,{}"/>"#,
        BASE64_STANDARD.encode(png)
    )?;
    board.write(out, std::iter::empty())?;
    for cell in board.size.cells() {
        let (finding, (left, top)) = (findings.about(cell), board.corner(cell));
        if !matches!(
            finding,
            CellFinding::Open(_) | CellFinding::RightFlag | CellFinding::Undecided
        ) {
            let [left, top] =
                [left, top].map(|edge| f64::from(edge) + f64::from(CELL) * (1.0 - SHRUNK) / 2.0);
            write!(
                out,
                r#"<g transform="translate({left:.1} {top:.1}) scale({SHRUNK})">"#
            )?;
            write_square(out, (0, 0), finding.into())?;
            writeln!(out, "</g>")?;
        }
    }
    Ok(())
}

/// A bar under the caption, filled as far as the chance of winning.
fn write_evaluation_bar(out: &mut impl Write, width: u32, chance: f64) -> io::Result<()> {
    for (length, fill) in [(f64::from(width), GREY), (f64::from(width) * chance, BEST)] {
        writeln!(
            out,
            r#"<rect x="{LEFT}" y="52" width="{length:.1}" height="8" fill="{fill}"/>"#
        )?;
    }
    Ok(())
}

/// A thin ring around a runner-up, with its rank in the corner.
fn write_rank(out: &mut impl Write, (left, top): (u32, u32), rank: u32) -> io::Result<()> {
    let side = CELL - 1;
    writeln!(
        out,
        r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="2" fill="none" stroke="{BEST}" stroke-width="1.5"/><text x="{}" y="{}" text-anchor="start" font-size="8" font-weight="bold" fill="{BEST}">{rank}</text>"#,
        left + 2,
        top + 8
    )
}

fn write_ring(out: &mut impl Write, (left, top): (u32, u32)) -> io::Result<()> {
    let (left, top, side) = (left - 1, top - 1, CELL + 1);
    writeln!(
        out,
        r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="4" fill="none" stroke="{BEST}" stroke-width="3"/>"#
    )
}

/// Sample squares along the bottom, each group followed by its meaning.
fn write_legend(out: &mut impl Write, top: u32, findings: Findings) -> io::Result<()> {
    let risks = [0.05, 0.25, 0.5, 0.75, 0.95].map(CellFinding::Risky);
    let mut groups: Vec<(&[CellFinding], &str)> = vec![
        (&[CellFinding::Safe], "safe"),
        (&[CellFinding::Mine], "mine"),
    ];
    groups.push(match findings.analysis.probabilities() {
        Some(_) => (&risks, "chance of a mine"),
        None => (&[CellFinding::Undecided], "undecided"),
    });
    if !findings.analysis.wrong_flags().is_empty() {
        groups.push((&[CellFinding::WrongFlag], "wrong flag"));
    }
    let mut left = LEFT;
    for (samples, meaning) in groups {
        for &sample in samples {
            write_square(out, (left, top), sample.into())?;
            left += CELL;
        }
        writeln!(
            out,
            r#"<text x="{}" y="{}" text-anchor="start">{meaning}</text>"#,
            left + 4,
            top + 18
        )?;
        left += 6 * meaning.len() as u32 + 16;
    }
    Ok(())
}
