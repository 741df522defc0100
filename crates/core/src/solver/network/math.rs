//! Arithmetic on rows of numbers, in shapes that the compiler turns into vector instructions.

/// The numbers in a row: four AVX2 registers. A wider layer has several rows for each node.
pub const UNITS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; UNITS]);

/// A row of weights, in whole units of [`WeightRow::UNIT`]. That takes half the room of floats.
/// They are little-endian 16-bit integers, as in a network file, which so needs no decoding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct WeightRow([[u8; 2]; UNITS]);

impl WeightRow {
    /// Weights lie between −8 and 8.
    pub const UNIT: f32 = 1.0 / 4096.0;

    #[cfg(feature = "training")]
    pub fn nearest(row: &Row) -> Self {
        Self(row.in_whole(Self::UNIT).map(i16::to_le_bytes))
    }

    #[inline(always)]
    pub fn wholes(&self) -> [i16; UNITS] {
        let mut wholes = [0; UNITS];
        for (whole, &bytes) in wholes.iter_mut().zip(&self.0) {
            *whole = i16::from_le_bytes(bytes);
        }
        wholes
    }

    #[inline(always)]
    pub fn floats(&self) -> Row {
        let wholes = self.wholes();
        Row::from_fn(|unit| f32::from(wholes[unit]) * Self::UNIT)
    }
}

impl Row {
    pub const ZERO: Self = Self([0.0; UNITS]);

    /// `values`, followed by zeros.
    #[inline(always)]
    pub fn padded(values: &[f32]) -> Self {
        let mut row = Self::ZERO;
        row.0[..values.len()].copy_from_slice(values);
        row
    }

    /// Unlike an array's, this is always inlined, and so gets its caller's vector instructions.
    #[inline(always)]
    pub fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut row = Self::ZERO;
        for unit in 0..UNITS {
            row.0[unit] = value(unit);
        }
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

#[cfg(feature = "training")]
impl Row {
    #[inline(always)]
    pub fn times(&self, factor: f32) -> Self {
        Self::from_fn(|unit| factor * self.0[unit])
    }

    /// The nearest whole numbers of `unit`, as far as those reach.
    #[inline(always)]
    pub fn in_whole(&self, unit: f32) -> [i16; UNITS] {
        let most = f32::from(i16::MAX);
        self.0
            .map(|value| round(larger(smaller(value / unit, most), -most)))
    }
}

/// All the numbers of some `rows`. One loop over these compiles to plain vector code, where a loop over
/// the rows may gather a unit from each.
#[inline(always)]
pub fn flat(rows: &[Row]) -> &[f32] {
    bytemuck::cast_slice(rows)
}

#[inline(always)]
pub fn flat_mut(rows: &mut [Row]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

/// The nearest whole number, which must fit.
#[inline(always)]
pub fn round(value: f32) -> i16 {
    /// A float this large has no fraction, and has a whole number that is added to it in its lowest
    /// bits. That compiles to vector instructions, as a cast does not.
    const WHOLE: f32 = (3 << (f32::MANTISSA_DIGITS - 2)) as f32;
    (value + WHOLE).to_bits() as i16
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
