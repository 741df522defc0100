//! EVFS, Metasweeper's file of games that were played one after another: each is a whole EVF file.

use super::cursor::ByteCursor;
use super::evf;
use super::format::ReplayFormat;
use crate::formats::error::Result;

/// The file of each game, if `bytes` start as a set does. Nothing follows an error.
pub fn games_in_set(bytes: &[u8]) -> Option<Vec<Result<&[u8]>>> {
    let mut file = ByteCursor::new(bytes, ReplayFormat::Evf);
    file.u8("the version")
        .ok()
        .filter(|&version| version == 0)?;
    let checksum_length = file.u16("the checksum's length").ok()?.into();
    let skip_to_game = |file: &mut ByteCursor| {
        file.until(0, "a game's name")?;
        file.u32("a game's size")
    };
    // A lone game of version 0 starts with a zero too.
    let mut first = file.clone();
    if skip_to_game(&mut first).is_err() || !evf::starts(first.rest()) || evf::read(bytes).is_ok() {
        return None;
    }
    let mut games = Vec::new();
    while !file.rest().is_empty() && games.last().is_none_or(Result::is_ok) {
        let game =
            skip_to_game(&mut file).and_then(|size| file.take(size as usize, "a game of the set"));
        games.push(game.and_then(|game| {
            file.take(checksum_length, "a game's checksum")
                .map(|_| game)
        }));
    }
    Some(games)
}
