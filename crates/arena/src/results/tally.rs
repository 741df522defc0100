use std::fmt;

use demine_core::text::printable;
use serde::Serialize;

use crate::Outcome;
use crate::exam::ExamTally;
use crate::log::BotEffort;
use crate::review::ReviewTally;

/// One bot's totals.
#[derive(Clone, Debug, Default)]
pub struct BotTally {
    results: [u64; Outcome::ALL.len()],
    pub effort: BotEffort,
    /// The earliest fault of each kind.
    pub faults: Vec<Fault>,
    pub review: ReviewTally,
    pub exam: ExamTally,
    /// The games that were played again after a fault.
    pub redone: u64,
}

/// A game in which a bot broke the protocol.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    game: u64,
    result: Outcome,
    why: String,
}

impl BotTally {
    /// Counts a game, and gives it back as a fault if it is the earliest of its kind.
    pub fn add(
        &mut self,
        game: u64,
        result: Outcome,
        effort: BotEffort,
        why: Option<&str>,
    ) -> Option<&Fault> {
        self.results[result as usize] += 1;
        self.effort.add(effort);
        let why = why?;
        if self
            .faults
            .iter()
            .any(|known| known.result == result && known.game < game)
        {
            return None;
        }
        self.faults.retain(|known| known.result != result);
        let place = self.faults.partition_point(|known| known.game < game);
        self.faults.insert(
            place,
            Fault {
                game,
                result,
                why: printable(why),
            },
        );
        self.faults.get(place)
    }

    pub fn count(&self, outcome: Outcome) -> u64 {
        self.results[outcome as usize]
    }

    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}: {}: {}", self.game, self.result, self.why)
    }
}

/// Every two of `bots` bots, in the order in which pairs are listed.
pub fn pairs_of(bots: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..bots).flat_map(move |first| (first + 1..bots).map(move |second| (first, second)))
}
