//! Arithmetic on rows of numbers, in shapes that the compiler turns into vector instructions.

/// The units in every layer.
pub const UNITS: usize = 32;
/// A value for each unit of a layer.
pub type Row = [f32; UNITS];
pub const ZEROS: Row = [0.0; UNITS];
/// A layer's weights: a row for each of its inputs.
pub type Matrix = [Row; UNITS];

/// `values`, followed by zeros.
#[inline(always)]
pub fn padded(values: &[f32]) -> Row {
    let mut row = ZEROS;
    row[..values.len()].copy_from_slice(values);
    row
}

/// Adds `row` times `factor` to `sum`.
#[inline(always)]
pub fn add(sum: &mut Row, row: &Row, factor: f32) {
    let mut total = *sum;
    for unit in 0..UNITS {
        total[unit] += factor * row[unit];
    }
    *sum = total;
}

/// Adds to `sums` each input times its row of `weights`.
#[inline(always)]
pub fn accumulate<const INPUTS: usize>(
    mut sums: Row,
    inputs: &[f32; INPUTS],
    weights: &[Row],
) -> Row {
    for (&input, row) in inputs.iter().zip(&weights[..INPUTS]) {
        add(&mut sums, row, input);
    }
    sums
}

/// [`accumulate`] for many rows. Two at a time keep the processor's adders busy.
#[inline(always)]
pub fn accumulate_all(sums: &mut [Row], inputs: &[Row], weights: &Matrix) {
    let (sum_pairs, last_sum) = sums.as_chunks_mut();
    let (input_pairs, last_input) = inputs.as_chunks();
    for (pair, [one_input, other_input]) in sum_pairs.iter_mut().zip(input_pairs) {
        let [mut one, mut other] = *pair;
        for (unit, row) in weights.iter().enumerate() {
            add(&mut one, row, one_input[unit]);
            add(&mut other, row, other_input[unit]);
        }
        *pair = [one, other];
    }
    for (sum, input) in last_sum.iter_mut().zip(last_input) {
        *sum = accumulate(*sum, input, weights);
    }
}

/// The larger of the two rows' numbers, for each unit. Those of `other` may not be negative.
///
/// They are compared as integers, which spares the slow masked stores that floats compile to.
#[inline(always)]
pub fn peaks(mut one: Row, other: &Row) -> Row {
    for unit in 0..UNITS {
        let [own, other] = [one[unit], other[unit]].map(|value| value.to_bits().cast_signed());
        one[unit] = f32::from_bits(own.max(other).cast_unsigned());
    }
    one
}

#[inline(always)]
pub fn rectify(row: Row) -> Row {
    peaks(row, &ZEROS)
}

#[inline(always)]
pub fn dot(one: &Row, other: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for start in (0..UNITS).step_by(8) {
        for lane in 0..8 {
            sums[lane] += one[start + lane] * other[start + lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

/// The larger number, without the cost of caring for NaN.
#[inline(always)]
pub fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// The smaller number, without the cost of caring for NaN.
#[inline(always)]
pub fn smaller(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// The exponential, by a series and squaring, since the system's may differ between machines.
#[inline(always)]
pub fn exp(power: f32) -> f64 {
    let small = f64::from(power.clamp(-600.0, 600.0)) / 1024.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0 + small / 24.0)));
    (0..10).fold(root, |value, _| value * value)
}
