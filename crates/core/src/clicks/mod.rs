//! How few clicks clear a layout, for a player who knows where the mines are.
//!
//! A click is a step, a flag or a chord. [`zini`], [`human_zini`] and [`eight_way_zini`] are the
//! community's greedy estimates, and [`fewest`] finds the true minimum with its moves.
//!
//! ```
//! use demine::solver::Budget;
//! use demine::{Layout, clicks};
//!
//! let layout: Layout = ".../.x./...".parse()?;
//! assert_eq!(layout.bbbv(), 8);
//! assert_eq!(clicks::zini(&layout), 5);
//! assert_eq!(clicks::fewest(&layout, Budget::DEFAULT).minimum(), Some(5));
//! # Ok::<(), demine::LayoutError>(())
//! ```

// Each imports only from those before it. Empty lines keep rustfmt from sorting them.
mod unit_map;

mod greedy;

mod moves;

mod problem;

mod reduce;

mod order;

mod frontier;

mod dominance;

mod probes;

mod states;

mod sweep;

mod windows;

mod minimum;

pub use greedy::{eight_way_zini, human_zini, zini};
pub use minimum::{FewestClicks, fewest};
