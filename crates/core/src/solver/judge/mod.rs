//! The one evaluation of a position and its steps, which analyses and reviews read.
//!
//! A position's chance of winning is a product of `factors`. Each sealed region is searched alone, and so is
//! the rest if it is small. Otherwise each 50/50 in the rest is a factor too, and only the open part that
//! then remains is left to the networks' `rating`.

mod evaluation;
mod factors;
mod product;
mod rating;

pub use evaluation::{Basis, Evaluation, Judge, Question, Share, promises_a_win};
#[cfg(feature = "training")]
pub use factors::Factoriser;
pub use rating::{Rater, doubted};
