use demine::{Cell, Move, Position, Size, Tile};

use crate::cell;

#[test]
fn a_position_is_the_same_as_text_as_tiles_and_as_codes() {
    let position: Position = "012345/678.F.".parse().unwrap();
    let mut codes = [u8::MAX; 13];
    position.write_codes(&mut codes);
    assert_eq!(codes, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 9, u8::MAX]);
    let tiles: Vec<Tile> = position.tiles().collect();
    assert_eq!(
        Position::from_codes(position.size(), &codes[..12]).unwrap(),
        position
    );
    assert_eq!(
        Position::from_tiles(position.size(), &tiles).unwrap(),
        position
    );
}

#[test]
fn values_that_are_no_position_are_refused_with_their_cell() {
    let size = Size::new(1, 2).unwrap();
    let mut position = Position::hidden(size);
    let refusals = [
        Position::from_codes(size, &[0]).unwrap_err(),
        Position::from_codes(size, &[0, 15]).unwrap_err(),
        Position::from_tiles(size, &[Tile::Open(255), Tile::Flag]).unwrap_err(),
        position.set(cell(2, 1), Tile::Flag).unwrap_err(),
        position.set(cell(1, 1), Tile::Open(9)).unwrap_err(),
    ];
    assert_eq!(
        refusals.map(|refusal| refusal.to_string()),
        [
            "a board of 1 by 2 has 2 cells, not 1",
            "cell 1 2 is 15; a cell is its number, 0 to 8, or 9 for hidden or 10 for a flag",
            "cell 1 1 is open with 255; a number is 0 to 8",
            "row 2 is not between 1 and 1",
            "cell 1 1 is open with 9; a number is 0 to 8",
        ]
    );
    position.set(cell(1, 2), Tile::Open(8)).unwrap();
    assert_eq!(position.as_bytes(), b".8");
}

#[test]
fn cells_and_moves_are_read_as_they_are_written() {
    for text in ["3 12", " 3,12 ", "3 , 12", "3\t12"] {
        assert_eq!(text.parse(), Ok(cell(3, 12)));
        assert_eq!(text.parse(), Ok(Move::Step(cell(3, 12))));
    }
    for verb in [Move::Step, Move::Flag, Move::Unflag, Move::Chord] {
        assert_eq!(verb(cell(3, 12)).to_string().parse(), Ok(verb(cell(3, 12))));
    }
    assert_eq!("C 3,12".parse(), Ok(Move::Chord(cell(3, 12))));
    for text in [
        "", "3", "3 1 2", "3,,1", "-3 1", "3 x", "jump 3 1", "flag", "flag 3",
    ] {
        assert!(text.parse::<Cell>().is_err() && text.parse::<Move>().is_err());
    }
}
