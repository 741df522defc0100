//! What the cells of a lattice show, each looked at when it is first asked for.

use std::collections::BTreeMap;

use crate::glyphs::{Chances, Glyph};
use crate::lattice::{Lattice, Place};
use crate::likeness::Thumbnail;
use crate::picture::{AXES, Colour, PATCH, Patch, Picture, quantile};

/// A glyph with a lower chance is looked at again, from a little to each side.
const CLEAR: f32 = 0.97;
/// One that is still below this is in doubt.
const SURE: f32 = 0.85;
const GLANCES: [[f32; 2]; 4] = [[-0.05, -0.02], [0.02, -0.05], [0.05, 0.02], [-0.02, 0.05]];
const MOST_BLANKS: usize = 8;
/// A small glyph is looked at in this share of its cell's side.
const CLOSER: f32 = 0.6;
/// A cell is looked at again once a better fit has moved it by this share of its side.
const MOVED: f32 = 0.07;

/// Fills that differ by fewer levels of colour are alike.
const ALIKE: f32 = 13.0;

pub struct Survey<'a> {
    pub picture: &'a Picture,
    pub lattice: Lattice,
    seen: BTreeMap<Place, Look>,
    /// Some clearly blank cells, of which a board has many copies.
    blanks: Vec<(Thumbnail, Chances)>,
    /// How many patches have been looked at.
    pub work: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub glyph: Glyph,
    pub chance: f32,
    pub chances: Chances,
    pub ground: Ground,
    pub thumbnail: Thumbnail,
    corner: [f32; 2],
    is_settled: bool,
}

/// A cell's look without its glyph.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub fill: Colour,
    rims: [Colour; 4],
}

impl<'a> Survey<'a> {
    pub fn new(picture: &'a Picture, lattice: Lattice) -> Self {
        Self {
            picture,
            lattice,
            seen: BTreeMap::new(),
            blanks: Vec::new(),
            work: 0,
        }
    }

    pub fn look(&mut self, place: Place) -> Look {
        let (corner, pitch) = (self.lattice.corner(place), self.lattice.pitch);
        let is_in_place = |look: &&Look| {
            AXES.iter()
                .all(|&axis| (look.corner[axis] - corner[axis]).abs() < MOVED * pitch[axis])
        };
        if let Some(&look) = self.seen.get(&place).filter(is_in_place) {
            return look;
        }
        let patch = self.picture.patch(corner, pitch);
        let thumbnail = Thumbnail::of(&patch);
        let known = self
            .blanks
            .iter()
            .find(|blank| blank.0.is_the_same_as(&thumbnail));
        let (is_new, chances) = (
            known.is_none(),
            known.map_or_else(|| Chances::of(&patch), |blank| blank.1),
        );
        let (glyph, chance) = chances.best();
        if is_new && glyph == Glyph::Blank && chance >= CLEAR && self.blanks.len() < MOST_BLANKS {
            self.blanks.push((thumbnail, chances));
        }
        let look = Look {
            glyph,
            chance,
            chances,
            ground: Ground::of(&patch),
            thumbnail,
            corner,
            is_settled: chance >= CLEAR,
        };
        self.work += 1;
        self.seen.insert(place, look);
        look
    }

    /// The same with more care, where one glance leaves a doubt.
    pub fn study(&mut self, place: Place) -> Look {
        let mut look = self.look(place);
        if !look.is_settled {
            let (lattice, picture) = (self.lattice, self.picture);
            // `zoom` is the share of the cell's side that is taken for all of it.
            let patch = |shift: [f32; 2], zoom: f32| {
                let shifted = lattice.shifted(shift.map(|shift| zoom * shift + (1.0 - zoom) / 2.0));
                picture.patch(
                    shifted.corner(place),
                    lattice.pitch.map(|pitch| zoom * pitch),
                )
            };
            let zoom = if is_clear_around(&patch([0.0; 2], CLOSER)) {
                CLOSER
            } else {
                1.0
            };
            let glance = |shift| Chances::of(&patch(shift, zoom));
            look.chances = Chances::mean(&GLANCES.map(glance)).of_a_cell();
            (look.glyph, look.chance) = look.chances.best();
            look.is_settled = true;
            self.work += GLANCES.len();
            self.seen.insert(place, look);
        }
        look
    }
}

/// Whether `patch` has a glyph that keeps off the rim of its cell.
fn is_clear_around(patch: &Patch) -> bool {
    let ground = Ground::of(patch).fill;
    let ink = |lines: &[usize]| {
        let pixels = lines.iter().flat_map(|&line| {
            (2..PATCH - 2).flat_map(move |along| [patch[line][along], patch[along][line]])
        });
        pixels
            .map(|pixel| distance(pixel, ground))
            .fold(0.0, f32::max)
    };
    4.0 * ink(&[2, PATCH - 3]) + 10.0 < ink(&[7, 9, 10, 12])
}

impl Look {
    /// The number of mines around it, if it surely shows one.
    pub fn number(self) -> Option<u8> {
        match self.glyph {
            Glyph::Digit(number @ ..=8) if self.is_sure() => Some(number),
            _ => None,
        }
    }

    /// Takes it to show `glyph`, on other evidence than its own.
    pub fn settle(&mut self, glyph: Glyph) {
        (self.glyph, self.chance) = (glyph, 1.0);
    }

    pub fn is_blank(self) -> bool {
        self.glyph == Glyph::Blank && self.chance > 0.6
    }

    /// Whether it is a number, or a blank of the colour that open cells have as their `ground`.
    pub fn seems_open(self, ground: Colour) -> bool {
        self.number().is_some() || (self.is_blank() && distance(self.ground.fill, ground) < ALIKE)
    }

    pub fn is_flag(self) -> bool {
        self.glyph == Glyph::Flag && self.chance >= 0.6
    }

    /// Whether it shows what only a cell of a board does.
    pub fn is_telling(self) -> bool {
        self.number().is_some() || (self.glyph == Glyph::Flag && self.is_sure())
    }

    pub fn is_sure(self) -> bool {
        self.chance >= SURE
    }
}

impl Ground {
    fn of(patch: &Patch) -> Self {
        // The pixel that is so deep in the patch from one of its sides, and so far along that.
        let pixel = |side: usize, depth: usize, along: usize| {
            let depth = if side.is_multiple_of(2) {
                depth
            } else {
                patch.len() - 1 - depth
            };
            if side < 2 {
                patch[depth][along]
            } else {
                patch[along][depth]
            }
        };
        let ring = |part: usize| {
            (0..4).flat_map(move |side| (5..15).map(move |along| pixel(side, 4, along)[part]))
        };
        let rim = |side: usize, part: usize| {
            (6..14)
                .map(|along| pixel(side, 2, along)[part] + pixel(side, 3, along)[part])
                .sum::<f32>()
                / 16.0
        };
        Self {
            fill: [0, 1, 2].map(|part| quantile(ring(part), 0.5)),
            rims: [0, 1, 2, 3].map(|side| [0, 1, 2].map(|part| rim(side, part))),
        }
    }

    /// In levels of colour.
    pub fn distance(&self, other: &Self) -> f32 {
        let rims = self
            .rims
            .iter()
            .zip(other.rims)
            .map(|(&own, other)| distance(own, other));
        distance(self.fill, other.fill) + rims.sum::<f32>() / 4.0
    }
}

fn distance(one: Colour, other: Colour) -> f32 {
    (one.iter()
        .zip(other)
        .map(|(one, other)| (one - other).powi(2))
        .sum::<f32>()
        / 3.0)
        .sqrt()
}

/// Some of the grounds of a kind of cell, which are unlike one another.
#[derive(Default)]
pub struct Palette(Vec<Ground>);

impl Palette {
    pub fn of_numbers(looks: &[Look]) -> Self {
        Self::from_iter(
            looks
                .iter()
                .filter(|look| look.number().is_some())
                .map(|look| look.ground),
        )
    }

    pub fn add(&mut self, ground: Ground) {
        const MOST: usize = 200;
        if self.0.len() < MOST && self.distance(&ground) > 3.0 {
            self.0.push(ground);
        }
    }

    pub fn has_fill(&self, fill: Colour) -> bool {
        self.0.iter().any(|own| distance(own.fill, fill) < ALIKE)
    }

    /// To the nearest. It is infinite if there are none.
    pub fn distance(&self, ground: &Ground) -> f32 {
        self.0
            .iter()
            .map(|own| own.distance(ground))
            .fold(f32::INFINITY, f32::min)
    }
}

impl FromIterator<Ground> for Palette {
    fn from_iter<I: IntoIterator<Item = Ground>>(grounds: I) -> Self {
        let mut palette = Self::default();
        grounds.into_iter().for_each(|ground| palette.add(ground));
        palette
    }
}
