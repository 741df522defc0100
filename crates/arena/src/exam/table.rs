//! An exam's results as people read them.

use std::fmt::{self, Formatter};

use demine_core::text::count;

use super::tally::{ExamSummary, ListedAnswer};
use crate::results::Summary;
use crate::results::figures::{lead, lead_interval, p_value, points, write_table};

impl Summary {
    pub(crate) fn write_exam(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let exams = || {
            self.ranked()
                .filter_map(|bot| Some((bot.name.as_str(), bot.problems.as_ref()?)))
        };
        write_table(
            f,
            2,
            ["bot", "kind", "problems", "solved", "mean cost"],
            exams().flat_map(kind_rows),
        )?;
        let pairs = self.pairs.iter().filter_map(|pair| {
            let costs = pair.problems.as_ref()?;
            let (a, b, count) = (pair.a.clone(), pair.b.clone(), pair.games.to_string());
            Some(vec![
                a,
                b,
                count,
                lead(costs.cost_difference),
                lead_interval(costs.ci95),
                p_value(costs.p_value),
            ])
        });
        write_table(
            f,
            2,
            ["a", "b", "problems", "cost of a - b", "95% interval", "p"],
            pairs,
        )?;
        for (name, exam) in exams() {
            if exam.estimated > 0 {
                writeln!(
                    f,
                    "\n{name}: the cost of {} is an estimate, as the position is too large to search.",
                    count(exam.estimated, "answer")
                )?;
            }
            if !exam.worst.is_empty() {
                writeln!(f, "\nThe worst answers of {name}:")?;
            }
            exam.worst
                .iter()
                .try_for_each(|answer| write_answer(f, answer))?;
        }
        Ok(())
    }
}

fn kind_rows<'a>((name, exam): (&'a str, &'a ExamSummary)) -> impl Iterator<Item = Vec<String>> {
    exam.kinds.iter().map(move |one| {
        let marks = &one.marks;
        vec![
            name.to_owned(),
            one.kind.to_owned(),
            marks.count.to_string(),
            marks.solved.to_string(),
            points(marks.mean_cost),
        ]
    })
}

/// As a line of a file of problems.
fn write_answer(f: &mut Formatter<'_>, answer: &ListedAnswer) -> fmt::Result {
    let ListedAnswer {
        game,
        kind,
        cell,
        cost,
        cost_exact,
        problem,
    } = answer;
    let ([row, col], about) = (
        cell.unwrap_or_default(),
        if *cost_exact { "" } else { "about " },
    );
    writeln!(
        f,
        "# problem {game}, {kind}: step {row} {col} cost {about}{} points\n{problem}",
        points(*cost)
    )
}
