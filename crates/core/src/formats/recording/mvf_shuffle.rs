//! The order into which Minesweeper Clone shuffles the bits of a sample, by a key in the file.

/// For each byte of a sample and each value that it may have, the plain bits that it sets.
pub struct Unshuffler(Vec<[u64; 256]>);

impl Unshuffler {
    /// For samples of `length` bytes, which is at most 6.
    pub fn new(key: u16, length: usize) -> Self {
        let digits = digits(key);
        let mut stored_bits: Vec<usize> = (0..8 * length).collect();
        stored_bits.sort_by_key(|&bit| digits.as_bytes()[bit]);
        let mut tables = vec![[0; 256]; length];
        for (plain_bit, stored_bit) in stored_bits.into_iter().enumerate() {
            tables[stored_bit / 8][1 << (stored_bit % 8)] = 1 << plain_bit;
        }
        for table in &mut tables {
            for value in 1..table.len() {
                let without_lowest_bit = value & (value - 1);
                table[value] = table[without_lowest_bit] | table[value ^ without_lowest_bit];
            }
        }
        Self(tables)
    }

    pub fn plain(&self, sample: &[u8]) -> u64 {
        let bytes = self.0.iter().zip(sample);
        bytes.fold(0, |bits, (table, &byte)| bits | table[usize::from(byte)])
    }
}

/// Eight decimals each of six sines and cosines. The bits are sorted by these digits.
fn digits(key: u16) -> String {
    let (a, b) = (f64::from(key).sqrt(), (f64::from(key) + 1000.0).sqrt());
    let (c, e) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values = [
        (c + 1000.0).cos(),
        b.sqrt().sin(),
        c.cos(),
        (a.sqrt() + 1000.0).sin(),
        e.cos(),
        e.sin(),
    ];
    let decimals = |value: f64| format!("{:08}", (value.abs() * 1e8).round() as u32);
    values.map(decimals).concat()
}
