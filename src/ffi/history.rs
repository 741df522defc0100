//! A game in progress: taking moves back, starting over, saving, and its statistics.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use demine_core::Game;

use super::boundary::{Buffer, answer, construct, given, read_text};
use super::game::GameHandle;

/// Takes back the latest move that changed the board, even one that ended the game. The layout
/// stays. Returns the status, or `DEMINE_ERROR_NO_MOVE`.
///
/// As many moves as the board has cells, and 1,000 more, can be taken back in a row.
#[unsafe(no_mangle)]
pub extern "C" fn demine_undo(game: Option<&mut GameHandle>) -> i32 {
    answer(|| Ok(given(game, "game")?.0.undo()?.code().into()))
}

/// Makes again the move that `demine_undo` last took back, unless another has changed the board
/// since. Returns the status, or `DEMINE_ERROR_NO_MOVE`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_redo(game: Option<&mut GameHandle>) -> i32 {
    answer(|| Ok(given(game, "game")?.0.redo()?.code().into()))
}

/// Returns 1 if there is a move to take back, and else 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_can_undo(game: Option<&GameHandle>) -> i32 {
    answer(|| Ok(given(game, "game")?.0.can_undo().into()))
}

/// Returns 1 if there is a move to make again, and else 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_can_redo(game: Option<&GameHandle>) -> i32 {
    answer(|| Ok(given(game, "game")?.0.can_redo().into()))
}

/// Begins the same layout again, with no history and no clicks. The mines stay wherever the next
/// first step goes, so only the cell of `demine_start` is sure to be safe. Returns the status.
#[unsafe(no_mangle)]
pub extern "C" fn demine_restart(game: Option<&mut GameHandle>) -> i32 {
    answer(|| {
        let GameHandle(game) = given(game, "game")?;
        game.restart();
        Ok(game.status().code().into())
    })
}

/// Writes the whole game as text: one word of ASCII, which every later release restores. It grows
/// with the history, by 4 bytes a move. Returns its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_save(
    game: Option<&GameHandle>,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        Ok(buf.print(given(game, "game")?.0.save().bytes()))
    })
}

/// Makes the game that `demine_save` wrote. White space around the word is ignored, and any other
/// change to it is `DEMINE_ERROR_BAD_SAVE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_restore(
    saved: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<GameHandle>>>>,
) -> i32 {
    construct(out, || {
        // SAFETY: the header's rule for text.
        let saved = unsafe { read_text(saved, "saved") }?;
        Ok(GameHandle(Game::restore(&saved)?))
    })
}

/// Returns how much of `demine_bbbv` is solved, or `DEMINE_ERROR_NOT_DEALT`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_bbbv_solved(game: Option<&GameHandle>) -> i32 {
    answer(|| Ok(given(game, "game")?.0.stats()?.bbbv_solved.cast_signed()))
}

/// Returns the number of moves that the game has accepted, even those that did nothing or were
/// taken back, or INT32_MAX if that is less.
#[unsafe(no_mangle)]
pub extern "C" fn demine_clicks(game: Option<&GameHandle>) -> i32 {
    answer(|| Ok(capped(given(game, "game")?.0.clicks())))
}

/// Returns how many times a move has been taken back, or INT32_MAX if that is less.
#[unsafe(no_mangle)]
pub extern "C" fn demine_undos(game: Option<&GameHandle>) -> i32 {
    answer(|| Ok(capped(given(game, "game")?.0.undos())))
}

fn capped(count: u64) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}
