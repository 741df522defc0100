//! An analysis as text for people: a grid of chances, and the conclusions under it.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};
use demine::Cell;
use demine::picture::{CellFinding, Findings};
use demine::protocol::{Look, symbol_style};
use demine::text::percent;

/// Backgrounds from pale yellow for a small risk to red for a great one.
const HEAT: [u8; 8] = [230, 229, 222, 221, 215, 209, 203, 196];

pub fn write(out: &mut impl Write, findings: Findings, look: Look) -> io::Result<()> {
    writeln!(out, "{}\n", findings.summary())?;
    write_grid(out, findings, look)?;
    writeln!(out)?;

    let analysis = findings.analysis;
    write_cells(out, "safe (ok)", analysis.safe())?;
    write_cells(out, "mines (x, or F if flagged)", analysis.certain_mines())?;
    if !analysis.wrong_flags().is_empty() {
        write_cells(out, "wrong flags (!F)", analysis.wrong_flags())?;
    }
    if let Some(advice) = findings.advice() {
        writeln!(out, "best: {advice}")?;
    }
    for (rank, candidate) in (1..).zip(findings.candidates()) {
        writeln!(out, "{rank:>4}. {candidate}")?;
    }
    if analysis.mines().is_none() {
        writeln!(out, "Give --mines for the chances and the best step.")?;
    }
    if !analysis.is_exact() {
        writeln!(
            out,
            "The budget ran out: certain cells are proved, but some may be missing. A larger --budget may help."
        )?;
    }
    Ok(())
}

fn write_grid(out: &mut impl Write, findings: Findings, look: Look) -> io::Result<()> {
    let size = findings.position.size();
    let ruler = look.style(Style::new().dimmed());
    let margin = size.rows().ilog10() as usize + 1;
    write!(out, "{ruler}{:margin$} ", "")?;
    (1..=size.cols()).try_for_each(|col| write!(out, "{col:>4}"))?;
    writeln!(out, "{ruler:#}")?;
    for row in 1..=size.rows() {
        write!(out, "{ruler}{row:margin$}{ruler:#} ")?;
        for cell in (1..=size.cols()).map(|col| Cell::new(row, col)) {
            let (label, style) = appearance(findings.about(cell));
            let (label, style) = match findings.is_best(cell) {
                true => (format!(">{label}"), style.bold().underline()),
                false => (label, style),
            };
            let style = look.style(style);
            write!(out, "{style}{label:>4}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn appearance(finding: CellFinding) -> (String, Style) {
    let black_on = |background| Ansi256Color(16).on(Ansi256Color(background));
    let (safe, mine) = (black_on(114), AnsiColor::BrightWhite.on(Ansi256Color(52)));
    match finding {
        CellFinding::Open(number) => (number.to_string(), symbol_style(b'0' + number)),
        CellFinding::Safe => ("ok".into(), safe),
        CellFinding::WrongFlag => ("!F".into(), safe.bold()),
        CellFinding::Mine => ("x".into(), mine),
        CellFinding::RightFlag => ("F".into(), mine),
        CellFinding::Risky(chance) => {
            let heat = ((chance * HEAT.len() as f64) as usize).min(HEAT.len() - 1);
            (percent(chance, 0), black_on(HEAT[heat]))
        }
        CellFinding::Undecided => (".".into(), Style::new()),
    }
}

fn write_cells(out: &mut impl Write, heading: &str, cells: &[Cell]) -> io::Result<()> {
    const CELLS_A_LINE: usize = 12;
    write!(
        out,
        "{heading}:{}",
        if cells.is_empty() { " none" } else { "" }
    )?;
    for line in cells.chunks(CELLS_A_LINE) {
        if cells.len() > CELLS_A_LINE {
            write!(out, "\n ")?;
        }
        line.iter()
            .try_for_each(|cell| write!(out, " {},{}", cell.row(), cell.col()))?;
    }
    writeln!(out)
}
