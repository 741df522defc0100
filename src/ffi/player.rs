//! The built-in player.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::GameHandle;
use super::boundary::{Buffer, CellList, answer, construct, given, point_out, read_text};
use super::error::{CallResult, available, bad_argument, impossible};
use super::game::rules_from;
use crate::solver::{Level, Player, Reason, View};
use crate::{Hint, Move, Position};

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
    latest_hint: Option<Hint>,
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
        let steps = player.steps(view_of(game)?).map_err(impossible)?;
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
            latest_hint: None,
        })
    })
}

/// Frees a player. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_player_free(player: Option<Box<PlayerHandle>>) {
    drop(player);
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
    answer(|| {
        // SAFETY: the header's rule for arrays.
        let list = unsafe { CellList::new(rows, cols, cap) }?;
        list_steps(player, view_of(game)?, list)
    })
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
    answer(|| {
        // SAFETY: the header's rule for text.
        let position: Position = unsafe { read_text(position, "position") }?.parse()?;
        // SAFETY: the header's rule for arrays.
        let list = unsafe { CellList::new(rows, cols, cap) }?;
        list_steps(
            player,
            View::new(&position, mines, rules_from(rules)?),
            list,
        )
    })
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
        Ok((kind, handle.latest_hint.insert(hint).chosen().cell()))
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
        game.check_playing()?;
        Ok(game.play_out(&mut handle.player)?.code().into())
    })
}

pub(super) fn latest_reason(player: Option<&PlayerHandle>) -> CallResult<&Reason> {
    let hint = given(player, "player")?.latest_hint.as_ref();
    available(hint.map(Hint::reason), "the player has given no hint yet")
}

fn view_of(game: Option<&GameHandle>) -> CallResult<View<'_>> {
    let GameHandle(game) = given(game, "game")?;
    game.check_playing()?;
    Ok(game.view())
}

fn list_steps(
    player: Option<&mut PlayerHandle>,
    view: View<'_>,
    mut list: CellList,
) -> CallResult<i32> {
    let steps = given(player, "player")?.player.steps(view);
    Ok(list.fill(steps.map_err(impossible)?.iter().copied()))
}

pub(super) fn level_from(number: u32) -> CallResult<Level> {
    match number {
        DEMINE_LEVEL_FAST => Ok(Level::Fast),
        DEMINE_LEVEL_STRONG => Ok(Level::Strong),
        DEMINE_LEVEL_MAX => Ok(Level::Max),
        _ => Err(bad_argument("level", number, "a DEMINE_LEVEL_*, 0 to 2")),
    }
}
