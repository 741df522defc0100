//! Within one picture, like cells look alike, whatever the skin.

use crate::picture::{CELL, Colour, PATCH, Patch};

const SIDE: usize = CELL / 2;
/// In levels of colour, what compression adds to a difference.
const NOISE: f32 = 2.0;
/// Alike cells differ by less than this share of their contrast.
const SLIGHTLY: f32 = 0.4;

/// A cell, blurred and less its mean colour, so that neither a pixel's shift nor a chequered ground counts.
#[derive(Clone, Copy, Debug)]
pub struct Thumbnail([[Colour; SIDE]; SIDE]);

impl Thumbnail {
    pub fn of(patch: &Patch) -> Self {
        const WEIGHTS: [f32; 4] = [0.125, 0.375, 0.375, 0.125];
        let (mut pixels, mut level) = ([[[0.0; 3]; SIDE]; SIDE], [0.0; 3]);
        for (at, pixel) in pixels.as_flattened_mut().iter_mut().enumerate() {
            let [row, col] = [at / SIDE, at % SIDE].map(|line| 2 * line + (PATCH - CELL) / 2 - 1);
            for (line, tall) in patch[row..].iter().zip(WEIGHTS) {
                for (colour, wide) in line[col..].iter().zip(WEIGHTS) {
                    (0..3).for_each(|part| pixel[part] += tall * wide * colour[part]);
                }
            }
            (0..3).for_each(|part| level[part] += pixel[part] / (SIDE * SIDE) as f32);
        }
        Self(pixels.map(|row| row.map(|pixel| [0, 1, 2].map(|part| pixel[part] - level[part]))))
    }

    pub fn is_the_same_as(&self, other: &Self) -> bool {
        self.distance(other) < NOISE / 2.0
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let contrast = |one: &Self| one.distance(&Self(Default::default()));
        self.distance(other) < NOISE + SLIGHTLY * contrast(self).min(contrast(other))
    }

    fn distance(&self, other: &Self) -> f32 {
        let [own, other] = [self, other].map(|one| one.0.as_flattened().as_flattened());
        let squares = own
            .iter()
            .zip(other)
            .map(|(one, other)| (one - other).powi(2));
        f32::sqrt(squares.sum::<f32>() / own.len() as f32)
    }
}
