//! A Minesweeper engine: the rules, exact analysis and a strong player.

mod board;

pub use board::*;
