use demine::{Game, Move, Rules, Seed, Status};

use crate::{cell, settings};

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// Plays every kind of move on every cell, with the mines in view, until the game is won.
fn win(game: &mut Game) {
    game.step(cell(1, 1)).unwrap();
    for cell in game.size().cells() {
        let moves = match game.layout().unwrap().is_mine(cell) {
            true => [Move::Flag, Move::Unflag, Move::Flag, Move::Step],
            false => [Move::Flag, Move::Unflag, Move::Step, Move::Chord],
        };
        if game.play_all(&moves.map(|verb| verb(cell))) == Ok(Status::Won) {
            return;
        }
    }
    panic!("every safe cell was stepped on without a win");
}

#[test]
fn no_move_allocates_even_in_a_clone_of_the_largest_game() {
    for mines in [200, 6_000, 20_000] {
        let original = Game::new(settings(255, 255, mines, Rules::Modern), Seed::new(1));
        let mut game = original.clone();
        assert_eq!(allocations(|| win(&mut game)), 0);
    }
}

#[test]
fn a_losing_move_does_not_allocate() {
    let mut game = crate::game("x.x");
    assert_eq!(
        allocations(|| assert_eq!(game.step(cell(1, 1)), Ok(Status::Lost))),
        0
    );
}

#[test]
fn dealing_the_same_size_again_does_not_allocate() {
    let expert = settings(16, 30, 99, Rules::Classic);
    let mut game = Game::new(expert, Seed::new(0));
    let play_another = || {
        game.deal(expert, Seed::new(1));
        win(&mut game);
    };
    assert_eq!(allocations(play_another), 0);
    assert_ne!(allocations(|| drop(Game::new(expert, Seed::new(1)))), 0);
}

#[test]
fn a_game_that_never_ends_does_not_allocate() {
    let mut game = crate::game("x..x");
    let dither = || {
        for _ in 0..10_000 {
            game.flag(cell(1, 1)).unwrap();
            game.unflag(cell(1, 1)).unwrap();
        }
    };
    assert_eq!(allocations(dither), 0);
}
