//! SplitMix64, which turns a counter into numbers that look random.
//!
//! Stored seeds are dealt through it, so its outputs may never change.

/// The output function: a one-to-one scramble that leaves only 0 alone.
pub(crate) const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The `nth` output, counted from 1, of the generator that starts at `seed`.
pub(crate) const fn output(seed: u64, nth: u64) -> u64 {
    const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
    mix(seed.wrapping_add(GOLDEN_GAMMA.wrapping_mul(nth)))
}
