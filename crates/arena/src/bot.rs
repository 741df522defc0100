use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use demine_core::Move;
use demine_core::solver::{Level, View};
use demine_core::text::printable;

/// Whoever plays.
#[derive(Clone, Debug)]
pub enum Bot {
    /// The built-in player, which runs in the arena's own process.
    Builtin(Level),
    /// A program that speaks UMI.
    Program(CommandLine),
    /// A function, which runs in the arena's own process.
    Function(Function),
}

/// Gives its moves for a position, and is told the movetime if there is one. No move resigns, and an error is a crash.
#[derive(Clone)]
pub struct Function(pub Arc<Choose>);

type Choose = dyn Fn(View, Option<Duration>) -> Result<Vec<Move>, Fumble> + Send + Sync;

/// Why a function gave no moves.
pub enum Fumble {
    /// What it gave names none on the board.
    Illegal(String),
    /// It failed.
    Crash(String),
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a function")
    }
}

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    text: String,
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().split_once(':') {
            None if text.trim() == "builtin" => Ok(Self::Builtin(Level::default())),
            Some(("builtin", level)) => level
                .parse()
                .map(Self::Builtin)
                .map_err(|error| error.to_string()),
            _ => text.parse().map(Self::Program),
        }
    }
}

impl FromStr for CommandLine {
    type Err = String;

    /// Splits `text` into words as a shell would, without expanding anything.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = crate::platform::split_command(text)
            .ok_or("the command has an unclosed quote")?
            .into_iter();
        let program = words.next().ok_or("the command is empty")?;
        Ok(Self {
            text: printable(text.trim()),
            program,
            arguments: words.collect(),
        })
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(level) => write!(f, "builtin:{level}"),
            Self::Program(command) => command.fmt(f),
            Self::Function(function) => write!(f, "{function:?}"),
        }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
