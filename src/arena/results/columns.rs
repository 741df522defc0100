//! Tables, and the figures in them.

use std::fmt::{self, Formatter};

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
    let titles: Vec<String> = titles.into_iter().map(Into::into).collect();
    let mut widths = vec![0; titles.len()];
    let rows: Vec<_> = std::iter::once(titles).chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    for (column, text) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = widths[column].max(text.chars().count());
    }
    writeln!(f)?;
    rows.iter().try_for_each(|row| {
        let pad = |(column, (text, &width)): (usize, (&String, &usize))| {
            if column < names {
                format!("{text:<width$}")
            } else {
                format!("{text:>width$}")
            }
        };
        let padded: Vec<_> = row.iter().zip(&widths).enumerate().map(pad).collect();
        writeln!(f, "{}", padded.join("  "))
    })
}
