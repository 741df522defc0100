//! Random games, in which the engine must agree with a naive one after every move.

use demine::{Cell, Face, Game, Layout, Move, Rules, Size, Status};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::naive::NaiveGame;

/// Narrow boards, and those whose rows end around the end of a machine word.
fn widths() -> impl Strategy<Value = u32> {
    prop_oneof![
        1..=9u32,
        30..=34u32,
        62..=66u32,
        126..=130u32,
        190..=194u32,
        253..=255u32
    ]
}

fn boards() -> impl Strategy<Value = (Size, Vec<bool>)> {
    let densities = select(&[0.01, 0.05, 0.1, 0.2, 0.6]);
    (1..=7u32, widths(), densities).prop_flat_map(|(rows, cols, density)| {
        let size = Size::new(rows, cols).unwrap();
        (Just(size), vec(weighted(density), size.area() as usize))
    })
}

/// Moves that mostly avoid the mines, so that games go on. Flags around a cell prepare a chord.
fn moves(kind: u8, cell: Cell, layout: &Layout) -> Vec<Move> {
    let flags = |on_mines| {
        let around = layout.size().neighbours(cell);
        let chosen = around.filter(move |&other| layout.is_mine(other) == on_mines);
        chosen
            .take(layout.number(cell).unwrap_or(0).into())
            .map(Move::Flag)
    };
    let chord = [Move::Step(cell), Move::Chord(cell)];
    match kind {
        0 => vec![Move::Step(cell)],
        1..=8 => vec![Move::Flag(cell)],
        9..=12 => vec![Move::Unflag(cell)],
        13..=16 => vec![Move::Chord(cell)],
        _ if layout.is_mine(cell) => vec![Move::Flag(cell)],
        17 => flags(false).chain(chord).collect(),
        18..=23 => flags(true).chain(chord).collect(),
        _ => vec![Move::Step(cell)],
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_engines_show_the_same_board_status_and_changes(
        (size, mines) in boards(),
        rules in select(&[Rules::Kata, Rules::Classic]),
        choices in vec((0..40u8, any::<Index>()), 1..40),
    ) {
        let cells: Vec<_> = size.cells().collect();
        let mine_cells = cells.iter().zip(&mines).filter_map(|(&cell, &mine)| mine.then_some(cell));
        let layout = Layout::new(size, mine_cells).unwrap();
        let mut game = Game::load(layout.clone(), rules);
        let mut naive = NaiveGame::new(size.cols() as usize, mines, rules == Rules::Kata);
        let mut before = naive.symbols();

        for chosen in choices.iter().flat_map(|(kind, at)| moves(*kind, *at.get(&cells), &layout)) {
            naive.play(chosen);
            let after = naive.symbols();
            prop_assert_eq!(game.play(chosen), Ok(naive.status));
            prop_assert_eq!(&game.to_string().replace('\n', "").into_bytes(), &after);

            let mut changed: Vec<_> = game.changes().map(|cell| naive.index(cell)).collect();
            changed.sort_unstable();
            let differing = (0..after.len()).filter(|&index| before[index] != after[index]);
            prop_assert_eq!(changed, differing.collect::<Vec<_>>());

            if naive.status != Status::Playing {
                break;
            }
            let flags = after.iter().filter(|&&symbol| symbol == b'F').count();
            prop_assert_eq!(game.flags() as usize, flags);
            before = after;
        }
    }

    #[test]
    fn undo_redo_and_restore_each_bring_back_the_very_game_that_was(
        (size, mines) in boards(),
        rules in select(&[Rules::Kata, Rules::Classic]),
        choices in vec((0..50u8, any::<Index>()), 1..30),
    ) {
        let cells: Vec<_> = size.cells().collect();
        let mine_cells = cells.iter().zip(&mines).filter_map(|(&cell, &mine)| mine.then_some(cell));
        let layout = Layout::new(size, mine_cells).unwrap();
        let mut game = Game::load(layout.clone(), rules);
        // Every state on the line of play, and the place of the game's among them.
        let (mut line, mut place) = (vec![State::of(&game)], 0);

        for (kind, at) in choices {
            let before = State::of(&game);
            match kind {
                40..=45 if place > 0 => {
                    game.undo().unwrap();
                    place -= 1;
                    check_changes(&game, &before);
                }
                46..=48 if place + 1 < line.len() => {
                    game.redo().unwrap();
                    place += 1;
                    check_changes(&game, &before);
                }
                49 => {
                    let saved = game.save();
                    game = Game::restore(&saved).unwrap();
                    prop_assert_eq!(game.save(), saved);
                }
                _ => for chosen in moves(kind, *at.get(&cells), &layout) {
                    if game.play(chosen).is_ok() && State::of(&game) != line[place] {
                        check_changes(&game, &line[place]);
                        place += 1;
                        line.splice(place.., [State::of(&game)]);
                    }
                },
            }
            prop_assert_eq!(&State::of(&game), &line[place]);
            prop_assert_eq!((game.history().len(), game.can_redo()), (place, place + 1 < line.len()));
        }
    }
}

#[derive(Debug, PartialEq)]
struct State {
    faces: Vec<Face>,
    status: Status,
    flags: u32,
    open_cells: u32,
}

impl State {
    fn of(game: &Game) -> Self {
        Self {
            faces: game.faces().collect(),
            status: game.status(),
            flags: game.flags(),
            open_cells: game.open_cells(),
        }
    }
}

#[track_caller]
fn check_changes(game: &Game, before: &State) {
    let differing = |differ: fn(Face, Face) -> bool| -> Vec<Cell> {
        let faces = game.size().cells().zip(game.faces().zip(&before.faces));
        let changed = faces.filter(|&(_, (now, &then))| differ(now, then));
        changed.map(|(cell, _)| cell).collect()
    };
    let sorted = |mut cells: Vec<Cell>| {
        cells.sort_unstable();
        cells
    };
    let (symbols, faces) = (game.changes().collect(), game.changed_faces().collect());
    assert_eq!(
        sorted(symbols),
        differing(|now, then| now.symbol() != then.symbol())
    );
    assert_eq!(sorted(faces), differing(|now, then| now != then));
}
