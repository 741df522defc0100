//! The mask that keeps players from reading the mines in a Tatham ID: a Feistel network of two
//! rounds over SHA-1.

use sha1::{Digest, Sha1};

/// The cells of a masked bitmap, in reading order, with the mask taken off.
pub(super) fn unmask(cells: &[bool]) -> Vec<bool> {
    let mut bytes = pack(cells);
    let half = bytes.len() / 2;
    let (first, second) = bytes.split_at_mut(half);
    apply_mask(first, second);
    let spare_bits = cells.len().next_multiple_of(8) - cells.len();
    if let Some(last) = second.last_mut() {
        *last &= u8::MAX << spare_bits;
    }
    apply_mask(second, first);
    let is_set = |index: usize| bytes[index / 8] & bit(index) != 0;
    (0..cells.len()).map(is_set).collect()
}

fn bit(index: usize) -> u8 {
    0x80 >> (index % 8)
}

fn pack(cells: &[bool]) -> Vec<u8> {
    let mut bytes = vec![0; cells.len().div_ceil(8)];
    for index in (0..cells.len()).filter(|&index| cells[index]) {
        bytes[index / 8] |= bit(index);
    }
    bytes
}

/// The mask is the digests of `seed` followed by `0`, by `1`, and so on in decimal.
fn apply_mask(seed: &[u8], target: &mut [u8]) {
    let seeded = Sha1::new_with_prefix(seed);
    let digest = |counter: u32| seeded.clone().chain_update(counter.to_string()).finalize();
    for (byte, mask) in target.iter_mut().zip((0..).flat_map(digest)) {
        *byte ^= mask;
    }
}
