//! Bit scans, and vectorised tests that give a bit for each of many cells.

/// How many spots or cells are tested at once: the bits of a word.
pub const CHUNK: usize = 64;

/// The places of the bits that are set, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// A bit for each offset in a chunk that passes `test`. A simple test becomes a few vector instructions.
#[inline(always)]
pub fn chunk_mask(test: impl Fn(usize) -> bool) -> u64 {
    /// Multiplying by this gathers the lowest bit of each of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; CHUNK];
    for (offset, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(offset));
    }
    let mut bits = 0;
    for (index, &word) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56 << (8 * index);
    }
    bits
}
