//! Dropping what is drawn around a grid: rules, and the labels of its rows and columns.
//!
//! No real board has a whole edge that counts up, as the corner sees only cells that its neighbour
//! sees too. So such an edge is labels, unless it is so short that it may be a mistaken position.

use std::ops::Range;

use super::Notation;
use super::shapes::Row;
use crate::formats::text::{BARS, Span, cells, width};

/// The fewest digits along a lone edge that are taken for labels: beside a board, and beside cells
/// that are all alike.
const FEWEST_LABELS: [usize; 2] = [3, 5];

type Labels<'a> = Vec<Span<'a>>;

impl Notation {
    /// Whether a line is only drawn: an underline, the top of a box, or the line under a table's head.
    pub fn is_rule(&self, text: &str) -> bool {
        let is_drawn = |found| {
            matches!(found, '+' | '=' | '\u{2500}'..='\u{257f}') && !self.legend.mentions(found)
        };
        let is_table_rule = text.contains(BARS) && text.contains("--") && !text.contains(" - ");
        (cells(text).any(is_drawn) || is_table_rule && !is_walled(text))
            && cells(text).all(|found| is_drawn(found) || "-_:~".contains(found))
    }

    /// Leaves only cells in `rows`, which the line `heading` stands above. Gives the columns' labels.
    pub(super) fn drop_frame<'a>(
        &self,
        rows: &mut Vec<Row<'a>>,
        heading: Option<Span<'a>>,
    ) -> Labels<'a> {
        self.drop_rules(rows);
        let (upper, lower, body) = self.column_labels_around(rows, heading);
        let inside = &rows[body.clone()];
        let left = self.row_labels(inside, <[Span]>::first);
        let right = self.row_labels(inside, <[Span]>::last);

        let symbols = || {
            let pieces = inside.iter().flat_map(|row| row.pieces.iter().skip(1));
            pieces.flat_map(|piece| cells(piece.text))
        };
        let are_alike = inside.len() < 2 || symbols().min() == symbols().max();
        let are_no_cells = |labels: &Labels| {
            let is_cell = |label: &Span| matches!(label.text.as_bytes(), [b'0'..=b'8']);
            labels.len() >= FEWEST_LABELS[usize::from(are_alike)] || !labels.iter().all(is_cell)
        };
        let is_packed = |row: &Row| row.pieces.iter().any(|piece| width(piece.text) > 1);
        let has_row_labels = left.as_ref().or(right.as_ref()).is_some_and(|own| {
            upper.is_some() || lower.is_some() || are_no_cells(own) || inside.iter().all(is_packed)
        });
        if !has_row_labels {
            let stands_alone =
                |own: &Labels| !body.is_empty() && are_no_cells(own) && !own[0].text.is_empty();
            let (upper, lower) = (
                upper.filter(stands_alone),
                lower
                    .filter(stands_alone)
                    .filter(|_| rows[body.end].pieces.len() > 1),
            );
            rows.truncate(if lower.is_some() {
                body.end
            } else {
                rows.len()
            });
            rows.drain(..if upper.is_some() { body.start } else { 0 });
            return upper.or(lower).unwrap_or_default();
        }
        *rows = rows.drain(body).collect();
        for row in rows {
            row.pieces
                .truncate(row.pieces.len() - usize::from(right.is_some()));
            row.pieces
                .drain(..row.pieces.len().min(left.is_some().into()));
        }
        let mut labels = upper.or(lower).unwrap_or_default();
        // The count may start in the corner.
        if let (Some(first), Some(left)) = (labels.first_mut(), left)
            && first.place.column < left[0].end().column
        {
            first.text = "";
        }
        labels
    }

    /// Dashes may be hidden cells too, but not in a stroke that lacks the bars or gaps of every row.
    fn drop_rules(&self, rows: &mut Vec<Row>) {
        let is_stroke = |row: &Row| {
            let text = row.line.text.trim();
            text.len() > 1
                && text.contains(['-', '_'])
                && text.chars().all(|found| "-_:|".contains(found))
        };
        let others = || {
            rows.iter()
                .filter(|row| !(is_stroke(row) || row.is_blank() || self.is_rule(row.line.text)))
        };
        let has_bars = others().all(|row| row.line.text.contains(BARS));
        let is_spaced =
            others().all(|row| row.pieces.len() > 1 && row.line.text.trim().contains(' '));
        let has_labels = others().all(|row| row.pieces.len() > 1)
            && others().any(|row| self.column_labels(row).is_some());
        let has_others = others().next().is_some();
        let is_rule = |row: &Row| {
            let is_apart = match row.line.text.contains(BARS) {
                true => has_bars && is_spaced,
                false => has_bars || has_labels,
            };
            self.is_rule(row.line.text) || is_stroke(row) && has_others && is_apart
        };
        // A table in Markdown needs a head, which people leave blank.
        let has_blank_head = rows.len() > 2
            && rows[0].is_blank()
            && rows[0].line.text.contains('|')
            && rows.iter().rposition(is_rule) == Some(1);
        rows.drain(..usize::from(has_blank_head));
        rows.retain(|row| !is_rule(row));
    }

    /// What may be the labels above and below the columns, and the rows between them.
    fn column_labels_around<'a>(
        &self,
        rows: &[Row<'a>],
        heading: Option<Span<'a>>,
    ) -> (Option<Labels<'a>>, Option<Labels<'a>>, Range<usize>) {
        let blank = rows.iter().take_while(|row| row.is_blank()).count();
        // A board of ten columns or more may have the tens and hundreds on lines of their own.
        let is_digits = |row: &&Row| cells(row.line.text).all(|found| found.is_ascii_digit());
        let leading = rows[blank..].iter().take(2).take_while(is_digits).count();
        let in_a_row = |index: usize| {
            let labels = self.column_labels(rows.get(index)?)?;
            (index == blank || labels.len() >= 10).then_some((index + 1, labels))
        };
        let above = heading.and_then(|line| self.column_labels(&Row::new(line)));
        let upper = above
            .map(|labels| (0, labels))
            .or_else(|| (blank..=blank + leading).find_map(in_a_row));
        let (start, upper) = upper.map_or((blank, None), |(start, labels)| (start, Some(labels)));

        let last = rows.iter().rposition(|row| !row.is_blank());
        let end = last.map_or(start, |last| start.max(last + 1));
        let lower = rows[start..end]
            .last()
            .filter(|_| end > start + 1)
            .and_then(|row| {
                let has_no_corner =
                    |own: &Labels| own[0].text.is_empty() == row.pieces[0].text.is_empty();
                self.column_labels(row).filter(has_no_corner)
            });
        let end = end - usize::from(lower.is_some());
        (upper, lower, start..end)
    }

    /// The labels of a row that counts the columns. If they follow a corner, the first is an empty one.
    fn column_labels<'a>(&self, row: &Row<'a>) -> Option<Labels<'a>> {
        let mut labels = match row.pieces[..] {
            [packed] if packed.text.is_ascii() => {
                let digit = |at| Span::new(packed.place.plus(at), &packed.text[at..=at]);
                (0..packed.text.len()).map(digit).collect()
            }
            _ => row.pieces.clone(),
        };
        if self.count_up(&labels) {
            return Some(labels);
        }
        let corner = std::mem::take(&mut labels.first_mut()?.text);
        labels.pop_if(|other| corner.is_empty() && other.text.is_empty());
        self.count_up(labels.get(1..)?).then_some(labels)
    }

    /// The pieces at one `side` of the `rows`, if they count up or down.
    fn row_labels<'a>(
        &self,
        rows: &[Row<'a>],
        side: for<'b> fn(&'b [Span<'a>]) -> Option<&'b Span<'a>>,
    ) -> Option<Labels<'a>> {
        let labels: Labels = rows
            .iter()
            .map(|row| side(&row.pieces).copied())
            .collect::<Option<_>>()?;
        let counts =
            self.count_up(&labels) || self.count_up(&Vec::from_iter(labels.iter().copied().rev()));
        let are_in_line = labels.iter().map(|label| label.place.column).max()
            < labels.iter().map(|label| label.end().column).min();
        let are_as_long = rows
            .iter()
            .all(|row| row.pieces.len() == rows[0].pieces.len());
        (counts && (are_in_line || are_as_long) && rows.iter().any(|row| row.pieces.len() > 1))
            .then_some(labels)
    }

    /// Whether several labels count from 0, from 1 or from A. They may show only their last digit.
    fn count_up(&self, labels: &[Span]) -> bool {
        let value = |label: &Span| {
            let text = label.text.trim_end_matches([':', '.']);
            let add_letter =
                |value: u32, letter: char| Some(26 * value + letter.to_digit(36)?.checked_sub(9)?);
            match text.trim_start_matches(|found: char| found.is_ascii_alphabetic()) {
                "" if (1..=2).contains(&text.len()) => text.chars().try_fold(0, add_letter),
                number => number.parse().ok(),
            }
        };
        let count_from = |first: u32| {
            let is_next = |(label, next)| {
                value(label).is_some_and(|value| value == next || value == next % 10)
            };
            labels.iter().zip(first..).all(is_next)
        };
        let are_named = labels
            .iter()
            .all(|label| self.legend.symbol_of(label.text).is_some());
        labels.len() > 1 && !are_named && (count_from(0) || count_from(1))
    }
}

/// Whether a line has a bar at each end, and no other.
pub fn is_walled(text: &str) -> bool {
    let inside = text
        .trim()
        .strip_prefix(BARS)
        .and_then(|rest| rest.strip_suffix(BARS));
    inside.is_some_and(|inside| !inside.contains(BARS))
}
