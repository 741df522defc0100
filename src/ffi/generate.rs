//! Layouts without a game.

use std::ffi::c_char;

use super::boundary::{Buffer, answer};
use super::game::settings_from;
use super::inspect::one_row_a_line;
use crate::{Cell, Layout, Seed};

/// Writes the layout that `demine_new` with these arguments has after a first step on the start
/// cell: `x` for a mine and `.` for a safe cell, for `demine_load` or for a game of your own.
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
