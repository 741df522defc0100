//! The boards of `--board`, each with the start cell from which it is to be played.

use std::path::Path;

use anyhow::{Context, ensure};
use demine::Board;

use super::input::{first_board, open_boards};
use crate::game_flags::GameFlags;

/// Every board of the file, read as it is asked for.
pub fn boards_to_play(
    path: &Path,
    flags: &GameFlags,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Board>>> {
    let numbered = open_boards(path, flags.from, &flags.legend)?.zip(1..);
    Ok(numbered.map(|(board, number)| started(board?, number, flags)))
}

/// The board for a single game.
pub fn board_to_play(path: &Path, flags: &GameFlags) -> anyhow::Result<Board> {
    started(
        first_board(path, open_boards(path, flags.from, &flags.legend)?)?,
        1,
        flags,
    )
}

fn started(board: Board, number: u64, flags: &GameFlags) -> anyhow::Result<Board> {
    let (board, rules) = (flags.start_on(board), flags.rules());
    let board = board.with_context(|| format!("board {number}"))?;
    ensure!(
        board.start().is_some() || !rules.needs_start_cell(),
        "board {number}: it has no start cell, which {rules} rules need; \
         pass --start R,C, or name other rules"
    );
    Ok(board)
}
