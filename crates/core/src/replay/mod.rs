//! Recorded games: the replay files of ranked players, their moves, statistics and review.
//!
//! AVF, RMV, EVF, MVF and RAWVF are read, and EVF and RAWVF are written. A file holds a layout and what
//! the mouse did. One state machine turns that into clicks, and these are played under the rules of the
//! programs that record them, which have question marks and in which a zero leaves flags standing.
//!
//! ```
//! use demine::replay::{Replay, ReplayFormat};
//! use demine::review::{Reviewer, Verdict};
//!
//! let video = "Width: 5\nHeight: 1\nBoard:\n00*00\nEvents:\n\
//!              0.00 lc (8 8)\n0.00 lr (8 8)\n1.40 lc (40 8)\n1.50 lr (40 8)\n";
//! let replay = Replay::read(video.as_bytes())?;
//! assert_eq!(replay.statistics().time.as_millis(), 1500);
//!
//! let review = replay.review(&mut Reviewer::default());
//! assert_eq!(review.of_move(1).unwrap().appraisal.verdict, Some(Verdict::KnownMine));
//!
//! let mut file = Vec::new();
//! replay.write(&mut file, ReplayFormat::Evf)?;
//! assert_eq!(Replay::from_bytes(&file)?.moves(), replay.moves());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod course;
mod error;
mod field;
mod from_moves;
mod mismatch;
mod mouse;
mod playback;
mod recorded;
mod review;
mod statistics;
mod viewing;
mod write;

pub use course::TimedMove;
pub use error::ReplayError;
pub use mismatch::Mismatch;
pub use playback::Playback;
pub use recorded::Replay;
pub use review::ReplayReview;
pub use statistics::ReplayStatistics;

pub use crate::formats::recording::{PlayMode, ReplayFormat};
