//! How many steps a layout takes: its openings and its 3BV.

use super::Layout;

/// The counts that say how much work a layout is.
#[derive(Clone, Copy)]
pub(crate) struct LayoutEffort {
    pub openings: u32,
    pub bbbv: u32,
}

impl Layout {
    /// The number of openings: areas of touching zeros, each of which one step opens.
    ///
    /// ```
    /// let layout: demine::Layout = "..x..".parse()?;
    /// assert_eq!(layout.openings(), 2);
    /// # Ok::<(), demine::LayoutError>(())
    /// ```
    pub fn openings(&self) -> u32 {
        self.effort().openings
    }

    /// The 3BV: the fewest steps that clear the board, one for each opening and one for each safe
    /// cell that no opening reaches.
    ///
    /// ```
    /// let layout: demine::Layout = "..x.x".parse()?;
    /// assert_eq!(layout.bbbv(), 2);
    /// # Ok::<(), demine::LayoutError>(())
    /// ```
    pub fn bbbv(&self) -> u32 {
        self.effort().bbbv
    }

    pub(crate) fn effort(&self) -> LayoutEffort {
        let zeros = Padded::zeros_of(self);
        let unreached = self.size().area() - self.mines() - count_reached(&zeros);
        let openings = label_areas(zeros, |_, _| {});
        let bbbv = openings + unreached;
        LayoutEffort { openings, bbbv }
    }
}

/// A set of cells, as a 1 for each. A border of zeros lets every cell have eight neighbours.
pub(super) struct Padded {
    marks: Vec<u8>,
    stride: usize,
}

impl Padded {
    /// The cells whose symbols in the solution are `wanted`.
    pub(super) fn of(layout: &Layout, wanted: impl Fn(u8) -> bool) -> Self {
        let cols = layout.size().cols() as usize;
        let stride = cols + 1;
        let mut marks = vec![0; (layout.size().rows() as usize + 2) * stride + 1];
        let padded_rows = marks[stride + 1..].chunks_mut(stride);
        for (padded, row) in padded_rows.zip(layout.symbols().chunks(cols)) {
            for (mark, &symbol) in padded.iter_mut().zip(row) {
                *mark = u8::from(wanted(symbol));
            }
        }
        Self { marks, stride }
    }

    pub(super) fn zeros_of(layout: &Layout) -> Self {
        Self::of(layout, |symbol| symbol == b'0')
    }

    /// Those of these cells that neither are among `others` nor touch one.
    pub(super) fn away_from(mut self, others: &Self) -> Self {
        for place in (0..others.marks.len()).filter(|&place| others.marks[place] == 1) {
            for middle in [place - self.stride, place, place + self.stride] {
                self.marks[middle - 1..=middle + 1].fill(0);
            }
        }
        self
    }
}

/// The cells that are a zero or touch one.
fn count_reached(zeros: &Padded) -> u32 {
    let (zeros, stride) = (&zeros.marks, zeros.stride);
    let columns: Vec<u8> = (zeros.iter().zip(&zeros[stride..]).zip(&zeros[2 * stride..]))
        .map(|((above, level), below)| above | level | below)
        .collect();
    let reached_in_row = |start: usize| {
        let row = &columns[start..=start + stride];
        let touching = row.iter().zip(&row[1..]).zip(&row[2..]);
        u32::from(
            touching
                .map(|((left, own), right)| left | own | right)
                .sum::<u8>(),
        )
    };
    (0..columns.len() - 1)
        .step_by(stride)
        .map(reached_in_row)
        .sum()
}

/// Counts the areas of touching cells, and tells `label` each cell's place in reading order and its area.
pub(super) fn label_areas(cells: Padded, mut label: impl FnMut(usize, u16)) -> u32 {
    let Padded { mut marks, stride } = cells;
    let mut areas = 0;
    let mut pending = Vec::with_capacity(64);
    let mut searched = 0;
    while let Some(distance) = marks[searched..].iter().position(|&mark| mark == 1) {
        searched += distance;
        marks[searched] = 0;
        pending.push(searched);
        while let Some(cell) = pending.pop() {
            let border_before = stride + cell / stride;
            label(cell - border_before, areas);
            for middle in [cell - stride, cell, cell + stride] {
                for neighbour in [middle - 1, middle, middle + 1] {
                    if std::mem::take(&mut marks[neighbour]) == 1 {
                        pending.push(neighbour);
                    }
                }
            }
        }
        areas += 1;
    }
    areas.into()
}
