//! Commands and replies, over any reader and writer.

pub mod umi;
