//! Arithmetic on rows of numbers, in shapes that the compiler turns into vector instructions.

/// The numbers in a row: four AVX2 registers. A wider layer has several rows for each node.
pub const UNITS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub struct Row(pub [f32; UNITS]);

impl Row {
    pub const ZERO: Self = Self([0.0; UNITS]);

    /// `values`, followed by zeros.
    #[inline(always)]
    pub fn padded(values: &[f32]) -> Self {
        let mut row = Self::ZERO;
        row.0[..values.len()].copy_from_slice(values);
        row
    }

    /// Adds `other` times `factor`.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, factor: f32) {
        let mut total = self.0;
        for (sum, value) in total.iter_mut().zip(&other.0) {
            *sum += factor * value;
        }
        self.0 = total;
    }

    /// The larger of the two rows' numbers, for each unit. Those of `other` may not be negative.
    ///
    /// They are compared as integers, which spares the slow masked stores that floats compile to.
    #[inline(always)]
    pub fn max(mut self, other: &Self) -> Self {
        for unit in 0..UNITS {
            let [own, other] =
                [self.0[unit], other.0[unit]].map(|value| value.to_bits().cast_signed());
            self.0[unit] = f32::from_bits(own.max(other).cast_unsigned());
        }
        self
    }

    #[inline(always)]
    pub fn relu(self) -> Self {
        self.max(&Self::ZERO)
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 8];
        for start in (0..UNITS).step_by(8) {
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum += self.0[start + lane] * other.0[start + lane];
            }
        }
        ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
    }
}

/// Adds to each of `sums` its row of `inputs` times the matrix `weights`, which has a row for each
/// input that is used. Two nodes at a time keep the processor's adders busy.
#[inline(always)]
pub fn add_products(sums: &mut [Row], inputs: &[Row], weights: &[Row]) {
    let (sum_pairs, last_sum) = sums.as_chunks_mut();
    let (input_pairs, last_input) = inputs.as_chunks();
    for (pair, [one_input, other_input]) in sum_pairs.iter_mut().zip(input_pairs) {
        let [mut one, mut other] = *pair;
        for ((row, &first), &second) in weights.iter().zip(&one_input.0).zip(&other_input.0) {
            one.add(row, first);
            other.add(row, second);
        }
        *pair = [one, other];
    }
    for (sum, input) in last_sum.iter_mut().zip(last_input) {
        let mut total = *sum;
        for (row, &factor) in weights.iter().zip(&input.0) {
            total.add(row, factor);
        }
        *sum = total;
    }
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

/// An amount as a number from 0 to 1, which is a half at `half`.
#[inline(always)]
pub fn saturate(amount: f32, half: f32) -> f32 {
    amount / (amount + half)
}

/// The logarithm to base 2 within 0.09, from the float's own exponent.
pub fn rough_log2(positive: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    positive.to_bits() as f32 / (1 << FRACTION_BITS) as f32 - (f32::MAX_EXP - 1) as f32
}

/// The logistic function.
pub fn sigmoid(logit: f32) -> f64 {
    1.0 / (1.0 + exp(-logit))
}

/// The exponential, by a series and squaring, since the system's may differ between machines.
#[inline(always)]
pub fn exp(power: f32) -> f64 {
    /// The result stays within the range of a float.
    const LARGEST_POWER: f32 = 600.0;
    const SQUARINGS: u32 = 10;
    let small = f64::from(power.clamp(-LARGEST_POWER, LARGEST_POWER)) / f64::from(1 << SQUARINGS);
    let root = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0 + small / 24.0)));
    (0..SQUARINGS).fold(root, |value, _| value * value)
}
