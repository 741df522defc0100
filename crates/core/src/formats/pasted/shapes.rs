//! The ways in which rows of text may fall into cells: with their blanks left out, or as cells too.

use super::frame::is_walled;
use super::{BLANK, Notation};
use crate::formats::error::{Result, TextPlace};
use crate::formats::text::{
    BARS, EMOJI_MARKS, Span, fields, is_gap, is_list, is_separator, symbols, width,
};

/// More than any row has, with its labels and a margin.
const MOST_PIECES: usize = 1024;

pub struct Row<'a> {
    pub line: Span<'a>,
    /// What stands between gaps: a cell, a label or cells that touch. A blank field is an empty one.
    pub pieces: Vec<Span<'a>>,
    /// Whether each is a field of its own, as in a spreadsheet.
    is_delimited: bool,
}

impl<'a> Row<'a> {
    pub fn new(line: Span<'a>) -> Self {
        let (fields, mut pieces) = (fields(line), Vec::new());
        for &field in &fields {
            let before = pieces.len();
            pieces.extend(field.split(is_gap).filter(|word| !word.text.is_empty()));
            pieces.extend((pieces.len() == before).then(|| field.split_at(0).0));
        }
        // Spaces inside quotes are a part of the field.
        let is_padded = |field: &Span| {
            field.text.trim().starts_with('"')
                && field.text.trim().contains(' ')
                && !field.trim().text.is_empty()
        };
        let is_delimited = pieces.len() == fields.len() && !fields.iter().any(is_padded);
        pieces.truncate(MOST_PIECES);
        Self {
            line,
            pieces,
            is_delimited,
        }
    }

    /// The rows of a list of lists, or of strings, that is all on this line.
    pub fn nested_rows(&self) -> Option<Vec<Self>> {
        let list = self
            .line
            .trim()
            .after("[")
            .filter(|_| is_list(self.line.text))?;
        if !list.text.trim_start().starts_with('[') {
            let are_rows = list.text.contains(['"', '\''])
                && self.pieces.iter().all(|piece| width(piece.text) > 1);
            return are_rows.then(|| self.pieces.iter().copied().map(Self::new).collect());
        }
        let inner = |part: Span<'a>| Some(Self::new(part.split_once("[")?.1));
        Some(
            list.split(|found| found == ']')
                .filter_map(inner)
                .take(MOST_PIECES)
                .collect(),
        )
    }

    pub fn is_blank(&self) -> bool {
        self.pieces.iter().all(|piece| piece.text.is_empty())
    }

    /// The columns of its first and its last bar, from 0.
    fn walls(&self) -> Option<(usize, usize)> {
        let column = |offset| self.line.text[..offset].chars().count();
        Some((
            column(self.line.text.find(BARS)?),
            column(self.line.text.rfind(BARS)?),
        ))
    }

    /// Whether it has blank fields, or spaces that are not beside a delimiter.
    pub fn has_gaps(&self) -> bool {
        match self.pieces.len() > 1 && self.is_delimited {
            true => self.pieces.iter().any(|piece| piece.text.is_empty()),
            false => self.line.text.contains(is_separator),
        }
    }
}

/// A cell as it is written.
#[derive(Clone, Copy)]
pub struct Sign {
    pub place: TextPlace,
    pub symbol: char,
}

impl Sign {
    fn blank(place: TextPlace) -> Self {
        Self {
            place,
            symbol: BLANK,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.symbol == BLANK
    }
}

/// Rows of symbols, each with the place at which it ends.
pub type Shape = Vec<(Vec<Sign>, TextPlace)>;

impl Notation {
    /// Each shape that `rows` may have, and whether it takes spaces for cells.
    pub(super) fn shapes(&self, rows: &[Row], labels: &[Span]) -> Vec<(Result<Shape>, bool)> {
        let has_blanks = |shape: &Shape| shape.iter().flat_map(|row| &row.0).any(Sign::is_blank);
        let blank = self.legend.meaning(BLANK);
        // Inside a frame, brackets or labels, a blank is no margin.
        let is_enclosed =
            |row: &Row| is_list(row.line.text) || row.line.text.trim_end().ends_with(BARS);
        let is_bounded =
            blank != Some(None) && (!labels.is_empty() || rows.iter().all(is_enclosed));
        let mut shapes = Vec::from_iter(self.as_sheet(rows).map(|sheet| (Ok(sheet), false)));
        if shapes.is_empty()
            && (is_bounded || self.spaces_may_be_cells())
            && let Some([tight, wide]) = self.by_columns(rows, labels)
        {
            let is_wider = (wide.len(), wide[0].0.len()) != (tight.len(), tight[0].0.len());
            let spaced = match blank {
                Some(_) => vec![wide],
                None if is_wider && has_blanks(&tight) => vec![tight, wide],
                None => vec![tight],
            };
            let is_doubtful = blank.is_none() && !is_bounded;
            shapes.extend(
                spaced
                    .into_iter()
                    .filter(has_blanks)
                    .map(|shape| (Ok(shape), is_doubtful)),
            );
        }
        if shapes.is_empty() || blank.is_none() && !is_bounded {
            shapes.push((self.without_blanks(rows), false));
        }
        shapes
    }

    pub(super) fn cells(&self, piece: Span) -> Vec<Sign> {
        let mut cells = match self.legend.symbol_of(piece.text) {
            _ if piece.text.is_empty() => return vec![Sign::blank(piece.place)],
            Some(symbol) => vec![(piece.place, symbol)],
            None => Vec::from_iter(symbols(piece).take(MOST_PIECES)),
        };
        cells.retain(|&(_, symbol)| self.legend.meaning(symbol) != Some(None));
        let sign = |(place, found)| Sign {
            place,
            symbol: self.usual_spelling(found),
        };
        cells.into_iter().map(sign).collect()
    }

    /// Without the blanks, which are then a margin. It refuses spacing that may hide or split a cell.
    fn without_blanks(&self, rows: &[Row]) -> Result<Shape> {
        let (first, rows, mut shape) = (rows[0].line, without_blank_rows(rows), Shape::new());
        let margin = |row: &Row| {
            row.pieces
                .iter()
                .take_while(|piece| piece.text.is_empty())
                .count()
        };
        for row in rows {
            let end = row.pieces.iter().rposition(|piece| !piece.text.is_empty());
            let pieces = end.map_or(&[][..], |end| &row.pieces[margin(row)..=end]);
            if end.is_some()
                && row.pieces.len() == rows[0].pieces.len()
                && margin(row) != margin(&rows[0])
            {
                return Err(row.line.error("this row or the first has an empty cell"));
            }
            let mut all = Vec::new();
            for &piece in pieces {
                let cells = self.cells(piece);
                let has_digit = cells.iter().any(|cell| cell.symbol.is_ascii_digit());
                match cells[..] {
                    [only] if only.is_blank() => {
                        return Err(only.place.error("this cell is empty"));
                    }
                    [_, second, ..] if pieces.len() > 1 && has_digit => {
                        let cause = "this cell touches the one before it, but others in the row are set apart";
                        return Err(match piece.text.parse::<i8>() {
                            Ok(code) => {
                                second.place.needing_legend(format_args!("{code}=."), cause)
                            }
                            Err(_) => second.place.error(cause),
                        });
                    }
                    _ => all.extend(cells),
                }
            }
            shape.push((all, row.line.trim().end()));
        }
        if shape.is_empty() {
            Err(first.error("the rows have no cells"))
        } else {
            Ok(shape)
        }
    }

    /// With a cell for each field, if some are blank and none has more.
    pub(super) fn as_sheet(&self, rows: &[Row]) -> Option<Shape> {
        let cells = |row: &Row| {
            let cell = |&piece: &Span| {
                <[Sign; 1]>::try_from(self.cells(piece))
                    .ok()
                    .map(|[only]| only)
            };
            let cells = row.pieces.iter().map(cell).collect::<Option<_>>()?;
            row.is_delimited.then_some((cells, row.line.end()))
        };
        let has_blanks = rows
            .iter()
            .flat_map(|row| &row.pieces)
            .any(|piece| piece.text.is_empty());
        let is_table = rows
            .iter()
            .any(|row| row.pieces.len() > 1 || row.line.text.contains('"'));
        (has_blanks && is_table && self.legend.meaning(BLANK) != Some(None))
            .then(|| rows.iter().map(cells).collect())?
    }

    /// With each symbol in the column where it stands, and spaces for the others: first as far as the
    /// symbols go, and then as far as the lines do. `labels` or walls leave no doubt of that.
    fn by_columns(&self, rows: &[Row], labels: &[Span]) -> Option<[Shape; 2]> {
        let is_askew = |row: &Row| {
            let mut pieces = row.pieces.iter().map(|piece| piece.text);
            row.line.text.contains([',', ';', '\t'])
                || pieces.any(|text| text.contains(EMOJI_MARKS) || text.contains(':'))
        };
        let placed = |row: &Row| {
            let cells = row.pieces.iter().flat_map(|&piece| self.cells(piece));
            let written = cells.filter(|cell| !cell.is_blank());
            Vec::from_iter(written.map(|cell| (cell.place.column - row.line.place.column, cell)))
        };
        let used = Vec::from_iter(rows.iter().flat_map(placed).map(|cell| cell.0));
        let (&first, &last) = (used.iter().min()?, used.iter().max()?);
        let longest = rows.iter().map(|row| row.line.text.chars().count()).max()?;
        if longest > MOST_PIECES || rows.iter().any(is_askew) {
            return None;
        }
        let pitch =
            (1..=last - first).rfind(|pitch| used.iter().all(|at| (at - first) % pitch == 0));
        let pitch = pitch.unwrap_or(1);
        let lay_out = |rows: &[Row], start: usize, end: usize| {
            let fill = |row: &Row| {
                let mut cells = placed(row).into_iter().peekable();
                let cell = |at| {
                    cells
                        .next_if(|cell| cell.0 == at)
                        .map_or(Sign::blank(row.line.place.plus(at)), |cell| cell.1)
                };
                (
                    (start..end).step_by(pitch).map(cell).collect(),
                    row.line.end(),
                )
            };
            rows.iter().map(fill).collect()
        };
        let labelled = labels.iter().filter(|label| !label.text.is_empty());
        let labelled = Vec::from_iter(labelled.map(|label| label.end().column - 2));
        Some(match labelled[..] {
            [start, .., end] if start <= first && last <= end && (first - start) % pitch == 0 => {
                [(); 2].map(|()| lay_out(rows, start, end + 1))
            }
            [_, ..] => return None,
            [] if rows.iter().all(|row| is_walled(row.line.text)) => {
                let (left, right) = rows[0].walls()?;
                // A space inside each wall is only padding.
                let padding = usize::from(left + 1 < first && last + 1 < right);
                let start = first - first.checked_sub(left + 1 + padding)? / pitch * pitch;
                let are_straight = rows.iter().all(|row| row.walls() == Some((left, right)));
                are_straight.then(|| [(); 2].map(|()| lay_out(rows, start, right - padding)))?
            }
            [] => [
                lay_out(without_blank_rows(rows), first, last + 1),
                lay_out(rows, first % pitch, longest),
            ],
        })
    }
}

fn without_blank_rows<'a, 'b>(rows: &'a [Row<'b>]) -> &'a [Row<'b>] {
    let start = rows.iter().take_while(|row| row.is_blank()).count();
    let end = rows.iter().rposition(|row| !row.is_blank());
    &rows[start..end.map_or(start, |last| last + 1)]
}
