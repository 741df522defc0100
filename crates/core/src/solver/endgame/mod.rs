//! Endgames: listing the few layouts that are left, and searching for the play that wins the most of them.

mod layouts;
mod search;
mod sorter;
mod survey;
mod symmetry;
mod table;

pub use search::{Endgame, MOST_LAYOUTS};
