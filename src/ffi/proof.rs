//! The proof of a player's latest hint.

use std::ffi::c_char;

use demine_core::solver::Deduction;

use super::boundary::{Buffer, answer, list_cells};
use super::error::{CallResult, available, element};
use super::player::{PlayerHandle, latest_reason};

/// The number of deductions that prove the player's latest hint: 0 for a guess or a protected first
/// step, and `DEMINE_ERROR_UNAVAILABLE` before the first hint.
///
/// Each follows from its own clues, the number of mines if it says so, which cells are open, and the
/// deductions before it. Flags prove nothing. The last one proves the hinted cell. The other
/// `demine_player_proof_*` functions read the deduction at an `index`, which counts from 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_proof_length(player: Option<&PlayerHandle>) -> i32 {
    answer(|| {
        let length = latest_reason(player)?.proof().len();
        Ok(i32::try_from(length).expect("each deduction proves another cell"))
    })
}

/// Lists the open cells whose numbers a deduction uses. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_proof_clues(
    player: Option<&PlayerHandle>,
    index: u32,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, || Ok(&deduction_at(player, index)?.clues)) }
}

/// Returns 1 if a deduction uses the number of mines on the board, and else 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_proof_uses_total(player: Option<&PlayerHandle>, index: u32) -> i32 {
    answer(|| Ok(deduction_at(player, index)?.total.into()))
}

/// Lists the cells that a deduction proves to be safe, in reading order. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_proof_safe(
    player: Option<&PlayerHandle>,
    index: u32,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, || Ok(&deduction_at(player, index)?.safe)) }
}

/// Lists the cells that a deduction proves to hold mines, in reading order. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_proof_mines(
    player: Option<&PlayerHandle>,
    index: u32,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, || Ok(&deduction_at(player, index)?.mines)) }
}

/// Writes the name of the pattern that the player's latest hint shows, such as "1-2-1", "basic" or "total". Returns
/// its length, or `DEMINE_ERROR_UNAVAILABLE` if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_pattern(
    player: Option<&PlayerHandle>,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        Ok(buf.print(
            available(latest_reason(player)?.pattern(), NO_PATTERN)?
                .name()
                .bytes(),
        ))
    })
}

pub(super) const NO_PATTERN: &str = "the step is a guess, or its deduction has no name";

fn deduction_at(player: Option<&PlayerHandle>, index: u32) -> CallResult<&Deduction> {
    element(latest_reason(player)?.proof(), index, "the proof's length")
}
