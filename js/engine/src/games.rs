//! Games, which stay here between calls. The caller names a slot for each, and has few.

use std::cell::RefCell;
use std::collections::BTreeMap;

use demine_core::formats::board_in_text;
use demine_core::review::Reviewer;
use demine_core::{Game, Move, Rules};
use demine_protocol::{Code, command_text, parse_moves};
use serde_json::json;

use crate::Outcome;
use crate::analysis::{of_hint, with_player};
use crate::arguments::{Arguments, malformed, needed, wrong};
use crate::exchange::{Failure, Reply};
use crate::files::{of_board, replay};
use crate::game_state::state;
use crate::positions::view_of;

thread_local!(static GAMES: RefCell<BTreeMap<u32, Game>> = RefCell::default());

pub fn answer(call: &str, arguments: &Arguments, reply: &mut Reply) -> Outcome {
    let slot = needed("slot", arguments.count("slot")?)?;
    GAMES.with_borrow_mut(|games| {
        if call == "begin" {
            games.insert(slot, begin(arguments)?);
            return Ok(());
        }
        let game = needed("the game", games.get_mut(&slot))?;
        match call {
            "state" => reply.with(&state(game)),
            "save" => reply.with(&json!(game.save())),
            "text" => reply.with(&json!(game.to_string())),
            "faces" => reply.with_bytes(game.faces().map(|face| face.code())),
            "hint" => reply.with(&of_hint(&with_player(arguments, |player| {
                Ok(game.hint(player)?)
            })?)),
            "review" => reply.with(&json!(Reviewer::default().review(game))),
            "stats" => reply.with(&json!(game.stats()?)),
            "history" => reply.with(&json!(Vec::from_iter(game.history()))),
            "board" => reply.with(&of_board(&game.board()?)),
            _ => change(call, arguments, game).and_then(|()| reply.with(&json!(game.status()))),
        }
    })
}

/// The game that the value `from` says how to make.
fn begin(arguments: &Arguments) -> Result<Game, Failure> {
    let seed = || needed("seed", arguments.named("seed")?);
    Ok(match arguments.text("from")? {
        "save" => Game::restore(arguments.bytes_as_text()?)?,
        "board" => Game::load(
            board_in_text(arguments.bytes_as_text()?).map_err(malformed)?,
            arguments.named("rules")?.unwrap_or(Rules::Classic),
        ),
        "position" => {
            let (mut setup, rules) = (arguments.setup()?, arguments.named("rules")?);
            setup.rules = rules.unwrap_or(Rules::Classic);
            Game::from_position(view_of(&setup)?, seed()?)?
        }
        "replay" => {
            let made = needed("moves", arguments.count("moves")?)?;
            replay(arguments.bytes)?
                .game_before((made as usize).saturating_add(1))
                .ok_or_else(|| wrong(format_args!("no game goes on after {made} moves")))?
        }
        _ => Game::new(arguments.settings()?, seed()?),
    })
}

fn change(call: &str, arguments: &Arguments, game: &mut Game) -> Outcome {
    let cell = arguments.cell("cell", game.size())?;
    match (call, Move::verb_named(call)) {
        (_, Some(verb)) => _ = game.play(verb(needed("cell", cell)?))?,
        ("reveal", _) => game.reveal_mine(needed("cell", cell)?)?,
        ("undo", _) => _ = game.undo()?,
        ("redo", _) => _ = game.redo()?,
        ("restart", _) => game.restart(),
        ("playOut", _) => _ = with_player(arguments, |player| Ok(game.play_out(player)?))?,
        _ => {
            let (mut moves, line) = (
                Vec::new(),
                command_text(arguments.bytes).map_err(|_| wrong("moves are text"))?,
            );
            parse_moves(line, game.size(), &mut moves).map_err(|refusal| match refusal.code {
                Code::Engine(kind) => Failure::new(kind, refusal.message),
                _ => wrong(refusal.message),
            })?;
            game.play_all(&moves)?;
        }
    }
    Ok(())
}
