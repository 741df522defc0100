//! One bot's answers, added up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use demine_core::solver::Topic;
use demine_core::text::printable;
use serde::Serialize;

use crate::log::Answer;
use crate::stats::MeanCost;

const LISTED_ANSWERS: usize = 5;

/// The same in whatever order the answers come.
#[derive(Clone, Debug, Default)]
pub struct ExamTally {
    all: Marks,
    kinds: BTreeMap<Topic, Marks>,
    estimated: u64,
    worst: Vec<(u64, Answer)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    solved: u64,
    cost: MeanCost,
}

#[derive(Debug, Serialize)]
pub struct ExamSummary {
    #[serde(flatten)]
    pub all: MarksSummary,
    pub estimated: u64,
    pub kinds: Vec<KindSummary>,
    pub worst: Vec<ListedAnswer>,
}

#[derive(Debug, Serialize)]
pub struct MarksSummary {
    pub count: u64,
    pub solved: u64,
    pub mean_cost: f64,
    pub ci95: [f64; 2],
}

#[derive(Debug, Serialize)]
pub struct KindSummary {
    pub kind: &'static str,
    #[serde(flatten)]
    pub marks: MarksSummary,
}

#[derive(Debug, Serialize)]
pub struct ListedAnswer {
    pub game: u64,
    pub kind: &'static str,
    pub cell: Option<[u32; 2]>,
    pub cost: f64,
    pub cost_exact: bool,
    pub problem: String,
}

impl ExamTally {
    pub fn add(&mut self, game: u64, is_solved: bool, answer: &Answer) {
        for marks in [&mut self.all, self.kinds.entry(answer.kind.0).or_default()] {
            marks.solved += u64::from(is_solved);
            marks.cost.add(answer.cost);
        }
        self.estimated += u64::from(!answer.cost_exact);
        // Faults are told of elsewhere.
        if !is_solved && answer.cell.is_some() {
            self.worst.push((game, answer.clone()));
            self.worst
                .sort_by_key(|(game, answer)| (Reverse(answer.cost), *game));
            self.worst.truncate(LISTED_ANSWERS);
        }
    }

    pub fn summary(&self) -> ExamSummary {
        let kind = |(kind, marks): (&Topic, &Marks)| KindSummary {
            kind: kind.name(),
            marks: marks.summary(),
        };
        let listed = |(game, answer): &(u64, Answer)| ListedAnswer {
            game: *game,
            kind: answer.kind.0.name(),
            cell: answer.cell,
            cost: answer.cost.fraction(),
            cost_exact: answer.cost_exact,
            problem: printable(&answer.problem),
        };
        ExamSummary {
            all: self.all.summary(),
            estimated: self.estimated,
            kinds: self.kinds.iter().map(kind).collect(),
            worst: self.worst.iter().map(listed).collect(),
        }
    }
}

impl Marks {
    fn summary(&self) -> MarksSummary {
        MarksSummary {
            count: self.cost.count(),
            solved: self.solved,
            mean_cost: self.cost.mean(),
            ci95: self.cost.interval().map(|end| end.max(0.0)),
        }
    }
}
