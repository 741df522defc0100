use demine::{Face, Move, Position, Status};

use crate::{cell, game};

#[test]
fn a_loss_shows_every_mine_and_which_flags_were_right() {
    let mut game = game("x.x/.../x.x/x..");
    let flags = [cell(1, 1), cell(1, 2), cell(2, 1), cell(3, 3)].map(Move::Flag);
    game.play_all(&flags).unwrap();
    game.step(cell(2, 2)).unwrap();
    assert_eq!(game.face(cell(1, 2)), Some(Face::Flag));
    assert_eq!(game.chord(cell(2, 2)), Ok(Status::Lost));

    let mut codes = [0; 12];
    game.write_codes(&mut codes);
    assert_eq!(codes, [13, 14, 12, 14, 4, 2, 12, 3, 13, 11, 9, 9]);
    assert!(game.exploded().eq([cell(1, 3), cell(3, 1)]));
    assert_eq!(game.face(cell(5, 1)), None);
    assert_eq!(
        Position::from_codes(game.size(), &codes).as_ref(),
        Ok(game.position())
    );
}
