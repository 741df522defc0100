//! What changes when a person, rather than a program, reads the output.

use std::io::{self, IsTerminal, Stdout};

use anstream::{AutoStream, ColorChoice};
use demine::protocol::Look;

/// Rulers on a terminal, and colour too unless `NO_COLOR` or the terminal's type forbids it.
pub fn look() -> Look {
    let stdout = io::stdout();
    if !stdout.is_terminal() {
        Look::Plain
    } else if shows_colour(stdout) {
        Look::Coloured
    } else {
        Look::Ruled
    }
}

/// A Windows console obeys ANSI codes only once it is asked to, which making the stream does.
fn shows_colour(terminal: Stdout) -> bool {
    AutoStream::auto(terminal).current_choice() == ColorChoice::AlwaysAnsi
}
