use demine::{ErrorKind, Move, Status};

use crate::{assert_board, cell, game};

#[test]
fn a_game_starts_with_every_cell_hidden() {
    let game = game("x../...");
    assert_eq!(game.status(), Status::Playing);
    assert_board(&game, "... ...");
}

#[test]
fn stepping_beside_a_mine_opens_that_cell_alone() {
    let mut game = game("x.../..../.x../....");
    assert_eq!(game.step(cell(1, 2)), Ok(Status::Playing));
    assert_board(
        &game,
        ".1..
         ....
         ....
         ....",
    );
}

#[test]
fn stepping_on_a_zero_opens_the_whole_area_around_it() {
    let mut game = game("x.../..../...x/....");
    game.step(cell(3, 1)).unwrap();
    assert_board(
        &game,
        "....
         111.
         001.
         001.",
    );
}

#[test]
fn a_zero_opens_its_diagonal_neighbours_too() {
    let mut game = game("x.../..../.x../....");
    game.step(cell(1, 3)).unwrap();
    assert_board(
        &game,
        ".100
         .210
         ..10
         ..10",
    );
}

#[test]
fn an_opening_passes_between_zeros_that_touch_only_at_a_corner() {
    let mut game = game("...x/..../..../x...");
    game.step(cell(1, 1)).unwrap();
    assert_board(
        &game,
        "001.
         0011
         1100
         .100",
    );
}

#[test]
fn an_opening_takes_wrongly_flagged_cells_and_removes_their_flags() {
    let mut game = game("....x.");
    game.flag(cell(1, 2)).unwrap();
    game.step(cell(1, 1)).unwrap();
    assert_board(&game, "0001..");
    assert_eq!(game.flags(), 0);
}

#[test]
fn the_largest_board_opens_in_one_step() {
    let mut game = game(&vec![".".repeat(255); 255].join("/"));
    assert_eq!(game.step(cell(128, 128)), Ok(Status::Won));
    assert_eq!(game.changes().len(), 255 * 255);
}

#[test]
fn stepping_on_a_mine_loses_and_shows_every_mine() {
    let mut game = game("x.../..../.x../....");
    game.flag(cell(1, 1)).unwrap();
    game.flag(cell(4, 4)).unwrap();
    assert_eq!(game.step(cell(3, 2)), Ok(Status::Lost));
    assert_board(
        &game,
        "x...
         ....
         .x..
         ...F",
    );
}

#[test]
fn only_the_mine_that_was_stepped_on_has_exploded() {
    let mut game = game("x.x");
    game.step(cell(1, 3)).unwrap();
    assert!(game.is_exploded(cell(1, 3)));
    assert!(!game.is_exploded(cell(1, 1)));
}

#[test]
fn a_step_on_an_open_cell_does_nothing() {
    let mut game = game("x..x");
    game.step(cell(1, 2)).unwrap();
    assert_eq!(game.step(cell(1, 2)), Ok(Status::Playing));
    assert_eq!(game.changes().len(), 0);
}

#[test]
fn a_step_on_a_flag_does_nothing() {
    let mut game = game("x..x");
    game.flag(cell(1, 1)).unwrap();
    assert_eq!(game.step(cell(1, 1)), Ok(Status::Playing));
    assert_board(&game, "F...");
}

#[test]
fn a_move_off_the_board_is_refused_with_the_range() {
    let mut game = game("x../...");
    let mut refusal = |row, col| game.step(cell(row, col)).unwrap_err().to_string();
    assert_eq!(refusal(0, 1), "row 0 is not between 1 and 2");
    assert_eq!(refusal(2, 4), "column 4 is not between 1 and 3");
}

#[test]
fn a_list_of_moves_is_checked_before_any_is_played() {
    let mut game = game("x..x");
    let moves = [Move::Step(cell(1, 2)), Move::Step(cell(9, 9))];
    assert_eq!(
        game.play_all(&moves).unwrap_err().kind(),
        ErrorKind::OutOfRange
    );
    assert_board(&game, "....");
}

#[test]
fn moves_after_the_end_of_the_game_are_dropped_from_a_list() {
    let mut game = game(".x.");
    let moves = [1, 2, 3].map(|col| Move::Step(cell(1, col)));
    assert_eq!(game.play_all(&moves), Ok(Status::Lost));
    assert_board(&game, "1x.");
}
