//! What a log keeps of a game's review, so that no game has to be reviewed twice.

use std::collections::BTreeMap;

use demine_core::review::Verdict;
use demine_core::solver::Topic;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Text;
use crate::stats::Millionths;

/// The verdicts in the order of a log's counts of steps, which end with those that got none.
pub const VERDICTS: [Option<Verdict>; 6] = [
    Some(Verdict::Safe),
    Some(Verdict::BestGuess),
    Some(Verdict::WorseGuess),
    Some(Verdict::NeedlessGuess),
    Some(Verdict::KnownMine),
    None,
];

/// The review of one bot's game, in sum.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameReview {
    /// `None` where some layouts are likelier than others.
    pub luck: Option<Millionths>,
    /// The share of the safe cells that were opened; all of them for a win.
    #[serde(deserialize_with = "share")]
    pub cleared: Millionths,
    /// The bot's own steps, by [`VERDICTS`].
    pub steps: [u32; VERDICTS.len()],
    /// The verdict on the bot's step that hit a mine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fatal: Option<NamedVerdict>,
    /// The costliest one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<Mistake>,
    /// The mistakes, by what would have prevented them. Logs of 1.1.0 lack it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub missed: BTreeMap<Text<Topic>, u32>,
}

/// What a bot made of a problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// Its line in a file of problems.
    pub problem: String,
    pub kind: Text<Topic>,
    /// The step, unless the bot resigned or was at fault.
    pub cell: Option<[u32; 2]>,
    #[serde(deserialize_with = "share")]
    pub cost: Millionths,
    pub cost_exact: bool,
}

/// A step that gave away some chance of winning.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mistake {
    pub cell: [u32; 2],
    pub verdict: NamedVerdict,
    #[serde(deserialize_with = "share")]
    pub cost: Millionths,
    pub cost_exact: bool,
}

fn share<'de, D: Deserializer<'de>>(from: D) -> Result<Millionths, D::Error> {
    match Millionths::deserialize(from)? {
        share if (Millionths(0)..=Millionths::ONE).contains(&share) => Ok(share),
        Millionths(other) => Err(Error::custom(format!("{other} millionths are no share"))),
    }
}

/// A verdict that JSON holds by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamedVerdict(pub Verdict);

impl Serialize for NamedVerdict {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.0.name())
    }
}

impl<'de> Deserialize<'de> for NamedVerdict {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        let known = Verdict::ALL.iter().find(|verdict| verdict.name() == name);
        known
            .map(|&verdict| Self(verdict))
            .ok_or_else(|| Error::custom(format!("'{name}' is no verdict")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_verdict_has_a_place_in_a_log() {
        assert_eq!(Vec::from_iter(VERDICTS.into_iter().flatten()), Verdict::ALL);
    }
}
