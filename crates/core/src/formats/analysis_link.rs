//! The links by which JSMinesweeper and LlamaSweeper share a position: `analysis=`, the size and
//! the mine total in base 62, and then the cells in run-length encoding.

use std::io::{self, Write};
use std::ops::Range;

use super::error::{Result, TextPlace};
use super::grid::DeclaredSize;
use super::text::Span;
use super::url;
use crate::{Cell, Position, Size, Tile};

const ANALYSER: &str = "https://davidnhill.github.io/JSMinesweeper/index.html";
const KEY: &str = "analysis=";

pub(super) const IS_NO_LAYOUT: &str = "holds a position, and does not say where the mines are";

const DIGITS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const SIDE_DIGITS: usize = 2;
const TOTAL_DIGITS: usize = 4;

/// What a link stores of one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stored {
    /// A number, less the cells around it that are [deducted](Self::is_deducted).
    Open(u8),
    KnownMine,
    Hidden,
    Flag,
    PlainFlag,
}

impl Stored {
    /// Each kind with the number of digits that it gets. They are handed out in this order.
    const SHARES: [(Self, usize); 13] = [
        (Self::Open(0), 10),
        (Self::Open(1), 7),
        (Self::Open(2), 5),
        (Self::Open(3), 5),
        (Self::Open(4), 4),
        (Self::Open(5), 3),
        (Self::Open(6), 3),
        (Self::Open(7), 1),
        (Self::Open(8), 1),
        (Self::KnownMine, 4),
        (Self::Hidden, 10),
        (Self::Flag, 8),
        (Self::PlainFlag, 1),
    ];

    /// Each kind with the values of its digits.
    fn with_digits() -> impl Iterator<Item = (Self, Range<usize>)> {
        Self::SHARES.into_iter().scan(0, |next, (kind, share)| {
            *next += share;
            Some((kind, *next - share..*next))
        })
    }

    fn is_deducted(self) -> bool {
        matches!(self, Self::KnownMine | Self::Flag)
    }
}

/// Cells of one kind in a row, and where their digits start.
struct CellRun {
    kind: Stored,
    length: usize,
    place: TextPlace,
}

pub(super) fn starts(line: Span) -> bool {
    url::values(line, KEY).next().is_some()
}

/// The position of a link, and its mine total.
pub(super) fn read(line: Span) -> Result<(Position, u32)> {
    let text = url::only_value(line, KEY)?;
    let values = text.chars().map(digit_value).collect::<Result<Vec<_>>>()?;
    let header_digits = 2 * SIDE_DIGITS + TOTAL_DIGITS;
    let Some((header, runs)) = values.split_at_checked(header_digits) else {
        let cause = "the link is cut off inside its size and mine total";
        return Err(text.end().error(cause));
    };
    let (sides, total) = header.split_at(2 * SIDE_DIGITS);
    let (width, height) = sides.split_at(SIDE_DIGITS);
    let size = DeclaredSize::new(number(height), number(width), text.place)?.size;
    let mines = number(total);
    if mines > size.area() {
        let cause = format_args!("the link says {mines} mines, on a board of {size}");
        return Err(text.place.plus(sides.len()).error(cause));
    }
    let runs = read_runs(runs, text.place.plus(header_digits));
    let cells = expand(&runs, size, text.end())?;
    Ok((to_position(&cells, size)?, mines))
}

fn digit_value((place, found): (TextPlace, char)) -> Result<usize> {
    let value = DIGITS.iter().position(|&digit| char::from(digit) == found);
    value.ok_or_else(|| place.error(format_args!("unknown character {found:?} in the link")))
}

fn number(values: &[usize]) -> u32 {
    let shift_in = |number, value| number * DIGITS.len() + value;
    values.iter().fold(0, shift_in) as u32
}

/// Successive digits of one kind spell a length, in the base of that kind's share.
fn read_runs(values: &[usize], start: TextPlace) -> Vec<CellRun> {
    let mut runs: Vec<CellRun> = Vec::new();
    for (offset, value) in values.iter().enumerate() {
        let (kind, digits) = Stored::with_digits()
            .find(|(_, digits)| digits.contains(value))
            .expect("the shares add up to all the digits");
        let (base, place) = (digits.len(), start.plus(offset));
        let length = if base == 1 { 1 } else { value - digits.start };
        match runs.last_mut() {
            Some(run) if run.kind == kind => {
                run.length = run.length.saturating_mul(base).saturating_add(length);
            }
            _ => runs.push(CellRun {
                kind,
                length,
                place,
            }),
        }
    }
    runs
}

/// The run of each cell, in reading order.
fn expand(runs: &[CellRun], size: Size, end: TextPlace) -> Result<Vec<&CellRun>> {
    let area = size.area() as usize;
    let has = format_args!("a board of {size} has {area}");
    let mut cells = Vec::with_capacity(area);
    for run in runs {
        if run.length == 0 {
            return Err(run.place.error("this run of the link has no cells"));
        }
        if run.length > area - cells.len() {
            let cause = format_args!("the link has too many cells; {has}");
            return Err(run.place.error(cause));
        }
        cells.resize(cells.len() + run.length, run);
    }
    if cells.len() < area {
        let cause = format_args!("the link is cut off after {} cells; {has}", cells.len());
        return Err(end.error(cause));
    }
    Ok(cells)
}

fn to_position(cells: &[&CellRun], size: Size) -> Result<Position> {
    let is_deducted = |cell| cells[size.index(cell)].kind.is_deducted();
    let mut position = Position::hidden(size);
    for (cell, run) in size.cells().zip(cells) {
        let tile = match run.kind {
            Stored::KnownMine | Stored::Hidden => Tile::Hidden,
            Stored::Flag | Stored::PlainFlag => Tile::Flag,
            Stored::Open(rest) => match rest + count_around(size, cell, is_deducted) {
                number @ 0..=8 => Tile::Open(number),
                number => {
                    let cause = format_args!("with the mines around it, cell {cell} is a {number}");
                    return Err(run.place.error(cause));
                }
            },
        };
        position.symbols_mut()[size.index(cell)] = tile.symbol();
    }
    Ok(position)
}

fn count_around(size: Size, cell: Cell, counts: impl Fn(Cell) -> bool) -> u8 {
    size.neighbours(cell).filter(|&other| counts(other)).count() as u8
}

pub(super) fn write(out: &mut impl Write, position: &Position, mines: u32) -> io::Result<()> {
    let size = position.size();
    let mut text = Vec::new();
    for (number, width) in [
        (size.cols(), SIDE_DIGITS),
        (size.rows(), SIDE_DIGITS),
        (mines, TOTAL_DIGITS),
    ] {
        text.extend(spell(number as usize, DIGITS, width));
    }
    for run in to_stored(position).chunk_by(|one, other| one == other) {
        let (_, digits) = Stored::with_digits()
            .find(|&(kind, _)| kind == run[0])
            .expect("every kind has a share");
        match &DIGITS[digits] {
            &[only] => text.extend(run.iter().map(|_| only)),
            digits => text.extend(spell(run.len(), digits, 1)),
        }
    }
    write!(out, "{ANALYSER}?{KEY}")?;
    out.write_all(&text)?;
    writeln!(out)
}

/// `number` in at least `width` of `digits`, the high one first.
fn spell(mut number: usize, digits: &[u8], width: usize) -> Vec<u8> {
    let mut text = Vec::new();
    while number > 0 || text.len() < width {
        text.insert(0, digits[number % digits.len()]);
        number /= digits.len();
    }
    text
}

/// A flag is plain where deducting it would take a number below 0.
fn to_stored(position: &Position) -> Vec<Stored> {
    let size = position.size();
    let is_flag = |cell| position.tile(cell) == Some(Tile::Flag);
    let has_too_many_flags = |cell| match position.tile(cell) {
        Some(Tile::Open(number)) => count_around(size, cell, is_flag) > number,
        _ => false,
    };
    let is_deducted = |cell| is_flag(cell) && !size.neighbours(cell).any(has_too_many_flags);
    let stored = |cell| match position.tile(cell) {
        Some(Tile::Open(number)) => Stored::Open(number - count_around(size, cell, is_deducted)),
        Some(Tile::Flag) if is_deducted(cell) => Stored::Flag,
        Some(Tile::Flag) => Stored::PlainFlag,
        Some(Tile::Hidden) | None => Stored::Hidden,
    };
    size.cells().map(stored).collect()
}
