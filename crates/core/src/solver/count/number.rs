//! The numbers that layouts are counted in: floats, with a wider exponent on large boards.
//!
//! Every count is a whole number, so it never underflows: it is zero only when there is no layout.

use std::ops::{Add, Mul};

/// A count of layouts.
pub trait Number: Copy + Default + PartialEq + Add<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;
    const ONE: Self;
    /// What one multiplication and addition costs on the meter.
    const WORK: usize;

    fn times(self, small: f64) -> Self;
    fn from_wide(wide: WideFloat) -> Self;
    fn to_wide(self) -> WideFloat;
    fn over(self, other: Self) -> f64;

    /// The share of `self` in `self + rest`, which is 0 or 1 only if one of them is zero.
    fn share(self, rest: Self) -> f64 {
        if self == Self::ZERO {
            0.0
        } else if rest == Self::ZERO {
            1.0
        } else {
            uncertain(self.over(self + rest))
        }
    }
}

/// The nearest chance that claims no certainty.
pub fn uncertain(chance: f64) -> f64 {
    chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON / 2.0)
}

/// A plain float can count the layouts of this many cells, since there are at most 2^cells.
pub const PLAIN_CELLS: usize = 1000;

impl Number for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const WORK: usize = 1;

    fn times(self, small: f64) -> Self {
        self * small
    }

    fn from_wide(wide: WideFloat) -> Self {
        wide.over(WideFloat::ONE)
    }

    fn to_wide(self) -> WideFloat {
        let mut wide = WideFloat {
            digits: self,
            scale: 0,
        };
        while wide.digits >= WideFloat::BASE {
            wide = WideFloat::normal(wide.digits, wide.scale);
        }
        wide
    }

    fn over(self, other: Self) -> f64 {
        self / other
    }
}

/// A float with a far larger range: `digits × BASE^scale`, where `digits` is 0 or from 1 to `BASE`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WideFloat {
    digits: f64,
    scale: i32,
}

impl WideFloat {
    const BASE: f64 = f64::from_bits((1023 + 256) << 52);

    const fn normal(digits: f64, scale: i32) -> Self {
        if digits >= Self::BASE {
            Self {
                digits: digits / Self::BASE,
                scale: scale + 1,
            }
        } else if digits >= 1.0 {
            Self { digits, scale }
        } else if digits > 0.0 {
            Self {
                digits: digits * Self::BASE,
                scale: scale - 1,
            }
        } else {
            Self {
                digits: 0.0,
                scale: 0,
            }
        }
    }

    pub fn log10(self) -> f64 {
        self.digits.log10() + f64::from(self.scale) * Self::BASE.log10()
    }

    /// The logarithm to base 2 within 0.09, and the same on every machine.
    pub fn rough_log2(self) -> f32 {
        (self.digits.to_bits() >> 32) as f32 / (1 << 20) as f32 - 1023.0 + 256.0 * self.scale as f32
    }

    pub fn is_at_most(self, limit: u32) -> bool {
        self.scale <= 0 && self.digits < f64::from(limit) + 0.5
    }

    pub fn ratio(self, other: Self) -> f64 {
        let scales = self.scale - other.scale;
        let factor = if scales < 0 {
            1.0 / Self::BASE
        } else {
            Self::BASE
        };
        (0..scales.abs().min(6)).fold(self.digits / other.digits, |ratio, _| ratio * factor)
    }

    /// The number of ways to put `mines` in `cells`, which must be at least as many.
    pub(super) fn choose(cells: usize, mines: usize) -> Self {
        if let Some(all) = FACTORIALS.get(cells) {
            let orders = FACTORIALS[mines] * FACTORIALS[cells - mines];
            return Self::normal(all.digits / orders.digits, all.scale - orders.scale);
        }
        (0..mines.min(cells - mines)).fold(Self::ONE, |ways, placed| {
            ways.times((cells - placed) as f64 / (placed + 1) as f64)
        })
    }
}

static FACTORIALS: [WideFloat; PLAIN_CELLS + 1] = {
    let mut table = [WideFloat::ONE; PLAIN_CELLS + 1];
    let mut number = 1;
    while number < table.len() {
        let last = table[number - 1];
        table[number] = WideFloat::normal(last.digits * number as f64, last.scale);
        number += 1;
    }
    table
};

impl Number for WideFloat {
    const ZERO: Self = Self {
        digits: 0.0,
        scale: 0,
    };
    const ONE: Self = Self {
        digits: 1.0,
        scale: 0,
    };
    const WORK: usize = 6;

    fn times(self, small: f64) -> Self {
        Self::normal(self.digits * small, self.scale)
    }

    fn from_wide(wide: WideFloat) -> Self {
        wide
    }

    fn to_wide(self) -> WideFloat {
        self
    }

    fn over(self, other: Self) -> f64 {
        self.ratio(other)
    }
}

impl Add for WideFloat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale {
            (self, other)
        } else {
            (other, self)
        };
        match large.scale - small.scale {
            0 => Self::normal(large.digits + small.digits, large.scale),
            1 => Self::normal(large.digits + small.digits / Self::BASE, large.scale),
            _ => large,
        }
    }
}

impl Mul for WideFloat {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::normal(self.digits * other.digits, self.scale + other.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_binomials_are_whole() {
        assert!((f64::from_wide(WideFloat::choose(16, 4)) - 1820.0).abs() < 1e-9);
    }

    #[test]
    fn binomials_obey_pascals_rule_far_past_the_range_of_a_float() {
        for (cells, mines) in [(1001, 300), (65_025, 13_000)] {
            let sum = WideFloat::choose(cells - 1, mines - 1) + WideFloat::choose(cells - 1, mines);
            assert!((sum.ratio(WideFloat::choose(cells, mines)) - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn a_vanishing_share_is_not_a_certainty() {
        let vast = WideFloat::choose(60_000, 30_000);
        assert!(WideFloat::ONE.share(vast) > 0.0);
        assert!(vast.share(WideFloat::ONE) < 1.0);
        assert_eq!(WideFloat::ZERO.share(vast), 0.0);
    }
}
