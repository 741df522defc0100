//! The endless grid on which a board's cells lie.

use std::ops::Range;

use crate::picture::{AXES, Area, Picture, Profile, mean};

/// A period is folded into this many parts.
const BINS: usize = 32;
/// Pitches are tried so closely that the furthest cell moves by this share of one.
const DRIFT: f32 = 0.02;

/// The most by which a cell's sides may differ.
const MOST_STRETCH: f32 = 0.15;

/// A cell's column and row, from any origin.
pub type Place = [i32; 2];
/// Columns and rows.
pub type Block = [Range<i32>; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub origin: [f32; 2],
    pub pitch: [f32; 2],
}

impl Lattice {
    /// The square one that the edges in `area` fit, with about this `pitch`, and any other that fits clearly better. Their lines are axes of symmetry,
    /// so each may lie along the middles of the cells instead of their borders.
    pub fn fit(picture: &Picture, area: &Area, pitch: f32) -> Vec<Self> {
        let profiles = AXES.map(|axis| picture.level(pitch, 24.0).profile(area, axis));
        let square = best_pitch(&profiles, pitch, 0.08);
        let stretched = AXES.map(|axis| {
            let own = &profiles[axis..=axis];
            let stretched = best_pitch(own, square, MOST_STRETCH);
            if clarity(own, stretched) > 2.0 * clarity(own, square) {
                stretched
            } else {
                square
            }
        });
        let mut fits = Vec::from([[square; 2], stretched].map(|pitch| Self::of(&profiles, pitch)));
        fits.dedup();
        fits
    }

    fn of(profiles: &[Profile; 2], pitch: [f32; 2]) -> Self {
        let origin = AXES.map(|axis| {
            profiles[axis].first
                + pitch[axis] * axis_of_symmetry(&folded(&profiles[axis], pitch[axis]))
        });
        Self { origin, pitch }
    }

    /// The same lattice, fitted more closely to a `block` of it.
    pub fn refitted(self, picture: &Picture, block: &Block) -> Self {
        let area = self.area(block);
        let margin = AXES.map(|axis| {
            area[axis].start - 0.2 * self.pitch[axis]..area[axis].end + 0.2 * self.pitch[axis]
        });
        let profiles = AXES.map(|axis| picture.level(self.pitch[0], 24.0).profile(&margin, axis));
        let doubt = |axis: usize| 0.3 / block[axis].len().max(8) as f32;
        let square = best_pitch(&profiles, mean(&self.pitch), doubt(0).min(doubt(1)));
        let pitch = AXES.map(|axis| {
            let own = &profiles[axis..=axis];
            let pitch = best_pitch(own, self.pitch[axis], doubt(axis));
            let is_square = (square / self.pitch[axis] - 1.0).abs() < doubt(axis)
                && clarity(own, pitch) < 1.3 * clarity(own, square);
            if is_square { square } else { pitch }
        });
        let found = Self::of(&profiles, pitch);
        let mut refitted = self;
        for axis in AXES {
            let (middle, half) = (
                (block[axis].start + block[axis].end) as f32 / 2.0,
                found.pitch[axis] / 2.0,
            );
            let before = self.origin[axis] + middle * self.pitch[axis];
            let after = found.origin[axis] + half * ((before - found.origin[axis]) / half).round();
            if (after - before).abs() < 0.3 * half
                && (pitch[axis] / self.pitch[1 - axis] - 1.0).abs() < MOST_STRETCH
            {
                (refitted.origin[axis], refitted.pitch[axis]) =
                    (after - middle * found.pitch[axis], found.pitch[axis]);
            }
        }
        refitted
    }

    pub fn shifted(self, cells: [f32; 2]) -> Self {
        Self {
            origin: AXES.map(|axis| self.origin[axis] + cells[axis] * self.pitch[axis]),
            ..self
        }
    }

    pub fn corner(self, place: Place) -> [f32; 2] {
        self.shifted(place.map(|line| line as f32)).origin
    }

    pub fn area(self, block: &Block) -> Area {
        let (first, last) = (
            self.corner([block[0].start, block[1].start]),
            self.corner([block[0].end, block[1].end]),
        );
        AXES.map(|axis| first[axis]..last[axis])
    }

    /// The cells of which no more than the share `slack` lies outside `area`.
    pub fn within(self, area: &Area, slack: f32) -> Block {
        AXES.map(|axis| {
            let line = |pixel: f32| (pixel - self.origin[axis]) / self.pitch[axis];
            (line(area[axis].start) - slack).ceil() as i32
                ..(line(area[axis].end) + slack).floor() as i32
        })
    }
}

/// In reading order.
pub fn places(block: &Block) -> impl Iterator<Item = Place> + Clone + use<> {
    let [cols, rows] = block.clone();
    rows.flat_map(move |row| cols.clone().map(move |col| [col, row]))
}

/// Each two by two cells of `block`.
pub fn squares(block: &Block) -> impl Iterator<Item = Block> + use<> {
    let corners = places(&block.clone().map(|lines| lines.start..lines.end - 1));
    corners.map(|corner| corner.map(|line| line..line + 2))
}

/// The first of those with the highest `merit`.
pub fn best_of<T>(all: impl IntoIterator<Item = T>, mut merit: impl FnMut(&T) -> f32) -> Option<T> {
    let rated = all.into_iter().map(|one| (merit(&one), one));
    rated
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|best| best.1)
}

/// The one within the share `doubt` of `pitch` at which `profiles` repeat most clearly.
fn best_pitch(profiles: &[Profile], pitch: f32, doubt: f32) -> f32 {
    let step = DRIFT * pitch / (profiles[0].step * profiles[0].strengths.len() as f32).max(pitch);
    let steps = (doubt / step) as i32;

    best_of(
        (-steps..=steps).map(|away| pitch * (1.0 + away as f32 * step)),
        |&pitch| clarity(profiles, pitch),
    )
    .unwrap_or(pitch)
}

fn clarity(profiles: &[Profile], pitch: f32) -> f32 {
    profiles
        .iter()
        .flat_map(|profile| folded(profile, pitch))
        .map(|part| part * part)
        .sum()
}

/// The periods of `profile` laid over one another, less their mean. Each pixel is spread over about its own width.
fn folded(profile: &Profile, pitch: f32) -> [f32; BINS] {
    let (level, bins_a_pixel) = (mean(&profile.strengths), BINS as f32 * profile.step / pitch);
    let mut parts = [0.0; BINS];
    for (pixel, strength) in profile.strengths.iter().enumerate() {
        let place = pixel as f32 * bins_a_pixel;
        let (bin, beyond) = (place as usize, place - (place as usize) as f32);
        parts[bin % BINS] += (strength - level) * (1.0 - beyond);
        parts[(bin + 1) % BINS] += (strength - level) * beyond;
    }
    (0..(bins_a_pixel * bins_a_pixel).ceil().min(8.0) as usize)
        .fold(parts, |parts, _| smoothed(parts))
}

fn smoothed(parts: [f32; BINS]) -> [f32; BINS] {
    std::array::from_fn(|bin| {
        (parts[(bin + BINS - 1) % BINS] + 2.0 * parts[bin] + parts[(bin + 1) % BINS]) / 4.0
    })
}

/// As a share of the period, below a half.
fn axis_of_symmetry(parts: &[f32; BINS]) -> f32 {
    let parts = smoothed(smoothed(*parts));
    let likeness = |&twice: &usize| {
        (0..BINS)
            .map(|bin| parts[bin] * parts[(twice + BINS - bin) % BINS])
            .sum()
    };
    best_of(0..BINS, likeness).unwrap_or(0) as f32 / (2 * BINS) as f32
}
