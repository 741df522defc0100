//! The built-in player as a bot.

use std::io::{self, Read, Write};
use std::time::Duration;

use demine_core::solver::{Impossible, Level, Player, View};
use demine_core::{Cell, Move, Tile};

use super::conversation::{UmiAnswer, UmiBot, converse};

/// Answers an arena on `input` and `output`, until `quit` or the end of the input.
pub fn serve(level: Level, input: impl Read, output: impl Write) -> io::Result<()> {
    let player = Player::new(level);
    converse(&mut BuiltinBot { level, player }, input, output)
}

/// The player's next steps. A fifth of `movetime` is kept back for the answer to arrive in.
pub fn choose_steps<'a>(
    player: &'a mut Player,
    view: View<'_>,
    movetime: Option<Duration>,
) -> Result<&'a [Cell], Impossible> {
    player.set_time_limit(movetime.map(|movetime| movetime - movetime / 5));
    player.steps(view)
}

struct BuiltinBot {
    level: Level,
    player: Player,
}

impl UmiBot for BuiltinBot {
    type Error = io::Error;

    fn name(&self) -> String {
        format!("demine {} {}", env!("CARGO_PKG_VERSION"), self.level)
    }

    fn answer(&mut self, view: View, movetime: Option<Duration>) -> io::Result<UmiAnswer> {
        let steps = match choose_steps(&mut self.player, view, movetime) {
            Ok([]) => return Ok(UmiAnswer::resign("no cell is left to open")),
            Ok(steps) => steps,
            Err(impossible) => return Ok(UmiAnswer::resign(impossible)),
        };
        let unflagged = steps
            .iter()
            .filter(|&&cell| view.position().tile(cell) != Some(Tile::Flag));
        let moves: Vec<_> = unflagged.copied().map(Move::Step).collect();
        // The bot sets no flags, but a position from somewhere else may have one in its way.
        Ok(UmiAnswer::Moves(if moves.is_empty() {
            vec![Move::Unflag(steps[0]), Move::Step(steps[0])]
        } else {
            moves
        }))
    }
}
