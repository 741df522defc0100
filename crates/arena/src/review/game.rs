use std::collections::BTreeMap;

use demine_core::review::{ReviewedStep, Reviewer};
use demine_core::{Game, Status};

use crate::deal::Deal;
use crate::log::{GameReview, Mistake, NamedVerdict, Text, VERDICTS};
use crate::stats::Millionths;

/// Sums up the review of a `game` on `deal`. The arena's first step is a part of the bot's luck,
/// but not one of its steps.
pub fn review_game(reviewer: &mut Reviewer, deal: &Deal, game: &Game) -> GameReview {
    let review = reviewer.review(game);
    let steps = &review.steps()[deal.steps_by_the_arena()..];
    let count = |verdict| {
        let has_it = |step: &&ReviewedStep| step.appraisal.verdict == verdict;
        steps.iter().filter(has_it).count() as u32
    };
    let fatal = steps.last().filter(|step| step.is_fatal);
    let latest_first = steps.iter().rev().filter_map(as_mistake);
    let mut missed = BTreeMap::new();
    for step in steps.iter().filter(|step| step.appraisal.is_mistake()) {
        *missed.entry(Text(step.topic)).or_default() += 1;
    }
    GameReview {
        luck: review.luck().map(Millionths::nearest),
        cleared: cleared(game),
        steps: VERDICTS.map(count),
        fatal: fatal.and_then(|step| step.appraisal.verdict.map(NamedVerdict)),
        mistake: latest_first.max_by_key(|mistake| mistake.cost),
        missed,
    }
}

fn cleared(game: &Game) -> Millionths {
    // Under the kata rules, flags can win before the cells are open.
    if game.status() == Status::Won {
        return Millionths::ONE;
    }
    let safe_cells = (game.size().area() - game.mines()).max(1);
    Millionths::nearest(f64::from(game.open_cells()) / f64::from(safe_cells))
}

fn as_mistake(step: &ReviewedStep) -> Option<Mistake> {
    let found = step.appraisal;
    let verdict = found.verdict.filter(|_| found.is_mistake())?;
    let cost = Millionths::nearest(found.cost?).clamp(Millionths(1), Millionths::ONE);
    Some(Mistake {
        cell: [found.cell.row(), found.cell.col()],
        verdict: NamedVerdict(verdict),
        cost,
        cost_exact: found.is_cost_exact,
    })
}
