//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use demine_arena::with_quoted_lines;
use demine_core::text::printable;

/// The exit status for wrong flags, a file that cannot be read or written, and the like.
pub const EXIT_TROUBLE: u8 = 2;

/// Writes a message to standard error, as one printable line but for a bot's own. If that is closed too, nobody is left to tell.
pub fn complain(message: impl Display) {
    complain_to(&mut io::stderr(), message);
}

/// The same, through another way to standard error.
pub fn complain_to(errors: &mut impl Write, message: impl Display) {
    let line = format!(
        "demine: {}\n",
        with_quoted_lines(&printable(message.to_string()), "    ")
    );
    let _ = errors.write_all(line.as_bytes());
}
