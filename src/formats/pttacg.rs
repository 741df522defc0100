//! The URLs of the PTTACG ZiNi calculator and LlamaSweeper: `b=` is the size and `m=` the mines.

use std::io::{self, Write};

use super::bitmap::Bitmap;
use super::error::Result;
use super::grid::DeclaredSize;
use super::text::{Span, is_separator, without_comment};
use crate::{Layout, Preset, Size};

const CALCULATOR: &str = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/";

/// The sizes that have a number of their own.
const SHORTHANDS: [(&str, Preset); 3] = [
    ("1", Preset::Beginner),
    ("2", Preset::Intermediate),
    ("3", Preset::Expert),
];

/// The values of the parameter that `key` starts, such as `b=`.
fn values<'a>(line: Span<'a>, key: &str) -> impl Iterator<Item = Span<'a>> {
    // A URL may stand in quotes or in a Markdown link, and its & may be written &amp;.
    let is_inside = |found| !is_separator(found) && !"?&#\"'()<>".contains(found);
    let mut rest = without_comment(line);
    std::iter::from_fn(move || {
        loop {
            let (before, after) = rest.split_once(key)?;
            let value;
            (value, rest) = after.split_while(is_inside);
            if !before.text.ends_with(is_inside) {
                return Some(value);
            }
        }
    })
}

pub(super) fn starts(line: Span) -> bool {
    let has = |key| values(line, key).next().is_some();
    line.text.contains('=')
        && ((has("b=") && has("m=")) || (line.text.contains('?') && (has("b=") || has("m="))))
}

pub(super) fn read(line: Span) -> Result<Layout> {
    let only = |key| {
        let mut values = values(line, key);
        match (values.next(), values.next()) {
            (Some(value), None) => Ok(value),
            (None, _) => Err(line.end().error(format_args!("the URL has no {key}"))),
            (_, Some(second)) => Err(second.error(format_args!("the line has a second {key}"))),
        }
    };
    let size = read_size(only("b=")?)?;
    Bitmap::BASE_32.decode(only("m=")?, size)
}

fn read_size(text: Span) -> Result<Size> {
    if let Some((_, preset)) = SHORTHANDS.iter().find(|(name, _)| *name == text.text) {
        return Ok(preset.size());
    }
    text.only_number("the size")?;
    if text.text.len() < 2 {
        return Err(text.error("b= is 1, 2, 3, or the width and then the height"));
    }
    let (width, height) = text.split_at(text.text.len() / 2);
    let (cols, rows) = (
        width.only_number("the width")?,
        height.only_number("the height")?,
    );
    Ok(DeclaredSize::new(rows, cols, text.place)?.size)
}

pub(super) fn write(out: &mut impl Write, layout: &Layout) -> io::Result<()> {
    let size = layout.size();
    write!(out, "{CALCULATOR}?b=")?;
    if let Some((name, _)) = SHORTHANDS.iter().find(|(_, preset)| preset.size() == size) {
        write!(out, "{name}")?;
    } else {
        let (cols, rows) = (size.cols(), size.rows());
        let digits = cols.max(rows).ilog10() as usize + 1;
        write!(out, "{cols:0digits$}{rows:0digits$}")?;
    }
    writeln!(out, "&m={}", Bitmap::BASE_32.encode(layout))
}
