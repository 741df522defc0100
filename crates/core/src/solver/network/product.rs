//! Multiplying activations by a matrix of weights, which is most of a network's work.
//!
//! It is done in 16-bit integers, of which a processor multiplies two to four times as many at once as
//! it does floats. Their sums are exact, so every way of computing them gives the same bits.

use bytemuck::{Pod, Zeroable};

use super::math::{Row, UNITS, WeightRow, flat, round};

/// What the largest number of an activation is rounded to. A sum of products can then overflow only if
/// the weights average more than 2, which is ten times what training leaves.
const LARGEST_WHOLE: f32 = 8191.0;
/// The most nodes that are multiplied at a time.
const MOST_NODES: usize = 4;

/// Two 16-bit integers: two inputs of a node, or their weights for one output.
type Pair = i32;
/// The weights of two inputs.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct PairRow([Pair; UNITS]);

/// An activation, in whole numbers of a unit that suits it.
#[derive(Clone, Debug, Default)]
pub struct Rounded {
    /// Padded to a multiple of [`MOST_NODES`].
    rows: Vec<[Pair; UNITS / 2]>,
    unit: f32,
}

/// A matrix, laid out for multiplying.
#[derive(Clone, Debug, Default)]
pub struct Matrix(Vec<PairRow>);

impl Rounded {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// Takes in `rows`, unless it has done so since it was cleared.
    #[inline(always)]
    pub fn fill(&mut self, rows: &[Row]) {
        if !self.rows.is_empty() {
            return;
        }
        let values = flat(rows);
        let largest = values
            .iter()
            .fold(0, |largest, value| value.abs().to_bits().max(largest));
        self.unit = (f32::from_bits(largest) / LARGEST_WHOLE).max(f32::EPSILON);
        let scale = 1.0 / self.unit;
        self.rows
            .resize(rows.len().next_multiple_of(MOST_NODES), [0; _]);
        for (whole, value) in bytemuck::cast_slice_mut(&mut self.rows)
            .iter_mut()
            .zip(values)
        {
            *whole = round(value * scale);
        }
    }
}

impl Matrix {
    /// Takes in `weights`, which have a row for each input that is used.
    #[inline(always)]
    pub fn fill(&mut self, weights: &[WeightRow]) {
        self.0.resize(weights.len().div_ceil(2), PairRow::zeroed());
        for (pairs, rows) in self.0.iter_mut().zip(weights.chunks(2)) {
            let first = rows[0].wholes();
            let second = rows.get(1).map_or([0; UNITS], WeightRow::wholes);
            for unit in 0..UNITS {
                pairs.0[unit] = bytemuck::cast([first[unit], second[unit]]);
            }
        }
    }

    /// Adds to each of `sums` its row of `inputs` times this.
    #[inline(always)]
    pub fn add_products(&self, sums: &mut [Row], inputs: &Rounded) {
        #[cfg(target_arch = "x86_64")]
        if x86::add_products(self, sums, inputs) {
            return;
        }
        self.add_portably(sums, inputs);
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn add_portably(&self, sums: &mut [Row], inputs: &Rounded) {
        use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat};
        self.add_with::<_, { UNITS / 4 }, 1>(sums, inputs, |sum, weights, pair| {
            i32x4_add(sum, i32x4_dot_i16x8(weights, i32x4_splat(pair)))
        });
    }

    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    fn add_portably(&self, sums: &mut [Row], inputs: &Rounded) {
        self.add_with::<_, UNITS, 1>(sums, inputs, |sum: i32, weights, inputs| {
            let [weights, inputs]: [[i16; 2]; 2] = bytemuck::cast([weights, inputs]);
            let product = |half: usize| i32::from(weights[half]) * i32::from(inputs[half]);
            sum.wrapping_add(product(0)).wrapping_add(product(1))
        });
    }

    /// Does it for so many `NODES` at a time, with so many `VECTORS` to a row. `add_pair` adds to each sum
    /// of a vector the products of its two weights and the two inputs.
    #[inline(always)]
    fn add_with<Vector: Pod, const VECTORS: usize, const NODES: usize>(
        &self,
        sums: &mut [Row],
        inputs: &Rounded,
        add_pair: impl Fn(Vector, Vector, Pair) -> Vector,
    ) {
        let unit = inputs.unit * WeightRow::UNIT;
        for (sums, inputs) in sums
            .chunks_mut(NODES)
            .zip(inputs.rows.as_chunks::<NODES>().0)
        {
            let mut totals = [[Vector::zeroed(); VECTORS]; NODES];
            for (pair, weights) in (0..UNITS / 2).zip(&self.0) {
                let weights: [Vector; VECTORS] = bytemuck::cast(weights.0);
                for node in 0..NODES {
                    for (total, weights) in totals[node].iter_mut().zip(weights) {
                        *total = add_pair(*total, weights, inputs[node][pair]);
                    }
                }
            }
            for (node, totals) in totals.into_iter().enumerate() {
                if let Some(sum) = sums.get_mut(node) {
                    let totals: [i32; UNITS] = bytemuck::cast(totals);
                    sum.add(&Row::from_fn(|unit| totals[unit] as f32), unit);
                }
            }
        }
    }
}

/// The compiler does not find the instructions that multiply and add pairs.
#[cfg(target_arch = "x86_64")]
#[expect(
    unsafe_code,
    reason = "a measured hot spot, which needs instructions that not every processor has"
)]
mod x86 {
    use std::arch::x86_64::{
        _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm512_dpwssd_epi32,
        _mm512_set1_epi32,
    };

    use super::{MOST_NODES, Matrix, Rounded, Row};

    /// Returns whether this processor could do it.
    #[inline(always)]
    pub fn add_products(matrix: &Matrix, sums: &mut [Row], inputs: &Rounded) -> bool {
        add_with_avx512(matrix, sums, inputs) || add_with_avx2(matrix, sums, inputs)
    }

    #[inline(always)]
    pub fn add_with_avx512(matrix: &Matrix, sums: &mut [Row], inputs: &Rounded) -> bool {
        #[target_feature(enable = "avx512f,avx512vnni")]
        fn add(matrix: &Matrix, sums: &mut [Row], inputs: &Rounded) {
            matrix.add_with::<_, 2, MOST_NODES>(sums, inputs, |sum, weights, pair| {
                _mm512_dpwssd_epi32(sum, weights, _mm512_set1_epi32(pair))
            });
        }
        let can = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni");
        // SAFETY: the processor has the features.
        can.then(|| unsafe { add(matrix, sums, inputs) }).is_some()
    }

    #[inline(always)]
    pub fn add_with_avx2(matrix: &Matrix, sums: &mut [Row], inputs: &Rounded) -> bool {
        #[target_feature(enable = "avx2")]
        fn add(matrix: &Matrix, sums: &mut [Row], inputs: &Rounded) {
            matrix.add_with::<_, 4, 2>(sums, inputs, |sum, weights, pair| {
                _mm256_add_epi32(sum, _mm256_madd_epi16(weights, _mm256_set1_epi32(pair)))
            });
        }
        let can = is_x86_feature_detected!("avx2");
        // SAFETY: the processor has the feature.
        can.then(|| unsafe { add(matrix, sums, inputs) }).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::splitmix;

    const NODES: usize = 7;
    const INPUTS: usize = 23;

    /// Activations between −3 and 3, and weights between −1 and 1.
    fn factors() -> ([Row; NODES], [WeightRow; INPUTS]) {
        let random = |row: usize, unit: usize| splitmix::output(row as u64, unit as u64) as i16;
        let input = |node| Row::from_fn(|unit| f32::from(random(100 + node, unit)) / 11_000.0);
        let weights = |input| -> [_; UNITS] {
            std::array::from_fn(|unit| (random(input, unit) / 8).to_le_bytes())
        };
        let weights: [_; INPUTS] = std::array::from_fn(weights);
        (std::array::from_fn(input), bytemuck::cast(weights))
    }

    fn product(add: impl Fn(&Matrix, &mut [Row], &Rounded)) -> [Row; NODES] {
        let (rows, weights) = factors();
        let (mut matrix, mut inputs) = (Matrix::default(), Rounded::default());
        matrix.fill(&weights);
        inputs.fill(&rows);
        let mut sums = [Row([1.0; UNITS]); NODES];
        add(&matrix, &mut sums, &inputs);
        sums
    }

    #[test]
    fn a_product_is_that_of_the_floats_but_for_rounding() {
        let (rows, weights) = factors();
        for (sum, row) in product(Matrix::add_products).iter().zip(rows) {
            let mut error = Row([1.0; UNITS]);
            for (weights, input) in weights.iter().zip(row.0) {
                error.add(&weights.floats(), input);
            }
            error.add(sum, -1.0);
            assert!(error.0.iter().all(|error| error.abs() < 0.002), "{error:?}");
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        for add in [x86::add_with_avx2, x86::add_with_avx512] {
            let own = product(|matrix, sums, inputs| {
                if !add(matrix, sums, inputs) {
                    matrix.add_portably(sums, inputs);
                }
            });
            assert_eq!(own, product(Matrix::add_portably));
        }
    }
}
