//! The files in which other programs record a game: a layout, and all that the mouse did.
//!
//! This is their bytes alone. What the events mean is the business of [`crate::replay`].

mod avf;
mod contents;
mod cursor;
mod date;
mod detect;
mod event;
mod evf;
mod evf_writer;
mod evfs;
mod format;
mod level;
mod mode;
mod mvf;
mod mvf_shuffle;
mod name;
mod number;
mod rawvf;
mod rawvf_writer;
mod rmv;

pub(crate) use contents::{Claim, Figure, Recording};
pub(crate) use date::Timestamp;
pub(super) use detect::peek_layouts;
pub(crate) use detect::{LARGEST_FILE, read_recording};
pub(crate) use event::{EventKind, LONGEST_GAME, Millis, MouseEvent, Point};
pub(crate) use evf_writer::write_evf;
pub(crate) use evfs::games_in_set;
pub use format::ReplayFormat;
pub(crate) use level::RankedLevel;
pub use mode::PlayMode;
pub(crate) use name::RawName;
pub(crate) use rawvf_writer::write_rawvf;
