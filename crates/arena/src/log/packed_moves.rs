//! A game's moves in under two characters each.
//!
//! A move is the distance in reading order from the previous move's cell, as a base-64 quantity of
//! variable length like those in source maps, after a mark if it is not a step.

use demine_core::{Move, Size};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A digit holds five bits, the lowest first, and this bit if another digit follows.
const MORE: usize = 32;
/// The digits that the distance across the largest board takes.
const MAX_DIGITS: u32 = 4;
/// The most characters kept of one game: enough for three moves on each cell of any board.
const MAX_LENGTH: usize = 1 << 20;

/// The moves of a game, packed as they are played.
#[derive(Debug, Default)]
pub struct PackedMoves {
    text: String,
    previous: usize,
}

impl PackedMoves {
    pub fn clear(&mut self) {
        self.text.clear();
        self.previous = 0;
    }

    /// Adds a move whose cell is on a board of `size`.
    pub fn push(&mut self, size: Size, played: Move) {
        if self.text.len() > MAX_LENGTH {
            return;
        }
        match played {
            Move::Step(_) => {}
            Move::Flag(_) => self.text.push('!'),
            Move::Unflag(_) => self.text.push('?'),
            Move::Chord(_) => self.text.push('*'),
            other => unreachable!("a log has no mark for {other}"),
        }
        let index = size.index(played.cell());
        let mut quantity = 2 * index.abs_diff(self.previous) + usize::from(index < self.previous);
        self.previous = index;
        while quantity >= MORE {
            self.text.push(char::from(DIGITS[MORE + quantity % MORE]));
            quantity /= MORE;
        }
        self.text.push(char::from(DIGITS[quantity]));
    }

    /// The packed moves, unless there were too many to keep.
    pub fn text(&self) -> Option<&str> {
        (self.text.len() <= MAX_LENGTH).then_some(&self.text)
    }
}

/// The moves that `text` stands for, all on a board of `size`.
pub fn unpack_moves(size: Size, text: &str) -> Result<Vec<Move>, String> {
    let (mut moves, mut rest, mut index) = (Vec::new(), text.as_bytes(), 0_usize);
    while let [first, after_mark @ ..] = rest {
        let damaged = || format!("packed move {} is damaged", moves.len() + 1);
        let (action, digits): (fn(_) -> _, _) = match first {
            b'!' => (Move::Flag, after_mark),
            b'?' => (Move::Unflag, after_mark),
            b'*' => (Move::Chord, after_mark),
            _ => (Move::Step, rest),
        };
        let (distance, after) = read_distance(digits).ok_or_else(damaged)?;
        let on_board = index
            .checked_add_signed(distance)
            .filter(|&at| at < size.area() as usize);
        (index, rest) = (on_board.ok_or_else(damaged)?, after);
        moves.push(action(size.cell(index)));
    }
    Ok(moves)
}

fn read_distance(mut rest: &[u8]) -> Option<(isize, &[u8])> {
    let mut quantity = 0;
    for place in 0..MAX_DIGITS {
        let character = rest.split_off_first()?;
        let digit = DIGITS.iter().position(|known| known == character)?;
        quantity += digit % MORE * MORE.pow(place);
        if digit < MORE {
            let distance = (quantity / 2) as isize;
            return Some((
                if quantity % 2 == 1 {
                    -distance
                } else {
                    distance
                },
                rest,
            ));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use demine_core::Cell;

    use super::*;

    fn pack(size: Size, moves: impl IntoIterator<Item = Move>) -> Option<String> {
        let mut packed = PackedMoves::default();
        moves
            .into_iter()
            .for_each(|played| packed.push(size, played));
        packed.text().map(str::to_owned)
    }

    #[test]
    fn the_manuals_example_packs_as_it_says() {
        let moves = [
            Move::Step(Cell::new(1, 1)),
            Move::Step(Cell::new(2, 1)),
            Move::Flag(Cell::new(1, 30)),
        ];
        assert_eq!(pack(Size::new(16, 30).unwrap(), moves).unwrap(), "A8B!D");
    }

    #[test]
    fn every_kind_of_move_survives_the_longest_jumps() {
        let size = Size::new(255, 255).unwrap();
        let (first, last) = (Cell::new(1, 1), Cell::new(255, 255));
        let moves = [
            Move::Chord(last),
            Move::Flag(first),
            Move::Unflag(first),
            Move::Step(last),
        ];
        assert_eq!(
            unpack_moves(size, &pack(size, moves).unwrap()).unwrap(),
            moves
        );
    }

    #[test]
    fn a_move_that_is_cut_off_unknown_or_off_the_board_is_refused() {
        for text in ["Ag", "A!", "A ", "AD", "AS", "Agggggggggggggggg"] {
            let refusal = unpack_moves(Size::new(3, 3).unwrap(), text).unwrap_err();
            assert_eq!(refusal, "packed move 2 is damaged", "{text}");
        }
    }

    #[test]
    fn a_game_with_too_many_moves_keeps_none() {
        let steps = |count| std::iter::repeat_n(Move::Step(Cell::new(1, 1)), count);
        let size = Size::new(3, 3).unwrap();
        assert_eq!(pack(size, steps(MAX_LENGTH)).unwrap().len(), MAX_LENGTH);
        assert_eq!(pack(size, steps(MAX_LENGTH + 1)), None);
    }
}
