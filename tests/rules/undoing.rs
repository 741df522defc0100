use demine::review::{Reviewer, Verdict};
use demine::solver::{Level, Player};
use demine::{Error, ErrorKind, Game, Layout, Move, Rules, Seed, Status};

use crate::{assert_board, cell, dither, game, game_under, settings};

#[test]
fn undo_takes_back_a_whole_opening_and_gives_back_the_flags_that_it_took() {
    let mut game = game("x.x.../......");
    game.flag(cell(2, 5)).unwrap();
    game.step(cell(1, 6)).unwrap();
    assert_board(&game, "...100 ...100");
    assert_eq!(game.undo(), Ok(Status::Playing));
    assert_board(&game, "...... ....F.");
    assert_eq!((game.flags(), game.open_cells()), (1, 0));
}

#[test]
fn undo_takes_back_a_loss_and_a_win() {
    let mut game = game("x..");
    for (last, end) in [
        (Move::Step(cell(1, 1)), Status::Lost),
        (Move::Step(cell(1, 3)), Status::Won),
        (Move::Flag(cell(1, 1)), Status::Won),
    ] {
        assert_eq!(game.play(last), Ok(end));
        assert_eq!(game.undo(), Ok(Status::Playing));
        assert_board(&game, "...");
        assert_eq!(game.exploded().count(), 0);
    }
}

#[test]
fn a_move_that_did_nothing_is_not_undone_and_does_not_end_redo() {
    let mut game = game("x.x.");
    game.step(cell(1, 2)).unwrap();
    game.step(cell(1, 2)).unwrap();
    game.undo().unwrap();
    assert_eq!(game.undo(), Err(Error::NothingToUndo));
    game.unflag(cell(1, 1)).unwrap();
    game.redo().unwrap();
    assert_board(&game, ".2..");
}

#[test]
fn another_move_ends_redo() {
    let mut game = game("x.x.");
    game.step(cell(1, 2)).unwrap();
    game.undo().unwrap();
    game.flag(cell(1, 1)).unwrap();
    assert_eq!(game.redo().unwrap_err().kind(), ErrorKind::NoMove);
}

#[test]
fn a_start_cell_is_not_undone_and_a_restart_steps_on_it() {
    let board = demine::Board::new("x.x.".parse().unwrap()).with_start(cell(1, 2));
    let mut game = Game::load(board.unwrap(), Rules::Classic);
    assert!(!game.can_undo());
    game.step(cell(1, 1)).unwrap();
    game.restart();
    assert_board(&game, ".2..");
    assert!(!game.can_undo() && !game.can_redo());
}

#[test]
fn as_many_moves_as_cells_and_a_thousand_more_can_be_undone() {
    for (flag_moves, undoable) in [(1_003, 1_004), (1_004, 1_004), (20_001, 1_004)] {
        let mut game = game("x.x.");
        game.step(cell(1, 2)).unwrap();
        dither(&mut game, cell(1, 1), flag_moves);
        let last = game.to_string();
        assert_eq!(std::iter::from_fn(|| game.undo().ok()).count(), undoable);
        assert_eq!(game.open_cells(), u32::from(flag_moves >= undoable));
        assert_eq!(std::iter::from_fn(|| game.redo().ok()).count(), undoable);
        assert_eq!(game.to_string(), last);
    }
}

/// A dealt game, set back to its beginning in each of the two ways.
fn begun_again(rules: Rules) -> [(Game, Layout); 2] {
    [Game::restart, |game: &mut Game| drop(game.undo())].map(|set_back| {
        let mut game = Game::new(settings(9, 9, 20, rules), Seed::new(3));
        game.step(cell(7, 3)).unwrap();
        let layout = game.layout().unwrap().clone();
        set_back(&mut game);
        (game, layout)
    })
}

#[test]
fn the_layout_stays_wherever_the_next_first_step_goes() {
    for (mut game, layout) in begun_again(Rules::Modern) {
        assert_eq!(game.view().rules(), Rules::Kata);
        assert_eq!(
            game.step(layout.mine_cells().next().unwrap()),
            Ok(Status::Lost)
        );
        assert_eq!(
            (game.layout(), game.seed()),
            (Ok(&layout), Some(Seed::new(3)))
        );
    }
}

#[test]
fn the_player_begins_again_where_the_mines_were_laid() {
    let player = &mut Player::new(Level::Fast);
    for (game, _) in begun_again(Rules::NoGuess) {
        let hint = game.hint(player).unwrap();
        assert_eq!(hint.to_string(), "step 7 3  # the first step is safe");
        assert_eq!(game.next_steps(player), Ok(&[cell(7, 3)][..]));
        assert_eq!(game.clone().play_round(player), Ok(vec![hint]));
        assert_eq!(game.clone().play_out(player), Ok(Status::Won));
    }
}

#[test]
fn a_review_takes_a_first_step_for_protected_only_where_the_mines_were_laid() {
    for (game, layout) in begun_again(Rules::Classic) {
        let elsewhere = layout.size().cells().find(|&cell| !layout.is_mine(cell));
        for (first_step, is_protected) in [(cell(7, 3), true), (elsewhere.unwrap(), false)] {
            let mut game = game.clone();
            game.step(first_step).unwrap();
            let review = Reviewer::default().review(&game);
            assert_eq!(
                review.steps()[0].appraisal.verdict == Some(Verdict::Safe),
                is_protected
            );
            assert_eq!(review.luck().is_some(), is_protected);
        }
    }
}

#[test]
fn a_review_has_the_steps_that_stand_however_long_ago_they_were_made() {
    let layout = "x.../..../...x/.x..";
    let (mut winding, mut straight) = (game(layout), game(layout));
    for step in [cell(1, 2), cell(2, 1), cell(3, 3)] {
        winding.step(cell(4, 2)).unwrap();
        winding.undo().unwrap();
        winding.step(step).unwrap();
        dither(&mut winding, cell(1, 1), 3_000);
        straight.step(step).unwrap();
    }
    let mut reviewer = Reviewer::default();
    assert_eq!(reviewer.review(&winding), reviewer.review(&straight));
    assert_eq!(reviewer.review(&winding).steps().len(), 3);
}

#[test]
fn a_player_that_followed_the_game_answers_after_an_undo_as_a_new_one_does() {
    let mut follower = Player::new(Level::Fast);
    for seed in 0..5 {
        let mut game = Game::new(settings(9, 9, 15, Rules::Modern), Seed::new(seed));
        game.play_out(&mut follower).unwrap();
        while game.undo().is_ok() {
            let expected = Player::new(Level::Fast)
                .steps(game.view())
                .unwrap()
                .to_vec();
            assert_eq!(follower.steps(game.view()).unwrap(), expected);
        }
    }
}

#[test]
fn a_mine_whose_proof_was_undone_is_proved_again() {
    let player = &mut Player::new(Level::Fast);
    let mut game = game_under(Rules::Classic, ".x..x.");
    let opening = [Move::Step(cell(1, 1)), Move::Step(cell(1, 3))];
    game.play_all(&opening).unwrap();
    game.flag(cell(1, 2)).unwrap();
    let round = game.play_round(player).unwrap();
    assert_eq!(round[0].reason().proof()[0].mines, [cell(1, 2)]);
    for _ in &round {
        game.undo().unwrap();
    }
    assert_eq!(game.play_round(player), Ok(round));
}
