//! ZiNi and the fewest clicks.

use std::collections::{BTreeSet, HashSet};

use demine::clicks::{eight_way_zini, fewest, human_zini, zini};
use demine::solver::Budget;
use demine::{Cell, Game, Layout, Move, Rules, Seed, Settings, Size, Status, Tile};
use proptest::prelude::*;

use crate::support::*;

fn dealt(rows: u32, cols: u32, mines: u32, seed: u64) -> Layout {
    let settings = Settings::new(Size::new(rows, cols).unwrap(), Some(mines), Rules::Classic);
    Layout::deal(settings.unwrap(), Seed::new(seed), Cell::new(1, 1)).unwrap()
}

fn minimum(layout: &Layout) -> u32 {
    let found = fewest(layout, Budget::DEFAULT);
    assert_clears(layout, found.moves());
    found.minimum().unwrap()
}

/// Checks that each move changes the board, and that the last one leaves no safe cell hidden.
#[track_caller]
fn assert_clears(layout: &Layout, moves: &[Move]) {
    let mut game = Game::load(layout.clone(), Rules::Classic);
    for &chosen in moves {
        let before = game.open_cells() + game.flags();
        assert_ne!(game.play(chosen).unwrap(), Status::Lost);
        assert!(game.open_cells() + game.flags() > before, "{chosen}");
    }
    assert_eq!(game.open_cells() + layout.mines(), layout.size().area());
}

/// The layout's eight rotations and reflections.
fn images(layout: &Layout) -> impl Iterator<Item = Layout> {
    let (rows, cols) = (layout.size().rows(), layout.size().cols());
    (0..8).map(move |image| {
        let turn = |a, b| if image & 1 == 0 { (a, b) } else { (b, a) };
        let flip = |bit, at, length| {
            if image & bit == 0 {
                at
            } else {
                length + 1 - at
            }
        };
        let mines = layout.mine_cells().map(|mine| {
            let (row, col) = turn(flip(2, mine.row(), rows), flip(4, mine.col(), cols));
            Cell::new(row, col)
        });
        let (rows, cols) = turn(rows, cols);
        Layout::new(Size::new(rows, cols).unwrap(), mines).unwrap()
    })
}

/// Breadth-first search over every move of a real game, wrong flags included.
fn fewest_moves_of_a_game(layout: &Layout) -> u32 {
    let is_clear = |game: &Game| game.open_cells() + layout.mines() == layout.size().area();
    let mut games = vec![Game::load(layout.clone(), Rules::Classic)];
    let (mut seen, mut moves) = (HashSet::new(), 0);
    while !games.iter().any(is_clear) {
        for game in std::mem::take(&mut games) {
            let kinds = [Move::Step, Move::Flag, Move::Unflag, Move::Chord];
            for chosen in layout
                .size()
                .cells()
                .flat_map(|cell| kinds.map(|kind| kind(cell)))
            {
                let mut next = game.clone();
                if next.play(chosen).unwrap() != Status::Lost
                    && seen.insert(next.position().clone())
                {
                    games.push(next);
                }
            }
        }
        moves += 1;
    }
    moves
}

/// The same search for boards of up to 64 cells, with a bit for each that is open or flagged. Only
/// mines are flagged, and only just before the chord that needs them.
fn fewest_moves_by_bits(layout: &Layout) -> u32 {
    let size = layout.size();
    let bit = |cell: Cell| 1_u64 << ((cell.row() - 1) * size.cols() + cell.col() - 1);
    let opened_by = |cell: Cell| {
        let mut game = Game::load(layout.clone(), Rules::Classic);
        game.step(cell).unwrap();
        let is_open = |&cell: &Cell| matches!(game.position().tile(cell), Some(Tile::Open(_)));
        size.cells().filter(is_open).map(bit).sum::<u64>()
    };
    let touched_by = |cell| {
        if layout.is_mine(cell) {
            bit(cell)
        } else {
            opened_by(cell)
        }
    };
    let mines: u64 = layout.mine_cells().map(bit).sum();
    let safe = size.cells().map(bit).sum::<u64>() & !mines;
    let effects: Vec<_> = (size.cells().filter(|&cell| !layout.is_mine(cell)))
        .map(|cell| {
            let chord = size
                .neighbours(cell)
                .map(touched_by)
                .fold(0, |all, one| all | one);
            (bit(cell), opened_by(cell), chord)
        })
        .collect();

    let mut after = vec![Vec::new(); size.area() as usize + 10];
    after[0].push(0);
    let mut seen = HashSet::new();
    for moves in 0.. {
        for board in std::mem::take(&mut after[moves]) {
            if board & safe == safe {
                return moves as u32;
            }
            if seen.insert(board) {
                for &(cell, step, chord) in &effects {
                    if board & cell == 0 {
                        after[moves + 1].push(board | step);
                    } else if chord & safe & !board != 0 {
                        let flags = (chord & mines & !board).count_ones() as usize;
                        after[moves + flags + 1].push(board | chord);
                    }
                }
            }
        }
    }
    unreachable!("steps alone clear a board")
}

/// ZiNi by its definition, with every premium worked out anew from a real game.
fn zini_by_playing(layout: &Layout, is_human: bool) -> u32 {
    let size = layout.size();
    let mut cells: Vec<Cell> = size.cells().collect();
    cells.sort_by_key(|cell| (cell.col(), cell.row()));
    let is_zero = |cell: Cell| layout.number(cell) == Some(0);
    let is_unit =
        |cell| is_zero(cell) || !layout.is_mine(cell) && !size.neighbours(cell).any(is_zero);
    // A unit goes by the first such cell that a step on it opens.
    let name_of_unit = |cell: Cell| {
        let mut game = Game::load(layout.clone(), Rules::Classic);
        (is_unit(cell) && game.step(cell).is_ok())
            .then(|| game.changes().filter(|&cell| is_unit(cell)).min())
    };
    let units: std::collections::HashMap<_, _> = size
        .cells()
        .map(|cell| (cell, name_of_unit(cell)))
        .collect();

    let mut game = Game::load(layout.clone(), Rules::Classic);
    let mut clicks = 0;
    loop {
        let position = game.position().clone();
        let is_hidden = |cell: Cell| position.tile(cell) == Some(Tile::Hidden);
        let hidden_around = |cell| size.neighbours(cell).filter(|&near| is_hidden(near));
        let unflagged = |cell| hidden_around(cell).filter(|&near| layout.is_mine(near));
        let premium = |cell: Cell| {
            let unsolved: BTreeSet<_> = hidden_around(cell)
                .filter_map(|near| units[&near])
                .collect();
            let step = i32::from(is_hidden(cell) && !is_unit(cell));
            unsolved.len() as i32 - unflagged(cell).count() as i32 - 1 - step
        };
        let competes =
            |&cell: &Cell| layout.number(cell) > Some(0) && !(is_human && is_hidden(cell));
        let best = cells
            .iter()
            .copied()
            .filter(competes)
            .min_by_key(|&cell| -premium(cell));
        let first = |wanted: &dyn Fn(Cell) -> bool| {
            cells
                .iter()
                .copied()
                .find(|&cell| is_hidden(cell) && wanted(cell))
        };
        let moves: Vec<Move> = match (first(&is_zero), best, first(&is_unit)) {
            (_, _, None) => return clicks,
            (Some(zero), _, _) if is_human => vec![Move::Step(zero)],
            (_, Some(best), _) if premium(best) >= 0 => {
                (is_hidden(best).then_some(Move::Step(best)).into_iter())
                    .chain(unflagged(best).map(Move::Flag))
                    .chain([Move::Chord(best)])
                    .collect()
            }
            (_, _, Some(unit)) => vec![Move::Step(unit)],
        };
        clicks += moves.len() as u32;
        game.play_all(&moves).unwrap();
    }
}

/// Greedy, human and 8-way ZiNi, and the minimum.
pub fn all_four(layout: &Layout) -> [u32; 4] {
    [
        zini(layout),
        human_zini(layout),
        eight_way_zini(layout),
        minimum(layout),
    ]
}

#[test]
fn a_board_without_mines_takes_one_click_and_a_full_one_none() {
    assert_eq!(all_four(&layout(".")), [1; 4]);
    assert_eq!(all_four(&layout(".../...")), [1; 4]);
    assert_eq!(all_four(&layout("xx/xx")), [0; 4]);
}

#[test]
fn one_flag_serves_every_chord_around_it() {
    assert_eq!(all_four(&layout(".../.x./...")), [5, 6, 5, 5]);
}

#[test]
fn the_minimum_is_that_of_trying_every_move_on_every_board_of_two_by_four() {
    let size = Size::new(2, 4).unwrap();
    for mines in 0..256 {
        let cells = size
            .cells()
            .enumerate()
            .filter(|(index, _)| mines >> index & 1 == 1);
        let layout = Layout::new(size, cells.map(|(_, cell)| cell)).unwrap();
        let searched = fewest_moves_of_a_game(&layout);
        assert_eq!(
            [minimum(&layout), fewest_moves_by_bits(&layout)],
            [searched; 2],
            "{layout}"
        );
    }
}

#[test]
fn the_minimum_is_that_of_a_search_over_moves_on_small_boards() {
    let mut below_zini = 0;
    for (rows, cols, mines) in [(4, 4, 3), (3, 6, 3), (4, 5, 3), (5, 5, 3)] {
        for seed in 0..40 {
            let layout = dealt(rows, cols, mines, seed);
            let searched = fewest_moves_by_bits(&layout);
            assert_eq!(minimum(&layout), searched, "{layout}");
            below_zini += u32::from(searched < zini(&layout));
        }
    }
    assert!(below_zini > 0, "greed alone solves all of these boards");
}

#[test]
fn the_minimum_of_an_expert_board_is_the_same_from_every_side() {
    for seed in 0..6 {
        let layout = dealt(16, 30, 99, seed);
        let minima: BTreeSet<u32> = images(&layout).map(|image| minimum(&image)).collect();
        assert_eq!(minima.len(), 1, "{layout}");
        assert!(minima.first() <= Some(&eight_way_zini(&layout)));
    }
}

#[test]
fn without_a_budget_the_moves_are_zinis_and_are_not_called_exact() {
    let layout = dealt(16, 30, 99, 1);
    let found = fewest(&layout, Budget::NONE);
    assert_eq!((found.is_exact(), found.minimum()), (false, None));
    assert!((minimum(&layout)..=eight_way_zini(&layout)).contains(&found.clicks()));
    assert_clears(&layout, found.moves());
}

#[test]
fn a_board_too_hard_to_solve_still_gets_fewer_clicks_than_zini() {
    let layout = dealt(255, 255, 13_000, 1);
    let found = fewest(&layout, Budget::DEFAULT);
    assert!(!found.is_exact());
    assert!(found.clicks() < eight_way_zini(&layout));
    assert_clears(&layout, found.moves());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn zini_is_what_its_definition_plays(layout in layouts(1..14u32, 1..20u32)) {
        prop_assert_eq!(zini(&layout), zini_by_playing(&layout, false));
        prop_assert_eq!(human_zini(&layout), zini_by_playing(&layout, true));
    }

    #[test]
    fn eight_way_zini_is_the_least_from_any_side(layout in layouts(1..20u32, 1..40u32)) {
        prop_assert_eq!(Some(eight_way_zini(&layout)), images(&layout).map(|image| zini(&image)).min());
    }

    #[test]
    fn the_fewest_moves_clear_any_board_and_beat_every_estimate(
        layout in layouts(1..9u32, prop_oneof![1..40u32, 250..=255u32]),
    ) {
        let estimates = [layout.bbbv(), human_zini(&layout), eight_way_zini(&layout)];
        prop_assert!(Some(minimum(&layout)) <= estimates.into_iter().min());
    }
}
