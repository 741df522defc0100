//! The C boundary. Its doc comments become `include/demine.h`, whose head states the conventions.
//!
//! Wherever it can, a signature says what C must pass: a pointer that may be NULL is an `Option`
//! of a reference, and a handle that changes owner is a `Box`. Only text and arrays are raw.

#![allow(unsafe_code, reason = "this is the C boundary")]
#![allow(clippy::missing_safety_doc, reason = "the header says it once for all")]
#![allow(dead_code, reason = "some constants are only for the header")]

mod boundary;
mod numbered;

// The header follows the order of these modules, and empty lines keep rustfmt from sorting them.
pub mod game;

pub mod inspect;

pub mod history;

pub mod generate;

pub mod options;

pub mod analysis;

pub mod player;

pub mod proof;

pub mod review;

pub mod files;

pub mod clicks;

pub mod error;

pub mod version;
