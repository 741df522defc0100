//! The regions of a position, by chunk-based connected-component labelling with union-find.
//!
//! A region is unknown cells that touch one another, or the same clue or safe cell. A step tells
//! nothing of another region, except through the mine total.

use std::ops::Range;

use crate::solver::grid::{CHUNK, Map, Spot, chunk_mask, set_bits};
use crate::solver::knowledge::{Fact, Knowledge};

/// Unknown cells side by side in a row.
#[derive(Clone, Debug)]
struct Run {
    spots: Range<u32>,
    /// An earlier run of the same region, or itself if it is the first. In the end, its region.
    parent: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Regions {
    /// The unknown cells in each region.
    pub sizes: Vec<u32>,
    runs: Vec<Run>,
    run_of: Map<u16>,
}

impl Regions {
    /// Finds the regions, given the `bridges`: the clues and safe cells.
    #[inline(always)]
    pub fn find(&mut self, known: &Knowledge, bridges: impl Iterator<Item = Spot>) {
        self.list_runs(known);
        self.join_rows(known.grid().offset(1, 0) as u32);
        for bridge in bridges {
            let mut cells = known.grid().around(bridge, known.unknown_around(bridge));
            if let Some(first) = cells.next() {
                cells.for_each(|cell| self.join(self.run_of[first], self.run_of[cell]));
            }
        }
        self.sizes.clear();
        for index in 0..self.runs.len() {
            let parent = usize::from(self.runs[index].parent);
            let region = if parent == index {
                self.sizes.push(0);
                self.sizes.len() as u16 - 1
            } else {
                self.runs[parent].parent
            };
            self.runs[index].parent = region;
            self.sizes[usize::from(region)] += self.runs[index].spots.len() as u32;
        }
    }

    /// The region of an unknown cell. Regions are numbered in reading order.
    #[inline(always)]
    pub fn of(&self, cell: Spot) -> u16 {
        self.runs[usize::from(self.run_of[cell])].parent
    }

    #[inline(always)]
    fn list_runs(&mut self, known: &Knowledge) {
        self.runs.clear();
        self.run_of.reserve(known.grid());
        let (mut start, mut carry) = (None, 0);
        for (chunk, facts) in known.facts().as_chunks::<CHUNK>().0.iter().enumerate() {
            let unknown = chunk_mask(|offset| facts[offset] == Fact::Unknown);
            for offset in set_bits(unknown ^ (unknown << 1 | carry)) {
                let spot = chunk * CHUNK + offset;
                match start.take() {
                    None => start = Some(spot),
                    Some(start) => {
                        let parent = self.runs.len() as u16;
                        self.run_of.0[start..spot].fill(parent);
                        self.runs.push(Run {
                            spots: start as u32..spot as u32,
                            parent,
                        });
                    }
                }
            }
            carry = unknown >> (CHUNK - 1);
        }
    }

    /// Joins each run to those that touch it from the row above, which is `stride` spots back.
    #[inline(always)]
    fn join_rows(&mut self, stride: u32) {
        let mut first_above = 0;
        for index in 0..self.runs.len() {
            let spots = self.runs[index].spots.clone();
            while self.runs[first_above].spots.end + stride < spots.start {
                first_above += 1;
            }
            let mut above = first_above;
            while self.runs[above].spots.start + stride <= spots.end {
                self.join(above as u16, index as u16);
                above += 1;
            }
        }
    }

    #[inline(always)]
    fn join(&mut self, one: u16, other: u16) {
        let (one, other) = (self.root_of(one), self.root_of(other));
        self.runs[usize::from(one.max(other))].parent = one.min(other);
    }

    #[inline(always)]
    fn root_of(&mut self, mut run: u16) -> u16 {
        loop {
            let parent = self.runs[usize::from(run)].parent;
            if parent == run {
                return run;
            }
            self.runs[usize::from(run)].parent = self.runs[usize::from(parent)].parent;
            run = parent;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::solver::knowledge::Cause;

    /// The region of each `.` of a picture in which `x` is a known mine and `s` a safe cell.
    fn regions_of(picture: &[&str]) -> Vec<String> {
        let size = Size::new(picture.len() as u32, picture[0].len() as u32).unwrap();
        let mut known = Knowledge::new(size);
        let spots: Vec<_> = known
            .grid()
            .spots()
            .zip(picture.concat().into_bytes())
            .collect();
        for &(spot, symbol) in spots.iter().filter(|&&(_, symbol)| symbol != b'.') {
            let fact = if symbol == b'x' {
                Fact::Mine
            } else {
                Fact::Safe
            };
            known.settle(spot, fact, Cause::Seen);
        }
        let mut regions = Regions::default();
        regions.find(&known, known.safe_cells());
        let label = |&(spot, symbol): &(Spot, u8)| {
            char::from(if symbol == b'.' {
                b'0' + regions.of(spot) as u8
            } else {
                symbol
            })
        };
        spots
            .chunks(picture[0].len())
            .map(|row| row.iter().map(label).collect())
            .collect()
    }

    #[test]
    fn cells_that_touch_at_a_side_or_a_corner_are_one_region() {
        assert_eq!(
            regions_of(&[".x.x.x.", "x.xx.xx", "xxx.xx.", ".xxxxx."]),
            ["0x0x1x2", "x0xx1xx", "xxx1xx3", "4xxxxx3"]
        );
    }

    #[test]
    fn a_safe_cell_joins_the_regions_around_it() {
        assert_eq!(regions_of(&[".s.ss."]), ["0s0ss1"]);
    }

    #[test]
    fn a_run_may_be_longer_than_a_chunk() {
        let row = |one: &str, other: &str| one.repeat(150) + "x" + &other.repeat(70);
        assert_eq!(
            regions_of(&[&row(".", "."), &row(".", ".")]),
            [row("0", "1"), row("0", "1")]
        );
    }
}
