//! The share of a board's cells that are mines, for a position without a total.

use std::fmt;
use std::str::FromStr;

use crate::solver::estimate::LEAST_DENSITY;
use crate::{Position, Preset};

/// The chance with which each cell was given a mine, whatever the others were.
///
/// ```
/// use demine::solver::{Density, Options, analyze};
///
/// let options = Options::default().density(Some(Density::new(0.2)?));
/// let analysis = analyze(&".1..".parse()?, None, &options)?;
/// assert_eq!(analysis.probability(demine::Cell::new(1, 4)), Some(0.2));
/// assert_eq!("20%".parse(), Density::new(0.2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Density(f64);

/// None is NaN.
impl Eq for Density {}

/// A number that is no density.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a density is a chance from 0.0001 to 0.9999, such as 0.206 or 20.6%")]
#[non_exhaustive]
pub struct NotADensity;

impl Density {
    /// That of the preset whose area is nearest to the position's. A part of a board gets expert's.
    pub fn usual(position: &Position) -> Self {
        let area = if position.cut().is_empty() {
            position.size().area()
        } else {
            u32::MAX
        };
        let nearest = Preset::ALL
            .iter()
            .min_by_key(|preset| preset.size().area().abs_diff(area));
        let preset = nearest.unwrap_or(&Preset::Expert);
        Self((1e3 * f64::from(preset.mines()) / f64::from(preset.size().area())).round() / 1e3)
    }

    /// That of a `chance` from 0.0001 to 0.9999.
    pub fn new(chance: f64) -> Result<Self, NotADensity> {
        let is_in_range = (LEAST_DENSITY..=1.0 - LEAST_DENSITY).contains(&chance);
        is_in_range.then_some(Self(chance)).ok_or(NotADensity)
    }

    /// The chance.
    pub const fn get(self) -> f64 {
        self.0
    }
}

impl FromStr for Density {
    type Err = NotADensity;

    fn from_str(text: &str) -> Result<Self, NotADensity> {
        let (number, whole) = text
            .strip_suffix('%')
            .map_or((text, 1.0), |number| (number, 100.0));
        Self::new(number.trim().parse::<f64>().map_err(|_| NotADensity)? / whole)
    }
}

impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
