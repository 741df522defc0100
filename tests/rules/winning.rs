use demine::{Error, Rules, Status};

use crate::{assert_board, cell, game, game_under};

#[test]
fn the_status_is_0_while_playing_1_after_a_win_and_2_after_a_loss() {
    let statuses = [Status::Playing, Status::Won, Status::Lost];
    assert_eq!(statuses.map(Status::code), [0, 1, 2]);
}

#[test]
fn opening_every_safe_cell_wins_under_all_rules() {
    for &rules in Rules::ALL {
        let mut game = game_under(rules, ".x.");
        assert_eq!(game.step(cell(1, 1)), Ok(Status::Playing));
        assert_eq!(game.step(cell(1, 3)), Ok(Status::Won));
    }
}

#[test]
fn after_a_win_the_board_stays_as_the_player_left_it() {
    let mut game = game("x.x");
    game.flag(cell(1, 1)).unwrap();
    assert_eq!(game.step(cell(1, 2)), Ok(Status::Won));
    assert_board(&game, "F2.");
}

#[test]
fn flagging_exactly_the_mines_wins_the_kata() {
    let mut game = game("x..x");
    assert_eq!(game.flag(cell(1, 1)), Ok(Status::Playing));
    assert_eq!(game.flag(cell(1, 4)), Ok(Status::Won));
}

#[test]
fn flagging_every_cell_does_not_win() {
    let mut game = game("x..");
    for col in [3, 2, 1] {
        assert_eq!(game.flag(cell(1, col)), Ok(Status::Playing));
    }
}

#[test]
fn taking_away_the_last_wrong_flag_wins_the_kata() {
    let mut game = game("x..");
    game.flag(cell(1, 2)).unwrap();
    game.flag(cell(1, 1)).unwrap();
    assert_eq!(game.unflag(cell(1, 2)), Ok(Status::Won));
}

#[test]
fn an_opening_that_removes_the_last_wrong_flag_wins_the_kata() {
    let mut game = game("...x.");
    game.flag(cell(1, 2)).unwrap();
    game.flag(cell(1, 4)).unwrap();
    assert_eq!(game.step(cell(1, 1)), Ok(Status::Won));
}

#[test]
fn flags_win_under_no_other_rules() {
    for rules in [Rules::Classic, Rules::Modern, Rules::NoGuess] {
        assert_eq!(
            game_under(rules, ".x.").flag(cell(1, 2)),
            Ok(Status::Playing)
        );
    }
}

#[test]
fn a_win_by_flags_needs_at_least_one_mine() {
    let mut game = game("...");
    game.flag(cell(1, 1)).unwrap();
    assert_eq!(game.unflag(cell(1, 1)), Ok(Status::Playing));
}

#[test]
fn the_status_changes_only_through_a_move_that_changes_the_board() {
    let mut game = game("x");
    assert_eq!(game.unflag(cell(1, 1)), Ok(Status::Playing));
    assert_eq!(game.flag(cell(1, 1)), Ok(Status::Won));
}

#[test]
fn a_finished_game_refuses_every_move() {
    for last_step in [cell(1, 1), cell(1, 2)] {
        let mut game = game("x.");
        let status = game.step(last_step).unwrap();
        assert_eq!(game.step(cell(1, 1)), Err(Error::GameOver));
        assert_eq!(game.flag(cell(1, 1)), Err(Error::GameOver));
        assert_eq!(game.status(), status);
    }
}
