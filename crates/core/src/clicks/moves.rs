//! From the cells to chord to the moves that clear the board.

use std::collections::VecDeque;

use super::unit_map::{CellRole, Place, UnitMap};
use crate::Move;

/// Moves that open every safe cell, with a chord on each place for which `chorded` holds, unless it
/// would open nothing. Each chain of chords starts with one step, and the units that are left get one each.
pub(super) fn clearing_moves(map: &UnitMap, chorded: &[bool]) -> Vec<Move> {
    let mut clearing = Clearing {
        map,
        chorded,
        untouched: map.roles().to_vec(),
        ready: VecDeque::new(),
        moves: Vec::new(),
    };
    let places = 0..chorded.len();
    let is_unit = |&place: &Place| matches!(map.role(place), CellRole::Zero | CellRole::Lone);
    for place in places
        .clone()
        .filter(|&place| chorded[place])
        .chain(places.filter(is_unit))
    {
        clearing.start_at(place);
    }
    clearing.moves
}

struct Clearing<'a> {
    map: &'a UnitMap,
    chorded: &'a [bool],
    /// Each cell's role until it is opened or flagged, and then [`CellRole::Margin`].
    untouched: Vec<CellRole>,
    /// The open cells that are still to be chorded.
    ready: VecDeque<Place>,
    moves: Vec<Move>,
}

impl Clearing<'_> {
    /// Steps on `place` if it is hidden, and makes every chord that this leads to.
    fn start_at(&mut self, place: Place) {
        if self.is_hidden_and_safe(place) {
            self.moves.push(Move::Step(self.map.cell(place)));
            self.open(place);
        }
        while let Some(number) = self.ready.pop_front() {
            self.chord(number);
        }
    }

    fn chord(&mut self, number: Place) {
        let neighbours = self.map.neighbours(number);
        if !neighbours
            .iter()
            .any(|&place| self.is_hidden_and_safe(place))
        {
            return;
        }
        for place in neighbours {
            if self.untouched[place] == CellRole::Mine {
                self.moves.push(Move::Flag(self.map.cell(place)));
            }
            self.open(place);
        }
        self.moves.push(Move::Chord(self.map.cell(number)));
    }

    fn open(&mut self, place: Place) {
        if self.untouched[place] == CellRole::Zero {
            let map = self.map;
            map.members(map.opening_of(place))
                .for_each(|member| self.touch(member));
        } else {
            self.touch(place);
        }
    }

    fn touch(&mut self, place: Place) {
        let role = std::mem::replace(&mut self.untouched[place], CellRole::Margin);
        if role.is_number() && self.chorded[place] {
            self.ready.push_back(place);
        }
    }

    fn is_hidden_and_safe(&self, place: Place) -> bool {
        !matches!(self.untouched[place], CellRole::Margin | CellRole::Mine)
    }
}
