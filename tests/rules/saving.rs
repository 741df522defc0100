use demine::review::Reviewer;
use demine::{Board, Error, ErrorKind, Game, Move, Rules, SaveError, Seed, Settings, Size};

use crate::{cell, dither, game, settings};

/// Restores `game`, and checks that nothing tells the two apart, however far they are taken back.
#[track_caller]
pub fn check_round_trip(mut game: Game) {
    let saved = game.save();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    assert!(saved.starts_with("demine1.") && saved.bytes().all(is_plain));
    let mut again = Game::restore(&saved).unwrap();
    assert_eq!(again.save(), saved);
    assert_eq!(
        (again.settings(), again.seed(), again.rules(), again.stats()),
        (game.settings(), game.seed(), game.rules(), game.stats())
    );
    assert_eq!(
        (again.layout(), again.start(), again.first_step()),
        (game.layout(), game.start(), game.first_step())
    );
    assert_eq!(
        (again.start_position(), again.known_mines()),
        (game.start_position(), game.known_mines())
    );
    let mut reviewer = Reviewer::default();
    assert_eq!(reviewer.review(&again), reviewer.review(&game));
    for go in [Game::redo, Game::undo] {
        loop {
            assert!(again.faces().eq(game.faces()) && again.status() == game.status());
            let went = go(&mut game);
            assert_eq!(go(&mut again), went);
            if went.is_err() {
                break;
            }
        }
    }
}

#[test]
fn a_game_is_restored_before_and_after_its_first_step_under_all_rules() {
    for &rules in Rules::ALL {
        let mut game = Game::new(settings(6, 7, 9, rules), Seed::new(u64::MAX));
        game.flag(cell(6, 7)).unwrap();
        check_round_trip(game.clone());
        let mut again = Game::restore(&game.save()).unwrap();
        assert_eq!(again.step(cell(2, 2)), game.step(cell(2, 2)));
        assert_eq!(again.layout(), game.layout());
        check_round_trip(game.clone());
        game.undo().unwrap();
        check_round_trip(game);
    }
}

#[test]
fn a_mine_count_that_the_seed_draws_stays_one() {
    let drawn = Settings::new(Size::new(5, 5).unwrap(), None, Rules::Kata).unwrap();
    check_round_trip(Game::new(drawn, Seed::new(5)));
}

#[test]
fn a_start_cell_is_restored_even_if_it_ended_the_game() {
    for (layout, start) in [("x.x.", 2), ("x.x.", 1), ("x...", 4), ("xx", 1)] {
        let board = Board::new(layout.parse().unwrap()).with_start(cell(1, start));
        check_round_trip(Game::load(board.unwrap(), Rules::Kata));
    }
    check_round_trip(game("xx"));
}

#[test]
fn a_game_past_the_limit_of_its_history_keeps_its_steps_flags_and_failed_test_of_the_flags() {
    let mut game = Game::new(settings(6, 6, 8, Rules::Kata), Seed::new(1));
    let layout = game.layout().unwrap().clone();
    let mut clues = (layout.size().cells()).filter(|&cell| layout.number(cell) == Some(1));
    let clue = clues.next().unwrap();
    game.step(clue).unwrap();
    for mine in layout.mine_cells().skip(1).chain(clues.last()) {
        game.flag(mine).unwrap();
    }
    let beside = layout
        .size()
        .neighbours(clue)
        .find(|&cell| layout.is_mine(cell));
    game.play_all(&[Move::Flag(beside.unwrap()), Move::Chord(clue)])
        .unwrap();
    dither(&mut game, beside.unwrap(), 5_001);
    game.undo().unwrap();
    assert_eq!(Reviewer::default().review(&game).steps().len(), 2);
    check_round_trip(game);
}

fn played() -> String {
    let mut game = game("x.../...x");
    game.step(cell(1, 2)).unwrap();
    game.save()
}

#[test]
fn white_space_around_a_save_is_ignored() {
    assert!(Game::restore(&format!("\u{feff} {}\r\n", played())).is_ok());
}

#[test]
fn a_save_that_is_cut_lengthened_or_altered_anywhere_is_refused() {
    let saved = played();
    let refused = |word: String| {
        let kind = Game::restore(&word).map(drop).map_err(|error| error.kind());
        assert_eq!(kind, Err(ErrorKind::BadSave), "{word}");
    };
    for place in 0..saved.len() {
        let (before, after) = (&saved[..place], &saved[place + 1..]);
        refused(before.into());
        refused(format!("{before}{after}"));
        for other in ('!'..='~').filter(|&other| !saved[place..].starts_with(other)) {
            refused(format!("{before}{other}{after}"));
        }
    }
    refused(format!("{saved}A"));
    refused(format!("{saved}="));
}

#[test]
fn a_save_from_a_later_release_is_named_as_one() {
    let refusal = Game::restore(&played().replacen('1', "2", 1)).unwrap_err();
    assert!(matches!(
        refusal,
        Error::Save(SaveError::Newer { version: 2, .. })
    ));
}
