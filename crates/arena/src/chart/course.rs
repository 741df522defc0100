//! How a pair's difference and its interval settled as games came in.

use std::ops::ControlFlow;

use demine_core::drawing::axis::Axis;
use demine_core::drawing::canvas::{Anchor, Canvas, FIGURES, PLOT, ROW};
use demine_core::drawing::svg::{Colour, FAINT_INK, INK};

use super::rates::KEY;
use crate::results::PairSummary;
use crate::results::figures::{lead, lead_interval};
use crate::stats::Split;
use crate::{ArenaError, MatchResults};

/// The points of a curve, however long the match.
const MOST_POINTS: u64 = 100;
/// The first intervals are so wide that they would flatten the rest, so the games up to this share
/// of the match may run off the plot.
const UNSETTLED: f64 = 0.2;
const HEIGHT: f64 = 150.0;

pub struct Course<'a> {
    pair: &'a PairSummary,
    /// As played and, if the pair was reviewed, adjusted: the results after so many games.
    curves: Vec<Vec<(f64, Split)>>,
}

impl<'a> Course<'a> {
    /// That of the bots at two `places` in the results, which have games in common.
    pub fn trace(
        results: &MatchResults,
        places: (usize, usize),
        pair: &'a PairSummary,
    ) -> Result<Self, ArenaError> {
        let adjusted = pair.review.as_ref().and_then(|found| found.adjusted_ci95);
        let mut curves = vec![Vec::new(); 1 + usize::from(adjusted.is_some())];
        let stride = pair.games.div_ceil(MOST_POINTS);
        results.follow(places, |_, tally| {
            let games = tally.counts.games;
            if (pair.games - games).is_multiple_of(stride) {
                for (curve, is_adjusted) in curves.iter_mut().zip([false, true]) {
                    curve.push((games as f64, tally.split(is_adjusted)));
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok(Self { pair, curves })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let games = self.pair.games as f64;
        canvas.title("The lead in points, with its 95% interval, as games came in");
        canvas.extend(ROW / 4.0);
        let across = Axis::exact([0.0, games], 1.0, PLOT);
        let top = canvas.plot(HEIGHT, across, short_number);
        let bottom = top + HEIGHT;
        let points = self.curves.iter().flatten();
        let settled = points.filter(|(so_far, _)| *so_far >= UNSETTLED * games);
        let ends = settled.flat_map(|(_, split)| split.interval());
        let up = Axis::percent(ends.chain([0.0]), [bottom, top]);
        for tick in up.ticks() {
            let y = up.place(tick);
            canvas.grid_line((PLOT[0], y), (PLOT[1], y));
            canvas.text((PLOT[0] - 6.0, y), Anchor::End, FAINT_INK, &up.points(tick));
        }
        canvas.bar(PLOT, up.place(0.0), 1.0, INK);
        canvas.text(
            (FIGURES + 10.0, bottom + ROW / 2.0),
            Anchor::Start,
            FAINT_INK,
            "games",
        );
        let middle = top + HEIGHT / 2.0;
        canvas.name(middle - ROW, &self.pair.a);
        canvas.remark(middle, "minus");
        canvas.name(middle + ROW, &self.pair.b);
        for (line, (curve, (colour, _))) in self.curves.iter().zip(KEY).enumerate() {
            draw_curve(canvas, curve, [across, up], top, colour);
            let (_, last) = curve.last().expect("the last game is a point");
            let figures = format!(
                "{} ({})",
                lead(last.difference()),
                lead_interval(last.interval())
            );
            let y = middle + ROW * (line as f64 - (self.curves.len() - 1) as f64 / 2.0);
            canvas.text((FIGURES, y), Anchor::Start, colour, &figures);
        }
    }
}

/// A line in a band, both cut off by an inner `svg` where they leave the plot.
fn draw_curve(
    canvas: &mut Canvas,
    curve: &[(f64, Split)],
    [across, up]: [Axis; 2],
    top: f64,
    colour: Colour,
) {
    let through = |value: fn(Split) -> f64| {
        curve.iter().map(move |&(games, split)| {
            format!("{:.1},{:.1} ", across.place(games), up.place(value(split)))
        })
    };
    let lower_edge = through(|split| split.interval()[0]).rev();
    let band: String = through(|split| split.interval()[1])
        .chain(lower_edge)
        .collect();
    let line: String = through(Split::difference).collect();
    let (left, width) = (PLOT[0], PLOT[1] - PLOT[0]);
    canvas.element(format_args!(
        r#"<svg x="{left}" y="{top}" width="{width}" height="{HEIGHT}" viewBox="{left} {top} {width} {HEIGHT}"><polygon points="{band}" fill="{colour}" opacity="0.18"/><polyline points="{line}" fill="none" stroke="{colour}" stroke-width="1.5"/></svg>"#
    ));
}

/// A round number of games, such as 500, 20k or 1.5M.
fn short_number(games: f64) -> String {
    match games {
        ..1e3 => games.to_string(),
        ..1e6 => format!("{}k", games / 1e3),
        _ => format!("{}M", games / 1e6),
    }
}
