//! Exact model counting: how many layouts fit a position, and each cell's share of them.
//!
//! A [`Counter`] is only memory. A count is read through a [`Count`] or a [`Counted`] position, which
//! borrow the knowledge that was counted, so it cannot change while the count can be read.

mod chances;
mod counted;
mod counter;
mod error;
mod forward_backward;
mod frontier;
mod needs;
mod number;
mod order;
mod sample;
mod trellis;
mod weighted;

pub use chances::{Chances, Marginals};
pub use counted::{Counted, Reduced, Uncounted};
pub use counter::{Count, Counter};
pub use error::CountError;
pub use frontier::{Component, Frontier};
pub use number::{PLAIN_CELLS, WideFloat, uncertain};
pub use sample::Sampler;
pub use weighted::{WeightedTrellis, powers_of};
