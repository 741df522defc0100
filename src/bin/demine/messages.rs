//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use demine::text::printable;

/// Writes a message to standard error, as one printable line. If that is closed too, nobody is left to tell.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "demine: {}", printable(message.to_string()));
}
