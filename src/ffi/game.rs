//! Making a game, and playing it.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use demine_core::formats::board_in_text;
use demine_core::solver::View;
use demine_core::{Cell, Game, Layout, Move, Rules, Seed, Settings, Sides, Verb};

use super::analysis::mine_total;
use super::boundary::{answer, construct, given, list_cells, read_array, read_text};
use super::error::{CallError, CallResult, DEMINE_ERROR_BAD_MINE_COUNT, available, bad_argument};
use super::files::{in_any_format, position_of};
use super::numbered::numbered;

/// The most rows, and the most columns, of any board.
pub const DEMINE_MAX_SIDE: u32 = 255;

/// 3 to 50 rows and columns, with 20% to 60% mines. The first step may hit a mine, and flagging
/// exactly the mines wins too.
pub const DEMINE_RULES_KATA: u32 = 0;
/// The first step is safe.
pub const DEMINE_RULES_CLASSIC: u32 = 1;
/// The first step opens a zero.
pub const DEMINE_RULES_MODERN: u32 = 2;
/// The first step opens a zero, and logic alone clears the board.
pub const DEMINE_RULES_NOGUESS: u32 = 3;
/// The first step opens a zero, and a forced guess is safe: one where no cell is proved safe, or whose risk
/// must be run anyway. The mines are laid again where that needs it. Any other guess is left to chance.
pub const DEMINE_RULES_FORGIVING: u32 = 4;
/// The same, but any other guess is a mine.
pub const DEMINE_RULES_STRICT: u32 = 5;

/// The game goes on.
pub const DEMINE_STATUS_PLAYING: i32 = 0;
/// The game has been won.
pub const DEMINE_STATUS_WON: i32 = 1;
/// A mine has been stepped on.
pub const DEMINE_STATUS_LOST: i32 = 2;

/// For `demine_play_moves`: as `demine_step`.
pub const DEMINE_MOVE_STEP: u32 = 0;
/// As `demine_flag`.
pub const DEMINE_MOVE_FLAG: u32 = 1;
/// As `demine_unflag`.
pub const DEMINE_MOVE_UNFLAG: u32 = 2;
/// As `demine_chord`.
pub const DEMINE_MOVE_CHORD: u32 = 3;

/// In the order of the `DEMINE_MOVE_*`.
pub(super) const VERBS: [Verb; 4] = [Move::Step, Move::Flag, Move::Unflag, Move::Chord];

const _: () = assert!(DEMINE_MAX_SIDE == demine_core::Size::MAX_SIDE);

/// One game of Minesweeper.
#[derive(Clone)]
pub struct GameHandle(pub(super) Game);

/// Deals the game that `seed` stands for, under one of the `DEMINE_RULES_*`.
///
/// Under kata rules, `mines` may be 0 to let the seed draw the count.
#[unsafe(no_mangle)]
pub extern "C" fn demine_new(
    rows: u32,
    cols: u32,
    mines: u32,
    rules: u32,
    seed: u64,
    out: Option<&mut MaybeUninit<Option<Box<GameHandle>>>>,
) -> i32 {
    construct(out, || {
        let settings = settings_from(rows, cols, mines, rules)?;
        Ok(GameHandle(Game::new(settings, Seed::new(seed))))
    })
}

/// Starts a game on a layout: `x` for a mine, `.` or its number for a safe cell, and the rows
/// joined by `/` or by line ends. It may also be one board in any text format, such as a line of
/// `demine generate`; a start cell is then stepped on.
///
/// Any size up to `DEMINE_MAX_SIDE` and any number of mines will do. The mines move only under
/// forgiving and strict rules; other `rules` only decide the win.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_load(
    layout: *const c_char,
    rules: u32,
    out: Option<&mut MaybeUninit<Option<Box<GameHandle>>>>,
) -> i32 {
    construct(out, || {
        // SAFETY: the header's rule for text.
        let text = unsafe { read_text(layout, "layout") }?;
        let board = in_any_format::<Layout, _>(&text, board_in_text)?;
        Ok(GameHandle(Game::load(board, rules_from(rules)?)))
    })
}

/// Starts a game at a position, as `demine_analyze_position` reads it, on a layout that `seed` draws from those
/// that fit, each equally likely. `demine_solution` gives that layout, and `demine_restart` goes back to the position.
///
/// It is `DEMINE_ERROR_IMPOSSIBLE` if none fits, and `DEMINE_ERROR_GAVE_UP` if they are too hard to count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_from_position(
    position: *const c_char,
    mines: u32,
    rules: u32,
    seed: u64,
    out: Option<&mut MaybeUninit<Option<Box<GameHandle>>>>,
) -> i32 {
    construct(out, || {
        // SAFETY: the header's rule for text.
        let (position, own) =
            position_of(&unsafe { read_text(position, "position") }?, Sides::NONE)?;
        let missing = || CallError::new(DEMINE_ERROR_BAD_MINE_COUNT, "a game needs the mine total");
        let view = View::new(
            &position,
            mine_total(mines).or(own).ok_or_else(missing)?,
            rules_from(rules)?,
        );
        Ok(GameHandle(Game::from_position(view, Seed::new(seed))?))
    })
}

/// Tells the player that a cell is a mine, as a game with lives does when one is lost. Hints, proofs, analyses
/// and reviews then take it as a fact, through undos and saves but not after a restart. The board does not change.
///
/// Returns 0, or `DEMINE_ERROR_BAD_ARGUMENT` if the cell is safe.
#[unsafe(no_mangle)]
pub extern "C" fn demine_reveal_mine(game: Option<&mut GameHandle>, row: u32, col: u32) -> i32 {
    answer(|| {
        Ok(given(game, "game")?
            .0
            .reveal_mine(Cell::new(row, col))
            .map(|()| 0)?)
    })
}

/// Lists the mines that have been revealed, in that order. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_known_mines(
    game: Option<&GameHandle>,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, || Ok(given(game, "game")?.0.known_mines())) }
}

/// Copies a game as it stands; the two then go their own ways.
#[unsafe(no_mangle)]
pub extern "C" fn demine_clone(
    game: Option<&GameHandle>,
    out: Option<&mut MaybeUninit<Option<Box<GameHandle>>>>,
) -> i32 {
    construct(out, || given(game, "game").cloned())
}

/// Frees a game. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_free(game: Option<Box<GameHandle>>) {
    drop(game);
}

/// Starts afresh, as `demine_new` would with the same arguments and this seed, but without
/// allocating. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` for a game that was not dealt.
#[unsafe(no_mangle)]
pub extern "C" fn demine_redeal(game: Option<&mut GameHandle>, seed: u64) -> i32 {
    answer(|| {
        let GameHandle(game) = given(game, "game")?;
        let settings = available(
            game.settings(),
            "a game that was loaded or drawn has no settings to deal from",
        )?;
        game.deal(settings, Seed::new(seed));
        Ok(0)
    })
}

/// Opens a hidden cell and, if it is a zero, the whole area around it. Returns the status.
///
/// Like every move, it does nothing where it does not apply, as on an open or flagged cell, and is
/// `DEMINE_ERROR_GAME_OVER` after the end. Under noguess rules the first step makes the layout, so
/// on a dense board it may take seconds, or be `DEMINE_ERROR_GAVE_UP`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_step(game: Option<&mut GameHandle>, row: u32, col: u32) -> i32 {
    play(game, Move::Step(Cell::new(row, col)))
}

/// Flags a hidden cell; it does not toggle. Returns the status.
#[unsafe(no_mangle)]
pub extern "C" fn demine_flag(game: Option<&mut GameHandle>, row: u32, col: u32) -> i32 {
    play(game, Move::Flag(Cell::new(row, col)))
}

/// Takes a flag away. Returns the status.
#[unsafe(no_mangle)]
pub extern "C" fn demine_unflag(game: Option<&mut GameHandle>, row: u32, col: u32) -> i32 {
    play(game, Move::Unflag(Cell::new(row, col)))
}

/// On an open number with exactly that many flags around it, steps on all its other hidden
/// neighbours. Returns the status.
#[unsafe(no_mangle)]
pub extern "C" fn demine_chord(game: Option<&mut GameHandle>, row: u32, col: u32) -> i32 {
    play(game, Move::Chord(Cell::new(row, col)))
}

/// Checks `count` moves, and then makes them in order until the game ends. Returns the status.
///
/// Each move has its `DEMINE_MOVE_*` in `kinds`, and its cell in `rows` and `cols`. If `kinds` is NULL
/// all are steps, as `demine_player_steps` lists them. `demine_undo` takes them back one at a time,
/// and `demine_changes` tells only of the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_play_moves(
    game: Option<&mut GameHandle>,
    kinds: *const u32,
    rows: *const u32,
    cols: *const u32,
    count: usize,
) -> i32 {
    answer(|| {
        let GameHandle(game) = given(game, "game")?;
        let kind_count = if kinds.is_null() { 0 } else { count };
        // SAFETY: the header's rule for pointers.
        let (kinds, rows, cols) = unsafe {
            (
                read_array(kinds, kind_count, "kinds")?,
                read_array(rows, count, "rows")?,
                read_array(cols, count, "cols")?,
            )
        };
        if let Some(index) = kinds.iter().position(|&kind| kind > DEMINE_MOVE_CHORD) {
            let name = format!("kinds[{index}]");
            return Err(bad_argument(&name, kinds[index], "a DEMINE_MOVE_*, 0 to 3"));
        }
        let moves = (0..count).map(|index| {
            let cell = Cell::new(rows[index], cols[index]);
            VERBS[*kinds.get(index).unwrap_or(&DEMINE_MOVE_STEP) as usize](cell)
        });
        Ok(game.play_watched(moves, |_| {})?.code().into())
    })
}

/// Returns one of the `DEMINE_STATUS_*`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_status(game: Option<&GameHandle>) -> i32 {
    answer(|| Ok(given(game, "game")?.0.status().code().into()))
}

fn play(game: Option<&mut GameHandle>, chosen: Move) -> i32 {
    answer(|| Ok(given(game, "game")?.0.play(chosen)?.code().into()))
}

pub(super) fn rules_from(number: u32) -> CallResult<Rules> {
    numbered(Rules::ALL, number, "rules", "DEMINE_RULES")
}

pub(super) fn settings_from(rows: u32, cols: u32, mines: u32, rules: u32) -> CallResult<Settings> {
    let rules = rules_from(rules)?;
    let mines = (mines > 0).then_some(mines);
    Ok(Settings::new(rules.size(rows, cols)?, mines, rules)?)
}
