//! The convolutional network that tells what a cell shows. `training/train.py` fits it.

use std::sync::LazyLock;

use crate::picture::{PATCH, Patch};

/// Each convolution's side, stride and channels.
const LAYERS: [(usize, usize, usize); 5] = [
    (4, 2, 24),
    (3, 2, 48),
    (3, 1, 80),
    (2, 1, 160),
    (1, 1, CLASSES),
];
const CLASSES: usize = 14;
/// A patch's contrast is raised as if it had at least this much.
const LEAST_CONTRAST: f32 = 5.0;
/// The pixels by which its level and its contrast are measured.
const MIDDLE: std::ops::Range<usize> = 4..PATCH - 4;

static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weights = include_bytes!("network.bin").as_chunks().0.iter();
    weights
        .map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 4096.0)
        .collect()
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
        let (mut values, mut side, mut depth, mut weights) =
            (normalised(patch), PATCH, 3, &WEIGHTS[..]);
        for (place, layer @ (kernel, stride, channels)) in LAYERS.into_iter().enumerate() {
            let (own, rest) = weights.split_at((kernel * kernel * depth + 1) * channels);
            let convolve = [
                convolve::<24>,
                convolve::<48>,
                convolve::<80>,
                convolve::<160>,
                convolve::<CLASSES>,
            ][place];
            values = convolve(&values, (side, depth), layer, own);
            (side, depth, weights) = ((side - kernel) / stride + 1, channels, rest);
            if channels != CLASSES {
                values.iter_mut().for_each(|value| *value = value.max(0.0));
            }
        }
        let most = values.iter().copied().fold(f32::MIN, f32::max);
        let odds: [f32; CLASSES] = std::array::from_fn(|class| (values[class] - most).exp());
        let all: f32 = odds.iter().sum();
        Self(odds.map(|odds| odds / all))
    }

    pub fn mean(all: &[Self]) -> Self {
        Self(std::array::from_fn(|class| {
            all.iter().map(|one| one.0[class]).sum::<f32>() / all.len() as f32
        }))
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

/// The last row of `weights` is the bias. Products are not fused, so every processor gets the same bits.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn convolve<const CHANNELS: usize>(
    input: &[f32],
    (side, depth): (usize, usize),
    (kernel, stride, _): (usize, usize, usize),
    weights: &[f32],
) -> Vec<f32> {
    let (rows, count) = (
        weights.as_chunks::<CHANNELS>().0,
        (side - kernel) / stride + 1,
    );
    let mut output = Vec::with_capacity(count * count * CHANNELS);
    for place in 0..count * count {
        let mut sums = rows[rows.len() - 1];
        for (down, rows) in rows.chunks_exact(kernel * depth).enumerate() {
            let first = ((place / count * stride + down) * side + place % count * stride) * depth;
            for (value, row) in input[first..].iter().zip(rows) {
                for channel in 0..CHANNELS {
                    sums[channel] += value * row[channel];
                }
            }
        }
        output.extend(sums);
    }
    output
}
