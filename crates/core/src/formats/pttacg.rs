//! The URLs of the PTTACG ZiNi calculator and LlamaSweeper: `b=` is the size and `m=` the mines.

use std::io::{self, Write};

use super::bitmap::Bitmap;
use super::error::Result;
use super::grid::DeclaredSize;
use super::text::Span;
use super::url;
use crate::{Layout, Preset, Size};

const CALCULATOR: &str = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/";

/// The sizes that have a number of their own.
const SHORTHANDS: [(&str, Preset); 3] = [
    ("1", Preset::Beginner),
    ("2", Preset::Intermediate),
    ("3", Preset::Expert),
];

pub(super) fn starts(line: Span) -> bool {
    let has = |key| url::values(line, key).next().is_some();
    line.text.contains('=')
        && ((has("b=") && has("m=")) || (line.text.contains('?') && (has("b=") || has("m="))))
}

pub(super) fn read(line: Span) -> Result<Layout> {
    let size = read_size(url::only_value(line, "b=")?)?;
    Bitmap::BASE_32.decode(url::only_value(line, "m=")?, size)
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

/// Why the calculator does not show `layout` as it is, if it does not.
pub(super) fn caveat(layout: &Layout) -> Option<&'static str> {
    let is_too_large = layout.size().rows().max(layout.size().cols()) > 100;
    is_too_large.then_some("the pttacg calculator refuses or cuts a board with a side over 100")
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
