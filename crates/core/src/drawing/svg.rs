//! What the SVG pictures share: their colours, their frame, and text that stays text.

use std::fmt::{self, Display, Formatter, Write};

/// Red, green and blue.
#[derive(Clone, Copy, PartialEq)]
pub struct Colour(pub [u8; 3]);

/// For text.
pub const INK: Colour = Colour([0x22, 0x25, 0x2a]);
/// For rulers and other text that should not draw the eye.
pub const FAINT_INK: Colour = Colour([0x70, 0x75, 0x7d]);
/// For what should.
pub const ACCENT: Colour = Colour([0x0b, 0x5f, 0xff]);
/// For what is neither good nor bad.
pub const GREY: Colour = Colour([0xc5, 0xc9, 0xd0]);
/// The page.
pub const WHITE: Colour = Colour([0xff; 3]);

/// Evenly spaced from harmless to fatal. They darken steadily, so they survive grey print and colour
/// blindness.
pub const HEAT: [Colour; 5] = [
    Colour([0xff, 0xf8, 0xd6]),
    Colour([0xfd, 0xd0, 0x7a]),
    Colour([0xf5, 0x8c, 0x4b]),
    Colour([0xd1, 0x42, 0x35]),
    Colour([0x8a, 0x18, 0x2c]),
];

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Displays as the start of a picture: an empty page under a heading. `</svg>` ends it.
pub struct Frame<'a> {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The margin to the left of the heading.
    pub left: u32,
    /// What kind of picture it is.
    pub kind: &'a str,
    /// What this one shows.
    pub heading: &'a str,
}

impl Display for Frame<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height, left) = (self.width, self.height, self.left);
        let (kind, heading) = (Escaped(self.kind), Escaped(self.heading));
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" fill="{INK}">
<title>{kind}: {heading}</title>
<rect width="{width}" height="{height}" fill="{WHITE}"/>
<text x="{left}" y="24" font-size="15" font-weight="bold">{heading}</text>"#
        )
    }
}

/// Displays any text as the content of an element.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => character.escape_default().fmt(f),
            _ => f.write_char(character),
        })
    }
}
