use std::fmt;

use serde::{Deserialize, Serialize};

/// How a bot's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It won by the rules. Nothing else counts as a win.
    Won,
    /// It stepped on a mine.
    Lost,
    /// It answered `resign`.
    Resigned,
    /// It did not answer in time.
    Timeout,
    /// It exited, or closed its output.
    Crash,
    /// Its answer was no move line, was off the board, or led nowhere.
    Illegal,
}

impl Outcome {
    /// Every outcome, in the order of their discriminants.
    pub const ALL: [Self; 6] = [
        Self::Won,
        Self::Lost,
        Self::Resigned,
        Self::Timeout,
        Self::Crash,
        Self::Illegal,
    ];

    /// Whether the bot broke the protocol, and so has to be started afresh.
    pub const fn is_fault(self) -> bool {
        matches!(self, Self::Timeout | Self::Crash | Self::Illegal)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The end of a game, with an explanation if the bot was at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub outcome: Outcome,
    pub why: Option<String>,
}

impl Ending {
    pub fn fault(outcome: Outcome, why: String) -> Self {
        let why = Some(why);
        Self { outcome, why }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, why: None }
    }
}
