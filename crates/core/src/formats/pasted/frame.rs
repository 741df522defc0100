//! Dropping what is drawn around a grid: rules, and the labels of its rows and columns.
//!
//! No real board has a whole edge that counts up, as the corner sees only cells that its neighbour
//! sees too. So such an edge is labels, unless it is so short that it may be a mistaken position.

use super::shapes::Row;
use crate::formats::text::{BARS, Span, cells, width};

/// Whether a line is only drawn: an underline, the top of a box, or the line under a table's head.
pub fn is_rule(text: &str) -> bool {
    let is_drawn = |found| matches!(found, '+' | '=' | '\u{2500}'..='\u{257f}');
    let is_table_rule = text.contains(BARS) && text.contains("--") && !text.contains(" - ");
    (cells(text).any(is_drawn) || (is_table_rule && text.matches(BARS).count() != 2))
        && cells(text).all(|found| is_drawn(found) || "-_:~".contains(found))
}

/// Leaves only cells in `rows`, which the line `heading` stands above. Gives the columns' labels.
pub fn drop_frame<'a>(rows: &mut Vec<Row<'a>>, heading: Option<Span<'a>>) -> Vec<Span<'a>> {
    rows.retain(|row| !is_rule(row.line.text));
    // Dashes may be hidden cells too, but not in one stroke between labels and rows that are set apart.
    let is_stroke = |row: &Row| {
        row.line.text.trim().len() > 1
            && row
                .line
                .text
                .trim()
                .chars()
                .all(|found| "-_".contains(found))
    };
    if rows
        .iter()
        .all(|row| row.pieces.len() > 1 || row.is_blank() || is_stroke(row))
        && rows.iter().any(|row| column_labels(row).is_some())
    {
        rows.retain(|row| !is_stroke(row));
    }

    // A wide board may have the tens and hundreds of its columns on lines of their own.
    let is_digits = |row: &&Row| cells(row.line.text).all(|found| found.is_ascii_digit());
    let blank = rows.iter().take_while(|row| row.is_blank()).count();
    let leading = rows[blank..].iter().take(2).take_while(is_digits).count();
    let top = (blank..=blank + leading).find_map(|index| {
        let labels = column_labels(rows.get(index)?)?;
        (index == blank || labels.len() >= 10).then_some((index + 1, labels))
    });
    let start = top.as_ref().map_or(blank, |top| top.0);
    let mut end = start
        + rows[start..]
            .iter()
            .rposition(|row| !row.is_blank())
            .map_or(0, |last| last + 1);
    let has_no_corner =
        |row: &Row, own: &[Span]| own[0].text.is_empty() == row.pieces[0].text.is_empty();
    let bottom = rows[start..end]
        .last()
        .filter(|_| end > start + 1)
        .and_then(|row| column_labels(row).filter(|own| has_no_corner(row, own)));
    end -= usize::from(bottom.is_some());
    let above = heading.and_then(|line| column_labels(&Row::new(line)));
    let (has_top, upper) = (top.is_some(), top.map(|top| top.1).or(above));

    let body = &rows[start..end];
    let side = |pick: fn(&[Span<'a>]) -> Option<Span<'a>>| {
        let labels: Vec<_> = body
            .iter()
            .map(|row| pick(&row.pieces))
            .collect::<Option<_>>()?;
        let counts = counts_up(labels.iter()) || counts_up(labels.iter().rev());
        (counts && body.iter().any(|row| row.pieces.len() > 1)).then_some(labels)
    };
    let (left, right) = (
        side(|all| all.first().copied()),
        side(|all| all.last().copied()),
    );
    let is_packed = |row: &Row| row.pieces.iter().any(|piece| width(piece.text) > 1);
    let symbols = || {
        body.iter()
            .flat_map(|row| row.pieces.iter().skip(1))
            .flat_map(|piece| cells(piece.text))
    };
    let has_a_board = body.len() > 1 && symbols().min() != symbols().max();
    let is_plain = |labels: &[Span]| {
        let is_cell = |label: &Span| matches!(label.text.as_bytes(), [b'0'..=b'8']);
        labels.len() >= if has_a_board { 3 } else { 5 } || !labels.iter().all(is_cell)
    };
    let has_row_labels = (left.as_ref().or(right.as_ref())).is_some_and(|own| {
        upper.is_some() || bottom.is_some() || is_plain(own) || body.iter().all(is_packed)
    });
    if !has_row_labels {
        let labels =
            upper.filter(|own| !body.is_empty() && is_plain(own) && !own[0].text.is_empty());
        rows.drain(
            ..if has_top && labels.is_some() {
                start
            } else {
                0
            },
        );
        return labels.unwrap_or_default();
    }
    *rows = rows.drain(start..end).collect();
    for row in rows {
        row.pieces
            .truncate(row.pieces.len() - usize::from(right.is_some()));
        row.pieces
            .drain(..row.pieces.len().min(left.is_some().into()));
    }
    upper.or(bottom).unwrap_or_default()
}

/// The labels of a row that counts the columns. If they follow a corner, the first is an empty one.
fn column_labels<'a>(row: &Row<'a>) -> Option<Vec<Span<'a>>> {
    let mut labels = match row.pieces[..] {
        [packed] if packed.text.is_ascii() => {
            let digit = |index| packed.split_at(index).1.split_at(1).0;
            (0..packed.text.len()).map(digit).collect()
        }
        _ => row.pieces.clone(),
    };
    if !counts_up(labels.iter()) {
        let corner = std::mem::take(&mut labels.first_mut()?.text);
        labels.pop_if(|other| corner.is_empty() && other.text.is_empty());
        return counts_up(labels.iter().skip(1)).then_some(labels);
    }
    Some(labels)
}

/// Whether several labels count from 0, from 1 or from A. They may show only their last digit.
fn counts_up<'a, 'b: 'a>(labels: impl Iterator<Item = &'a Span<'b>> + Clone) -> bool {
    let value = |label: &Span| {
        let text = label.text.trim_end_matches([':', '.']);
        let add_letter =
            |value: u32, letter: char| Some(26 * value + letter.to_digit(36)?.checked_sub(9)?);
        match text.trim_start_matches(|found: char| found.is_ascii_alphabetic()) {
            "" if (1..=2).contains(&text.len()) => text.chars().try_fold(0, add_letter),
            number => number.parse().ok(),
        }
    };
    let counts_from = |first: u32| {
        let is_next =
            |(label, next)| value(label).is_some_and(|value| value == next || value == next % 10);
        labels.clone().zip(first..).all(is_next)
    };
    labels.clone().nth(1).is_some() && (counts_from(0) || counts_from(1))
}
