//! The C boundary. Its doc comments become `include/demine.h`, whose head states the conventions.
//!
//! Wherever it can, a signature says what C must pass: a pointer that may be NULL is an `Option`
//! of a reference, and a handle that changes owner is a `Box`. Only text and arrays are raw.

#![allow(unsafe_code, reason = "this is the C boundary")]
#![allow(clippy::missing_safety_doc, reason = "the header says it once for all")]

mod boundary;

// The header follows the order of these modules, and empty lines keep rustfmt from sorting them.
mod game;

mod inspect;

mod history;

mod generate;

mod options;

mod analysis;

mod player;

mod proof;

mod review;

mod files;

mod clicks;

mod error;

mod version;

pub use analysis::*;
pub use clicks::*;
pub use error::*;
pub use files::*;
pub use game::*;
pub use generate::*;
pub use history::*;
pub use inspect::*;
pub use options::*;
pub use player::*;
pub use proof::*;
pub use review::*;
pub use version::*;
