//! Move generation for the endgame: what each cell would tell about a set of layouts, in SIMD lanes.

use super::layouts::{Block, LANES, Layouts, MINE};
use crate::solver::grid::set_bits;

/// A lane's number fits in this many bits, below its survivors, so one maximum finds both.
pub const LANE_BITS: u32 = LANES.ilog2();

/// For each of a block's cells, the layouts in which it is safe, or 0 if it is dead.
///
/// A dead cell shows the same number whenever it is safe. It teaches nothing, so it can wait.
pub type Survivors = [u32; LANES];

/// Surveys one block of cells over `set`.
#[inline(always)]
pub fn survey(layouts: &Layouts, block: usize, set: &[u32]) -> Survivors {
    let mut survivors = [set.len() as u32; LANES];
    // A mine is the highest byte unsigned and the lowest signed, so it sways neither bound.
    let (mut lowest, mut highest) = ([u8::MAX; LANES], [i8::MIN; LANES]);
    for batch in set.chunks(u8::MAX.into()) {
        let mut mines = [0u8; LANES];
        for &layout in batch {
            let shown: &Block = &layouts.blocks[layout as usize * layouts.width + block];
            for lane in 0..LANES {
                lowest[lane] = lowest[lane].min(shown[lane]);
                highest[lane] = highest[lane].max(shown[lane] as i8);
                mines[lane] = mines[lane].wrapping_add(u8::from((shown[lane] as i8) < 0));
            }
        }
        for lane in 0..LANES {
            survivors[lane] -= u32::from(mines[lane]);
        }
    }
    for lane in 0..LANES {
        survivors[lane] *= u32::from(highest[lane] > lowest[lane] as i8);
    }
    survivors
}

/// The live cell that is safe in the most layouts of `set`, with their number; 0 if all are dead.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn safest(layouts: &Layouts, set: &[u32]) -> (usize, u32) {
    let mut best = (0, 0);
    for block in 0..layouts.width {
        let survivors = survey(layouts, block, set);
        let ranks = (0..LANES).map(|lane| survivors[lane] << LANE_BITS | lane as u32);
        let top = ranks.max().unwrap_or(0);
        if top >> LANE_BITS > best.1 {
            best = (block * LANES + top as usize % LANES, top >> LANE_BITS);
        }
        if best.1 as usize == set.len() {
            break;
        }
    }
    best
}

/// Adds to `steps` the live cells that are safe in more than `floor` layouts of `set`, safest first.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn list_steps(layouts: &Layouts, set: &[u32], floor: u32, steps: &mut Vec<(u32, u16)>) {
    let first = steps.len();
    for block in 0..layouts.width {
        let survivors = survey(layouts, block, set);
        let worthy: u64 = (0..LANES)
            .map(|lane| u64::from(survivors[lane] > floor) << lane)
            .sum();
        for lane in set_bits(worthy) {
            steps.push((survivors[lane], (block * LANES + lane) as u16));
        }
    }
    steps[first..].sort_unstable_by_key(|&(survivors, column)| (!survivors, column));
}

/// Whether one of the `tried` steps is safe whenever `column` is. Taking that one first loses nothing.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn is_dominated(layouts: &Layouts, set: &[u32], column: usize, tried: &[(u32, u16)]) -> bool {
    let block = column / LANES;
    // In whole words, as the compiler does not always see that the bytes can go together.
    let mut ever_mined = [0u64; LANES / 8];
    for &layout in set {
        let shown = &layouts.blocks[layout as usize * layouts.width + block];
        let survives = u64::from_ne_bytes([!shown[column % LANES] & MINE; 8]);
        for (ever, word) in ever_mined.iter_mut().zip(shown.as_chunks().0) {
            *ever |= u64::from_ne_bytes(*word) & survives;
        }
    }
    let ever_mined: Block = bytemuck::cast(ever_mined);
    let mut tried = tried.iter().map(|&(_, other)| usize::from(other));
    tried.any(|other| other / LANES == block && ever_mined[other % LANES] == 0)
}
