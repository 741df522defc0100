//! Glyphs and colours. Whatever a colour says, a glyph or an attribute says too.
//!
//! The board brings its own background, from the fixed part of the 256 colours, so it looks the same in
//! a light terminal and a dark one.

use demine_core::drawing::CellFinding;
use demine_core::text::percent;
use demine_core::{Cell, Face};
use ratatui::style::{Color, Modifier, Style};

use crate::scene::{Heat, Remark, Spotlight, Square};

const BLACK: u8 = 16;
const WHITE: u8 = 231;
const RED: u8 = 160;
const BRIGHT_RED: u8 = 196;
const DARK_RED: u8 = 52;
const GREEN: u8 = 114;
const BLUE: u8 = 27;
const YELLOW: u8 = 227;
const ORANGE: u8 = 208;
const SLATE: u8 = 238;

/// Two shades each, which alternate so that cells can be counted.
const HIDDEN: [u8; 2] = [245, 246];
const OPEN: [u8; 2] = [254, 255];

const FLAGGED: u8 = 124;
const CURSOR_ON_CLOSED: u8 = 75;
const CURSOR_ON_OPEN: u8 = 153;

/// Those of the classic game, for 1 to 8: blue, green, red, navy, maroon, teal, black and grey.
const NUMBERS: [u8; 8] = [21, 28, RED, 18, 88, 30, BLACK, 242];

/// From pale yellow for a small risk to red for a great one.
const HEAT: [u8; 8] = [229, 228, 221, 215, 209, 203, 197, 196];

/// The same, greyed, for the many cells that touch no clue.
const FAINT_HEAT: [u8; 4] = [144, 138, 131, 131];

#[derive(Clone, Copy)]
pub struct Theme {
    pub has_colour: bool,
}

/// A cell's label, of up to two characters, and its colours.
struct Paint {
    label: String,
    ink: u8,
    ground: u8,
    /// Whether its colours say too much to give way to the cursor's.
    is_striking: bool,
}

impl Paint {
    fn new(label: impl ToString, ink: u8, ground: u8) -> Self {
        Self {
            label: label.to_string(),
            ink,
            ground,
            is_striking: false,
        }
    }

    fn striking(label: impl ToString, ink: u8, ground: u8) -> Self {
        Self {
            is_striking: true,
            ..Self::new(label, ink, ground)
        }
    }

    fn of_face(face: Face, shade: usize) -> Self {
        match face {
            Face::Hidden => Self::new('.', SLATE, HIDDEN[shade]),
            Face::Open(0) => Self::new(' ', BLACK, OPEN[shade]),
            Face::Open(number) => Self::new(number, NUMBERS[usize::from(number) - 1], OPEN[shade]),
            Face::Flag | Face::FlaggedMine => Self::new('F', WHITE, FLAGGED),
            Face::Mine => Self::striking('*', WHITE, BLACK),
            Face::Exploded => Self::striking('X', YELLOW, BRIGHT_RED),
            Face::WrongFlag => Self::striking("!F", BLACK, ORANGE),
        }
    }

    fn of_heat(heat: Heat, plain: Self) -> Self {
        let ground = |chance| shade_of(&HEAT, chance);
        match heat {
            Heat::Floating(chance) => Self::new(plain.label, SLATE, shade_of(&FAINT_HEAT, chance)),
            Heat::Found(CellFinding::Risky(chance)) if plain.label == "F" => {
                Self::new("F?", BLACK, ground(chance))
            }
            Heat::Found(CellFinding::Risky(chance)) => {
                let digits = format!("{:0>2}", percent(chance, 0).trim_end_matches('%'));
                Self::new(digits, BLACK, ground(chance))
            }
            Heat::Found(CellFinding::Safe) => Self::new("ok", BLACK, GREEN),
            Heat::Found(CellFinding::Mine) => Self::new('x', WHITE, DARK_RED),
            Heat::Found(CellFinding::WrongFlag) => Self::striking("!F", BLACK, GREEN),
            Heat::Found(_) => plain,
        }
    }

    fn in_spotlight(self, spotlight: Spotlight) -> Self {
        let is_flag = self.label.contains('F');
        let unless_flag = |label, flag| if is_flag { flag } else { label };
        match spotlight {
            Spotlight::Clue => Self::striking(self.label, self.ink, YELLOW),
            Spotlight::Safe => Self::striking(unless_flag("ok", "!F"), BLACK, GREEN),
            Spotlight::Mine => Self::striking(unless_flag("x", "F"), YELLOW, DARK_RED),
            Spotlight::Best => Self::striking(self.label, WHITE, BLUE),
            Spotlight::Next => Self::striking(self.label, BLACK, CURSOR_ON_CLOSED),
            Spotlight::Wrong => Self::striking(self.label, BLACK, ORANGE),
        }
    }
}

impl Theme {
    /// The text of a cell that is two or three characters wide, and its style.
    pub fn cell(self, square: Square, cell: Cell, width: u16, has_cursor: bool) -> (String, Style) {
        let shade = ((cell.row() + cell.col()) % 2) as usize;
        let mut paint = Paint::of_face(square.face, shade);
        if square.is_marked {
            paint = Paint::new('?', BLACK, HIDDEN[shade]);
        }
        if let Some(heat) = square.heat {
            paint = Paint::of_heat(heat, paint);
        }
        if let Some(spotlight) = square.spotlight {
            paint = paint.in_spotlight(spotlight);
        }
        let is_open = matches!(square.face, Face::Open(_));
        if has_cursor && !paint.is_striking {
            (paint.ink, paint.ground) = match square.face {
                Face::Open(_) => (paint.ink, CURSOR_ON_OPEN),
                Face::Hidden => (BLACK, CURSOR_ON_CLOSED),
                _ => (DARK_RED, CURSOR_ON_CLOSED),
            };
        }
        // Chances in a row would read as one number if every other one were not bold.
        let is_a_chance = matches!(square.heat, Some(Heat::Found(CellFinding::Risky(_))));
        let is_bold = match is_a_chance {
            true => shade == 0,
            false => is_open || paint.label != ".",
        };
        let (is_plain, has_no_bracket) =
            (!self.has_colour, paint.label.len() == usize::from(width));
        let is_underlined =
            (is_plain && square.spotlight.is_some()) || (has_cursor && has_no_bracket);
        // Without colour, this is also what tells a chance from a clue.
        let is_reversed = is_plain && has_cursor != is_a_chance;
        let mut style = self.colours(paint.ink, paint.ground);
        style.add_modifier.set(Modifier::BOLD, is_bold);
        style.add_modifier.set(Modifier::UNDERLINED, is_underlined);
        style.add_modifier.set(Modifier::REVERSED, is_reversed);
        let text = padded(&paint.label, width, has_cursor);
        match is_plain && is_a_chance && has_no_bracket {
            true => (
                text.chars().map(|digit| small(digit, shade)).collect(),
                style,
            ),
            false => (text, style),
        }
    }

    /// For the title, and the keys in the bar.
    pub fn banner(self) -> Style {
        self.or_reversed(WHITE, SLATE)
    }

    /// For the mine counter and the clock.
    pub fn counter(self) -> Style {
        self.or_reversed(BRIGHT_RED, BLACK).bold()
    }

    pub fn face(self) -> Style {
        self.or_reversed(BLACK, YELLOW).bold()
    }

    pub fn gauge(self) -> Style {
        self.ink(33).bold()
    }

    pub fn remark(self, remark: &Remark) -> (&str, Style) {
        match remark {
            Remark::Plain(text) => (text, Style::new()),
            Remark::Good(text) => (text, self.ink(28).bold()),
            Remark::Bad(text) => (text, self.ink(BRIGHT_RED).bold()),
        }
    }

    /// Off the board, a colour that can be read on white and on black.
    fn ink(self, colour: u8) -> Style {
        match self.has_colour {
            true => Style::new().fg(Color::Indexed(colour)),
            false => Style::new(),
        }
    }

    fn colours(self, ink: u8, ground: u8) -> Style {
        match self.has_colour {
            true => Style::new()
                .fg(Color::Indexed(ink))
                .bg(Color::Indexed(ground)),
            false => Style::new(),
        }
    }

    fn or_reversed(self, ink: u8, ground: u8) -> Style {
        match self.has_colour {
            true => self.colours(ink, ground),
            false => Style::new().reversed(),
        }
    }
}

/// A raised or a lowered digit, by which chances that touch can be told apart, and from clues.
fn small(digit: char, shade: usize) -> char {
    let mut digits = ["⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"][shade].chars();
    digit
        .to_digit(10)
        .and_then(|value| digits.nth(value as usize))
        .unwrap_or(digit)
}

fn shade_of(scale: &[u8], chance: f64) -> u8 {
    scale[((chance * scale.len() as f64) as usize).min(scale.len() - 1)]
}

/// A label in the width of a cell, with as much of the cursor's brackets as fits.
fn padded(label: &str, width: u16, has_cursor: bool) -> String {
    match (usize::from(width) - label.len(), has_cursor) {
        (0, _) => label.to_owned(),
        (1, true) => format!(">{label}"),
        (1, false) => format!(" {label}"),
        (_, true) => format!("[{label}]"),
        (_, false) => format!(" {label} "),
    }
}
