//! An analysis as text for people: a grid of chances, and the conclusions under it.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use demine_core::drawing::{CellFinding, Findings};
use demine_core::text::percent;
use demine_core::{Cell, Tile};

use super::board_text::{Look, symbol_style};

/// The width of a terminal, within which the text stays for boards of up to 30 columns.
const WIDTH: usize = 80;

/// Backgrounds from pale yellow for a small risk to red for a great one.
const HEAT: [u8; 8] = [230, 229, 222, 221, 215, 209, 203, 196];

/// The findings about a position, ready to be written.
#[derive(Clone, Copy)]
pub struct AnalysisGrid<'a> {
    findings: Findings<'a>,
    look: Look,
    spacing: Spacing,
}

/// How much room a cell has.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// Four characters, as for `>26%`.
    Roomy,
    /// Two characters, and a space before each pair of cells. A short label keeps to the outside of its
    /// pair, so that only two chances ever touch.
    Tight,
}

impl<'a> AnalysisGrid<'a> {
    /// The grid is tight where a roomy one would not fit a terminal.
    pub fn new(findings: Findings<'a>, look: Look) -> Self {
        let mut grid = Self {
            findings,
            look,
            spacing: Spacing::Roomy,
        };
        if grid.margin() + 1 + 4 * findings.position.size().cols() as usize > WIDTH {
            grid.spacing = Spacing::Tight;
        }
        grid
    }

    /// Writes a label for each cell, with rulers, and under a tight grid what its labels mean.
    pub fn write_cells(self, out: &mut impl Write) -> io::Result<()> {
        let (size, margin) = (self.findings.position.size(), self.margin());
        let ruler = self.look.style(Style::new().dimmed());
        let floating = self.floating_chance();
        self.write_column_numbers(out, ruler)?;
        for row in 1..=size.rows() {
            write!(out, "{ruler}{row:margin$}{ruler:#} ")?;
            for col in 1..=size.cols() {
                let (label, style) = self.appearance(Cell::new(row, col), floating);
                self.write_label(out, col, &label, self.look.style(style))?;
            }
            writeln!(out)?;
        }
        if self.spacing == Spacing::Tight && self.findings.analysis.probabilities().is_some() {
            write!(out, "chance of a mine: two digits a cell, in percent")?;
            if let Some(chance) = floating {
                write!(out, "; . is {}", percent(chance, 1))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// Writes the certain cells, the best step and the candidates.
    pub fn write_conclusions(self, out: &mut impl Write) -> io::Result<()> {
        let analysis = self.findings.analysis;
        write_list(out, "safe (ok)", analysis.safe())?;
        write_list(out, "mines (x, or F if flagged)", analysis.certain_mines())?;
        if !analysis.wrong_flags().is_empty() {
            write_list(out, "wrong flags (!F)", analysis.wrong_flags())?;
        }
        if let Some(advice) = self.findings.advice() {
            writeln!(out, "best: {advice}")?;
        }
        for (rank, candidate) in (1..).zip(self.findings.candidates()) {
            writeln!(out, "{rank:>4}. {candidate}")?;
        }
        if !analysis.is_exact() {
            let caveat = "The budget ran out: certain cells are proved, but some may be missing.";
            writeln!(out, "{caveat}")?;
        }
        Ok(())
    }

    fn margin(self) -> usize {
        self.findings.position.size().rows().ilog10() as usize + 1
    }

    /// In a tight grid each number is written downwards, as over a board.
    fn write_column_numbers(self, out: &mut impl Write, ruler: Style) -> io::Result<()> {
        let (cols, margin) = (self.findings.position.size().cols(), self.margin());
        let lines = match self.spacing {
            Spacing::Roomy => 1,
            Spacing::Tight => cols.ilog10() + 1,
        };
        for power in (0..lines).rev() {
            write!(out, "{ruler}{:margin$} ", "")?;
            for col in 1..=cols {
                let label = match (self.spacing, col / 10u32.pow(power)) {
                    (Spacing::Roomy, _) => col.to_string(),
                    (Spacing::Tight, 0) => String::new(),
                    (Spacing::Tight, leading) => (leading % 10).to_string(),
                };
                self.write_label(out, col, &label, Style::new())?;
            }
            writeln!(out, "{ruler:#}")?;
        }
        Ok(())
    }

    fn write_label(
        self,
        out: &mut impl Write,
        col: u32,
        label: &str,
        style: Style,
    ) -> io::Result<()> {
        match (self.spacing, col % 2) {
            (Spacing::Roomy, _) => write!(out, "{style}{label:>4}{style:#}"),
            (Spacing::Tight, 1) => write!(out, " {style}{label:<2}{style:#}"),
            (Spacing::Tight, _) => write!(out, "{style}{label:>2}{style:#}"),
        }
    }

    /// The chance that cells away from the clues share, which a tight grid states only once.
    fn floating_chance(self) -> Option<f64> {
        let cells = self.findings.position.size().cells();
        let mut floating = cells.filter(|&cell| self.is_floating(cell));
        floating.find_map(|cell| match self.findings.about(cell) {
            CellFinding::Risky(chance) => Some(chance),
            _ => None,
        })
    }

    fn is_floating(self, cell: Cell) -> bool {
        let position = self.findings.position;
        let is_clue = |other| matches!(position.tile(other), Some(Tile::Open(_)));
        !position.size().neighbours(cell).any(is_clue)
    }

    fn appearance(self, cell: Cell, floating: Option<f64>) -> (String, Style) {
        let finding = self.findings.about(cell);
        let (label, style) = (label(finding), style(finding));
        let is_best = self.findings.is_best(cell);
        let label = match (self.spacing, finding) {
            (Spacing::Roomy, _) if is_best => format!(">{label}"),
            (Spacing::Tight, _) if is_best => ">".into(),
            (Spacing::Tight, CellFinding::Risky(chance)) => {
                match floating == Some(chance) && self.is_floating(cell) {
                    true => ".".into(),
                    false => format!("{:0>2}", label.trim_end_matches('%')),
                }
            }
            _ => label,
        };
        (
            label,
            if is_best {
                style.bold().underline()
            } else {
                style
            },
        )
    }
}

fn label(finding: CellFinding) -> String {
    match finding {
        CellFinding::Open(number) => number.to_string(),
        CellFinding::Safe => "ok".into(),
        CellFinding::WrongFlag => "!F".into(),
        CellFinding::Mine => "x".into(),
        CellFinding::RightFlag => "F".into(),
        CellFinding::Risky(chance) => percent(chance, 0),
        CellFinding::Undecided => ".".into(),
    }
}

fn style(finding: CellFinding) -> Style {
    let black_on = |background| Ansi256Color(16).on(Ansi256Color(background));
    let (safe, mine) = (black_on(114), Ansi256Color(231).on(Ansi256Color(52)));
    match finding {
        CellFinding::Open(number) => symbol_style(b'0' + number),
        CellFinding::Safe => safe,
        CellFinding::WrongFlag => safe.bold(),
        CellFinding::Mine | CellFinding::RightFlag => mine,
        CellFinding::Risky(chance) => {
            black_on(HEAT[((chance * HEAT.len() as f64) as usize).min(HEAT.len() - 1)])
        }
        CellFinding::Undecided => Style::new(),
    }
}

/// A list that does not fit beside its heading goes on in indented lines.
fn write_list(out: &mut impl Write, heading: &str, cells: &[Cell]) -> io::Result<()> {
    let mut line = format!("{heading}:{}", if cells.is_empty() { " none" } else { "" });
    for cell in cells {
        let item = format!(" {},{}", cell.row(), cell.col());
        if line.len() + item.len() > WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line += &item;
    }
    writeln!(out, "{line}")
}
