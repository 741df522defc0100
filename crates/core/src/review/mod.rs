//! The review of a game: each step's risk, what it cost in chance of winning, and its verdict.
//!
//! ```
//! use demine::review::{Reviewer, Verdict};
//! use demine::{Cell, Game, Layout, Rules};
//!
//! let mut game = Game::load("..x.x.".parse::<Layout>()?, Rules::Classic);
//! game.step(Cell::new(1, 1))?;
//! game.step(Cell::new(1, 3))?;
//! let review = Reviewer::default().review(&game);
//! assert_eq!(review.fatal_step().unwrap().appraisal.verdict, Some(Verdict::KnownMine));
//! # Ok::<(), demine::Error>(())
//! ```

mod report;
mod reviewer;

pub use report::{Loss, Review, ReviewedStep};
pub use reviewer::Reviewer;
pub(crate) use reviewer::WitnessedStep;

pub use crate::solver::review::{Appraisal, Verdict};
