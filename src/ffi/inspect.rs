//! Looking at a game.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use demine_core::{Cell, Face, Game, Rules};

use super::boundary::{Buffer, answer, given, list_cells, point_out, provide};
use super::error::{CallResult, available};
use super::game::GameHandle;
use super::numbered::number_of;

/// A cell that is not open. An open cell is its number, 0 to 8.
pub const DEMINE_CELL_HIDDEN: u8 = 9;
/// A flag, in a game that has not been lost.
pub const DEMINE_CELL_FLAG: u8 = 10;
/// After a loss: a mine that was neither flagged nor stepped on.
pub const DEMINE_CELL_MINE: u8 = 11;
/// After a loss: a mine that was stepped on. A chord can set off several.
pub const DEMINE_CELL_EXPLODED: u8 = 12;
/// After a loss: a flag on a mine.
pub const DEMINE_CELL_FLAGGED_MINE: u8 = 13;
/// After a loss: a flag on a safe cell.
pub const DEMINE_CELL_WRONG_FLAG: u8 = 14;

const _: () = assert!(
    DEMINE_CELL_HIDDEN == Face::Hidden.code()
        && DEMINE_CELL_FLAG == Face::Flag.code()
        && DEMINE_CELL_MINE == Face::Mine.code()
        && DEMINE_CELL_EXPLODED == Face::Exploded.code()
        && DEMINE_CELL_FLAGGED_MINE == Face::FlaggedMine.code()
        && DEMINE_CELL_WRONG_FLAG == Face::WrongFlag.code()
);

/// Returns the number of rows.
#[unsafe(no_mangle)]
pub extern "C" fn demine_rows(game: Option<&GameHandle>) -> i32 {
    count(game, |game| Ok(game.size().rows()))
}

/// Returns the number of columns.
#[unsafe(no_mangle)]
pub extern "C" fn demine_cols(game: Option<&GameHandle>) -> i32 {
    count(game, |game| Ok(game.size().cols()))
}

/// Returns the number of mines.
#[unsafe(no_mangle)]
pub extern "C" fn demine_mines(game: Option<&GameHandle>) -> i32 {
    count(game, |game| Ok(game.mines()))
}

/// Returns the number of flags.
#[unsafe(no_mangle)]
pub extern "C" fn demine_flags(game: Option<&GameHandle>) -> i32 {
    count(game, |game| Ok(game.flags()))
}

/// Returns one of the `DEMINE_RULES_*`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_rules(game: Option<&GameHandle>) -> i32 {
    count(game, |game| {
        Ok(number_of(Rules::ALL, game.rules()).cast_unsigned())
    })
}

/// Sets `*out` to the seed. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` for a loaded game.
#[unsafe(no_mangle)]
pub extern "C" fn demine_seed(
    game: Option<&GameHandle>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    provide(out, || {
        let seed = given(game, "game")?.0.seed();
        Ok(available(seed, "a loaded game has no seed")?.get())
    })
}

/// Sets `*row` and `*col` to the start cell that a board brought from its file, or to the first step
/// that the rules protected. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if there is neither.
#[unsafe(no_mangle)]
pub extern "C" fn demine_start(
    game: Option<&GameHandle>,
    row: Option<&mut MaybeUninit<u32>>,
    col: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    point_out(row, col, || {
        let GameHandle(game) = given(game, "game")?;
        let why_not = "the game has neither a start cell nor a protected first step";
        Ok((0, available(game.start().or(game.first_step()), why_not)?))
    })
}

/// Writes the board as text: `.` hidden, `0` to `8` open, `F` a flag and, after a loss, `x` a mine.
///
/// Every row ends in `\n`, so the result is `rows * (cols + 1)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_render(
    game: Option<&GameHandle>,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        Ok(buf.print(given(game, "game")?.0.to_string().bytes()))
    })
}

/// Writes the solution as text, in the shape of `demine_render`: `x` for a mine, and every safe
/// cell's number. `demine_load` reads it back.
///
/// Before a first step that the rules protect, this is `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_solution(
    game: Option<&GameHandle>,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        let solution = given(game, "game")?.0.layout()?.solution();
        Ok(buf.print(one_row_a_line(&solution)))
    })
}

/// Returns what one cell shows: its number, 0 to 8, or one of the `DEMINE_CELL_*`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_cell(game: Option<&GameHandle>, row: u32, col: u32) -> i32 {
    count(game, |game| {
        let cell = game.size().check(Cell::new(row, col))?;
        Ok(game.face(cell).expect("it is on the board").code().into())
    })
}

/// Writes `demine_cell` of every cell, in reading order and with no NUL. Returns `rows * cols`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_cells(game: Option<&GameHandle>, buf: *mut u8, cap: usize) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for arrays.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        let GameHandle(game) = given(game, "game")?;
        Ok(buf.cover(game.size(), |codes| game.write_codes(codes)))
    })
}

/// Lists the cells whose `demine_cell` the latest move, undo or redo has changed, each once and in
/// no set order. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_changes(
    game: Option<&GameHandle>,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe {
        list_cells(rows, cols, cap, || {
            Ok(given(game, "game")?.0.changed_faces())
        })
    }
}

/// Returns the layout's 3BV, the least number of steps that clears it, or `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_bbbv(game: Option<&GameHandle>) -> i32 {
    count(game, |game| Ok(game.layout()?.bbbv()))
}

/// Returns the layout's number of openings (connected areas of zeros), or `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_openings(game: Option<&GameHandle>) -> i32 {
    count(game, |game| Ok(game.layout()?.openings()))
}

/// Answers with a number that is at most a board's area.
fn count(game: Option<&GameHandle>, number: impl FnOnce(&Game) -> CallResult<u32>) -> i32 {
    answer(|| Ok(number(&given(game, "game")?.0)?.cast_signed()))
}

/// Rows that are joined by `/`, with a line end after each instead.
pub(super) fn one_row_a_line(rows: &str) -> impl Iterator<Item = u8> {
    rows.split('/').flat_map(|row| row.bytes().chain(*b"\n"))
}
