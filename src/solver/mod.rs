//! Deduction, counting and play from a position alone.
