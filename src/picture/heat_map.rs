//! An analysis as an SVG picture: each hidden cell is coloured by its chance of a mine.

use std::io::{self, Write};

use super::findings::{CellFinding, Findings};
use crate::svg::{ACCENT, Colour, FAINT_INK, Frame, GREY, HEAT, INK, WHITE};
use crate::text::percent;
use crate::{Cell, Size};

/// Lengths in pixels.
const CELL: u32 = 28;
const LEFT: u32 = 34;
const TOP: u32 = 88;
const RIGHT: u32 = 16;
const BOTTOM: u32 = 52;
/// Room for the caption and the legend over a narrow board.
const LEAST_WIDTH: u32 = 520;

const SAFE: Colour = Colour([0x8f, 0xd1, 0x9e]);
const MINE: Colour = Colour([0x3d, 0x2c, 0x35]);
const OPEN: Colour = Colour([0xf2, 0xf3, 0xf5]);
const UNDECIDED: Colour = GREY;
const BEST: Colour = ACCENT;

/// The numbers 1 to 8, muted so that the heat stands out.
const NUMBERS: [Colour; 8] = [
    Colour([0x4a, 0x6f, 0xb5]),
    Colour([0x3f, 0x85, 0x55]),
    Colour([0xb5, 0x4f, 0x4f]),
    Colour([0x5b, 0x4a, 0x9c]),
    Colour([0x8a, 0x55, 0x30]),
    Colour([0x2f, 0x85, 0x8a]),
    Colour([0x33, 0x33, 0x33]),
    Colour([0x77, 0x77, 0x77]),
];

fn heat(chance: f64) -> Colour {
    let place = chance * (HEAT.len() - 1) as f64;
    let below = (place as usize).min(HEAT.len() - 2);
    let (from, to, share) = (HEAT[below].0, HEAT[below + 1].0, place - below as f64);
    let blend =
        |channel: usize| f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share;
    Colour([0, 1, 2].map(|channel| blend(channel).round() as u8))
}

/// Draws the `findings`, with a caption and a legend.
pub fn write_heat_map(out: &mut impl Write, findings: Findings) -> io::Result<()> {
    let size = findings.position.size();
    let width = (LEFT + size.cols() * CELL + RIGHT).max(LEAST_WIDTH);
    let height = TOP + size.rows() * CELL + BOTTOM;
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
    writeln!(out, r#"<g text-anchor="middle" font-size="10.5">"#)?;
    write_rulers(out, size)?;
    for cell in size.cells() {
        write_square(out, corner(cell), findings.about(cell))?;
    }
    for (rank, candidate) in (1..).zip(findings.analysis.candidates()).skip(1) {
        write_rank(out, corner(candidate.cell), rank)?;
    }
    if let Some(best) = findings.analysis.best() {
        write_ring(out, corner(best.cell))?;
    }
    write_legend(out, TOP + size.rows() * CELL + 12, findings)?;
    writeln!(out, "</g>\n</svg>")
}

/// The top left corner of a cell's square.
fn corner(cell: Cell) -> (u32, u32) {
    (
        LEFT + (cell.col() - 1) * CELL,
        TOP + (cell.row() - 1) * CELL,
    )
}

fn write_rulers(out: &mut impl Write, size: Size) -> io::Result<()> {
    writeln!(out, r#"<g fill="{FAINT_INK}">"#)?;
    for col in 1..=size.cols() {
        let (left, top) = corner(Cell::new(1, col));
        writeln!(
            out,
            r#"<text x="{}" y="{}">{col}</text>"#,
            left + CELL / 2,
            top - 7
        )?;
    }
    for row in 1..=size.rows() {
        let (left, top) = corner(Cell::new(row, 1));
        writeln!(
            out,
            r#"<text x="{}" y="{}">{row}</text>"#,
            left - CELL / 2,
            top + 17
        )?;
    }
    writeln!(out, "</g>")
}

fn write_square(
    out: &mut impl Write,
    (left, top): (u32, u32),
    finding: CellFinding,
) -> io::Result<()> {
    let fill = match finding {
        CellFinding::Open(_) => OPEN,
        CellFinding::Safe | CellFinding::WrongFlag => SAFE,
        CellFinding::Mine | CellFinding::RightFlag => MINE,
        CellFinding::Risky(chance) => heat(chance),
        CellFinding::Undecided => UNDECIDED,
    };
    let side = CELL - 1;
    write!(
        out,
        r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="2" fill="{fill}"/>"#
    )?;

    let (middle, baseline) = (f64::from(left) + f64::from(side) / 2.0, top + 18);
    let mut label = |text: &str, ink: Colour, extra: &str| {
        write!(
            out,
            r#"<text x="{middle}" y="{baseline}" fill="{ink}"{extra}>{text}</text>"#
        )
    };
    const LARGE: &str = r#" font-size="14" font-weight="bold""#;
    match finding {
        CellFinding::Open(0) | CellFinding::Undecided => {}
        CellFinding::Open(number) => {
            label(&number.to_string(), NUMBERS[usize::from(number) - 1], LARGE)?
        }
        CellFinding::Safe => label("ok", INK, "")?,
        CellFinding::WrongFlag => label("!F", INK, LARGE)?,
        CellFinding::Mine => label("x", WHITE, LARGE)?,
        CellFinding::RightFlag => label("F", WHITE, LARGE)?,
        CellFinding::Risky(chance) => label(
            &percent(chance, 0),
            if chance > 0.65 { WHITE } else { INK },
            "",
        )?,
    }
    writeln!(out)
}

/// A bar under the caption, filled as far as the chance of winning.
fn write_evaluation_bar(out: &mut impl Write, width: u32, chance: f64) -> io::Result<()> {
    for (length, fill) in [
        (f64::from(width), UNDECIDED),
        (f64::from(width) * chance, BEST),
    ] {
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
    groups.push(match findings.analysis.mines() {
        Some(_) => (&risks, "chance of a mine"),
        None => (&[CellFinding::Undecided], "undecided"),
    });
    if !findings.analysis.wrong_flags().is_empty() {
        groups.push((&[CellFinding::WrongFlag], "wrong flag"));
    }
    let mut left = LEFT;
    for (samples, meaning) in groups {
        for &sample in samples {
            write_square(out, (left, top), sample)?;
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
