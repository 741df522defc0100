//! The names that players give deductions: a `table` of pictures, which `shapes` finds on a board, and with
//! which a `spotter` tells what each step of a game needed.

mod shapes;
mod spotter;
mod table;
mod topic;

pub use shapes::{Sight, fits_at};
pub(crate) use spotter::Spotter;
pub use table::Pattern;
pub use topic::Topic;
