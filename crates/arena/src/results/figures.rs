//! The figures in the arena's tables.

use std::fmt::{self, Formatter};

use demine_core::text::Table;

pub fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".to_owned())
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
