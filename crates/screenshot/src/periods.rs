//! Where a picture repeats itself equally across and down, as a board does.

use crate::picture::{AXES, Area, Level, Picture, mean};

/// In a level's pixels. A larger pitch is found on a smaller level.
const WINDOW: usize = 128;
const PITCHES: std::ops::RangeInclusive<usize> = 9..=36;
/// Edges that vary less than this are mostly noise.
const NOISE: f32 = 3.0;
const LEAST_LIKENESS: f32 = 0.1;
/// A pitch is preferred to a multiple that is only this much clearer.
const NEARLY: f32 = 0.7;

/// A window that may show a part of a board.
pub struct Period {
    pub window: Area,
    pub pitch: f32,

    likeness: f32,
}

/// The likeliest first.
pub fn periods(picture: &Picture) -> Vec<Period> {
    let mut found = Vec::new();
    for level in &picture.levels {
        let [across, down] = level.size.map(|side| {
            let (last, steps) = (
                side.saturating_sub(WINDOW),
                side.saturating_sub(WINDOW).div_ceil(WINDOW / 2),
            );
            let span = move |step: usize| {
                let first = last * step / steps.max(1);
                first as f32 * level.scale..side.min(first + WINDOW) as f32 * level.scale
            };
            (0..=steps).map(span)
        });
        for rows in down {
            found.extend(
                across
                    .clone()
                    .flat_map(|cols| periods_in(level, [cols, rows.clone()])),
            );
        }
    }
    found.sort_by(|one, other| other.likeness.total_cmp(&one.likeness));
    found
}

fn periods_in(level: &Level, window: Area) -> Vec<Period> {
    let [across, down] = AXES.map(|axis| autocorrelation(&level.profile(&window, axis).strengths));
    let likeness = |pitch: usize| {
        let of = |found: &[f32], pitch: usize| {
            found.get(pitch).map_or(0.0, |&at| {
                at.min(at - mean(&found[pitch / 4..pitch * 3 / 4])).max(0.0)
            })
        };
        // Cells may be a little taller than they are wide, or less tall.
        let stretched =
            (pitch - pitch / 8..=pitch + pitch / 8).map(|height| 0.7 * of(&down, height));
        (of(&across, pitch) * stretched.fold(of(&down, pitch), f32::max)).sqrt()
    };
    let all = Vec::from_iter(
        (0..=PITCHES.end() + 1).map(|pitch| if pitch > 3 { likeness(pitch) } else { 0.0 }),
    );
    let peaks = || {
        PITCHES
            .filter(|&pitch| all[pitch] >= all[pitch - 1].max(all[pitch + 1]).max(LEAST_LIKENESS))
    };
    let best = peaks().map(|pitch| all[pitch]).fold(0.0, f32::max);
    let likeliest = peaks().find(|&pitch| all[pitch] >= NEARLY * best);
    let period = |pitch: usize| Period {
        window: window.clone(),
        pitch: pitch as f32 * level.scale,

        likeness: if Some(pitch) == likeliest {
            best
        } else {
            all[pitch] / 2.0
        },
    };
    peaks().map(period).collect()
}

/// For each shift that fits about three times. It is smoothed first, as a pitch need not be whole.
fn autocorrelation(strengths: &[f32]) -> Vec<f32> {
    let level = mean(strengths);
    let wave = Vec::from_iter(
        strengths
            .windows(3)
            .map(|three| (three[0] + 2.0 * three[1] + three[2]) / 4.0 - level),
    );
    let product = |shift: usize| {
        wave.iter()
            .zip(&wave[shift..])
            .map(|(one, other)| one * other)
            .sum::<f32>()
            / (wave.len() - shift) as f32
    };
    let variance = product(0) + NOISE * NOISE;
    (0..=(wave.len() * 2 / 5).min(PITCHES.end() + 1))
        .map(|shift| product(shift) / variance)
        .collect()
}
