//! The game IDs of Simon Tatham's Mines: `W[xH][nMINES][a]:[x,y,][u|m]HEX`.

use std::io::{self, Write};

use super::bitmap::Bitmap;
use super::error::Result;
use super::grid::DeclaredSize;
use super::tatham_mask::unmask;
use super::text::{Span, without_comment};
use super::url;
use crate::{Board, Cell, Layout, Size};

const NO_BITMAP: &str = "this Tatham ID holds a random seed and no bitmap of the mines";

/// The marks between the parts of an ID, each also as a link may spell it.
const COLON: [&str; 2] = [":", "%3A"];
const COMMA: [&str; 2] = [",", "%2C"];
const SEED_MARK: [&str; 2] = ["#", "%23"];

/// The game keeps its first step and the cells around it free of mines.
const PROTECTED_CELLS: u32 = 9;

/// The ID on a line, which may be the link to a game on the web.
fn id(line: Span) -> Span {
    let line = without_comment(line).trim();
    let Some((_, link)) = line.split_once("mines.html#") else {
        return line;
    };
    // An ID that was typed may have spaces in it, but otherwise a space ends it.
    let is_part = |found: char| found.is_ascii_hexdigit() || "xXnNuU:, ".contains(found);
    if link.text.chars().all(is_part) {
        return link;
    }
    url::without_punctuation(link.split_while(|found| !url::is_boundary(found)).0)
}

/// What follows `mark`, in any of its spellings.
fn after<'a>(text: Span<'a>, mark: [&str; 2]) -> Option<Span<'a>> {
    mark.iter().find_map(|spelling| text.after(spelling))
}

fn expect<'a>(text: Span<'a>, mark: [&str; 2]) -> Result<Span<'a>> {
    after(text, mark).ok_or_else(|| text.expected(&format!("{:?}", mark[0])))
}

pub(super) fn starts(line: Span) -> bool {
    if !line.text.contains([':', '#']) {
        return false;
    }
    let (settings, rest) = id(line).split_while(|found| found.is_ascii_alphanumeric());
    if !settings.text.starts_with(is_digit) || rest.text.starts_with(char::is_whitespace) {
        return false;
    }
    let Some(rest) = after(rest, COLON).or(after(rest, SEED_MARK)) else {
        return false;
    };
    // A title such as `9x9: my best game` has spaces where an ID has none.
    let is_one_word = !rest.text.trim().contains(' ');
    if settings.text.chars().all(is_digit) {
        // The side of a square board, unless this is a title such as `12:30` or `1:easy`.
        let is_bitmap =
            |hex: &str| !hex.is_empty() && hex.chars().all(|one| one.is_ascii_hexdigit());
        let has_start = matches!(read_start(rest), Ok((Some(_), _)));
        return is_one_word
            && (has_start || rest.text.strip_prefix(['u', 'm']).is_some_and(is_bitmap));
    }
    is_one_word || rest.text.contains(',')
}

fn is_digit(found: char) -> bool {
    found.is_ascii_digit()
}

pub(super) fn read(line: Span) -> Result<Board> {
    let id = id(line);
    let (cols, rest) = id.number("the width")?;
    let (rows, rest) = match rest.after("x") {
        Some(height) => height.number("the height")?,
        None => (cols, rest),
    };
    let size = DeclaredSize::new(rows, cols, id.place)?.size;
    let (mines, rest) = match rest.after("n") {
        Some(count) => {
            let (mines, rest) = count.number("the number of mines")?;
            (Some((mines, count)), rest)
        }
        None => (None, rest),
    };
    let rest = rest.after("a").unwrap_or(rest);
    if after(rest, SEED_MARK).is_some() {
        return Err(rest.error(NO_BITMAP));
    }
    let description = expect(rest, COLON)?;
    let (start, rest) = read_start(description)?;
    let layout = read_bitmap(rest, size, start)?;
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

fn read_start(text: Span) -> Result<(Option<Cell>, Span)> {
    const LONGEST_COORDINATE: usize = 3;
    let start = text.split_while(char::is_whitespace).1;
    let (digits, rest) = start.split_while(is_digit);
    // A bitmap may start with digits too, but a few and nothing more are a start that is cut off.
    let is_cut_off = rest.text.is_empty() && digits.text.len() <= LONGEST_COORDINATE;
    if digits.text.is_empty() || !(is_cut_off || after(rest, COMMA).is_some()) {
        return Ok((None, text));
    }
    let (col, rest) = text.number("the first step's x")?;
    let (row, rest) = expect(rest, COMMA)?.number("the first step's y")?;
    let start = Cell::new(row.saturating_add(1), col.saturating_add(1));
    Ok((Some(start), expect(rest, COMMA)?))
}

fn read_bitmap(text: Span, size: Size, start: Option<Cell>) -> Result<Layout> {
    if text.after("r").is_some() {
        return Err(text.error(NO_BITMAP));
    }
    let Some(masked) = text.after("m") else {
        return Bitmap::HEX.decode(text.after("u").unwrap_or(text), size);
    };
    let cells = unmask(&Bitmap::HEX.cells(masked, size)?);
    let layout = Layout::from_fn(size, |index| cells[index]);
    if start.is_some_and(|start| is_noise(&layout, start)) {
        return Err(masked.error(
            "this masked bitmap is damaged: it gives mines at or around the first step, \
             where the game puts none",
        ));
    }
    Ok(layout)
}

/// Whether a layout is what a wrong digit under the mask leaves: that makes every other cell a mine,
/// in half of the board at least, and takes no care of the first step.
fn is_noise(layout: &Layout, start: Cell) -> bool {
    let size = layout.size();
    size.contains(start) && layout.number(start) != Some(0) && 4 * layout.mines() >= size.area()
}

/// Why the game refuses the ID of `layout`, if it does.
pub(super) fn caveat(layout: &Layout) -> Option<&'static str> {
    if layout.mines() == 0 {
        return Some("Tatham's game will not load a board without mines");
    }
    let is_too_dense = layout.mines() + PROTECTED_CELLS > layout.size().area();
    is_too_dense.then_some("Tatham's game will not load a board with fewer than 9 safe cells")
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
