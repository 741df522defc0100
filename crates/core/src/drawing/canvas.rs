//! A page of charts that grows downwards, in three columns: names, plots and figures. Lengths are in pixels.
#![allow(missing_docs, reason = "the names say it all")]

use std::fmt::{self, Write};

use super::axis::Axis;
use super::svg::{Colour, Escaped, FAINT_INK, Frame, INK};

const WIDTH: u32 = 800;
const MARGIN: u32 = 20;
const NAME_WIDTH: f64 = 150.0;
/// The left and right edges of the plots.
pub const PLOT: [f64; 2] = [215.0, 610.0];
pub const FIGURES: f64 = 625.0;
pub const ROW: f64 = 20.0;
const FONT_SIZE: f64 = 12.0;
/// From the middle of a line of text down to its baseline.
const DROP: f64 = 4.0;
const GRID: Colour = Colour([0xe4, 0xe6, 0xea]);

pub struct Canvas {
    kind: &'static str,
    heading: String,
    body: String,
    bottom: f64,
}

/// Which part of a text is at its place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Canvas {
    pub fn new(kind: &'static str, heading: &str, subheading: &str) -> Self {
        let mut canvas = Self {
            kind,
            heading: heading.to_owned(),
            body: String::new(),
            bottom: 30.0,
        };
        for line in subheading.lines() {
            let middle = canvas.extend(ROW) + ROW / 2.0;
            canvas.remark(middle, &shortened(line, (WIDTH - 2 * MARGIN).into()));
        }
        canvas
    }

    pub fn finish(self) -> String {
        let heading_width = BOLD_HEADING * text_width(&self.heading);
        let frame = Frame {
            width: WIDTH.max(2 * MARGIN + heading_width as u32),
            height: self.bottom as u32 + MARGIN / 2,
            left: MARGIN,
            kind: self.kind,
            heading: &self.heading,
        };
        format!(
            "{frame}\n<g font-size=\"{FONT_SIZE}\">\n{}</g>\n</svg>\n",
            self.body
        )
    }

    /// Makes the page longer, and gives the top of the new room.
    pub fn extend(&mut self, height: f64) -> f64 {
        self.bottom += height;
        self.bottom - height
    }

    pub fn element(&mut self, markup: fmt::Arguments<'_>) {
        writeln!(self.body, "{markup}").expect("a string takes any text");
    }

    pub fn title(&mut self, title: &str) {
        let baseline = self.extend(36.0) + 27.0;
        self.element(format_args!(
            r#"<text x="{MARGIN}" y="{baseline}" font-size="13" font-weight="bold">{}</text>"#,
            Escaped(title)
        ));
    }

    pub fn text(&mut self, (x, middle): (f64, f64), anchor: Anchor, ink: Colour, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        self.element(format_args!(
            r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}" fill="{ink}">{}</text>"#,
            middle + DROP,
            Escaped(text)
        ));
    }

    /// A name, shortened to its column, with all of it as a tooltip. The inner `svg` cuts off
    /// letters that are wider than they were taken to be.
    pub fn name(&mut self, middle: f64, name: &str) {
        self.element(format_args!(
            r#"<svg x="{MARGIN}" y="{:.1}" width="{}" height="{ROW}"><text y="{}"><title>{}</title>{}</text></svg>"#,
            middle - ROW / 2.0,
            NAME_WIDTH + FONT_SIZE,
            ROW / 2.0 + DROP,
            Escaped(name),
            Escaped(&shortened(name, NAME_WIDTH))
        ));
    }

    /// A remark at the left margin.
    pub fn remark(&mut self, middle: f64, remark: &str) {
        self.text((MARGIN.into(), middle), Anchor::Start, FAINT_INK, remark);
    }

    pub fn bar(&mut self, [left, right]: [f64; 2], middle: f64, height: f64, fill: Colour) {
        self.element(format_args!(
            r#"<rect x="{left:.1}" y="{:.1}" width="{:.1}" height="{height}" fill="{fill}"/>"#,
            middle - height / 2.0,
            right - left
        ));
    }

    pub fn grid_line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        self.element(format_args!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{GRID}"/>"#
        ));
    }

    /// Adds room for a plot over a ruler with a `label` for each tick, and gives its top.
    pub fn plot(&mut self, height: f64, axis: Axis, label: impl Fn(f64) -> String) -> f64 {
        let top = self.extend(height + ROW);
        for tick in axis.ticks() {
            let (x, bottom) = (axis.place(tick), top + height);
            self.grid_line((x, top), (x, bottom));
            self.text(
                (x, bottom + ROW / 2.0),
                Anchor::Middle,
                FAINT_INK,
                &label(tick),
            );
        }
        top
    }

    /// Sample colours with their meanings, on as many lines as they need.
    pub fn legend<'a>(&mut self, entries: impl IntoIterator<Item = (Colour, &'a str)>) {
        const SAMPLE: f64 = 10.0;
        let (mut left, mut middle) = (f64::INFINITY, 0.0);
        for (colour, meaning) in entries {
            let width = 2.0 * SAMPLE + text_width(meaning);
            if left + width > f64::from(WIDTH - MARGIN) {
                (left, middle) = (PLOT[0], self.extend(ROW) + ROW / 2.0);
            }
            self.bar([left, left + SAMPLE], middle, SAMPLE, colour);
            self.text((left + 1.5 * SAMPLE, middle), Anchor::Start, INK, meaning);
            left += width + SAMPLE / 2.0;
        }
    }
}

/// How much wider text is in the heading.
const BOLD_HEADING: f64 = 1.25;

/// The viewer chooses the font, so this errs on the wide side.
fn text_width(text: &str) -> f64 {
    let ems = |character| match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | '-' | '/' => 0.36,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 1.0,
        _ if char::is_uppercase(character) => 0.75,
        _ => 0.6,
    };
    FONT_SIZE * text.chars().map(ems).sum::<f64>()
}

/// Keeps both ends of a name, since commands often differ only in the last word.
fn shortened(name: &str, width: f64) -> String {
    let letters: Vec<_> = name.chars().collect();
    // No more letters than this can fit, however narrow.
    let most_at_an_end = (letters.len() / 2).min(width as usize);
    let cuts = (0..most_at_an_end).rev().map(|kept| {
        let (start, end) = (&letters[..kept], &letters[letters.len() - kept..]);
        start.iter().chain(&['…']).chain(end).collect()
    });
    std::iter::once(name.to_owned())
        .chain(cuts)
        .find(|text: &String| text_width(text) <= width)
        .unwrap_or_default()
}
