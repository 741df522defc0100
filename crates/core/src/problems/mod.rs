//! Problems: positions in which one step is to be found.
//!
//! ```
//! use demine::problems::ProblemSeries;
//! use demine::review::Reviewer;
//! use demine::solver::{Level, Player};
//! use demine::{Preset, Rules, Seed};
//!
//! let series = ProblemSeries::new(Preset::Expert.settings(Rules::Modern)?, Seed::new(7), "1-2-1".parse()?);
//! let problem = series.problems().next().unwrap()?;
//! let answer = Player::new(Level::Fast).steps(problem.view())?[0];
//! assert!(problem.grade(answer, &mut Reviewer::default())?.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drill;
mod problem;
mod series;

pub use drill::Drill;
pub use problem::{Grade, NotAProblem, Problem};
pub use series::{NoProblem, ProblemSeries};
