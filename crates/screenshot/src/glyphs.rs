//! What a cell shows, as told by the network that `training/cells.py` draws for.

use std::sync::LazyLock;

use crate::network::{Layer, Network, chances};
use crate::picture::{PATCH, Patch};

const CLASSES: usize = 14;
/// A patch's contrast is raised as if it had at least this much.
const LEAST_CONTRAST: f32 = 5.0;
/// The pixels by which its level and its contrast are measured.
const MIDDLE: std::ops::Range<usize> = 4..PATCH - 4;

static NETWORK: LazyLock<Network<CLASSES>> = LazyLock::new(|| {
    let layers = [
        Layer::new::<32>([4, 4], 2),
        Layer::new::<64>([3, 3], 2),
        Layer::new::<96>([3, 3], 1),
        Layer::new::<192>([2, 2], 1),
    ];
    Network::new(layers, include_bytes!("cells.bin"))
});

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    /// From 0 to 9.
    Digit(u8),
    /// It may be hidden, open, or a plain part of the page.
    Blank,
    Flag,
    /// A mine, a mark, a pointer or small print.
    Symbol,
    /// A frame, words, or parts of several cells.
    NoCell,
}

/// The chance of each glyph.
#[derive(Clone, Copy, Debug)]
pub struct Chances([f32; CLASSES]);

impl Chances {
    pub fn of(patch: &Patch) -> Self {
        Self(chances(NETWORK.logits(normalised(patch), [PATCH; 2])))
    }

    pub fn mean(all: &[Self]) -> Self {
        Self(std::array::from_fn(|class| {
            all.iter().map(|one| one.0[class]).sum::<f32>() / all.len() as f32
        }))
    }

    /// Those of a cell within a board. It may still be covered, if that is the likeliest.
    pub fn of_a_cell(mut self) -> Self {
        if self.best().0 != Glyph::NoCell {
            let rest = 1.0 - std::mem::take(&mut self.0[CLASSES - 1]);
            self.0 = self.0.map(|chance| chance / rest);
        }
        self
    }

    pub fn of_digit(self, digit: u8) -> f32 {
        self.0[usize::from(digit)]
    }

    /// The likeliest glyph, and its chance.
    pub fn best(self) -> (Glyph, f32) {
        let class = crate::lattice::best_of(0..CLASSES, |&class| self.0[class]).unwrap_or(0);
        let others = [Glyph::Blank, Glyph::Flag, Glyph::Symbol, Glyph::NoCell];
        (
            class
                .checked_sub(10)
                .map_or(Glyph::Digit(class as u8), |other| others[other]),
            self.0[class],
        )
    }
}

fn normalised(patch: &Patch) -> Vec<f32> {
    let (middle, pixels) = (
        || patch[MIDDLE].iter().flat_map(|row| &row[MIDDLE]),
        MIDDLE.len().pow(2) as f32,
    );
    let level = [0, 1, 2].map(|part| middle().map(|pixel| pixel[part]).sum::<f32>() / pixels);
    let centred = |pixel: &[f32; 3]| [0, 1, 2].map(|part| pixel[part] - level[part]);
    let contrast = (middle()
        .flat_map(centred)
        .map(|part| part * part)
        .sum::<f32>()
        / pixels
        / 3.0)
        .sqrt();
    patch
        .as_flattened()
        .iter()
        .flat_map(centred)
        .map(|part| (part / (contrast + LEAST_CONTRAST)).clamp(-4.0, 4.0))
        .collect()
}
