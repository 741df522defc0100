//! Tables for people, whose columns stay straight in any script.

use unicode_width::UnicodeWidthStr;

/// The columns of a table. Rows are laid out one at a time, so they can be written as they come.
#[derive(Clone, Debug)]
pub struct Table {
    titles: Vec<String>,
    widths: Vec<usize>,
    /// How many of the first columns hold names, which align left. Figures align right.
    names: usize,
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
        }
    }

    /// Widens the columns so that `row` fits.
    pub fn fit(&mut self, row: &[impl AsRef<str>]) {
        for (width, cell) in self.widths.iter_mut().zip(row) {
            *width = cell.as_ref().width().max(*width);
        }
    }

    /// The line of titles, with its end.
    pub fn head(&self) -> String {
        self.line(&self.titles)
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
        let cells: Vec<_> = row.iter().map(AsRef::as_ref).enumerate().map(pad).collect();
        cells.join("  ").trim_end().to_owned() + "\n"
    }

    /// The whole table of `rows`, each column as wide as they need.
    pub fn of(mut self, rows: &[Vec<String>]) -> String {
        rows.iter().for_each(|row| self.fit(row));
        rows.iter()
            .fold(self.head(), |text, row| text + &self.line(row))
    }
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
}
