//! The boards that Metasweeper copies: `key: value` lines, and then the `[real]` grid, the player's
//! `[view]`, or both.

use super::error::{Result, TextPlace};
use super::grid::DeclaredSize;
use super::pasted::{Notation, Reading, Wanted};
use super::rawvf::value;
use super::text::{Kind, Line, Lines};
use crate::{Layout, Position};

const KEYS: [&str; 3] = ["rows", "columns", "mines"];
const LONGEST_HEADER: usize = 40;

const REAL: &str = "@=x";
const VIEW: &str = "U=. ⬜=. ❓=. ?=. #=F *=. @=. X=. 💣=. 💥=.";

/// One copy, which holds at least one of the two.
pub(super) struct CopiedBoard {
    place: TextPlace,
    layout: Option<Layout>,
    position: Option<Position>,
    mines: Option<u32>,
}

fn section(line: &Line) -> Option<Wanted> {
    match line.span().trim().text {
        "[real]" => Some(Wanted::Layout),
        "[view]" => Some(Wanted::Position),
        _ => None,
    }
}

/// Whether the lines ahead are entries that lead to a grid's name.
pub(super) fn starts(lines: &mut Lines) -> Result<bool> {
    let is_entry = |line: &Line| {
        line.text.contains(':') && !line.text.contains("://") && line.text.len() < 1000
    };
    for index in 0..LONGEST_HEADER {
        match lines.peek(index)? {
            Some(line) if section(line).is_some() => return Ok(true),
            Some(line) if is_entry(line) || (index > 0 && line.text.trim().is_empty()) => {}
            _ => break,
        }
    }
    Ok(false)
}

pub(super) fn read(lines: &mut Lines) -> Result<CopiedBoard> {
    let (place, mut numbers) = (lines.place(), [None; KEYS.len()]);
    while let Some(line) = lines.take_if(|text| !text.trim_start().starts_with('['))? {
        for (key, number) in KEYS.iter().zip(&mut numbers) {
            *number = value(&line, key)
                .map(|found| found.only_number(key))
                .transpose()?
                .or(*number);
        }
    }
    let [rows, cols, mines] = numbers;
    let size = rows
        .zip(cols)
        .map(|(rows, cols)| DeclaredSize::new(rows, cols, place));
    let size = size.transpose()?.map(|declared| declared.size);
    let mut board = CopiedBoard {
        place,
        layout: None,
        position: None,
        mines,
    };
    while let Some(wanted) = lines.peek(0)?.and_then(section) {
        let name = lines.place();
        lines.take()?;
        let reading = read_grid(lines, wanted)?;
        if let Some(size) = size.filter(|&size| size != reading.grid.size()) {
            let found = reading.grid.size();
            return Err(name.error(format_args!(
                "this grid is {found}, but the header says {size}"
            )));
        }
        let is_second = match wanted {
            Wanted::Layout => board.layout.replace(reading.grid.to_layout()?).is_some(),
            Wanted::Position => board.position.replace(reading.to_position()?).is_some(),
        };
        if is_second {
            return Err(name.error("the board has this grid already"));
        }
        while lines.take_if(|text| text.trim().is_empty())?.is_some() {}
    }
    match (board.layout.as_ref().map(Layout::mines), mines) {
        (Some(found), Some(stated)) if found != stated => Err(place.error(format_args!(
            "the header says {stated} mines, but the board has {found}"
        ))),
        (None, _) if board.position.is_none() => {
            Err(lines.place().error("expected [real] or [view]"))
        }
        (found, _) => Ok(CopiedBoard {
            mines: mines.or(found),
            ..board
        }),
    }
}

fn read_grid(lines: &mut Lines, wanted: Wanted) -> Result<Reading> {
    let legend = if wanted == Wanted::Layout { REAL } else { VIEW };
    let notation = Notation {
        legend: legend.parse().expect("the legends are well formed"),
        ..Notation::of(wanted)
    };
    while lines
        .take_if(|text| Kind::of_filler(text) == Some(Kind::Blank))?
        .is_some()
    {}
    let count = notation.count_rows(lines, |text| text.trim_start().starts_with('['))?;
    notation.take(lines, count, &Default::default())
}

impl CopiedBoard {
    pub fn into_layout(self) -> Result<Layout> {
        let cause = "this board has only its [view], which is a position and does not say where the mines are";
        self.layout.ok_or_else(|| self.place.error(cause))
    }

    /// The position, and its mine total.
    pub fn into_position(self) -> Result<(Position, Option<u32>)> {
        let cause = "this board has no [view], so it is a layout and not a position";
        Ok((
            self.position.ok_or_else(|| self.place.error(cause))?,
            self.mines,
        ))
    }
}
