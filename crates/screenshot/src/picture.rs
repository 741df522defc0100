//! A picture at every halving of its size, with the strength of its edges.

use std::ops::Range;

use image::RgbImage;

/// A picture with more pixels is halved first. That of a 4K screen has fewer.
const MOST_PIXELS: usize = 9_000_000;
const SMALLEST_SIDE: usize = 36;

/// The side of a patch in pixels, of which the middle [`CELL`] are its cell.
pub const PATCH: usize = 20;
pub const CELL: usize = 16;

pub type Colour = [f32; 3];
/// Rows of pixels.
pub type Patch = [[Colour; PATCH]; PATCH];

/// Arrays of two have the horizontal first.
pub const AXES: [usize; 2] = [0, 1];
/// Its extent along each axis, in pixels of the whole picture.
pub type Area = [Range<f32>; 2];

pub struct Picture {
    pub levels: Vec<Level>,
    /// All of it but for black bars at its sides.
    pub content: Area,
}

pub struct Level {
    /// How many pixels of the whole picture one of its own is wide.
    pub scale: f32,
    pub size: [usize; 2],
    pixels: Vec<u8>,
    /// For each axis, how much each pixel differs from the one before it. Faint lines count nearly as much as bold ones.
    pub edges: [Vec<u8>; 2],
}

impl Picture {
    /// That of `pixels` in reading order, each as red, green and blue.
    pub fn new(mut size: [usize; 2], mut pixels: Vec<u8>) -> Self {
        let (content, mut levels, mut scale) =
            (without_bars(size, pixels.as_chunks().0), Vec::new(), 1.0);
        while size[0].min(size[1]) >= SMALLEST_SIDE {
            let next = halved(size, &pixels);
            if size[0] * size[1] <= MOST_PIXELS {
                levels.push(Level::new(scale, size, pixels));
            }
            (size, pixels, scale) = (size.map(|side| side / 2), next, 2.0 * scale);
        }
        Self { levels, content }
    }

    /// The smallest level on which `length` has at least so many `pixels`, or else the largest.
    pub fn level(&self, length: f32, pixels: f32) -> &Level {
        self.levels
            .iter()
            .rfind(|level| length / level.scale >= pixels)
            .unwrap_or(&self.levels[0])
    }

    /// The pixels of `area`, no more than are needed to show cells of this `pitch` clearly.
    pub fn crop(&self, area: &Area, pitch: f32) -> RgbImage {
        let level = self.level(pitch, 40.0);
        let [cols, rows] = area.clone().map(|span| {
            (span.start / level.scale).round() as i32..(span.end / level.scale).round() as i32
        });
        let inside = |first: i32, further: u32, axis: usize| {
            ((first + further as i32).max(0) as usize).min(level.size[axis] - 1)
        };
        RgbImage::from_fn(cols.len() as u32, rows.len() as u32, |col, row| {
            level
                .pixel([inside(cols.start, col, 0), inside(rows.start, row, 1)])
                .into()
        })
    }

    /// The patch of the cell with this top left `corner`.
    pub fn patch(&self, corner: [f32; 2], pitch: [f32; 2]) -> Patch {
        let (mut patch, margin) = (
            [[[0.0; 3]; PATCH]; PATCH],
            (PATCH - CELL) as f32 / 2.0 / CELL as f32,
        );
        let corner = AXES.map(|axis| corner[axis] - margin * pitch[axis]);
        self.resample(corner, pitch, PATCH, patch.as_flattened_mut());
        patch
    }

    /// Fills `rows` of this `width` with what lies from `corner` on, at [`CELL`] pixels to the `pitch`. Beyond the picture, its outermost pixels repeat.
    pub fn resample(&self, corner: [f32; 2], pitch: [f32; 2], width: usize, rows: &mut [Colour]) {
        let (level, size) = (
            self.level(pitch[0], CELL as f32),
            [width, rows.len() / width],
        );
        let [across, down] = AXES.map(|axis| {
            let step = pitch[axis] / CELL as f32 / level.scale;
            let middle = |at: usize| corner[axis] / level.scale + step * (at as f32 + 0.5);
            Vec::from_iter(
                (0..size[axis]).map(|at| taps(middle(at), step.clamp(1.0, 2.0), level.size[axis])),
            )
        });
        // Downwards first, as that is done on whole vectors.
        let (first, last) = (across[0][0].0, across[width - 1][3].0);
        let mut flattened = vec![[0.0; 3]; last + 1 - first];
        for (pixels, taps) in rows.chunks_mut(width).zip(down) {
            flattened.fill([0.0; 3]);
            for (row, tall) in taps.into_iter().filter(|tap| tap.1 > 0.0) {
                let parts = &level.pixels[3 * (row * level.size[0] + first)..];
                let sums = flattened.as_flattened_mut().iter_mut();
                sums.zip(parts)
                    .for_each(|(sum, &part)| *sum += tall * f32::from(part));
            }
            for (pixel, taps) in pixels.iter_mut().zip(&across) {
                let mut sum = [0.0; 3];
                for &(col, wide) in taps {
                    let colour = flattened[col - first];
                    (0..3).for_each(|part| sum[part] += wide * colour[part]);
                }
                *pixel = sum;
            }
        }
    }
}

fn without_bars(size: [usize; 2], pixels: &[[u8; 3]]) -> Area {
    AXES.map(|axis| {
        let pixel = |line: usize, along: usize| {
            pixels[if axis == 0 {
                along * size[0] + line
            } else {
                line * size[0] + along
            }]
        };
        let is_lit = |&line: &usize| {
            (0..size[1 - axis])
                .step_by(3)
                .any(|along| pixel(line, along).iter().any(|&part| part > 8))
        };
        let (first, last) = ((0..size[axis]).find(is_lit), (0..size[axis]).rfind(is_lit));
        first.unwrap_or(0) as f32..last.map_or(0, |last| last + 1) as f32
    })
}

/// The pixels around `place`, weighted by a triangle of this `reach`.
fn taps(place: f32, reach: f32, pixels: usize) -> [(usize, f32); 4] {
    let first = (place - 1.5).floor();
    let near = [0.0, 1.0, 2.0, 3.0].map(|step| {
        (
            first + step,
            (1.0 - (first + step + 0.5 - place).abs() / reach).max(0.0),
        )
    });
    let all: f32 = near.iter().map(|tap| tap.1).sum();
    near.map(|(pixel, weight)| ((pixel as usize).min(pixels - 1), weight / all))
}

fn halved([width, height]: [usize; 2], pixels: &[u8]) -> Vec<u8> {
    let mut half = Vec::with_capacity(width / 2 * (height / 2) * 3);
    for two_rows in pixels.chunks_exact(6 * width) {
        let (upper, lower) = two_rows.split_at(3 * width);
        for (upper, lower) in upper
            .as_chunks::<6>()
            .0
            .iter()
            .zip(lower.as_chunks::<6>().0)
        {
            let sum = |part: usize| {
                [upper[part], upper[part + 3], lower[part], lower[part + 3]]
                    .map(u16::from)
                    .iter()
                    .sum::<u16>()
            };
            half.extend([0, 1, 2].map(|part| ((sum(part) + 2) / 4) as u8));
        }
    }
    half
}

impl Level {
    fn new(scale: f32, size: [usize; 2], pixels: Vec<u8>) -> Self {
        let strength: [u8; 256] =
            std::array::from_fn(|step| (40.0 * (1.0 + step as f32 / 3.0).ln()) as u8);
        let mut edges = [1, size[0]].map(|back| {
            // Apart from the table, this is done on whole vectors.
            let (mut edges, mut steps) = (vec![0; size[0] * size[1]], vec![0; 3 * size[0]]);
            let rows = pixels[3 * back..]
                .chunks(steps.len())
                .zip(pixels.chunks(steps.len()));
            for (edges, (row, before)) in edges[back..].chunks_mut(size[0]).zip(rows) {
                for (step, (one, before)) in steps.iter_mut().zip(row.iter().zip(before)) {
                    *step = one.abs_diff(*before);
                }
                for (edge, [red, green, blue]) in edges.iter_mut().zip(steps.as_chunks().0) {
                    *edge = strength[usize::from(*red.max(green).max(blue))];
                }
            }
            edges
        });
        edges[0]
            .iter_mut()
            .step_by(size[0])
            .for_each(|first| *first = 0);
        Self {
            scale,
            size,
            pixels,
            edges,
        }
    }

    pub fn pixel(&self, [col, row]: [usize; 2]) -> [u8; 3] {
        self.pixels.as_chunks::<3>().0[row * self.size[0] + col]
    }

    /// Its own pixels of `area`, as far as they are in the picture.
    pub fn clip(&self, area: &Area) -> [Range<usize>; 2] {
        AXES.map(|axis| {
            let [first, last] = [area[axis].start, area[axis].end]
                .map(|end| ((end / self.scale).round() as usize).min(self.size[axis]));
            first..last.max(first)
        })
    }

    /// For each of its pixels along `axis`, the mean strength of the edge before that, across `area`.
    pub fn profile(&self, area: &Area, axis: usize) -> Profile {
        let ([cols, rows], edges) = (self.clip(area), &self.edges[axis]);
        let lines = rows
            .clone()
            .map(|row| &edges[row * self.size[0]..][cols.clone()]);
        let (first, breadth, mut sums) = if axis == 0 {
            (cols.start, rows.len(), vec![0; cols.len()])
        } else {
            (rows.start, cols.len(), Vec::new())
        };
        for line in lines {
            match axis {
                0 => sums
                    .iter_mut()
                    .zip(line)
                    .for_each(|(sum, &edge)| *sum += u32::from(edge)),
                _ => sums.push(line.iter().map(|&edge| u32::from(edge)).sum()),
            }
        }
        Profile {
            first: first as f32 * self.scale,
            step: self.scale,
            strengths: sums
                .into_iter()
                .map(|sum| sum as f32 / breadth.max(1) as f32)
                .collect(),
        }
    }
}

/// The strength of the edges at evenly spaced places.
pub struct Profile {
    pub first: f32,
    pub step: f32,
    pub strengths: Vec<f32>,
}

impl Profile {
    pub fn within(&self, places: Range<f32>) -> &[f32] {
        let [first, last] = [places.start, places.end].map(|end| {
            (((end - self.first) / self.step).ceil() as usize).min(self.strengths.len())
        });
        &self.strengths[first..last.max(first)]
    }
}

pub fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

pub fn peak(values: &[f32]) -> f32 {
    values.iter().copied().fold(0.0, f32::max)
}

/// The value that this `share` of the others lie below, or zero if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f32::total_cmp);
    values
        .get((values.len() as f32 * share) as usize)
        .copied()
        .unwrap_or(0.0)
}
