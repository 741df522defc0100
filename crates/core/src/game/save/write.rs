//! A game as the contents of a save: the oldest board that undo can reach, and the moves from there.

use super::bytes::{
    DEALT, DIFFICULTIES, DRAWN, LOADED, LOADED_AT_A_POSITION, NO_CELL, NO_FLAG_TEST, PROMISED,
    RULES, SaveWriter, VERBS,
};
use crate::game::history::Effect;
use crate::game::{Game, Origin};
use crate::{Layout, Seed, Settings, Tile};

pub(super) fn contents(game: &Game) -> Vec<u8> {
    let mut oldest = game.clone();
    while oldest.undo().is_ok() {}

    let mut out = SaveWriter::default();
    write_origin(&mut out, game);
    write_settled_moves(&mut out, &oldest);
    write_later_moves(&mut out, &oldest);
    out.count(game.history.undone().len());
    out.wide(game.clicks);
    out.wide(game.undos);
    for (mine, steps) in game.reveals() {
        out.cell(mine);
        out.count(steps);
    }
    out.0
}

fn write_origin(out: &mut SaveWriter, game: &Game) {
    let difficulty = game.settings().and_then(Settings::difficulty);
    let difficulty = place_in(&DIFFICULTIES, |&one| one == difficulty);
    out.byte(difficulty << 4 | place_in(&RULES, |&rules| rules == game.rules));
    out.byte(game.size().rows() as u8);
    out.byte(game.size().cols() as u8);
    match game.origin {
        Origin::Promised(settings, seed) => {
            out.byte(PROMISED);
            write_deal(out, settings, seed);
        }
        Origin::Dealt(settings, seed, first_step) => {
            out.byte(DEALT);
            write_deal(out, settings, seed);
            out.cell(first_step.unwrap_or(NO_CELL));
        }
        Origin::Drawn(seed) => {
            out.byte(DRAWN);
            out.wide(seed.get());
        }
        Origin::Loaded { .. } if game.given.is_some() => out.byte(LOADED_AT_A_POSITION),
        Origin::Loaded { start } => {
            out.byte(LOADED);
            out.cell(start.unwrap_or(NO_CELL));
        }
    }
    // A seed does not always give the layout: that may have been searched for, drawn or laid again.
    if let Ok(layout) = game.layout() {
        out.bits(layout.symbols(), |symbol| symbol == Layout::MINE);
    }
    if let Some(given) = game.start_position() {
        out.bits(given.symbols(), |symbol| symbol.is_ascii_digit());
        out.bits(given.symbols(), |symbol| symbol == Tile::Flag.symbol());
    }
}

fn write_deal(out: &mut SaveWriter, settings: Settings, seed: Seed) {
    out.count(settings.mines().unwrap_or(0) as usize);
    out.wide(seed.get());
}

/// The steps that can no longer be taken back, and the flags that stood after them.
fn write_settled_moves(out: &mut SaveWriter, oldest: &Game) {
    let history = &oldest.history;
    out.count(history.steps_before_flag_test().unwrap_or(NO_FLAG_TEST));
    out.count(history.past_steps().count());
    for step in history.past_steps() {
        out.cell(step.cell());
        out.byte(match step.effect {
            Effect::Chord(neighbours) => neighbours.0,
            _ => 0,
        });
    }
    out.count(oldest.flags() as usize);
    for (cell, tile) in oldest.size().cells().zip(oldest.position().tiles()) {
        if tile == Tile::Flag {
            out.cell(cell);
        }
    }
}

fn write_later_moves(out: &mut SaveWriter, oldest: &Game) {
    let moves = oldest.history.undone();
    out.count(moves.len());
    for &chosen in moves.iter().rev() {
        out.byte(place_in(&VERBS, |verb| verb(chosen.cell()) == chosen));
        out.cell(chosen.cell());
    }
}

fn place_in<T>(table: &[T], is_it: impl Fn(&T) -> bool) -> u8 {
    let place = table.iter().position(is_it);
    place.expect("a save can name every rule set and kind of move") as u8
}
