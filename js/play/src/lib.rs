//! Games as people play them, behind `TimedGame`. It is a small module of its own, so that a page can start soon.
//!
//! They stay here between calls. The caller names a slot for each, and has few.

#[path = "../../common/arguments.rs"]
mod arguments;
#[path = "../../common/exchange.rs"]
mod exchange;
#[path = "../../common/game_state.rs"]
mod game_state;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use demine_core::play::{Aid, LeftGame, Remark, TimedGame, UNRANKED, milliseconds, ranking};
use demine_core::{Cell, ErrorKind, Face, Game, Move};
use serde_json::{Value, json};

use crate::arguments::{Arguments, needed};
use crate::exchange::{Failure, Reply};

type Outcome = Result<(), Failure>;

thread_local!(static GAMES: RefCell<BTreeMap<u32, TimedGame>> = RefCell::default());

fn answer(values: Value, bytes: &[u8], reply: &mut Reply) -> Outcome {
    let arguments = &Arguments::new(values, bytes)?;
    let call = arguments.text("call")?;
    let slot = needed("slot", arguments.count("slot")?)?;
    GAMES.with_borrow_mut(|games| {
        if call == "begin" {
            games.insert(slot, begin(arguments)?);
            return Ok(());
        }
        let timed = needed("the game", games.get_mut(&slot))?;
        match call {
            "save" => reply.with(&json!(json!(LeftGame::of(timed)).to_string())),
            "saveGame" => reply.with(&json!(timed.game().save())),
            "time" => reply.with(&json!(milliseconds(timed.clock.elapsed()))),
            "state" => {
                reply.with_bytes(
                    timed
                        .game()
                        .size()
                        .cells()
                        .filter_map(|cell| timed.face(cell))
                        .map(Face::code),
                )?;
                reply.with(&state(timed))
            }

            "ranking" => {
                let best = arguments
                    .number("best")?
                    .map(|best| Duration::from_millis(best as u64));
                reply.with(&json!(match timed.ranks_as() {
                    Some(_) => ranking(timed.clock.elapsed(), best),
                    None => Remark::Plain(UNRANKED.to_owned()),
                }))
            }
            _ => change(call, arguments, timed),
        }
    })
}

fn begin(arguments: &Arguments) -> Result<TimedGame, Failure> {
    let bad_save = |why: &dyn std::fmt::Display| Failure::new(ErrorKind::BadSave, why);
    let seed = || needed("seed", arguments.named("seed")?);
    let mut timed = match arguments.text("from")? {
        "save" => {
            let left: LeftGame = serde_json::from_slice(arguments.bytes)
                .and_then(serde_json::from_value)
                .map_err(|why| bad_save(&why))?;
            left.into_game().map_err(|why| bad_save(&why))?
        }
        "chance" => TimedGame::unseen(arguments.settings()?, seed()?),
        "seed" => TimedGame::known(Game::new(arguments.settings()?, seed()?)),
        _ => TimedGame::known(Game::restore(arguments.bytes_as_text()?)?),
    };
    timed.adopt(arguments.is_on("automaticFlags")? == Some(true));
    Ok(timed)
}

fn state(timed: &TimedGame) -> Value {
    let mut state = game_state::state(timed.game());
    let own = json!({
        "name": timed.name(),
        "difficulty": timed.difficulty(),
        "minesLeft": timed.mines_left(),
        "marks": Vec::from_iter(timed.marks()),
        "safeStart": timed.safe_start(),
        "isUnderWay": timed.is_under_way(),
        "isRunning": timed.clock.is_running(),
        "ranksAs": timed.ranks_as(),
        "promise": timed.promise(),
        "score": timed.scorecard().map(|score| score.remark()),
    });
    own.as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, value)| state[key] = value.clone());
    state
}

fn change(call: &str, arguments: &Arguments, timed: &mut TimedGame) -> Outcome {
    let size = timed.game().size();
    let cell = || -> Result<Cell, Failure> { needed("cell", arguments.cell("cell", size)?) };
    match call {
        "press" => timed.press(cell()?)?,
        "chord" => timed.play(Move::Chord(cell()?))?,
        "mark" => _ = timed.mark(cell()?, arguments.is_on("questionMarks")? == Some(true))?,
        "undo" => timed.undo()?,
        "redo" => timed.redo()?,
        "restart" => {
            *timed = timed.restarted();
            timed.adopt(arguments.is_on("automaticFlags")? == Some(true));
        }
        "pause" => timed.clock.stop(),
        "resume" => timed.set_the_clock_going(),
        "helped" => timed.aid = Aid::Help,
        _ => timed.aid = timed.aid.max(Aid::KnownBoard),
    }
    Ok(())
}
