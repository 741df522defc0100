use super::{Adjusted, LuckFit, MeanCost, Millionths, Paired, Split};

/// What a game counts for.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// Whether the bot won it.
    pub won: bool,
    /// What chance gave the bot, if that is known.
    pub luck: Option<Millionths>,
}

/// Two bots' totals on the boards that both played.
#[derive(Clone, Debug, Default)]
pub struct PairTally {
    pub(crate) counts: Paired,
    luck: LuckFit,
    /// In an exam, A's less B's.
    pub(crate) costs: MeanCost,
}

impl PairTally {
    /// Counts a board.
    pub fn add(&mut self, a: Score, b: Score) {
        self.counts.add(a.won, b.won);
        if let (Some(of_a), Some(of_b)) = (a.luck, b.luck) {
            self.luck.add_board([a.won, b.won], [of_a, of_b]);
        }
    }

    /// Counts whether each bot won, with its luck or, in an exam, its cost.
    pub(crate) fn add_in(&mut self, is_exam: bool, [a, b]: [(bool, Option<Millionths>); 2]) {
        let score = |(won, figure): (bool, Option<Millionths>)| Score {
            won,
            luck: figure.filter(|_| !is_exam),
        };
        self.add(score(a), score(b));
        if let Some((a, b)) = a.1.zip(b.1).filter(|_| is_exam) {
            self.costs.add(Millionths(a.0 - b.0));
        }
    }

    /// The difference with the luck taken out, if that of every game is known.
    pub fn adjusted(&self) -> Option<Adjusted> {
        self.luck.of_all(self.counts.games)
    }

    /// The results, with the luck taken out if that is asked for and can be done.
    pub fn split(&self, is_adjusted: bool) -> Split {
        let adjusted = is_adjusted.then(|| self.adjusted()).flatten();
        adjusted.map_or_else(|| self.counts.split(), Adjusted::split)
    }
}
