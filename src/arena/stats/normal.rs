//! The standard normal distribution.

/// Its 97.5th percentile, which makes an interval a 95% one.
pub const Z_95: f64 = 1.959_963_984_540_054;
