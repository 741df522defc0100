use demine::{Board, Error, ErrorKind, Game, Layout, Rules, Status};

use crate::{assert_board, cell, game, game_under};

fn refusal(layout: &str) -> ErrorKind {
    Error::from(layout.parse::<Layout>().unwrap_err()).kind()
}

#[test]
fn a_loaded_layout_may_be_of_any_size_and_density_under_any_rules() {
    assert_eq!(game(".").mines(), 0);
    assert_eq!(game_under(Rules::Modern, &"x".repeat(255)).mines(), 255);
}

#[test]
fn a_layout_has_at_most_255_rows_and_255_columns() {
    assert_eq!(refusal(&".".repeat(256)), ErrorKind::BadSize);
    assert_eq!(refusal(&"./".repeat(256)), ErrorKind::BadSize);
}

#[test]
fn a_layout_is_a_rectangle_of_mines_dots_and_right_numbers() {
    for layout in ["x../..", "x.?", "x2/11"] {
        assert_eq!(refusal(layout), ErrorKind::BadBoard);
    }
}

#[test]
fn what_surrounds_the_rows_of_a_layout_is_ignored() {
    for text in [
        "\u{feff}x../...",
        "\n \nx..\r\n...\r\n\r\n",
        "x..\r...",
        "x..\r\r\n...",
        "  *1. \n  11. \n",
        "  *10\n  110",
        "x.. / .../\n",
    ] {
        assert_eq!(text.parse(), "x../...".parse::<Layout>(), "{text:?}");
    }
}

#[test]
fn text_that_may_stand_for_another_board_is_refused() {
    for (text, cause) in [
        ("x..\n...\n\n..x\n...\n", "row 3 has no cells"),
        ("x..\r\n \r\n...", "row 2 has no cells"),
        ("x..//...", "row 2 has no cells"),
        ("/x..", "row 1 has no cells"),
        ("x..//", "row 2 has no cells"),
        ("x../...\n..x/...\n", "both by / and by line ends"),
        ("*  \n   ", "the spaces may be cells"),
        ("x  \n x ", "the spaces may be cells"),
        (" 2*\n 2*\n 11\n", "the spaces may be cells"),
        ("*1\n11\n  \n", "the spaces may be cells"),
    ] {
        assert_eq!(refusal(text), ErrorKind::BadBoard, "{text:?}");
        let message = text.parse::<Layout>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn loaded_mines_move_away_from_the_first_step_only_as_from_any_forced_guess() {
    for &rules in Rules::ALL {
        let is_lost = game_under(rules, "x...").step(cell(1, 1)) == Ok(Status::Lost);
        assert_eq!(is_lost, !rules.forgives_forced_guesses());
    }
}

#[test]
fn a_start_cell_is_stepped_on_at_once() {
    let board = Board::new("..x.".parse().unwrap()).with_start(cell(1, 1));
    assert_board(&Game::load(board.unwrap(), Rules::Classic), "01..");
}

#[test]
fn a_start_cell_is_on_the_board() {
    assert!(
        Board::new("..x.".parse().unwrap())
            .with_start(cell(2, 1))
            .is_err()
    );
}

#[test]
fn a_loaded_game_has_no_seed() {
    assert_eq!(game("x..").seed(), None);
}
