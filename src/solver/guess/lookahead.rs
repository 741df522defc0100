//! Looking ahead: each number that a step may show is counted exactly, and what follows is judged.

use super::effort::Round;
use super::judge::{Candidate, Judge, rivals, sort};
use super::network::Weights;
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Failure, Wide};
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;
use crate::solver::logic::Logic;

/// Each step deeper counts as this much less likely, so that even a line of certainties ends.
const DECAY: f64 = 0.4;
/// With more safe cells than this, what one of them shows hardly changes the outlook.
const MOST_SAFE_CELLS: u32 = 9;

/// The memory of a search.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    pub judge: Judge,
    /// The candidates of each position on the line being searched, one list after another.
    pub candidates: Vec<Candidate>,
}

/// One search from a counted position with no safe cell. It leaves the knowledge as it found it.
pub(super) struct Lookahead<'a> {
    pub logic: &'a mut Logic,
    pub workspace: &'a mut Workspace,
    pub weights: &'a Weights,
    pub mines: u32,
    pub meter: Meter,
}

impl Lookahead<'_> {
    /// Leaves the candidates in the workspace, the best first. Each round looks deeper at fewer of
    /// them, until one is left or the meter is spent.
    pub fn rank(&mut self, rounds: &[Round]) {
        let layouts = self.logic.counter.odds.layouts;
        self.workspace.candidates.clear();
        self.workspace.judge.field.focus(self.logic, self.mines);
        self.workspace.judge.rank(
            self.weights,
            self.logic,
            self.mines,
            &mut self.workspace.candidates,
        );
        for round in rounds {
            let rivals = rivals(&self.workspace.candidates, round.entrants).len();
            if rivals < 2 || layouts.rough_log2() > round.bits {
                break;
            }
            self.workspace.candidates.truncate(rivals);
            let rated = (0..rivals)
                .take_while(|&index| self.rate_candidate(index, layouts, round).is_ok())
                .count();
            sort(&mut self.workspace.candidates[..rated]);
            if rated < rivals {
                break;
            }
        }
    }

    fn rate_candidate(&mut self, index: usize, layouts: Wide, round: &Round) -> Result<(), Spent> {
        let Candidate { spot, safety, .. } = self.workspace.candidates[index];
        self.workspace.candidates[index].worth = self.rate(spot, safety, layouts, 1.0, round)?;
        Ok(())
    }

    /// The chance of winning after a step on `spot`, in a position that has `layouts` and arises with chance `reach`.
    pub fn rate(
        &mut self,
        spot: Spot,
        safety: f64,
        layouts: Wide,
        reach: f64,
        round: &Round,
    ) -> Result<f64, Spent> {
        let fewest = self.logic.known.mines_around(spot);
        let most = fewest + self.logic.known.unknown_around(spot).len();
        let (mut wins, mut unseen, mut latest) = (0.0, safety, 0.0);
        for number in fewest..=most {
            let checkpoint = self.logic.known.checkpoint();
            let outcome = self.outcome(spot, number as u8, layouts, reach, round);
            self.logic.known.rewind(checkpoint);
            if let Some((chance, win_chance)) = outcome? {
                wins += chance * win_chance;
                unseen -= chance;
                latest = win_chance;
                if unseen * reach < round.negligible * safety {
                    break;
                }
            }
        }
        // The rare highest numbers are taken to be as good as the last one seen.
        Ok(wins + unseen.max(0.0) * latest)
    }

    /// The chance that `spot` shows `number`, and of winning then; `None` if it cannot.
    fn outcome(
        &mut self,
        spot: Spot,
        number: u8,
        layouts: Wide,
        reach: f64,
        round: &Round,
    ) -> Result<Option<(f64, f64)>, Spent> {
        self.logic.known.open(spot, number);
        if self.logic.known.propagate().is_err() {
            return Ok(None);
        }
        match self.logic.count(Some(self.mines), &mut self.meter) {
            Ok(()) => self.logic.settle_certain(true),
            Err(Failure::Spent) => return Err(Spent),
            Err(_) => return Ok(None),
        }
        // This finds nothing new, but leaves no clue waiting at the next checkpoint.
        let _ = self.logic.known.propagate();
        let chance = self.logic.counter.odds.layouts.ratio(layouts);
        Ok(Some((chance, self.win_chance(reach * chance, round)?)))
    }

    /// The chance of winning the counted position: searched if it is likely enough to arise, else judged.
    fn win_chance(&mut self, reach: f64, round: &Round) -> Result<f64, Spent> {
        self.meter.spend(self.workspace.judge.steps(self.logic))?;
        let known = &self.logic.known;
        if reach >= round.reach && known.unknown_cells() > 0 {
            let (layouts, reach) = (self.logic.counter.odds.layouts, reach * DECAY);
            if !known.has_safe_cell() {
                return self.search_guesses(layouts, reach, round);
            }
            if let Some(spot) = telling_cell(known) {
                return self.rate(spot, 1.0, layouts, reach, round);
            }
        }
        Ok(self
            .workspace
            .judge
            .win_chance(self.weights, self.logic, self.mines))
    }

    fn search_guesses(&mut self, layouts: Wide, reach: f64, round: &Round) -> Result<f64, Spent> {
        let Workspace { judge, candidates } = &mut *self.workspace;
        let first = candidates.len();
        judge.rank(self.weights, self.logic, self.mines, candidates);
        let rivals = rivals(&candidates[first..], round.later).len();
        let best = (first..first + rivals).try_fold(0.0, |best: f64, index| {
            let Candidate { spot, safety, .. } = self.workspace.candidates[index];
            Ok(best.max(self.rate(spot, safety, layouts, reach, round)?))
        });
        self.workspace.candidates.truncate(first);
        best
    }
}

/// The safe cell whose number has the most to tell, unless there are too many for that to matter.
pub(super) fn telling_cell(known: &Knowledge) -> Option<Spot> {
    let few = known
        .safe_cells()
        .filter(|_| known.safe_count() <= MOST_SAFE_CELLS);
    few.max_by_key(|&spot| (known.unknown_around(spot).len(), spot))
}
