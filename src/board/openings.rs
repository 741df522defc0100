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
        // A border of cells that are no zeros lets every cell have eight neighbours.
        let cols = self.size().cols() as usize;
        let stride = cols + 1;
        let mut zeros = vec![0; (self.size().rows() as usize + 2) * stride + 1];
        let padded_rows = zeros[stride + 1..].chunks_mut(stride);
        for (padded, row) in padded_rows.zip(self.symbols().chunks(cols)) {
            for (zero, &symbol) in padded.iter_mut().zip(row) {
                *zero = u8::from(symbol == b'0');
            }
        }
        let unreached = self.size().area() - self.mines() - count_reached(&zeros, stride);
        let openings = count_areas(&mut zeros, stride);
        let bbbv = openings + unreached;
        LayoutEffort { openings, bbbv }
    }
}

/// The cells that are a zero or touch one.
fn count_reached(zeros: &[u8], stride: usize) -> u32 {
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

/// The areas of touching zeros, which are wiped out as they are counted.
fn count_areas(zeros: &mut [u8], stride: usize) -> u32 {
    let mut areas = 0;
    let mut pending = Vec::with_capacity(64);
    let mut searched = 0;
    while let Some(distance) = zeros[searched..].iter().position(|&zero| zero == 1) {
        searched += distance;
        areas += 1;
        zeros[searched] = 0;
        pending.push(searched);
        while let Some(cell) = pending.pop() {
            for middle in [cell - stride, cell, cell + stride] {
                for neighbour in [middle - 1, middle, middle + 1] {
                    if std::mem::take(&mut zeros[neighbour]) == 1 {
                        pending.push(neighbour);
                    }
                }
            }
        }
    }
    areas
}
