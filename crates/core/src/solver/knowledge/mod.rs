//! What is known of a position: the constraints that its numbers set, and the cells decided so far.

mod constraint;
mod impossible;
mod state;
mod stencil;
mod tracker;
mod view;

pub use impossible::Impossible;
pub use state::{Cause, Change, Fact, Knowledge, POCKET_NEIGHBOURS};
pub use tracker::Tracker;
pub use view::View;
