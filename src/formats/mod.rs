//! The files in which people keep boards and positions.
