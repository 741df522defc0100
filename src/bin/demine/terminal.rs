//! What changes when a person, rather than a program, reads the output.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use demine::protocol::Look;

/// Rulers on a terminal, and colour too unless `NO_COLOR` or the terminal's type forbids it.
pub fn look() -> Look {
    let stdout = io::stdout();
    if !stdout.is_terminal() {
        Look::Plain
    } else if AutoStream::choice(&stdout) == ColorChoice::Never {
        Look::Ruled
    } else {
        Look::Coloured
    }
}
