//! The fewest clicks as a choice of the numbers to chord.
//!
//! A chord opens its neighbours, and through an opening all of that one's border. So chords and
//! openings form chains, each of which needs one step to start it, and a set of chords takes
//!
//! ```text
//! chords + mines that they touch + chains + lone cells that no chord is on or beside
//! ```
//!
//! clicks. The problem may cover only a window of the board, with the chords outside it fixed.

use std::ops::Range;

use super::unit_map::{CellRole, Place, UnitMap};
use crate::Size;

/// A rectangle of a map, in lines and in cells along them.
pub(super) struct BoardWindow {
    pub lines: Range<usize>,
    pub along: Range<usize>,
}

impl BoardWindow {
    /// All of a board that is scanned by rows.
    pub fn whole(size: Size) -> Self {
        Self {
            lines: 0..size.rows() as usize,
            along: 0..size.cols() as usize,
        }
    }

    pub fn places(&self, map: &UnitMap) -> impl Iterator<Item = Place> {
        let line = move |line| self.along.clone().map(move |along| map.place(line, along));
        self.lines.clone().flat_map(line)
    }
}

/// A number that may be chorded. Its lists hold indices into those of the problem.
#[derive(Default)]
pub(super) struct Candidate {
    pub place: Place,
    /// The items that a chord here must flag.
    pub mines: Vec<usize>,
    /// The items that it opens, or is.
    pub lone: Vec<usize>,
    /// The fixed chains that it touches.
    pub fixed_chains: Vec<usize>,
    /// The candidates that it touches.
    pub links: Vec<usize>,
}

impl Candidate {
    pub fn items(&self) -> impl Iterator<Item = usize> {
        self.mines.iter().chain(&self.lone).copied()
    }

    /// Whether chords here and on `other`, which is candidate `index`, are always in one chain.
    pub fn is_chained_to(&self, index: usize, other: &Self) -> bool {
        self.links.contains(&index) || self.shares_a_fixed_chain_with(other)
    }

    pub fn shares_a_fixed_chain_with(&self, other: &Self) -> bool {
        self.fixed_chains
            .iter()
            .any(|fixed_chain| other.fixed_chains.contains(fixed_chain))
    }
}

/// The candidates, and all that ties one's worth to the choices at others.
pub(super) struct ChordProblem {
    pub candidates: Vec<Candidate>,
    /// The candidates around each item. That is a mine, which costs a click if any of them is chorded, or
    /// a lone cell, which then saves one.
    pub items: Vec<Vec<usize>>,
    /// The candidates around each fixed chain. That is a chain which is there whatever is chosen: an opening, or
    /// fixed chords with the openings that they touch.
    pub fixed_chains: Vec<Vec<usize>>,
    /// The [`UnitMap::stride`] of the candidates' places.
    pub stride: usize,
    /// How many places were flood-filled to find the fixed chains.
    pub flooded: usize,
}

impl ChordProblem {
    /// The choice within `window`, given the `fixed` chords, none of which lies in it.
    pub fn new(map: &UnitMap, window: &BoardWindow, fixed: &[bool]) -> Self {
        let mut problem = Self {
            candidates: Vec::new(),
            items: Vec::new(),
            fixed_chains: Vec::new(),
            stride: map.stride(),
            flooded: 0,
        };
        let mut labels = Labels::new(map, fixed);
        for place in window
            .places(map)
            .filter(|&place| map.role(place).is_number())
        {
            problem.add_candidate(place, &mut labels);
        }
        problem.flooded = labels.flooded;
        problem
    }

    fn add_candidate(&mut self, place: Place, labels: &mut Labels) {
        let (map, index) = (labels.map, self.candidates.len());
        let mut candidate = Candidate {
            place,
            ..Candidate::default()
        };
        for near in map.neighbours(place).into_iter().chain([place]) {
            if let Some(other) = labels.candidates[near].map(usize::from) {
                candidate.links.push(other);
                self.candidates[other].links.push(index);
            }
            match map.role(near) {
                CellRole::Mine if labels.is_an_item(near) => {
                    candidate
                        .mines
                        .push(enrol(&mut self.items, labels.item(near), index));
                }
                CellRole::Lone if labels.is_an_item(near) => {
                    candidate
                        .lone
                        .push(enrol(&mut self.items, labels.item(near), index));
                }
                _ if labels.is_in_a_fixed_chain(near) => {
                    let fixed_chain = labels.fixed_chain(near);
                    if !candidate.fixed_chains.contains(&fixed_chain) {
                        candidate.fixed_chains.push(enrol(
                            &mut self.fixed_chains,
                            fixed_chain,
                            index,
                        ));
                    }
                }
                _ => {}
            }
        }
        labels.candidates[place] = Some(index as u16);
        self.candidates.push(candidate);
    }
}

/// Adds `candidate` to the list with that `number`, which is at most one past the last.
fn enrol(lists: &mut Vec<Vec<usize>>, number: usize, candidate: usize) -> usize {
    if number == lists.len() {
        lists.push(Vec::with_capacity(9));
    }
    lists[number].push(candidate);
    number
}

/// The numbers that places have been given, as they were met. A board has fewer than 2¹⁶ cells.
struct Labels<'a> {
    map: &'a UnitMap,
    fixed: &'a [bool],
    candidates: Vec<Option<u16>>,
    /// A place's item or fixed chain, as none is both.
    numbers: Vec<Option<u16>>,
    items: u16,
    fixed_chains: u16,
    flooded: usize,
}

impl<'a> Labels<'a> {
    fn new(map: &'a UnitMap, fixed: &'a [bool]) -> Self {
        Self {
            map,
            fixed,
            candidates: vec![None; fixed.len()],
            numbers: vec![None; fixed.len()],
            items: 0,
            fixed_chains: 0,
            flooded: 0,
        }
    }

    /// Whether no fixed chord flags or opens the cell.
    fn is_an_item(&self, place: Place) -> bool {
        !self.fixed[place]
            && !self
                .map
                .neighbours(place)
                .iter()
                .any(|&near| self.fixed[near])
    }

    fn is_in_a_fixed_chain(&self, place: Place) -> bool {
        self.fixed[place] || self.map.role(place) == CellRole::Zero
    }

    fn item(&mut self, place: Place) -> usize {
        let next = || {
            self.items += 1;
            self.items - 1
        };
        (*self.numbers[place].get_or_insert_with(next)).into()
    }

    /// The fixed chain of a zero or a fixed chord, which is flood-filled when it is first met.
    fn fixed_chain(&mut self, place: Place) -> usize {
        if let Some(fixed_chain) = self.numbers[place] {
            return fixed_chain.into();
        }
        let fixed_chain = self.fixed_chains;
        self.fixed_chains += 1;
        self.numbers[place] = Some(fixed_chain);
        let mut pending = vec![place];
        while let Some(member) = pending.pop() {
            self.flooded += 1;
            for near in self.map.neighbours(member) {
                if self.is_in_a_fixed_chain(near)
                    && self.numbers[near].replace(fixed_chain).is_none()
                {
                    pending.push(near);
                }
            }
        }
        fixed_chain.into()
    }
}
