//! The figures in the arena's tables.

use std::fmt::{self, Formatter};

use demine_core::text::{Table, TableStyle, percent};

pub fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".to_owned())
}

/// The rank of each of `merits`, from 1. Equal ones share theirs.
pub fn ranks<T: PartialOrd>(merits: &[T]) -> impl Iterator<Item = usize> {
    merits
        .iter()
        .map(|own| 1 + merits.iter().filter(|&other| other > own).count())
}

/// A chance of winning, in points.
pub fn points(chance: f64) -> String {
    format!("{:.2}", chance * 100.0)
}

pub fn p_value(p: f64) -> String {
    if p < 1e-4 {
        "<0.0001".to_owned()
    } else {
        format!("{p:.4}")
    }
}

/// The titles of an estimate's cells. A spreadsheet gets each end of the interval in a column of its own.
pub fn estimate_titles(name: &str, style: TableStyle) -> Vec<String> {
    match style {
        TableStyle::Csv => vec![
            name.to_owned(),
            format!("{name} low"),
            format!("{name} high"),
        ],
        _ => vec![name.to_owned(), "95% interval".to_owned()],
    }
}

/// Those cells, for a rate if there is one. A spreadsheet gets fractions.
pub fn estimate_cells(estimate: Option<(f64, [f64; 2])>, style: TableStyle) -> Vec<String> {
    match (estimate, style) {
        (Some((rate, [low, high])), TableStyle::Csv) => {
            Vec::from([rate, low, high].map(|figure| format!("{figure:.6}")))
        }
        (None, TableStyle::Csv) => vec![String::new(); 3],
        (Some((rate, interval)), _) => vec![percent(rate, 2), rate_interval(interval)],
        (None, _) => vec![or_dash(None); 2],
    }
}

/// An interval for a win rate, in percent.
pub fn rate_interval(interval: [f64; 2]) -> String {
    let [low, high] = interval.map(|rate| rate * 100.0);
    format!("{low:.2} to {high:.2}")
}

/// A difference of win rates, in percentage points.
pub fn lead(difference: f64) -> String {
    format!("{:+.2}", difference * 100.0)
}

pub fn lead_interval(interval: [f64; 2]) -> String {
    interval.map(lead).join(" to ")
}

/// Writes an empty line and a table, whose first `names` columns align left and the rest right.
/// Without rows it writes nothing.
pub fn write_table(
    f: &mut Formatter<'_>,
    names: usize,
    titles: impl IntoIterator<Item: Into<String>>,
    rows: impl Iterator<Item = Vec<String>>,
) -> fmt::Result {
    match &rows.collect::<Vec<_>>()[..] {
        [] => Ok(()),
        rows => write!(f, "\n{}", Table::new(names, titles).of(rows)),
    }
}
