//! Where a player's time and clicks go: the [`Pace`] of one replay, and the [`History`] of many.
//!
//! ```
//! use demine::coach::Pace;
//! use demine::replay::Replay;
//! use demine::review::Reviewer;
//!
//! let video = "Width: 3\nHeight: 2\nBoard:\n0*0\n000\nEvents:\n\
//!              0.00 lc (8 8)\n0.00 lr (8 8)\n1.40 lc (8 24)\n1.50 lr (8 24)\n";
//! let replay = Replay::read(video.as_bytes())?;
//! let pace = Pace::of(&replay, &replay.review(&mut Reviewer::default()));
//! assert_eq!(pace.pauses()[0].time.as_millis(), 1500);
//! assert!(pace.tally().advice().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod history;
mod pace;
mod tally;

pub use history::{Day, History, Period, Streaks, Totals};
pub use pace::{Pace, Pause};
pub use tally::{Tally, TopicTally, Waste};
