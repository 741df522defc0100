//! The scale of a chart.

/// An axis has about this many gaps between its ticks, or fewer.
const GAPS: f64 = 6.0;

/// A linear scale from values to pixels, with ticks at round values.
#[derive(Clone, Copy)]
pub struct Axis {
    values: [f64; 2],
    pixels: [f64; 2],
    step: f64,
}

impl Axis {
    /// One from `low` to `high`, whose ticks are at least `least_step` apart.
    pub fn exact([low, high]: [f64; 2], least_step: f64, pixels: [f64; 2]) -> Self {
        let rough = ((high - low) / GAPS).max(least_step);
        let power = 10_f64.powf(rough.log10().floor());
        let round_steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
        let step = round_steps.into_iter().find(|&step| step >= rough);
        Self {
            values: [low, high.max(low + least_step)],
            pixels,
            step: step.unwrap_or(10.0 * power),
        }
    }

    /// One in percent that takes in all the `fractions`, and ends on ticks.
    pub fn percent(fractions: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
        let range = fractions.fold([f64::MAX, f64::MIN], widen);
        let axis = Self::exact(range, 1e-4, pixels);
        let [low, high] = axis.values.map(|value| value / axis.step);
        Self {
            values: [low.floor(), high.ceil()].map(|ticks| ticks * axis.step),
            ..axis
        }
    }

    /// The pixel of `value`, which is past the axis's end if the value is.
    pub fn place(self, value: f64) -> f64 {
        let ([low, high], [first, last]) = (self.values, self.pixels);
        first + (last - first) * (value - low) / (high - low)
    }

    /// The round values on it.
    pub fn ticks(self) -> impl Iterator<Item = f64> {
        const ROUNDING: f64 = 1e-6;
        let [low, high] = self.values.map(|value| value / self.step);
        let counts = (low - ROUNDING).ceil() as i64..=(high + ROUNDING).floor() as i64;
        counts.map(move |count| count as f64 * self.step)
    }

    /// A tick in percentage points, with just the decimals that tell ticks apart.
    pub fn points(self, tick: f64) -> String {
        let decimals = usize::from(self.step < 0.009) + usize::from(self.step < 0.0009);
        format!("{:.decimals$}", tick * 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(fractions: &[f64]) -> Vec<String> {
        let axis = Axis::percent(fractions.iter().copied(), [0.0, 100.0]);
        axis.ticks().map(|tick| axis.points(tick)).collect()
    }

    #[test]
    fn ticks_are_round_and_take_in_every_value() {
        assert_eq!(labels(&[0.0, 1.0]), ["0", "20", "40", "60", "80", "100"]);
        assert_eq!(
            labels(&[0.004, -0.011]),
            ["-1.5", "-1.0", "-0.5", "0.0", "0.5"]
        );
    }

    #[test]
    fn an_axis_for_one_value_still_has_a_length() {
        assert_eq!(labels(&[0.0]), ["0.00", "0.01"]);
    }
}
