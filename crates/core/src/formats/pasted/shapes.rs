//! The ways in which rows of text may fall into cells: with their blanks left out, or as cells too.

use super::{BLANK, Notation};
use crate::formats::error::{Result, TextPlace};
use crate::formats::text::{EMOJI_MARKS, Span, fields, is_gap, is_separator, symbols};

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

    pub fn is_blank(&self) -> bool {
        self.pieces.iter().all(|piece| piece.text.is_empty())
    }

    /// Whether it has blank fields, or spaces that are not beside a delimiter.
    pub fn has_gaps(&self) -> bool {
        match self.pieces.len() > 1 && self.is_delimited {
            true => self.pieces.iter().any(|piece| piece.text.is_empty()),
            false => self.line.text.contains(is_separator),
        }
    }
}

pub type Cell = (TextPlace, char);

/// Rows of symbols, each with the place at which it ends.
pub type Shape = Vec<(Vec<Cell>, TextPlace)>;

impl Notation {
    /// Each shape that `rows` may have, and whether it takes spaces for cells.
    pub(super) fn shapes(&self, rows: &[Row], labels: &[Span]) -> Vec<(Result<Shape>, bool)> {
        let has_blanks = |shape: &Shape| {
            shape
                .iter()
                .flat_map(|row| &row.0)
                .any(|cell| cell.1 == BLANK)
        };
        let blank = self.legend.meaning(BLANK);
        let mut shapes = Vec::from_iter(self.as_sheet(rows).map(|sheet| (Ok(sheet), false)));
        if shapes.is_empty()
            && self.spaces_may_be_cells()
            && let Some([tight, wide]) = self.by_columns(rows, labels)
        {
            let is_wider = (wide.len(), wide[0].0.len()) != (tight.len(), tight[0].0.len());
            let spaced = match blank {
                Some(_) => vec![wide],
                None if is_wider && has_blanks(&tight) => vec![tight, wide],
                None => vec![tight],
            };
            shapes.extend(
                spaced
                    .into_iter()
                    .filter(has_blanks)
                    .map(|shape| (Ok(shape), blank.is_none())),
            );
        }
        if shapes.is_empty() || blank.is_none() {
            shapes.push((self.without_blanks(rows), false));
        }
        shapes
    }

    pub(super) fn cells(&self, piece: Span) -> Vec<Cell> {
        let mut cells = match self.legend.symbol_of(piece.text) {
            _ if piece.text.is_empty() => return vec![(piece.place, BLANK)],
            Some(symbol) => vec![(piece.place, symbol)],
            None => Vec::from_iter(symbols(piece).take(MOST_PIECES)),
        };
        cells.retain(|cell| self.legend.meaning(cell.1) != Some(None));
        cells
            .into_iter()
            .map(|(place, found)| (place, self.usual_spelling(found)))
            .collect()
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
            for cells in pieces.iter().map(|&piece| self.cells(piece)) {
                let has_digit = cells.iter().any(|cell| cell.1.is_ascii_digit());
                match cells[..] {
                    [(place, BLANK)] => return Err(place.error("this cell is empty")),
                    [_, (place, _), ..] if pieces.len() > 1 && has_digit => {
                        let cause = "this cell touches the one before it, but others in the row are set apart";
                        return Err(place.needing_legend("-1=.", cause));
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
                <[Cell; 1]>::try_from(self.cells(piece))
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
        (has_blanks && self.legend.meaning(BLANK) != Some(None))
            .then(|| rows.iter().map(cells).collect())?
    }

    /// With each symbol in the column where it stands, and spaces for the others: first as far as the
    /// symbols go, and then as far as the lines do. `labels` leave no doubt of that.
    fn by_columns(&self, rows: &[Row], labels: &[Span]) -> Option<[Shape; 2]> {
        let is_askew = |row: &Row| {
            let mut pieces = row.pieces.iter().map(|piece| piece.text);
            row.line.text.contains([',', ';', '\t'])
                || pieces.any(|text| text.contains(EMOJI_MARKS) || text.contains(':'))
        };
        let placed = |row: &Row| {
            let cells = row.pieces.iter().flat_map(|&piece| self.cells(piece));
            let written = cells.filter(|cell| cell.1 != BLANK);
            Vec::from_iter(written.map(|cell| (cell.0.column - row.line.place.column, cell)))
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
                        .map_or((row.line.place.plus(at), BLANK), |cell| cell.1)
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
