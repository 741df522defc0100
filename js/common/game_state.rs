//! What JavaScript's `GameState` has.

use demine_core::Game;
use serde_json::json;

pub fn state(game: &Game) -> serde_json::Value {
    json!({
        "rows": game.size().rows(),
        "cols": game.size().cols(),
        "mines": game.mines(),
        "rules": game.rules(),
        "seed": game.seed(),
        "status": game.status(),
        "flags": game.flags(),
        "openCells": game.open_cells(),
        "canUndo": game.can_undo(),
        "canRedo": game.can_redo(),
        "position": game.position(),
        "knownMines": game.known_mines(),
    })
}
