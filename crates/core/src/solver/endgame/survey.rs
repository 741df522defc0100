//! Move generation for the endgame: what each cell would tell about a set of rows, in SIMD lanes.

use super::rows::{Block, LANES, MINE, RISKY, Row, Rows};
use crate::solver::grid::set_bits;

/// A lane's number fits in this many bits, below its survivors, so one maximum finds both.
pub const LANE_BITS: u32 = LANES.ilog2();

/// What a block's cells show in a set. A dead cell shows the same number whenever it is safe. It teaches
/// nothing, so it can wait.
struct Survey {
    /// The rows in which the cell may be safe, or 0 if it is dead.
    survivors: [u32; LANES],
    /// How far apart its numbers are if it is always safe, and else 0.
    free_spread: Block,
}

/// The first thing to do in a set.
pub enum Outlook {
    /// To open this cell, which is safe and live.
    Free(usize),
    /// To guess. The safest live cell has this many survivors, which are 0 if all cells are dead.
    Guess(u32),
}

/// A step on a live cell.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub survivors: u32,
    pub column: u16,
    pub is_free: bool,
}

#[inline(always)]
fn survey(rows: &Rows, block: usize, set: &[Row]) -> Survey {
    let mut survivors = [set.len() as u32; LANES];
    // A mine is the highest byte unsigned and the lowest signed, so it sways neither bound.
    let (mut lowest, mut highest, mut ever) = ([u8::MAX; LANES], [i8::MIN; LANES], [0; LANES]);
    for batch in set.chunks(u8::MAX.into()) {
        let mut mines = [0u8; LANES];
        for &row in batch {
            let shown = rows.block(row, block);
            for lane in 0..LANES {
                lowest[lane] = lowest[lane].min(shown[lane]);
                highest[lane] = highest[lane].max(shown[lane] as i8);
                ever[lane] |= shown[lane];
                mines[lane] = mines[lane].wrapping_add(u8::from((shown[lane] as i8) < 0));
            }
        }
        for lane in 0..LANES {
            survivors[lane] -= u32::from(mines[lane]);
        }
    }
    let mut free_spread = [0; LANES];
    for lane in 0..LANES {
        let spread = (highest[lane].max(0) as u8 & !RISKY).saturating_sub(lowest[lane]);
        survivors[lane] *= u32::from(spread > 0);
        free_spread[lane] = spread * u8::from(ever[lane] & (MINE | RISKY) == 0);
    }
    Survey {
        survivors,
        free_spread,
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn outlook(rows: &Rows, set: &[Row]) -> Outlook {
    let mut most = 0;
    for block in 0..rows.width {
        let found = survey(rows, block, set);
        let ranks =
            (0..LANES).map(|lane| u16::from(found.free_spread[lane]) << LANE_BITS | lane as u16);
        let top = usize::from(ranks.max().unwrap_or(0));
        if top >= LANES {
            return Outlook::Free(block * LANES + top % LANES);
        }
        most = found.survivors.into_iter().fold(most, u32::max);
    }
    Outlook::Guess(most)
}

/// Adds the steps that have more than `floor` survivors in `set`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn list_steps(rows: &Rows, set: &[Row], floor: u32, steps: &mut Vec<Step>) {
    for block in 0..rows.width {
        let found = survey(rows, block, set);
        let worthy: u64 = (0..LANES)
            .map(|lane| u64::from(found.survivors[lane] > floor) << lane)
            .sum();
        steps.extend(set_bits(worthy).map(|lane| Step {
            survivors: found.survivors[lane],
            column: (block * LANES + lane) as u16,
            is_free: found.free_spread[lane] > 0,
        }));
    }
}

/// Whether one of the `tried` steps is safe whenever `column` is. Taking that one first loses nothing.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn is_dominated(rows: &Rows, set: &[Row], column: usize, tried: &[Step]) -> bool {
    let block = column / LANES;
    // In whole words, as the compiler does not always see that the bytes can go together.
    let mut ever_mined = [0u64; LANES / 8];
    for &row in set {
        let shown = rows.block(row, block);
        let survives =
            u64::from(shown[column % LANES] < MINE) * u64::from_ne_bytes([MINE | RISKY; 8]);
        for (ever, word) in ever_mined.iter_mut().zip(shown.as_chunks().0) {
            *ever |= u64::from_ne_bytes(*word) & survives;
        }
    }
    let ever_mined: Block = bytemuck::cast(ever_mined);
    let mut tried = tried.iter().map(|step| usize::from(step.column));
    tried.any(|other| other / LANES == block && ever_mined[other % LANES] == 0)
}

/// Not 0 where both rows may be safe, and show different numbers.
#[inline(always)]
pub fn telling_lanes(one: &Block, other: &Block) -> Block {
    let mut lanes = [0; LANES];
    for lane in 0..LANES {
        let has_a_mine = ((one[lane] | other[lane]) as i8 >> 7) as u8;
        lanes[lane] = (one[lane] ^ other[lane]) & !RISKY & !has_a_mine;
    }
    lanes
}
