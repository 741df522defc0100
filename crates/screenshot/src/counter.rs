//! The numbers around a board that may be its counter of mines.

use std::ops::Range;

use crate::glyphs::{Chances, Glyph};
use crate::picture::{Area, CELL, Level, PATCH, Picture};

/// How far above and below a board they are looked for, in cells.
const REACH: [f32; 2] = [8.0, 3.0];
/// The heights of digits, in cells.
const HEIGHTS: Range<f32> = 0.22..2.2;
/// More shapes than this in one ink are a page of text.
const MOST_SHAPES: usize = 60;

/// The lit segments of a display, bright on dark, and dark on bright.
const INKS: [Ink; 3] = [
    Ink {
        is_lit: |[red, green, _]| red > 135 && green < 90,
        gap: 1,
    },
    Ink {
        is_lit: |pixel| pixel.iter().all(|&part| part > 170),
        gap: 0,
    },
    Ink {
        is_lit: |pixel| pixel.iter().all(|&part| part < 120),
        gap: 0,
    },
];

#[derive(Clone, Copy)]
struct Ink {
    is_lit: fn([u8; 3]) -> bool,
    /// The pixels that may lie between the parts of a digit, downwards.
    gap: usize,
}

/// Pixels of one ink that touch.
struct Shape {
    pixels: Vec<[usize; 2]>,
    bounds: [Range<usize>; 2],
}

/// Digits side by side.
struct Word {
    text: String,
    bounds: [Range<usize>; 2],
}

/// Whether a counter above or below the `board` shows `expected`.
pub fn shows(picture: &Picture, board: &Area, pitch: f32, expected: u32) -> bool {
    let (level, [across, down]) = (picture.level(pitch, 40.0), board);
    let heights = (HEIGHTS.start * pitch / level.scale).max(7.0)..HEIGHTS.end * pitch / level.scale;
    let bands = [
        down.start - REACH[0] * pitch..down.start,
        down.end..down.end + REACH[1] * pitch,
    ];
    bands.into_iter().any(|band| {
        let band = level.clip(&[across.start - pitch..across.end + pitch, band]);
        INKS.into_iter().any(|ink| {
            let mut shapes = shapes(level, &band, ink);
            shapes.retain(|shape| {
                heights.contains(&(shape.bounds[1].len() as f32))
                    && shape.bounds[0].len() <= shape.bounds[1].len()
            });
            let words = if shapes.len() <= MOST_SHAPES {
                words(shapes)
            } else {
                Vec::new()
            };
            words
                .iter()
                .any(|word| word.text.parse() == Ok(expected) && !is_a_time(word, &words))
        })
    })
}

/// A timer is to the right of the counter, or has a colon.
fn is_a_time(word: &Word, all: &[Word]) -> bool {
    let ([own, _], height) = (&word.bounds, word.bounds[1].len());
    let mut others = all.iter().filter(|other| {
        other.bounds != word.bounds
            && are_level(&other.bounds[1], &word.bounds[1])
            && other.text.parse::<u32>().is_ok()
    });
    others.any(
        |Word {
             bounds: [other, _],
             text,
         }| {
            let gap = own
                .start
                .saturating_sub(other.end)
                .max(other.start.saturating_sub(own.end));
            gap < height || (word.text.len() == 3 && text.len() > 1 && other.start < own.start)
        },
    )
}

fn are_level(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start
        .abs_diff(other.start)
        .max(one.end.abs_diff(other.end))
        * 5
        <= one.len()
}

fn shapes(level: &Level, [cols, rows]: &[Range<usize>; 2], ink: Ink) -> Vec<Shape> {
    let (width, height) = (cols.len(), rows.len());
    let mut is_left = Vec::from_iter(rows.clone().flat_map(|row| {
        cols.clone()
            .map(move |col| (ink.is_lit)(level.pixel([col, row])))
    }));
    let mut shapes = Vec::new();
    for first in 0..is_left.len() {
        if !std::mem::take(&mut is_left[first]) {
            continue;
        }
        let (mut pixels, mut done) = (vec![[first % width, first / width]], 0);
        while let Some(&[col, row]) = pixels.get(done) {
            for down in row.saturating_sub(1 + ink.gap)..height.min(row + 2 + ink.gap) {
                let near = col.saturating_sub(1)..width.min(col + 2);
                pixels.extend(
                    near.filter(|across| std::mem::take(&mut is_left[down * width + across]))
                        .map(|across| [across, down]),
                );
            }
            done += 1;
        }
        let bounds = [0, 1].map(|axis| {
            pixels.iter().fold(pixels[0][axis]..0, |span, pixel| {
                span.start.min(pixel[axis])..span.end.max(pixel[axis] + 1)
            })
        });
        shapes.push(Shape { pixels, bounds });
    }
    shapes
}

fn words(mut shapes: Vec<Shape>) -> Vec<Word> {
    shapes.sort_by_key(|shape| shape.bounds[0].start);
    let mut words: Vec<Word> = Vec::new();
    for shape in shapes {
        let (letter, [across, down]) = (shape.letter(), &shape.bounds);
        // A display's 1 leaves most of its place empty.
        let room = if letter == '1' && across.len() * 4 < down.len() {
            0.75
        } else {
            0.33
        } * down.len() as f32;
        match words.iter_mut().rfind(|word| {
            are_level(&word.bounds[1], down)
                && across.start as f32 <= word.bounds[0].end as f32 + room
        }) {
            Some(word) => {
                word.text.push(letter);
                word.bounds[0].end = across.end;
            }
            None => words.push(Word {
                text: letter.into(),
                bounds: shape.bounds,
            }),
        }
    }
    words
}

impl Shape {
    /// The digit that it is, or `?`. It is drawn into a cell for the network.
    fn letter(&self) -> char {
        const FINE: usize = 3;
        let scale = 0.65 * (CELL * FINE) as f32 / self.bounds[1].len() as f32;
        let mut is_inked = [[false; PATCH * FINE]; PATCH * FINE];
        for pixel in &self.pixels {
            let [cols, rows] = [0, 1].map(|axis| {
                let middle = (self.bounds[axis].start + self.bounds[axis].end) as f32 / 2.0;
                let place = |pixel: usize| {
                    ((pixel as f32 - middle) * scale + (PATCH * FINE) as f32 / 2.0).round() as usize
                };
                place(pixel[axis])..place(pixel[axis] + 1)
            });
            is_inked[rows]
                .iter_mut()
                .for_each(|row| row[cols.clone()].fill(true));
        }
        let level = |row: usize, col: usize| {
            is_inked[row * FINE..][..FINE]
                .iter()
                .flat_map(|row| &row[col * FINE..][..FINE])
                .filter(|&&is| is)
                .count()
        };
        match Chances::of(&std::array::from_fn(|row| {
            std::array::from_fn(|col| [25.0 * level(row, col) as f32; 3])
        }))
        .best()
        {
            (Glyph::Digit(digit), 0.7..) => char::from(b'0' + digit),
            _ => '?',
        }
    }
}
