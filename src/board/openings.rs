//! Openings and 3BV.
