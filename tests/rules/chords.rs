use demine::{Game, Rules, Status};

use crate::{assert_board, cell, game_under};

/// Two mines in opposite corners, the 2 between them open, and these flags.
fn flagged(flags: &[(u32, u32)]) -> Game {
    let mut game = game_under(Rules::Classic, "x../.../..x");
    game.step(cell(2, 2)).unwrap();
    for &(row, col) in flags {
        game.flag(cell(row, col)).unwrap();
    }
    game
}

#[test]
fn a_chord_steps_on_the_unflagged_neighbours_of_a_number_that_has_its_flags() {
    let mut game = flagged(&[(1, 1), (3, 3)]);
    assert_eq!(game.chord(cell(2, 2)), Ok(Status::Won));
    assert_board(
        &game,
        "F10
         121
         01F",
    );
}

#[test]
fn a_chord_with_too_few_or_too_many_flags_does_nothing() {
    for flags in [&[(1, 1)][..], &[(1, 1), (3, 3), (1, 2)]] {
        let mut game = flagged(flags);
        assert_eq!(game.chord(cell(2, 2)), Ok(Status::Playing));
        assert_eq!(game.changes().len(), 0);
    }
}

#[test]
fn a_chord_on_a_hidden_cell_does_nothing() {
    let mut game = flagged(&[]);
    game.chord(cell(1, 3)).unwrap();
    assert_eq!(game.changes().len(), 0);
}

#[test]
fn a_chord_that_trusts_a_wrong_flag_opens_the_safe_cells_and_loses() {
    let mut game = flagged(&[(1, 1), (1, 2)]);
    assert_eq!(game.chord(cell(2, 2)), Ok(Status::Lost));
    assert_board(
        &game,
        "x10
         121
         01x",
    );
    assert!(game.is_exploded(cell(3, 3)));
    assert!(!game.is_exploded(cell(1, 1)));
}

#[test]
fn a_chord_can_set_off_two_mines() {
    let mut game = flagged(&[(1, 2), (2, 1)]);
    game.chord(cell(2, 2)).unwrap();
    assert!(game.is_exploded(cell(1, 1)) && game.is_exploded(cell(3, 3)));
}
