//! The review of a game.

use std::mem::MaybeUninit;

use demine_core::Move;
use demine_core::review::{Appraisal, Review, ReviewedStep, Reviewer, Verdict};
use demine_core::solver::Budget;

use super::boundary::{answer, construct, given, point_out, provide};
use super::error::{CallResult, available, element};
use super::game::GameHandle;
use super::numbered::number_of;

/// The step was proved safe, or the rules protected it.
pub const DEMINE_VERDICT_SAFE: i32 = 0;
/// No cell was safe, and the step was within a point of the best guess's chance of winning.
pub const DEMINE_VERDICT_BEST_GUESS: i32 = 1;
/// No cell was safe, and the step was further behind.
pub const DEMINE_VERDICT_WORSE_GUESS: i32 = 2;
/// The step was a guess, although some cell was proved safe.
pub const DEMINE_VERDICT_NEEDLESS_GUESS: i32 = 3;
/// The step was on a proved mine.
pub const DEMINE_VERDICT_KNOWN_MINE: i32 = 4;

const PAST_THE_BUDGET: &str = "the review's budget did not reach this step";

/// Each step of a game with its risk, its cost in chance of winning, and its verdict.
///
/// A step is a move that stepped on something, chords included, and its `index` counts from 0. In a
/// lost game the last one hit the mine.
pub struct ReviewHandle(Review);

/// Reviews the steps of a game so far, with `budget` times the default work and memory for all of
/// them together. Past that, risks are first estimated and then unavailable.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_game(
    game: Option<&GameHandle>,
    budget: u32,
    out: Option<&mut MaybeUninit<Option<Box<ReviewHandle>>>>,
) -> i32 {
    construct(out, || {
        let GameHandle(game) = given(game, "game")?;
        Ok(ReviewHandle(
            Reviewer::new(Budget::times(budget)).review(game),
        ))
    })
}

/// Frees a review. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_free(review: Option<Box<ReviewHandle>>) {
    drop(review);
}

/// Returns the number of steps.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_length(review: Option<&ReviewHandle>) -> i32 {
    answer(|| {
        let length = given(review, "review")?.0.steps().len();
        Ok(i32::try_from(length).expect("each step opens another cell"))
    })
}

/// Sets `*row` and `*col` to the cell of a step's move. Returns 1 if that was a chord, and else 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_move(
    review: Option<&ReviewHandle>,
    index: u32,
    row: Option<&mut MaybeUninit<u32>>,
    col: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    point_out(row, col, || {
        let chosen = step_at(review, index)?.chosen;
        Ok((matches!(chosen, Move::Chord(_)).into(), chosen.cell()))
    })
}

/// Returns a step's `DEMINE_VERDICT_*`, or `DEMINE_ERROR_UNAVAILABLE` past the budget.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_verdict(review: Option<&ReviewHandle>, index: u32) -> i32 {
    answer(|| {
        let verdict = step_at(review, index)?.appraisal.verdict;
        Ok(number_of(
            Verdict::ALL,
            available(verdict, PAST_THE_BUDGET)?,
        ))
    })
}

/// Sets `*out` to the chance that a step would hit a mine; for a chord, in its riskiest cell. Returns
/// 1 if that is exact, 0 if it is an estimate, or `DEMINE_ERROR_UNAVAILABLE` past the budget.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_risk(
    review: Option<&ReviewHandle>,
    index: u32,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    figure(review, index, out, |found| {
        (found.risk, found.is_risk_exact)
    })
}

/// Sets `*out` to what a step cost in chance of winning, against the best one. Returns as
/// `demine_review_risk` does.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_cost(
    review: Option<&ReviewHandle>,
    index: u32,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    figure(review, index, out, |found| {
        (found.cost, found.is_cost_exact)
    })
}

/// Sets `*row` and `*col` to the best step in place of a mistake. Returns 0, or
/// `DEMINE_ERROR_UNAVAILABLE` if the step is not known to be one.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_better(
    review: Option<&ReviewHandle>,
    index: u32,
    row: Option<&mut MaybeUninit<u32>>,
    col: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    point_out(row, col, || {
        let better = step_at(review, index)?.appraisal.better;
        Ok((0, available(better, "no better step is known")?))
    })
}

/// Sets `*out` to what chance gave the player, in wins: a result of 1 or 0, less this, has the player's
/// win rate for its mean. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` for a noguess or a loaded board.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_luck(
    review: Option<&ReviewHandle>,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    provide(out, || {
        let why_not = "luck is known only where every layout is as likely as any other";
        available(given(review, "review")?.0.luck(), why_not)
    })
}

fn step_at(review: Option<&ReviewHandle>, index: u32) -> CallResult<&ReviewedStep> {
    element(
        given(review, "review")?.0.steps(),
        index,
        "the review's length",
    )
}

fn figure(
    review: Option<&ReviewHandle>,
    index: u32,
    out: Option<&mut MaybeUninit<f64>>,
    read: fn(&Appraisal) -> (Option<f64>, bool),
) -> i32 {
    answer(|| {
        let out = given(out, "out")?;
        let (value, is_exact) = read(&step_at(review, index)?.appraisal);
        out.write(available(value, PAST_THE_BUDGET)?);
        Ok(is_exact.into())
    })
}
