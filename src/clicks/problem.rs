//! The fewest clicks as a choice of the numbers to chord.
//!
//! A chord opens its neighbours, and through an opening all of that one's shore. So chords and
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
pub(super) struct Site {
    pub place: Place,
    /// The stakes that a chord here must flag.
    pub mines: Vec<usize>,
    /// The stakes that it opens, or is.
    pub lone: Vec<usize>,
    /// The hubs that it touches.
    pub hubs: Vec<usize>,
    /// The sites that it touches.
    pub links: Vec<usize>,
}

impl Site {
    pub fn stakes(&self) -> impl Iterator<Item = usize> {
        self.mines.iter().chain(&self.lone).copied()
    }

    /// Whether chords here and on `other`, which is site `index`, are always in one chain.
    pub fn is_chained_to(&self, index: usize, other: &Self) -> bool {
        self.links.contains(&index) || self.shares_a_hub_with(other)
    }

    pub fn shares_a_hub_with(&self, other: &Self) -> bool {
        self.hubs.iter().any(|hub| other.hubs.contains(hub))
    }
}

/// The sites, and all that ties one's worth to the choices at others.
pub(super) struct ChordProblem {
    pub sites: Vec<Site>,
    /// The sites around each stake. That is a mine, which costs a click if any of them is chorded, or
    /// a lone cell, which then saves one.
    pub stakes: Vec<Vec<usize>>,
    /// The sites around each hub. That is a chain which is there whatever is chosen: an opening, or
    /// fixed chords with the openings that they touch.
    pub hubs: Vec<Vec<usize>>,
    /// The [`UnitMap::stride`] of the sites' places.
    pub stride: usize,
    /// How many places were flood-filled to find the hubs.
    pub flooded: usize,
}

impl ChordProblem {
    /// The choice within `window`, given the `fixed` chords, none of which lies in it.
    pub fn new(map: &UnitMap, window: &BoardWindow, fixed: &[bool]) -> Self {
        let mut problem = Self {
            sites: Vec::new(),
            stakes: Vec::new(),
            hubs: Vec::new(),
            stride: map.stride(),
            flooded: 0,
        };
        let mut labels = Labels::new(map, fixed);
        for place in window
            .places(map)
            .filter(|&place| map.role(place).is_number())
        {
            problem.add_site(place, &mut labels);
        }
        problem.flooded = labels.flooded;
        problem
    }

    fn add_site(&mut self, place: Place, labels: &mut Labels) {
        let (map, index) = (labels.map, self.sites.len());
        let mut site = Site {
            place,
            ..Site::default()
        };
        for near in map.neighbours(place).into_iter().chain([place]) {
            if let Some(other) = labels.sites[near].map(usize::from) {
                site.links.push(other);
                self.sites[other].links.push(index);
            }
            match map.role(near) {
                CellRole::Mine if labels.is_at_stake(near) => {
                    site.mines
                        .push(enrol(&mut self.stakes, labels.stake(near), index));
                }
                CellRole::Lone if labels.is_at_stake(near) => {
                    site.lone
                        .push(enrol(&mut self.stakes, labels.stake(near), index));
                }
                _ if labels.is_in_a_hub(near) => {
                    let hub = labels.hub(near);
                    if !site.hubs.contains(&hub) {
                        site.hubs.push(enrol(&mut self.hubs, hub, index));
                    }
                }
                _ => {}
            }
        }
        labels.sites[place] = Some(index as u16);
        self.sites.push(site);
    }
}

/// Adds `site` to the list with that `number`, which is at most one past the last.
fn enrol(lists: &mut Vec<Vec<usize>>, number: usize, site: usize) -> usize {
    if number == lists.len() {
        lists.push(Vec::with_capacity(9));
    }
    lists[number].push(site);
    number
}

/// The numbers that places have been given, as they were met. A board has fewer than 2¹⁶ cells.
struct Labels<'a> {
    map: &'a UnitMap,
    fixed: &'a [bool],
    sites: Vec<Option<u16>>,
    /// A place's stake or hub, as none is both.
    numbers: Vec<Option<u16>>,
    stakes: u16,
    hubs: u16,
    flooded: usize,
}

impl<'a> Labels<'a> {
    fn new(map: &'a UnitMap, fixed: &'a [bool]) -> Self {
        Self {
            map,
            fixed,
            sites: vec![None; fixed.len()],
            numbers: vec![None; fixed.len()],
            stakes: 0,
            hubs: 0,
            flooded: 0,
        }
    }

    /// Whether no fixed chord flags or opens the cell.
    fn is_at_stake(&self, place: Place) -> bool {
        !self.fixed[place]
            && !self
                .map
                .neighbours(place)
                .iter()
                .any(|&near| self.fixed[near])
    }

    fn is_in_a_hub(&self, place: Place) -> bool {
        self.fixed[place] || self.map.role(place) == CellRole::Zero
    }

    fn stake(&mut self, place: Place) -> usize {
        let next = || {
            self.stakes += 1;
            self.stakes - 1
        };
        (*self.numbers[place].get_or_insert_with(next)).into()
    }

    /// The hub of a zero or a fixed chord, which is flood-filled when it is first met.
    fn hub(&mut self, place: Place) -> usize {
        if let Some(hub) = self.numbers[place] {
            return hub.into();
        }
        let hub = self.hubs;
        self.hubs += 1;
        self.numbers[place] = Some(hub);
        let mut pending = vec![place];
        while let Some(member) = pending.pop() {
            self.flooded += 1;
            for near in self.map.neighbours(member) {
                if self.is_in_a_hub(near) && self.numbers[near].replace(hub).is_none() {
                    pending.push(near);
                }
            }
        }
        hub.into()
    }
}
