use demine::{Error, Game, Layout, Rules, Seed};

use crate::{cell, game, settings};

#[test]
fn an_opening_counts_once_and_a_number_only_if_no_opening_reaches_it() {
    let mut game = game("..x..x..");
    for (col, solved) in [(2, 0), (1, 1), (4, 2), (8, 3), (5, 4)] {
        game.step(cell(1, col)).unwrap();
        let stats = game.stats().unwrap();
        assert_eq!(
            (stats.bbbv, stats.openings, stats.bbbv_solved),
            (4, 2, solved)
        );
    }
}

#[test]
fn wasted_and_undone_moves_are_clicks_but_refused_and_redone_ones_are_not() {
    let mut game = game("x.x.");
    game.step(cell(1, 2)).unwrap();
    game.step(cell(1, 2)).unwrap();
    game.step(cell(9, 9)).unwrap_err();
    game.undo().unwrap();
    game.undo().unwrap_err();
    game.redo().unwrap();
    assert_eq!((game.clicks(), game.undos()), (2, 1));
    game.restart();
    assert_eq!((game.clicks(), game.undos()), (0, 0));
}

#[test]
fn there_are_no_statistics_before_the_mines_are_laid() {
    let game = Game::new(settings(9, 9, 10, Rules::Classic), Seed::new(1));
    assert_eq!(game.stats(), Err(Error::NotDealt));
}

#[test]
fn a_cleared_layout_has_all_its_units_solved() {
    for seed in 0..100 {
        let settings = settings(1 + seed % 9, 7, 1 + seed % 9, Rules::Classic);
        let layout = Layout::deal(settings, Seed::new(seed.into()), cell(1, 1)).unwrap();
        let solved = layout.solved(|cell| !layout.is_mine(cell));
        assert_eq!(
            (solved.bbbv, solved.openings, solved.islands),
            (layout.bbbv(), layout.openings(), layout.islands())
        );
    }
}

#[test]
fn an_island_joins_cells_at_their_corners_but_not_around_the_edge() {
    let islands = |layout: &str| layout.parse::<Layout>().unwrap().islands();
    assert_eq!((islands(".x/x."), islands("xx./.xx")), (1, 2));
}
