//! Playing a record's moves again.

use demine_core::{Cell, Game, Recorded, Rules, Status};

use super::header::Header;
use super::packed_moves::unpack_moves;
use super::record::Record;
use crate::Outcome;
use crate::deal::Deal;

/// The record's board, and the game after its moves, which is checked to end as the record says.
pub fn play_back(header: &Header, record: &Record<'_>) -> Result<(Deal, Game), String> {
    checked_game(header, record)
        .map_err(|why| format!("the record of game {} is damaged: {why}", record.game))
}

fn checked_game(header: &Header, record: &Record<'_>) -> Result<(Deal, Game), String> {
    let deal = deal_of(header, record)?;
    let mut game = deal.game();
    for chosen in unpack_moves(game.size(), record.played.as_deref().unwrap_or_default())? {
        game.play_as_recorded(chosen)
            .map_err(|_| format!("{chosen} comes after the game's end"))?;
    }
    let expected = match record.result {
        Outcome::Won => Status::Won,
        Outcome::Lost => Status::Lost,
        _ => Status::Playing,
    };
    if game.status() != expected {
        return Err(format!(
            "it says {}, but after its moves the status is {}",
            record.result,
            game.status()
        ));
    }
    Ok((deal, game))
}

fn deal_of(header: &Header, record: &Record<'_>) -> Result<Deal, String> {
    let conditions = &header.settings;
    let start = conditions.start.map(|[row, col]| Cell::new(row, col));
    match (&record.board, conditions.dealt(), header.seed) {
        (Some(board), Some(settings), Some(seed)) if settings.rules().forgives_forced_guesses() => {
            let board = board.unpack()?;
            let (size, mines) = (board.layout().size(), Some(board.layout().mines()));
            if (size, mines) != (settings.size(), settings.mines())
                || start.is_some_and(|start| board.start() != Some(start))
            {
                return Err("its board is not one that the header deals".to_owned());
            }
            Ok(Deal::Relaid(
                settings,
                seed.0.for_board(record.game),
                start,
                board,
            ))
        }
        (Some(board), ..) => Ok(Deal::Fixed(board.unpack()?, conditions.rules.0)),
        (None, Some(settings), Some(seed)) if settings.rules() != Rules::NoGuess => {
            Deal::seeded(settings, seed.0.for_board(record.game), start)
                .map_err(|error| error.to_string())
        }
        _ => Err("it has no board, and the header does not give one".to_owned()),
    }
}
