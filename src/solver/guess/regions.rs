//! The regions of a position: unknown cells that touch one another, or the same clue or safe cell.
//!
//! A step tells nothing of another region, except through the mine total.

use std::ops::Range;

use crate::solver::grid::{Map, RUN, Spot, run_bits, set_bits};
use crate::solver::knowledge::{Fact, Knowledge};

/// Unknown cells side by side in a row.
#[derive(Clone, Debug)]
struct Strip {
    spots: Range<u32>,
    /// An earlier strip of the same region, or itself if it is the first. In the end, its region.
    leader: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    /// The unknown cells in each region.
    pub sizes: Vec<u32>,
    strips: Vec<Strip>,
    strip_of: Map<u16>,
}

impl Regions {
    /// Finds the regions, given the `bridges`: the clues and safe cells.
    #[inline(always)]
    pub fn find(&mut self, known: &Knowledge, bridges: impl Iterator<Item = Spot>) {
        self.list_strips(known);
        self.join_rows(known.grid().offset(1, 0) as u32);
        for bridge in bridges {
            let mut cells = known.grid().around(bridge, known.unknown_around(bridge));
            if let Some(first) = cells.next() {
                cells.for_each(|cell| self.join(self.strip_of[first], self.strip_of[cell]));
            }
        }
        self.sizes.clear();
        for index in 0..self.strips.len() {
            let leader = usize::from(self.strips[index].leader);
            let region = if leader == index {
                self.sizes.push(0);
                self.sizes.len() as u16 - 1
            } else {
                self.strips[leader].leader
            };
            self.strips[index].leader = region;
            self.sizes[usize::from(region)] += self.strips[index].spots.len() as u32;
        }
    }

    /// The region of an unknown cell. Regions are numbered in reading order.
    #[inline(always)]
    pub fn of(&self, cell: Spot) -> u16 {
        self.strips[usize::from(self.strip_of[cell])].leader
    }

    #[inline(always)]
    fn list_strips(&mut self, known: &Knowledge) {
        self.strips.clear();
        self.strip_of.reserve(known.grid());
        let (mut start, mut carry) = (None, 0);
        for (run, facts) in known.facts().as_chunks::<RUN>().0.iter().enumerate() {
            let unknown = run_bits(|offset| facts[offset] == Fact::Unknown);
            for offset in set_bits(unknown ^ (unknown << 1 | carry)) {
                let spot = run * RUN + offset;
                match start.take() {
                    None => start = Some(spot),
                    Some(start) => {
                        let leader = self.strips.len() as u16;
                        self.strip_of.0[start..spot].fill(leader);
                        self.strips.push(Strip {
                            spots: start as u32..spot as u32,
                            leader,
                        });
                    }
                }
            }
            carry = unknown >> (RUN - 1);
        }
    }

    /// Joins each strip to those that touch it from the row above, which is `stride` spots back.
    #[inline(always)]
    fn join_rows(&mut self, stride: u32) {
        let mut first_above = 0;
        for index in 0..self.strips.len() {
            let spots = self.strips[index].spots.clone();
            while self.strips[first_above].spots.end + stride < spots.start {
                first_above += 1;
            }
            let mut above = first_above;
            while self.strips[above].spots.start + stride <= spots.end {
                self.join(above as u16, index as u16);
                above += 1;
            }
        }
    }

    #[inline(always)]
    fn join(&mut self, one: u16, other: u16) {
        let (one, other) = (self.first_of(one), self.first_of(other));
        self.strips[usize::from(one.max(other))].leader = one.min(other);
    }

    #[inline(always)]
    fn first_of(&mut self, mut strip: u16) -> u16 {
        loop {
            let leader = self.strips[usize::from(strip)].leader;
            if leader == strip {
                return strip;
            }
            self.strips[usize::from(strip)].leader = self.strips[usize::from(leader)].leader;
            strip = leader;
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
    fn a_strip_may_be_longer_than_a_run() {
        let row = |one: &str, other: &str| one.repeat(150) + "x" + &other.repeat(70);
        assert_eq!(
            regions_of(&[&row(".", "."), &row(".", ".")]),
            [row("0", "1"), row("0", "1")]
        );
    }
}
