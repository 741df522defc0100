//! The game IDs of Simon Tatham's Mines: `WxH[nMINES][a]:[x,y,]uHEX`.

use std::io::{self, Write};

use super::bitmap::Bitmap;
use super::error::Result;
use super::grid::DeclaredSize;
use super::text::{Span, without_comment};
use crate::{Board, Cell};

const NO_BITMAP: &str = "this Tatham ID holds a random seed and no bitmap of the mines";
const MASKED: &str =
    "this Tatham ID is masked (m before the bitmap); only unmasked ones (u) are read";

/// The ID on a line, which may be the link to a game on the web.
fn id(line: Span) -> Span {
    let line = without_comment(line).trim();
    line.split_once("mines.html#").map_or(line, |(_, id)| id)
}

pub(super) fn starts(line: Span) -> bool {
    if !line.text.contains([':', '#']) {
        return false;
    }
    let (settings, rest) = id(line).split_while(|found| found.is_ascii_alphanumeric());
    let rest = rest.text.strip_prefix([':', '#']);
    // A title such as `9x9: my best game` has spaces where an ID has none.
    settings
        .text
        .starts_with(|found: char| found.is_ascii_digit())
        && settings
            .text
            .contains(|found: char| found.is_ascii_alphabetic())
        && rest.is_some_and(|rest| rest.contains(',') || !rest.trim().contains(' '))
}

pub(super) fn read(line: Span) -> Result<Board> {
    let id = id(line);
    let (cols, rest) = id.number("the width")?;
    let (rows, rest) = expect(rest, "x")?.number("the height")?;
    let size = DeclaredSize::new(rows, cols, id.place)?.size;
    let (mines, rest) = match rest.after("n") {
        Some(count) => {
            let (mines, rest) = count.number("the number of mines")?;
            (Some((mines, count)), rest)
        }
        None => (None, rest),
    };
    let rest = rest.after("a").unwrap_or(rest);
    if rest.after("#").is_some() {
        return Err(rest.error(NO_BITMAP));
    }
    let description = expect(rest, ":")?;
    let (start, rest) = read_start(description)?;
    let layout = Bitmap::HEX.decode(unmasked(rest)?, size)?;
    if let Some((mines, count)) = mines.filter(|&(mines, _)| mines != layout.mines()) {
        let cause = format!(
            "the ID says {mines} mines, but its bitmap has {}",
            layout.mines()
        );
        return Err(count.error(cause));
    }
    match start {
        None => Ok(Board::new(layout)),
        Some(start) => Board::new(layout).with_start(start).map_err(|error| {
            description.error(format_args!("the first step is off the board: {error}"))
        }),
    }
}

fn expect<'a>(text: Span<'a>, prefix: &str) -> Result<Span<'a>> {
    text.after(prefix)
        .ok_or_else(|| text.expected(&format!("{prefix:?}")))
}

fn read_start(text: Span) -> Result<(Option<Cell>, Span)> {
    if !text
        .text
        .trim_start()
        .starts_with(|found: char| found.is_ascii_digit())
    {
        return Ok((None, text));
    }
    let (col, rest) = text.number("the first step's x")?;
    let (row, rest) = expect(rest, ",")?.number("the first step's y")?;
    let start = Cell::new(row.saturating_add(1), col.saturating_add(1));
    Ok((Some(start), expect(rest, ",")?))
}

fn unmasked(text: Span) -> Result<Span> {
    if text.after("m").is_some() {
        return Err(text.error(MASKED));
    }
    if text.after("r").is_some() {
        return Err(text.error(NO_BITMAP));
    }
    expect(text, "u")
}

pub(super) fn write(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let layout = board.layout();
    let size = layout.size();
    write!(out, "{}x{}n{}:", size.cols(), size.rows(), layout.mines())?;
    if let Some(start) = board.start() {
        write!(out, "{},{},", start.col() - 1, start.row() - 1)?;
    }
    writeln!(out, "u{}", Bitmap::HEX.encode(layout))
}
