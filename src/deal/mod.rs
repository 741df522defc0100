//! From a seed to a layout.

pub(crate) mod noguess;
