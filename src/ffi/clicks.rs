//! How few clicks clear a game's layout.

use std::mem::MaybeUninit;

use demine_core::clicks::{FewestClicks, eight_way_zini, fewest, human_zini, zini};
use demine_core::solver::Budget;
use demine_core::{Layout, Move};

use super::boundary::{Buffer, answer, construct, given};
use super::game::{GameHandle, VERBS};
use super::numbered::number_of;

/// The fewest steps, flags and chords that were found to open every safe cell of a layout.
pub struct FewestHandle(FewestClicks);

/// Returns the layout's greedy ZiNi, an estimate of the fewest clicks, or `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_zini(game: Option<&GameHandle>) -> i32 {
    estimate(game, zini)
}

/// Returns the layout's human ZiNi, or `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_human_zini(game: Option<&GameHandle>) -> i32 {
    estimate(game, human_zini)
}

/// Returns the layout's 8-way ZiNi, or `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_eight_way_zini(game: Option<&GameHandle>) -> i32 {
    estimate(game, eight_way_zini)
}

/// Finds the fewest clicks that clear the game's layout from its beginning, whatever has been played.
/// Past `budget` times the default work it gives the best found. It can be `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_fewest_clicks(
    game: Option<&GameHandle>,
    budget: u32,
    out: Option<&mut MaybeUninit<Option<Box<FewestHandle>>>>,
) -> i32 {
    construct(out, || {
        let layout = given(game, "game")?.0.layout()?;
        Ok(FewestHandle(fewest(layout, Budget::times(budget))))
    })
}

/// Frees the fewest clicks. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_fewest_free(fewest: Option<Box<FewestHandle>>) {
    drop(fewest);
}

/// Returns 1 if the clicks are proved to be the minimum, or 0 if they are only the best found.
#[unsafe(no_mangle)]
pub extern "C" fn demine_fewest_is_exact(fewest: Option<&FewestHandle>) -> i32 {
    answer(|| Ok(given(fewest, "fewest")?.0.is_exact().into()))
}

/// Lists the moves as `demine_play_moves` takes them, and returns their number: the clicks.
///
/// Under kata rules their flags may win the game before the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_fewest_moves(
    fewest: Option<&FewestHandle>,
    kinds: *mut u32,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    answer(|| {
        let moves = given(fewest, "fewest")?.0.moves();
        // SAFETY: the header's rule for arrays.
        let buffer = |start, name| unsafe { Buffer::new(start, cap, name) };
        let (mut kinds, mut rows, mut cols) = (
            buffer(kinds, "kinds")?,
            buffer(rows, "rows")?,
            buffer(cols, "cols")?,
        );
        rows.fill(moves.iter().map(|chosen| chosen.cell().row()));
        cols.fill(moves.iter().map(|chosen| chosen.cell().col()));
        Ok(kinds.fill(moves.iter().map(kind_of)))
    })
}

fn estimate(game: Option<&GameHandle>, clicks: fn(&Layout) -> u32) -> i32 {
    answer(|| Ok(clicks(given(game, "game")?.0.layout()?).cast_signed()))
}

fn kind_of(chosen: &Move) -> u32 {
    number_of(&VERBS.map(|verb| verb(chosen.cell())), *chosen).cast_unsigned()
}
