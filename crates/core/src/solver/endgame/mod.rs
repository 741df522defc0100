//! Endgames: listing the few layouts that are left, and searching for the play that wins the most of them.

mod layouts;
mod rows;
mod search;
mod sorter;
mod survey;
mod symmetry;
mod table;
mod twins;

pub use search::{Endgame, MOST_LAYOUTS, Solution, USUAL_LAYOUTS};
