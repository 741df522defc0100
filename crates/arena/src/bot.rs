use std::fmt;
use std::str::FromStr;

use demine_core::solver::Level;
use demine_core::text::printable;

/// A bot as the command line gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bot {
    /// The built-in player, which runs in the arena's own process.
    Builtin(Level),
    /// A program that speaks UMI.
    Program(CommandLine),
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
        let mut words = shlex::split(text)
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
        }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
