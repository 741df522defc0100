//! ZiNi, the greedy algorithm of Elmar Zimmermann and Christoph Nikolaus.
//!
//! A number's premium is what chording it now saves against stepping on its units one by one. The
//! highest is chorded for as long as it is not negative.

use super::unit_map::{CellRole, Place, ScanOrder, UnitMap, sum_around};
use crate::{Cell, Layout};

/// Greedy ZiNi: the clicks of a player who always makes the chord that saves most, on an open or a
/// hidden number. Ties go to the leftmost column, and then to the top row.
///
/// ```
/// let layout: demine::Layout = ".../.x./...".parse()?;
/// assert_eq!(demine::clicks::zini(&layout), 5);
/// # Ok::<(), demine::LayoutError>(())
/// ```
pub fn zini(layout: &Layout) -> u32 {
    greedy(&UnitMap::new(layout, ScanOrder::COLUMNS), |_| {})
}

/// Human ZiNi: as [`zini`], but every opening is stepped on first, and only open numbers are chorded.
///
/// ```
/// let layout: demine::Layout = ".../.x./...".parse()?;
/// assert_eq!(demine::clicks::human_zini(&layout), 6);
/// # Ok::<(), demine::LayoutError>(())
/// ```
pub fn human_zini(layout: &Layout) -> u32 {
    let map = UnitMap::new(layout, ScanOrder::COLUMNS);
    let mut game = ZiniGame::new(&map, OUT_OF_THE_RUNNING);
    for opening in 0..map.opening_count() {
        game.step(map.first_zero(opening));
    }
    game.premiums.review_all();
    for place in 0..map.roles().len() {
        if game.untouched[place] == CellRole::Lone {
            game.chord_while_it_pays(|_| {});
        }
        if game.untouched[place] == CellRole::Lone {
            game.step(place);
            game.premiums.review_around(place);
        }
    }
    game.clicks
}

/// 8-way ZiNi: the least [`zini`] of the layout's eight rotations and reflections.
///
/// ```
/// let layout: demine::Layout = ".../.x./...".parse()?;
/// assert_eq!(demine::clicks::eight_way_zini(&layout), 5);
/// # Ok::<(), demine::LayoutError>(())
/// ```
pub fn eight_way_zini(layout: &Layout) -> u32 {
    best_order(layout).0
}

/// The cells that 8-way ZiNi chords.
pub(super) fn eight_way_chords(layout: &Layout) -> Vec<Cell> {
    let map = UnitMap::new(layout, best_order(layout).1);
    let mut chords = Vec::new();
    greedy(&map, |place| chords.push(map.cell(place)));
    chords
}

fn best_order(layout: &Layout) -> (u32, ScanOrder) {
    ScanOrder::all()
        .map(|order| (greedy(&UnitMap::new(layout, order), |_| {}), order))
        .min_by_key(|&(clicks, _)| clicks)
        .expect("there are eight orders")
}

fn greedy(map: &UnitMap, note_chord: impl FnMut(Place)) -> u32 {
    let mut game = ZiniGame::new(map, 0);
    game.premiums.review_all();
    game.chord_while_it_pays(note_chord);
    // A step on a unit raises no premium, so no chord will pay again.
    game.clicks + game.unsolved
}

/// Taken from a premium, this keeps it negative whatever happens around the cell.
const OUT_OF_THE_RUNNING: i8 = 32;

struct ZiniGame<'a> {
    map: &'a UnitMap,
    /// Each cell's role until it is opened or flagged, and then [`CellRole::Margin`].
    untouched: Vec<CellRole>,
    premiums: Premiums,
    /// What a number's premium is lowered by while it is hidden, apart from the step that it needs.
    handicap: i8,
    clicks: u32,
    unsolved: u32,
}

impl<'a> ZiniGame<'a> {
    fn new(map: &'a UnitMap, handicap: i8) -> Self {
        const STEP_AND_CHORD: i8 = 2;
        let worth = |role| i8::from(role == CellRole::Lone) - i8::from(role == CellRole::Mine);
        let mut premiums = sum_around(map.roles(), map.stride(), worth);
        for (premium, role) in premiums.iter_mut().zip(map.roles()) {
            *premium -=
                STEP_AND_CHORD + handicap + OUT_OF_THE_RUNNING * i8::from(!role.is_number());
        }
        for opening in 0..map.opening_count() {
            map.members(opening).for_each(|place| premiums[place] += 1);
        }
        let lone = |role: &CellRole| u32::from(*role == CellRole::Lone);
        Self {
            map,
            untouched: map.roles().to_vec(),
            premiums: Premiums::new(premiums, map.stride()),
            handicap,
            clicks: 0,
            unsolved: map.roles().iter().map(lone).sum::<u32>() + map.opening_count() as u32,
        }
    }

    fn chord_while_it_pays(&mut self, mut note_chord: impl FnMut(Place)) {
        while let Some(place) = self.premiums.best() {
            if self.untouched[place] != CellRole::Margin {
                self.step(place);
            }
            self.clicks += 1;
            for neighbour in self.map.neighbours(place) {
                self.flag_or_open(neighbour);
            }
            self.premiums.review_around(place);
            note_chord(place);
        }
    }

    fn step(&mut self, place: Place) {
        self.clicks += 1;
        self.flag_or_open(place);
    }

    #[inline(always)]
    fn flag_or_open(&mut self, place: Place) {
        let role = self.untouched[place];
        if role == CellRole::Zero {
            return self.open_opening(self.map.opening_of(place));
        }
        // Sums take the place of branches, which no processor could predict here.
        let (is_mine, is_lone) = (role == CellRole::Mine, role == CellRole::Lone);
        self.clicks += u32::from(is_mine);
        self.unsolved -= u32::from(is_lone);
        self.premiums
            .add_around(place, i8::from(is_mine) - i8::from(is_lone));
        self.touch(place);
    }

    fn open_opening(&mut self, opening: usize) {
        self.unsolved -= 1;
        for place in self.map.members(opening) {
            self.premiums.values[place] -= 1;
            self.touch(place);
        }
    }

    /// Marks a cell as open or flagged. A number then needs no step of its own.
    #[inline(always)]
    fn touch(&mut self, place: Place) {
        let role = std::mem::replace(&mut self.untouched[place], CellRole::Margin);
        self.premiums.values[place] += i8::from(role.is_number()) * (1 + self.handicap);
    }
}

/// Every place's premium, in blocks that each know a bound on their highest.
struct Premiums {
    values: Vec<i8>,
    /// A premium may fall unnoticed, but after one has risen its block must be reviewed.
    bounds: Vec<i8>,
    stride: usize,
}

impl Premiums {
    /// A few vectors, whose highest value takes a few instructions to find.
    const BLOCK: usize = 64;

    fn new(mut values: Vec<i8>, stride: usize) -> Self {
        let blocks = values.len().div_ceil(Self::BLOCK);
        values.resize(blocks * Self::BLOCK, -OUT_OF_THE_RUNNING);
        Self {
            values,
            bounds: vec![0; blocks],
            stride,
        }
    }

    #[inline(always)]
    fn add_around(&mut self, place: Place, change: i8) {
        // A place in the margin may lack neighbours, but its change is always zero.
        let place = place
            .min(self.values.len() - self.stride - 2)
            .max(self.stride + 1);
        for middle in [place - self.stride, place, place + self.stride] {
            for value in &mut self.values[middle - 1..middle + 2] {
                *value += change;
            }
        }
    }

    fn block(&self, block: usize) -> &[i8; Self::BLOCK] {
        &self.values.as_chunks().0[block]
    }

    fn review(&mut self, block: usize) {
        self.bounds[block] = self.block(block).iter().copied().fold(i8::MIN, i8::max);
    }

    fn review_all(&mut self) {
        (0..self.bounds.len()).for_each(|block| self.review(block));
    }

    /// Reviews all that a chord at `place` can raise: the neighbours of its neighbours.
    fn review_around(&mut self, place: Place) {
        let reach = 2 * self.stride + 2;
        let last = (place + reach).min(self.values.len() - 1);
        for block in place.saturating_sub(reach) / Self::BLOCK..last / Self::BLOCK + 1 {
            self.review(block);
        }
    }

    /// The first place with the highest premium, unless that is negative.
    fn best(&mut self) -> Option<Place> {
        loop {
            let highest = self
                .bounds
                .iter()
                .copied()
                .max()
                .filter(|&highest| highest >= 0)?;
            let block = self.bounds.iter().position(|&bound| bound == highest)?;
            let mut first = u8::MAX;
            for (offset, &value) in self.block(block).iter().enumerate() {
                first = first.min(if value == highest {
                    offset as u8
                } else {
                    u8::MAX
                });
            }
            if first != u8::MAX {
                return Some(block * Self::BLOCK + usize::from(first));
            }
            self.review(block);
        }
    }
}
