//! Tables, whose columns stay straight in any script, and whose names stay text in a spreadsheet or on a page.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What a table is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableStyle {
    /// A terminal.
    #[default]
    Text,
    /// A spreadsheet.
    Csv,
    /// A page.
    Markdown,
}

crate::names!(TableStyle, "kinds of table": Text => "text", Csv => "csv", Markdown => "markdown");

/// The columns of a table. Rows are laid out one at a time, so they can be written as they come.
#[derive(Clone, Debug)]
pub struct Table {
    titles: Vec<String>,
    widths: Vec<usize>,
    /// How many of the first columns hold names, which align left. Figures align right.
    names: usize,
    style: TableStyle,
}

impl Table {
    /// Columns as wide as their `titles`, which may be padded. The first `names` of them align left.
    pub fn new(names: usize, titles: impl IntoIterator<Item: Into<String>>) -> Self {
        let titles: Vec<String> = titles.into_iter().map(Into::into).collect();
        let widths = titles.iter().map(|title| title.width()).collect();
        Self {
            titles,
            widths,
            names,
            style: TableStyle::Text,
        }
    }

    /// The same in another style.
    #[must_use]
    pub fn styled(self, style: TableStyle) -> Self {
        Self { style, ..self }
    }

    /// `text` in at most `width` columns of a terminal. What is too much is cut from its start.
    pub fn end_of(text: &str, width: usize) -> String {
        if text.width() <= width {
            return text.to_owned();
        }
        let mut used = 1;
        let fits = |letter: &char| {
            used += letter.width().unwrap_or(0);
            used <= width
        };
        let kept = Vec::from_iter(text.chars().rev().take_while(fits));
        std::iter::once('…').chain(kept.into_iter().rev()).collect()
    }

    /// Widens the columns so that `row` fits.
    pub fn fit(&mut self, row: &[impl AsRef<str>]) {
        for (width, cell) in self.widths.iter_mut().zip(row) {
            *width = cell.as_ref().width().max(*width);
        }
    }

    /// The line of titles, with its end.
    pub fn head(&self) -> String {
        let rule = |column| if column < self.names { "---|" } else { "--:|" };
        match self.style {
            TableStyle::Markdown => format!(
                "{}|{}\n",
                self.line(&self.titles),
                String::from_iter((0..self.titles.len()).map(rule))
            ),
            _ => self.line(&self.titles),
        }
    }

    /// The line of `row`, with its end. Cells past the last column follow as they are.
    pub fn line(&self, row: &[impl AsRef<str>]) -> String {
        let pad = |(column, cell): (usize, &str)| {
            let width = self.widths.get(column).copied().unwrap_or(0);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if column < self.names {
                cell.to_owned() + &padding
            } else {
                padding + cell
            }
        };
        let cells = row.iter().map(AsRef::as_ref).enumerate();
        let is_name = |column| column < self.names;
        match self.style {
            TableStyle::Text => {
                Vec::from_iter(cells.map(pad))
                    .join("  ")
                    .trim_end()
                    .to_owned()
                    + "\n"
            }
            TableStyle::Csv => {
                Vec::from_iter(cells.map(|(column, cell)| for_csv(cell.trim(), is_name(column))))
                    .join(",")
                    + "\n"
            }
            TableStyle::Markdown => format!(
                "| {} |\n",
                Vec::from_iter(
                    cells.map(|(column, cell)| for_markdown(cell.trim(), is_name(column)))
                )
                .join(" | ")
            ),
        }
    }

    /// The whole table of `rows`, each column as wide as they need.
    pub fn of(mut self, rows: &[Vec<String>]) -> String {
        rows.iter().for_each(|row| self.fit(row));
        rows.iter()
            .fold(self.head(), |text, row| text + &self.line(row))
    }
}

/// A spreadsheet would take some names for a formula, a number or a date. An apostrophe keeps them text.
fn for_csv(cell: &str, is_name: bool) -> String {
    let is_a_figure = cell.contains(|letter: char| letter.is_ascii_digit())
        && !cell.contains(|letter: char| letter.is_alphabetic() && !matches!(letter, 'e' | 'E'));
    let guard = if is_name && (cell.starts_with(['=', '+', '-', '@']) || is_a_figure) {
        "'"
    } else {
        ""
    };
    match cell.contains([',', ';', '"', '\n']) {
        true => format!("\"{guard}{}\"", cell.replace('"', "\"\"")),
        false => format!("{guard}{cell}"),
    }
}

fn for_markdown(cell: &str, is_name: bool) -> String {
    let escaped = |letter: char| {
        [
            (is_name && r"\`*_[]<>&|~$:".contains(letter)).then_some('\\'),
            Some(letter),
        ]
    };
    cell.chars().flat_map(escaped).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_align_left_and_figures_right_by_their_width_on_a_terminal() {
        let rows = [["扫雷", "7"], ["Jürgen", "1234"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(
            Table::new(1, ["bot", "won"]).of(&rows),
            "bot      won\n扫雷       7\nJürgen  1234\n"
        );
    }

    #[test]
    fn names_stay_text_in_a_spreadsheet_and_on_a_page() {
        let rows = [["=1+\"a\"", "-7"], ["1-2", "0"], ["<b>|", "1"]]
            .map(|row| row.map(String::from).to_vec());
        let table = |style| Table::new(1, ["bot", " won"]).styled(style).of(&rows);
        assert_eq!(
            table(TableStyle::Csv),
            "bot,won\n\"'=1+\"\"a\"\"\",-7\n'1-2,0\n<b>|,1\n"
        );
        assert!(table(TableStyle::Markdown).ends_with("| 1-2 | 0 |\n| \\<b\\>\\| | 1 |\n"));
    }
}
