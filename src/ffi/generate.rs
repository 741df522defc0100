//! Layouts without a game, and their difficulty.

use std::ffi::c_char;

use demine_core::formats::board_in_text;
use demine_core::{Cell, Difficulty, Layout, Seed, Size};

use super::boundary::{Buffer, answer, read_text};
use super::error::available;
use super::files::in_any_format;
use super::game::settings_from;
use super::inspect::one_row_a_line;
use super::numbered::{number_of, numbered};

/// One clue at a time clears the board.
pub const DEMINE_DIFFICULTY_SINGLE: u32 = 0;
/// It takes two clues together.
pub const DEMINE_DIFFICULTY_PAIR: u32 = 1;
/// It takes more clues together.
pub const DEMINE_DIFFICULTY_CHAIN: u32 = 2;
/// It takes the mine total too.
pub const DEMINE_DIFFICULTY_TOTAL: u32 = 3;
/// It takes a guess.
pub const DEMINE_DIFFICULTY_GUESS: u32 = 4;

/// Writes the layout that `demine_new` with these arguments has after a first step on the start
/// cell: `x` for a mine and `.` for a safe cell, for a game of your own, or with
/// " start=R,C" after it for `demine_load`.
///
/// Every row ends in `\n`, so the result is `rows * (cols + 1)`. Each call makes the layout anew;
/// under noguess rules, on a dense board, that may take seconds or be `DEMINE_ERROR_GAVE_UP`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_generate(
    rows: u32,
    cols: u32,
    mines: u32,
    rules: u32,
    seed: u64,
    start_row: u32,
    start_col: u32,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        let settings = settings_from(rows, cols, mines, rules)?;
        let layout = Layout::deal(settings, Seed::new(seed), Cell::new(start_row, start_col))?;
        Ok(buf.print(one_row_a_line(&layout.to_string())))
    })
}

/// Writes, as `demine_generate` does, a layout that has exactly this `DEMINE_DIFFICULTY_*` from the
/// start cell, which opens a zero. It takes the sizes and mines of noguess rules.
///
/// Where there is no such layout, the result after a few seconds is `DEMINE_ERROR_GAVE_UP`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_generate_puzzle(
    rows: u32,
    cols: u32,
    mines: u32,
    difficulty: u32,
    seed: u64,
    start_row: u32,
    start_col: u32,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        let size = Size::new(rows, cols)?;
        let difficulty = numbered(
            Difficulty::ALL,
            difficulty,
            "difficulty",
            "DEMINE_DIFFICULTY",
        )?;
        let start = Cell::new(start_row, start_col);
        let layout = Layout::deal_puzzle(size, mines, difficulty, Seed::new(seed), start)?;
        Ok(buf.print(one_row_a_line(&layout.to_string())))
    })
}

/// Returns the `DEMINE_DIFFICULTY_*` of a layout, written as for `demine_load`, from a start cell.
///
/// It is `DEMINE_ERROR_UNAVAILABLE` if a position on the way is too hard to count in a few seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_difficulty(
    layout: *const c_char,
    start_row: u32,
    start_col: u32,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let text = unsafe { read_text(layout, "layout") }?;
        let board = in_any_format::<Layout, _>(&text, board_in_text)?
            .with_start(Cell::new(start_row, start_col))?;
        let why_not = "the board leads to a position that is too hard to count";
        Ok(number_of(
            Difficulty::ALL,
            available(board.difficulty(), why_not)?,
        ))
    })
}
