//! A game as a person plays it: its clock, what its clicks mean, whether it ranks, how it is stored, and what is said of it.
//! The terminal and the page share all this.

#[cfg(feature = "serde")]
mod left_game;
mod remarks;
mod stopwatch;
mod timed_game;

#[cfg(feature = "serde")]
pub use left_game::{LeftGame, milliseconds};
pub use remarks::{
    NOGUESS_CHANCES, Remark, Scorecard, UNRANKED, deduction_in_words, hint_in_words, judgement,
    ranking, sentence,
};
pub use stopwatch::Stopwatch;
pub use timed_game::{Aid, TimedGame};
