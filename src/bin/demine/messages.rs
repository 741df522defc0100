//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a message to standard error. If that is closed too, nobody is left to tell.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "demine: {message}");
}
