//! A game from the contents of a save. Anyone can write a right checksum, so nothing in them is trusted:
//! the game is played again, and each move must be one that it could have had.

use super::bytes::{
    DEALT, DIFFICULTIES, DRAWN, LOADED, LOADED_AT_A_POSITION, NO_CELL, NO_FLAG_TEST, PROMISED,
    RULES, SaveReader, VERBS,
};
use crate::deal::mine_count;
use crate::game::history::{Effect, History, NeighbourSet};
use crate::game::{Game, Origin, Status};
use crate::{
    Cell, Difficulty, Layout, Move, Position, Recorded, Rules, SaveError, Seed, Settings, Size,
    Tile,
};

const BAD_SETTINGS: SaveError = SaveError::impossible("no game has its settings");
const BAD_LAYOUT: SaveError = SaveError::impossible("its settings do not deal its layout");
const BAD_CELL: SaveError = SaveError::impossible("a cell is off the board");
const BAD_MOVE: SaveError = SaveError::impossible("a move in it cannot be made");
const BAD_COUNT: SaveError = SaveError::impossible("it counts more moves than it can have");
const BAD_POSITION: SaveError = SaveError::impossible("its layout does not fit its position");
const BAD_KNOWN_MINE: SaveError = SaveError::impossible("a known mine in it is none");

pub(super) fn game(contents: &[u8]) -> Result<Game, SaveError> {
    let mut input = SaveReader(contents);
    let mut game = read_origin(&mut input)?;
    make_settled_moves(&mut input, &mut game)?;
    make_later_moves(&mut input, &mut game)?;
    for _ in 0..input.count()? {
        game.undo().map_err(|_| BAD_COUNT)?;
    }
    (game.clicks, game.undos) = (input.wide()?, input.wide()?);
    let (mut known_since, steps) = (0, game.history.past_steps().count());
    while !input.0.is_empty() {
        let (mine, since) = (input.cell()?, input.count()?);
        require(
            (known_since..=steps).contains(&since) && !game.known_mines().contains(&mine),
            BAD_COUNT,
        )?;
        game.reveal_after(mine, since).map_err(|_| BAD_KNOWN_MINE)?;
        known_since = since;
    }
    game.field.forget_changes();
    Ok(game)
}

/// The game before its first move.
fn read_origin(input: &mut SaveReader) -> Result<Game, SaveError> {
    let kind = usize::from(input.byte()?);
    let rules = *RULES.get(kind & 0xf).ok_or(BAD_SETTINGS)?;
    let difficulty = *DIFFICULTIES.get(kind >> 4).ok_or(BAD_SETTINGS)?;
    let size = Size::new(input.byte()?.into(), input.byte()?.into()).map_err(|_| BAD_SETTINGS)?;
    match input.byte()? {
        PROMISED if rules.protects_first_step() => {
            let (settings, seed) = read_deal(input, size, rules, difficulty)?;
            Ok(Game::new(settings, seed))
        }
        DEALT => {
            let (settings, seed) = read_deal(input, size, rules, difficulty)?;
            let first_step = read_optional_cell(input, size)?;
            let layout = read_layout(input, size)?;
            require(layout.mines() == mine_count(settings, seed), BAD_LAYOUT)?;
            require(keeps_the_promise(&layout, rules, first_step), BAD_LAYOUT)?;
            let origin = Origin::Dealt(settings, seed, first_step);
            Ok(Game::on_layout(layout, rules, origin, None))
        }
        LOADED if difficulty.is_none() => {
            let start = read_optional_cell(input, size)?;
            let layout = read_layout(input, size)?;
            Ok(Game::on_layout(
                layout,
                rules,
                Origin::Loaded { start },
                None,
            ))
        }
        origin @ (DRAWN | LOADED_AT_A_POSITION) if difficulty.is_none() => {
            let origin = match origin {
                DRAWN => Origin::Drawn(Seed::new(input.wide()?)),
                _ => Origin::Loaded { start: None },
            };
            let layout = read_layout(input, size)?;
            let given = read_position(input, &layout)?;
            Ok(Game::on_layout(layout, rules, origin, Some(given.into())))
        }
        _ => Err(BAD_SETTINGS),
    }
}

fn read_deal(
    input: &mut SaveReader,
    size: Size,
    rules: Rules,
    difficulty: Option<Difficulty>,
) -> Result<(Settings, Seed), SaveError> {
    let mines = Some(input.count()? as u32).filter(|&mines| mines > 0);
    let settings =
        Settings::new(size, mines, rules).and_then(|settings| settings.with_difficulty(difficulty));
    Ok((
        settings.map_err(|_| BAD_SETTINGS)?,
        Seed::new(input.wide()?),
    ))
}

fn read_layout(input: &mut SaveReader, size: Size) -> Result<Layout, SaveError> {
    Ok(Layout::from_fn(size, input.bits(size)?))
}

fn read_position(input: &mut SaveReader, layout: &Layout) -> Result<Position, SaveError> {
    let (is_open, is_flagged) = (input.bits(layout.size())?, input.bits(layout.size())?);
    let mut position = Position::hidden(layout.size());
    for (index, (symbol, &solution)) in position
        .symbols_mut()
        .iter_mut()
        .zip(layout.symbols())
        .enumerate()
    {
        match (is_open(index), is_flagged(index)) {
            (false, false) => {}
            (false, true) => *symbol = Tile::Flag.symbol(),
            (true, false) if solution != Layout::MINE => *symbol = solution,
            (true, _) => return Err(BAD_POSITION),
        }
    }
    Ok(position)
}

/// Whether the first step is protected as the rules say, which a hint relies on.
fn keeps_the_promise(layout: &Layout, rules: Rules, first_step: Option<Cell>) -> bool {
    match first_step {
        None => !rules.protects_first_step() || rules.forgives_forced_guesses(),
        Some(cell) if rules.opens_a_zero() => layout.number(cell) == Some(0),
        Some(cell) => rules.protects_first_step() && !layout.is_mine(cell),
    }
}

fn make_settled_moves(input: &mut SaveReader, game: &mut Game) -> Result<(), SaveError> {
    let (flag_test, steps) = (input.count()?, input.count()?);
    require(flag_test <= steps || flag_test == NO_FLAG_TEST, BAD_COUNT)?;
    // The flags that stand are listed below, whether or not they were given.
    let given_flags = game.position().flags();
    let is_over_as_given = !is_on(game) && game.start_position().is_some();
    game.pull_all_flags();
    for made in 0..=steps {
        if made == flag_test {
            game.history.note_flag_test();
        }
        if made < steps {
            let cell = read_cell(input, game.size())?;
            make_settled_step(game, cell, NeighbourSet(input.byte()?))?;
        }
    }
    for _ in 0..input.count()? {
        let flag = read_cell(input, game.size())?;
        require(
            (is_on(game) || is_over_as_given) && is_hidden(game, flag),
            BAD_MOVE,
        )?;
        game.field.forget_changes();
        game.plant_flag(flag);
    }
    // Another move followed these, so they did not end the game.
    let has_moves = steps > 0 || game.position().flags() != given_flags;
    require(!has_moves || is_on(game) && !game.is_won(), BAD_MOVE)?;
    game.history.settle();
    Ok(())
}

/// The flags that a settled chord was made with are gone, so it names the neighbours that it stepped on.
fn make_settled_step(game: &mut Game, cell: Cell, chord: NeighbourSet) -> Result<(), SaveError> {
    let (effect, is_possible) = if chord.is_empty() {
        (Effect::Step, is_hidden(game, cell))
    } else {
        let are_hidden = chord.0 & !game.hidden_around(cell).0 == 0;
        (Effect::Chord(chord), !is_hidden(game, cell) && are_hidden)
    };
    require(
        is_possible && is_on(game) && game.layout().is_ok(),
        BAD_MOVE,
    )?;
    game.field.forget_changes();
    game.carry_out(cell, effect);
    Ok(())
}

fn make_later_moves(input: &mut SaveReader, game: &mut Game) -> Result<(), SaveError> {
    let count = input.count()?;
    require(count <= History::limit(game.size()), BAD_COUNT)?;
    for _ in 0..count {
        let verb = VERBS.get(usize::from(input.byte()?)).ok_or(BAD_MOVE)?;
        let chosen = verb(read_cell(input, game.size())?);
        let would_lay_mines = matches!(chosen, Move::Step(_)) && game.layout().is_err();
        require(
            !would_lay_mines && game.effect_of(chosen).is_some(),
            BAD_MOVE,
        )?;
        game.play_as_recorded(chosen).map_err(|_| BAD_MOVE)?;
    }
    Ok(())
}

fn read_cell(input: &mut SaveReader, size: Size) -> Result<Cell, SaveError> {
    read_optional_cell(input, size)?.ok_or(BAD_CELL)
}

fn read_optional_cell(input: &mut SaveReader, size: Size) -> Result<Option<Cell>, SaveError> {
    match input.cell()? {
        NO_CELL => Ok(None),
        cell => size.check(cell).map(Some).map_err(|_| BAD_CELL),
    }
}

fn is_on(game: &Game) -> bool {
    game.status() == Status::Playing
}

fn is_hidden(game: &Game, cell: Cell) -> bool {
    game.position().tile(cell) == Some(Tile::Hidden)
}

fn require(holds: bool, otherwise: SaveError) -> Result<(), SaveError> {
    holds.then_some(()).ok_or(otherwise)
}
