//! The review of a game.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use demine_core::Move;
use demine_core::review::{Appraisal, Loss, Review, ReviewedStep, Reviewer, Verdict};
use demine_core::solver::Budget;

use super::boundary::{Buffer, answer, construct, given, point_out, provide};
use super::error::{CallResult, available, element};
use super::game::GameHandle;
use super::numbered::number_of;
use super::player::PlayerHandle;
use super::proof::NO_PATTERN;

/// The step was proved safe, or the rules protected it.
pub const DEMINE_VERDICT_SAFE: i32 = 0;
/// No cell was safe, and the step is not shown to be more than a point behind the best guess.
pub const DEMINE_VERDICT_BEST_GUESS: i32 = 1;
/// No cell was safe, and the step is shown to be further behind.
pub const DEMINE_VERDICT_WORSE_GUESS: i32 = 2;
/// The step was a guess, although some cell was proved safe.
pub const DEMINE_VERDICT_NEEDLESS_GUESS: i32 = 3;
/// The step was on a proved mine.
pub const DEMINE_VERDICT_KNOWN_MINE: i32 = 4;

/// The fatal step was on a known mine, or was a needless guess that cost something.
pub const DEMINE_LOSS_AVOIDABLE: i32 = 0;
/// No cell was safe, or the fatal step's risk had to be run anyway.
pub const DEMINE_LOSS_FORCED: i32 = 1;
/// The review's budget did not reach the fatal step.
pub const DEMINE_LOSS_UNKNOWN: i32 = 2;

const PAST_THE_BUDGET: &str = "the review's budget did not reach this step";

/// Each step of a game with its risk, its cost in chance of winning, and its verdict.
///
/// A step is a move that stepped on something, chords included, and its `index` counts from 0. In a
/// lost game the last one hit the mine.
pub struct ReviewHandle(Review, Vec<usize>);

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
        let review = Reviewer::new(Budget::times(budget)).review(game);
        let mistakes = review.mistakes();
        Ok(ReviewHandle(review, mistakes))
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

/// Writes the name of the pattern by which a step was safe, as `demine_player_pattern` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_review_pattern(
    review: Option<&ReviewHandle>,
    index: u32,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        Ok(buf.print(
            available(step_at(review, index)?.pattern(), NO_PATTERN)?
                .name()
                .bytes(),
        ))
    })
}

/// Sets `*out` to the chance that a step would hit a mine; for a chord, in any of its cells. Returns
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

/// Sets `*row` and `*col` to the nearest cell that was proved safe, or to the best step in place of a
/// worse guess. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if no better step is known.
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

/// Makes the proof that a step's better cell was safe the `player`'s latest hint, for
/// `demine_player_reason` and `demine_player_proof_*` to read. Returns 0, or `DEMINE_ERROR_UNAVAILABLE`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_explain(
    review: Option<&ReviewHandle>,
    index: u32,
    player: Option<&mut PlayerHandle>,
) -> i32 {
    answer(|| {
        step_at(review, index)?;
        let proof = given(review, "review")?.0.proof(index as usize);
        given(player, "player")?.latest_reason =
            Some(available(proof, "no other cell was proved safe")?.clone());
        Ok(0)
    })
}

/// Returns the index of the mistake of this `rank`, which is 0 for the costliest, or
/// `DEMINE_ERROR_UNAVAILABLE` past the last. A mistake is a worse or a needless guess or a known mine that
/// cost something.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_mistake(review: Option<&ReviewHandle>, rank: u32) -> i32 {
    answer(|| {
        let index = given(review, "review")?.1.get(rank as usize);
        Ok(*available(index, "there are no more mistakes")? as i32)
    })
}

/// Returns one of the `DEMINE_LOSS_*`, or `DEMINE_ERROR_UNAVAILABLE` if the game was not lost.
#[unsafe(no_mangle)]
pub extern "C" fn demine_review_loss(review: Option<&ReviewHandle>) -> i32 {
    answer(|| {
        let loss = available(given(review, "review")?.0.loss(), "the game was not lost")?;
        Ok(number_of(Loss::ALL, loss))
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
