//! What changes when a person, rather than a program, reads the output.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use demine_protocol::Look;

/// Rulers on a terminal, and colour too unless `NO_COLOR` or the terminal's type forbids it.
pub fn look() -> Look {
    if !io::stdout().is_terminal() {
        Look::Plain
    } else if shows_colour() {
        Look::Coloured
    } else {
        Look::Ruled
    }
}

/// Whether standard output takes colour.
///
/// A Windows console obeys ANSI codes only once it is asked to, which making the stream does.
pub fn shows_colour() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}
