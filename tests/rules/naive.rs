//! The rules once more, as plainly as possible and with no thought for speed.

use demine::{Cell, Move, Status};

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Hidden,
    Flagged,
    Open,
}

pub struct NaiveGame {
    rows: usize,
    cols: usize,
    mines: Vec<bool>,
    covers: Vec<Cover>,
    flags_can_win: bool,
    pub status: Status,
}

impl NaiveGame {
    pub fn new(cols: usize, mines: Vec<bool>, flags_can_win: bool) -> Self {
        let (rows, covers) = (mines.len() / cols, vec![Cover::Hidden; mines.len()]);
        Self {
            rows,
            cols,
            mines,
            covers,
            flags_can_win,
            status: Status::Playing,
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.row() as usize - 1) * self.cols + cell.col() as usize - 1
    }

    fn around(&self, index: usize) -> Vec<usize> {
        let (row, col) = (index / self.cols, index % self.cols);
        let mut cells = Vec::new();
        for other_row in row.saturating_sub(1)..self.rows.min(row + 2) {
            for other_col in col.saturating_sub(1)..self.cols.min(col + 2) {
                cells.push(other_row * self.cols + other_col);
            }
        }
        cells.retain(|&other| other != index);
        cells
    }

    fn number(&self, index: usize) -> usize {
        self.around(index)
            .into_iter()
            .filter(|&other| self.mines[other])
            .count()
    }

    fn around_with(&self, index: usize, cover: Cover) -> Vec<usize> {
        self.around(index)
            .into_iter()
            .filter(|&other| self.covers[other] == cover)
            .collect()
    }

    pub fn play(&mut self, chosen: Move) {
        let (index, before) = (self.index(chosen.cell()), self.covers.clone());
        let has_its_flags = self.around_with(index, Cover::Flagged).len() == self.number(index);
        match (chosen, self.covers[index]) {
            (Move::Step(_), Cover::Hidden) => self.open(vec![index]),
            (Move::Flag(_), Cover::Hidden) => self.covers[index] = Cover::Flagged,
            (Move::Unflag(_), Cover::Flagged) => self.covers[index] = Cover::Hidden,
            (Move::Chord(_), Cover::Open) if has_its_flags => {
                self.open(self.around_with(index, Cover::Hidden))
            }
            _ => {}
        }
        let cells = || self.mines.iter().zip(&self.covers);
        let cleared = cells().all(|(&mine, &cover)| mine || cover == Cover::Open);
        let flagged = cells().all(|(&mine, &cover)| mine == (cover == Cover::Flagged));
        let won = cleared || (self.flags_can_win && flagged && self.mines.contains(&true));
        if won && self.status == Status::Playing && self.covers != before {
            self.status = Status::Won;
        }
    }

    fn open(&mut self, mut cells: Vec<usize>) {
        while let Some(index) = cells.pop() {
            if self.mines[index] {
                self.status = Status::Lost;
            } else if self.covers[index] != Cover::Open {
                self.covers[index] = Cover::Open;
                if self.number(index) == 0 {
                    cells.extend(self.around(index));
                }
            }
        }
    }

    /// What each cell shows, in reading order.
    pub fn symbols(&self) -> Vec<u8> {
        let symbol = |index: usize| match self.covers[index] {
            _ if self.status == Status::Lost && self.mines[index] => b'x',
            Cover::Hidden => b'.',
            Cover::Flagged => b'F',
            Cover::Open => b'0' + self.number(index) as u8,
        };
        (0..self.mines.len()).map(symbol).collect()
    }
}
