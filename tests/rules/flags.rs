use crate::{assert_board, cell, game};

#[test]
fn a_flag_marks_a_hidden_cell() {
    let mut game = game("x..");
    game.flag(cell(1, 3)).unwrap();
    assert_board(&game, "..F");
    assert_eq!(game.flags(), 1);
}

#[test]
fn unflag_hides_the_cell_again() {
    let mut game = game("x..");
    game.flag(cell(1, 3)).unwrap();
    game.unflag(cell(1, 3)).unwrap();
    assert_board(&game, "...");
    assert_eq!(game.flags(), 0);
}

#[test]
fn neither_flag_nor_unflag_toggles() {
    let mut game = game("x..");
    game.flag(cell(1, 3)).unwrap();
    game.flag(cell(1, 3)).unwrap();
    game.unflag(cell(1, 2)).unwrap();
    assert_board(&game, "..F");
}

#[test]
fn a_flag_on_an_open_cell_does_nothing() {
    let mut game = game("x..");
    game.step(cell(1, 2)).unwrap();
    game.flag(cell(1, 2)).unwrap();
    assert_board(&game, ".1.");
}
