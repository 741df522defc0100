//! The cursor, and the part of the board that is on the screen, which always holds it.

use std::ops::RangeInclusive;

use demine_core::{Cell, Size};
use ratatui::layout::{Position as Point, Rect};

/// The lines that stay in sight beyond a cursor that was not moved by the mouse.
const LOOKAHEAD: u32 = 3;

/// The rows, or the columns, all counted from 1.
#[derive(Clone, Copy)]
struct Track {
    length: u32,
    cursor: u32,
    first_shown: u32,
    shown: u32,
}

impl Track {
    fn new(length: u32, cursor: u32) -> Self {
        Self {
            length,
            cursor,
            first_shown: 1,
            shown: length,
        }
    }

    fn range(self) -> RangeInclusive<u32> {
        self.first_shown..=self.first_shown + self.shown - 1
    }

    fn walk(&mut self, by: i32) {
        self.cursor = self.cursor.saturating_add_signed(by).clamp(1, self.length);
    }

    fn show_from(&mut self, first: u32) {
        self.first_shown = first.clamp(1, self.length - self.shown + 1);
    }

    fn scroll(&mut self, by: i32) {
        self.show_from(self.first_shown.saturating_add_signed(by));
        self.cursor = self.cursor.clamp(self.first_shown, *self.range().end());
    }

    /// Shows as many lines as there is `room` for, scrolling as little as it can.
    fn fit(&mut self, room: u32, lookahead: u32) {
        self.shown = room.clamp(1, self.length);
        let lookahead = lookahead.min((self.shown - 1) / 2);
        let earliest = (self.cursor + lookahead + 1).saturating_sub(self.shown);
        let latest = self.cursor.saturating_sub(lookahead);
        self.show_from(self.first_shown.clamp(earliest, latest));
    }
}

pub struct Viewport {
    rows: Track,
    cols: Track,
    /// None under the mouse, or the board would slide away from it.
    lookahead: u32,
    /// Where the cells were drawn last, and how wide each was.
    area: Rect,
    cell_width: u16,
}

impl Viewport {
    pub fn new(size: Size) -> Self {
        Self {
            rows: Track::new(size.rows(), size.centre().row()),
            cols: Track::new(size.cols(), size.centre().col()),
            lookahead: Size::MAX_SIDE,
            area: Rect::ZERO,
            cell_width: 1,
        }
    }

    pub fn set_size(&mut self, size: Size) {
        if (self.rows.length, self.cols.length) != (size.rows(), size.cols()) {
            *self = Self::new(size);
        }
    }

    pub fn cursor(&self) -> Cell {
        Cell::new(self.rows.cursor, self.cols.cursor)
    }

    pub fn rows(&self) -> RangeInclusive<u32> {
        self.rows.range()
    }

    pub fn cols(&self) -> RangeInclusive<u32> {
        self.cols.range()
    }

    pub fn walk(&mut self, (down, right): (i32, i32)) {
        self.rows.walk(down);
        self.cols.walk(right);
        self.lookahead = LOOKAHEAD;
    }

    pub fn jump_to(&mut self, cell: Cell) {
        if cell != self.cursor() {
            (self.rows.cursor, self.cols.cursor) = (cell.row(), cell.col());
            self.walk((0, 0));
        }
    }

    pub fn scroll(&mut self, (down, right): (i32, i32)) {
        self.rows.scroll(down);
        self.cols.scroll(right);
        self.lookahead = 0;
    }

    /// Puts the cursor under the mouse, and tells whether there is a cell.
    pub fn point_at(&mut self, point: Point) -> bool {
        let is_on_a_cell = self.area.contains(point);
        if is_on_a_cell {
            let (down, right) = (point.y - self.area.y, point.x - self.area.x);
            self.rows.cursor = self.rows.first_shown + u32::from(down);
            self.cols.cursor = self.cols.first_shown + u32::from(right / self.cell_width);
            self.lookahead = 0;
        }
        is_on_a_cell
    }

    /// Shows no cell, so that none can be clicked.
    pub fn hide(&mut self) {
        self.area = Rect::ZERO;
    }

    /// Shows the cells that fit into `room`, and gives the area that they take, in the middle of its top.
    pub fn fit(&mut self, room: Rect, cell_width: u16) -> Rect {
        self.rows.fit(room.height.into(), self.lookahead);
        self.cols
            .fit((room.width / cell_width).into(), self.lookahead);
        let (width, height) = (self.cols.shown as u16 * cell_width, self.rows.shown as u16);
        let left = room.x + room.width.saturating_sub(width) / 2;
        (self.area, self.cell_width) = (Rect::new(left, room.y, width, height), cell_width);
        self.area
    }
}
