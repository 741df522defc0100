//! The built-in player.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::time::Duration;

use demine_core::solver::{Level, Player, Reason, View};
use demine_core::{Cell, Error, Move, Position};

use super::boundary::{
    Buffer, answer, construct, given, list_cells, point_out, read_cells, read_text,
};
use super::error::{CallResult, available};
use super::game::{GameHandle, rules_from};
use super::numbered::numbered;

/// The quickest player, for playing millions of games.
pub const DEMINE_LEVEL_FAST: u32 = 0;
/// The usual player, who looks ahead before a guess.
pub const DEMINE_LEVEL_STRONG: u32 = 1;
/// The strongest player, and the slowest.
pub const DEMINE_LEVEL_MAX: u32 = 2;

/// The hinted cell is proved to be safe: step on it.
pub const DEMINE_HINT_SAFE: i32 = 0;
/// The hinted cell is proved to hold a mine: flag it. This comes when only mines are left.
pub const DEMINE_HINT_MINE: i32 = 1;
/// No cell is certain, and the hinted one is the best guess: step on it.
pub const DEMINE_HINT_GUESS: i32 = 2;

/// The built-in player. It sees only the position, the number of mines and the rules.
///
/// It takes flags for hidden cells, so a cell that it would step on may need `demine_unflag` first.
/// Keep one for many turns and games: it reuses its work, which never changes its answers.
pub struct PlayerHandle {
    player: Player,
    pub(super) latest_reason: Option<Reason>,
}

/// Sets `*row` and `*col` to the cell on which a player of one of the `DEMINE_LEVEL_*` would step,
/// which may be flagged. Nothing is played. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if only mines are
/// left.
///
/// For whole games, a `demine_player` is faster.
#[unsafe(no_mangle)]
pub extern "C" fn demine_best_move(
    game: Option<&GameHandle>,
    level: u32,
    row: Option<&mut MaybeUninit<u32>>,
    col: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    point_out(row, col, || {
        let mut player = Player::new(level_from(level)?);
        let steps = given(game, "game")?.0.next_steps(&mut player)?;
        Ok((0, *available(steps.first(), "only mines are left")?))
    })
}

/// Makes a player of one of the `DEMINE_LEVEL_*`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_new(
    level: u32,
    out: Option<&mut MaybeUninit<Option<Box<PlayerHandle>>>>,
) -> i32 {
    construct(out, || {
        Ok(PlayerHandle {
            player: Player::new(level_from(level)?),
            latest_reason: None,
        })
    })
}

/// Frees a player. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_free(player: Option<Box<PlayerHandle>>) {
    drop(player);
}

/// Limits the counting and the search for each of the player's answers, and for each guess of
/// `demine_player_play_out`; 0 is no limit, as at first. Returns 0.
///
/// An answer that is cut short is the best so far. It may be a guess although a cell is safe, and may
/// differ from run to run. The proof of a hint that was found in time is not cut short.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_set_time_limit(
    player: Option<&mut PlayerHandle>,
    milliseconds: u32,
) -> i32 {
    answer(|| {
        let limit = (milliseconds > 0).then(|| Duration::from_millis(milliseconds.into()));
        given(player, "player")?.player.set_time_limit(limit);
        Ok(0)
    })
}

/// Lists the player's next steps: cells that are proved to be safe, or else one guess. Nothing is
/// played. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_steps(
    player: Option<&mut PlayerHandle>,
    game: Option<&GameHandle>,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    let steps = || {
        let GameHandle(game) = given(game, "game")?;
        Ok(game.next_steps(&mut given(player, "player")?.player)?)
    };
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, steps) }
}

/// Like `demine_player_steps`, for a position as `demine_analyze_position` reads it, with its
/// number of mines and one of the `DEMINE_RULES_*`. Returns 0 if only mines are left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_steps_in_position(
    player: Option<&mut PlayerHandle>,
    position: *const c_char,
    mines: u32,
    rules: u32,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    let steps = || {
        // SAFETY: the header's rule for text.
        let position = unsafe { read_text(position, "position") }?.parse()?;
        steps_in(player, &position, mines, rules)
    };
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, steps) }
}

/// The same for `row_count * col_count` bytes, as `demine_analyze_cells` takes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_steps_in_cells(
    player: Option<&mut PlayerHandle>,
    cells: *const u8,
    row_count: u32,
    col_count: u32,
    mines: u32,
    rules: u32,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    let steps = || {
        // SAFETY: the header's rule for pointers.
        let position = unsafe { read_cells(cells, row_count, col_count) }?;
        steps_in(player, &position, mines, rules)
    };
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, steps) }
}

/// Sets `*row` and `*col` to the step with the shortest proof, for showing to a person. Nothing is
/// played. Returns one of the `DEMINE_HINT_*`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_hint(
    player: Option<&mut PlayerHandle>,
    game: Option<&GameHandle>,
    row: Option<&mut MaybeUninit<u32>>,
    col: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    point_out(row, col, || {
        let handle = given(player, "player")?;
        let hint = given(game, "game")?.0.hint(&mut handle.player)?;
        let kind = match hint.chosen() {
            Move::Flag(_) => DEMINE_HINT_MINE,
            _ if hint.reason().is_guess() => DEMINE_HINT_GUESS,
            _ => DEMINE_HINT_SAFE,
        };
        handle.latest_reason = Some(hint.reason().clone());
        Ok((kind, hint.chosen().cell()))
    })
}

/// Writes the reason for the player's latest hint as text: one line that tells a person its proof.
/// Returns its length, or `DEMINE_ERROR_UNAVAILABLE` before the first hint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_player_reason(
    player: Option<&PlayerHandle>,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        Ok(buf.print(latest_reason(player)?.to_string().bytes()))
    })
}

/// Lets the player play a game to its end. Returns the status.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_play_out(
    player: Option<&mut PlayerHandle>,
    game: Option<&mut GameHandle>,
) -> i32 {
    answer(|| {
        let (handle, GameHandle(game)) = (given(player, "player")?, given(game, "game")?);
        if game.status().is_over() {
            return Err(Error::GameOver.into());
        }
        Ok(game.play_out(&mut handle.player)?.code().into())
    })
}

pub(super) fn latest_reason(player: Option<&PlayerHandle>) -> CallResult<&Reason> {
    let reason = given(player, "player")?.latest_reason.as_ref();
    available(reason, "the player has given no hint yet")
}

fn steps_in<'a>(
    player: Option<&'a mut PlayerHandle>,
    position: &Position,
    mines: u32,
    rules: u32,
) -> CallResult<&'a [Cell]> {
    let view = View::new(position, mines, rules_from(rules)?);
    Ok(given(player, "player")?.player.steps(view)?)
}

pub(super) fn level_from(number: u32) -> CallResult<Level> {
    numbered(Level::ALL, number, "level", "DEMINE_LEVEL")
}
