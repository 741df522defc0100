//! One bot before one problem.

use demine_core::problems::Problem;
use demine_core::review::Reviewer;
use demine_core::{Cell, Game, Move, Tile};

use crate::Outcome;
use crate::log::{Answer, Text};
use crate::stats::Millionths;

#[derive(Default)]
pub struct Sitting {
    problem: Option<Problem>,
    step: Option<Cell>,
    /// Whether the step solved it, its cost, and whether that is exact.
    grade: Option<(bool, f64, bool)>,
    reviewer: Reviewer,
}

impl Sitting {
    pub fn set(&mut self, problem: &Problem) {
        (self.problem, self.step, self.grade) = (Some(problem.clone()), None, None);
    }

    pub fn is_answered(&self) -> bool {
        self.step.is_some()
    }

    /// Takes the first cell that `chosen` would step on for the answer, and tells whether there is one.
    pub fn takes(&mut self, chosen: Move, game: &Game) -> bool {
        let tile = |cell| game.position().tile(cell);
        self.step = match chosen {
            Move::Step(cell) => {
                Some(cell).filter(|&cell| !matches!(tile(cell), Some(Tile::Open(_))))
            }
            _ if game.would_step(chosen) => game
                .size()
                .neighbours(chosen.cell())
                .find(|&cell| tile(cell) == Some(Tile::Hidden)),
            _ => None,
        };
        self.is_answered()
    }

    pub fn outcome(&mut self) -> Option<Outcome> {
        let (is_solved, ..) = self.grade()?;
        Some(if is_solved {
            Outcome::Won
        } else {
            Outcome::Lost
        })
    }

    /// Without a step, it costs all that any can.
    pub fn answer(&mut self) -> Option<Answer> {
        let (_, cost, cost_exact) = self.grade().unwrap_or((false, 1.0, true));
        let problem = self.problem.as_ref()?;
        Some(Answer {
            problem: problem.to_string(),
            kind: Text(problem.topic()),
            cell: self.step.map(|cell| [cell.row(), cell.col()]),
            cost: Millionths::nearest(cost.clamp(0.0, 1.0)),
            cost_exact,
        })
    }

    fn grade(&mut self) -> Option<(bool, f64, bool)> {
        if self.grade.is_none() {
            let grade = self.problem.as_ref()?.grade(self.step?, &mut self.reviewer);
            let grade = grade.expect("the cell is closed, and nothing cancels a match's threads");
            let found = grade.step().appraisal;
            // Past the budget for rating, a step's risk is the most that it can cost at once.
            let cost = found.cost.or(found.risk).unwrap_or(1.0);
            self.grade = Some((grade.is_solved(), cost, found.is_cost_exact));
        }
        self.grade
    }
}
