//! The board of a replay as it stood after any of its moves.

use super::field::{FLAG, HIDDEN};
use super::recorded::Replay;
use crate::{Cell, Face, Game, Move, Position, Status, Tile};

/// A place in a replay, which can move both ways at the cost of the cells that change.
///
/// ```
/// use demine::replay::Replay;
///
/// let video = "Width: 4\nHeight: 1\nBoard:\n00*0\n0.00 lc (8 8)\n0.00 lr (8 8)\n0.70 rc (40 8)\n";
/// let replay = Replay::read(video.as_bytes())?;
/// let mut playback = replay.playback();
/// playback.seek(2);
/// assert_eq!(playback.position().to_string(), "01F.");
/// playback.seek(1);
/// assert_eq!(playback.position().to_string(), "01..");
/// # Ok::<(), demine::formats::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    replay: &'a Replay,
    position: Position,
    moves_made: usize,
}

impl Replay {
    /// What the player saw before move `number`, counted from 1. One more than the moves gives the end.
    pub fn position_before(&self, number: usize) -> Option<Position> {
        let mut playback = self.playback();
        playback.seek(
            number
                .checked_sub(1)
                .filter(|&made| made <= self.moves().len())?,
        );
        Some(playback.position)
    }

    /// A game that goes on from that position, with this replay's own mines.
    pub fn game_before(&self, number: usize) -> Option<Game> {
        let rules = self.rules();
        let (layout, position) = (self.layout().clone(), self.position_before(number)?);
        Some(match position.is_begun() {
            true => Game::load_at(layout, position, rules),
            false => Game::load(layout, rules),
        })
    }

    /// The game before its first move.
    pub fn playback(&self) -> Playback<'_> {
        Playback {
            replay: self,
            position: Position::hidden(self.layout().size()),
            moves_made: 0,
        }
    }
}

impl Playback<'_> {
    /// Goes to where this many of the replay's [moves](Replay::moves) have been made, or all if it has fewer.
    pub fn seek(&mut self, moves_made: usize) {
        let wanted = moves_made.min(self.replay.moves().len());
        (self.moves_made..wanted).for_each(|index| self.show(index, true));
        (wanted..self.moves_made)
            .rev()
            .for_each(|index| self.show(index, false));
        self.moves_made = wanted;
    }

    /// Shows the cells of the move at `index` as they were after it, or before.
    fn show(&mut self, index: usize, is_made: bool) {
        let (layout, symbols) = (self.replay.layout(), self.position.symbols_mut());
        match (self.replay.moves()[index].chosen, is_made) {
            (Move::Flag(cell), true) | (Move::Unflag(cell), false) => {
                symbols[layout.size().index(cell)] = FLAG;
            }
            (Move::Flag(cell), false) | (Move::Unflag(cell), true) => {
                symbols[layout.size().index(cell)] = HIDDEN;
            }
            (Move::Step(_) | Move::Chord(_), _) => {
                for opened in self.replay.course.opened_by(index) {
                    symbols[opened] = if is_made {
                        layout.symbols()[opened]
                    } else {
                        HIDDEN
                    };
                }
            }
        }
    }

    /// How many moves have been made.
    pub fn moves_made(&self) -> usize {
        self.moves_made
    }

    /// What the player saw. Unlike in a [`Game`](crate::Game), a zero may have closed cells beside it,
    /// where a flag stood as it was opened.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The replay's status after its last move, and playing before that.
    pub fn status(&self) -> Status {
        match self.moves_made == self.replay.moves().len() {
            true => self.replay.status(),
            false => Status::Playing,
        }
    }

    /// What `cell` looks like, a lost game's mines included, or `None` if it is off the board.
    pub fn face(&self, cell: Cell) -> Option<Face> {
        let tile = self.position.tile(cell)?;
        if self.status() != Status::Lost {
            return Some(tile.into());
        }
        let layout = self.replay.layout();
        let solution = layout.symbols()[layout.size().index(cell)];
        Some(match Face::after_a_loss(tile.symbol(), solution) {
            Face::Mine if self.is_exploded(cell) => Face::Exploded,
            face => face,
        })
    }

    /// Whether `cell` is a mine that has been stepped on; a chord can set off several.
    pub fn is_exploded(&self, cell: Cell) -> bool {
        let last = self.replay.moves().last();
        self.status() == Status::Lost
            && self.replay.layout().is_mine(cell)
            && last.is_some_and(|last| self.stepped_on(last.chosen).any(|other| other == cell))
    }

    /// The hidden cells that `chosen` steps on.
    pub(super) fn stepped_on(&self, chosen: Move) -> impl Iterator<Item = Cell> {
        let (step, chord) = match chosen {
            Move::Step(cell) => (Some(cell), None),
            Move::Chord(centre) => (None, Some(self.position.size().neighbours(centre))),
            Move::Flag(_) | Move::Unflag(_) => (None, None),
        };
        let cells = step.into_iter().chain(chord.into_iter().flatten());
        cells.filter(|&cell| self.position.tile(cell) == Some(Tile::Hidden))
    }
}
