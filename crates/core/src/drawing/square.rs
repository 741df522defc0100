//! How one cell looks in every picture.

use super::findings::CellFinding;
use crate::Face;
use crate::drawing::svg::{Colour, GREY, HEAT, INK, WHITE};
use crate::text::percent;

const SAFE: Colour = Colour([0x8f, 0xd1, 0x9e]);
const MINE: Colour = Colour([0x3d, 0x2c, 0x35]);
const OPEN: Colour = Colour([0xf2, 0xf3, 0xf5]);
const ALARM: Colour = HEAT[3];

/// Above this chance the heat is too dark for dark ink.
const DARK_HEAT: f64 = 0.65;

/// The numbers 1 to 8, muted so that the heat stands out.
const NUMBERS: [Colour; 8] = [
    Colour([0x4a, 0x6f, 0xb5]),
    Colour([0x3f, 0x85, 0x55]),
    Colour([0xb5, 0x4f, 0x4f]),
    Colour([0x5b, 0x4a, 0x9c]),
    Colour([0x8a, 0x55, 0x30]),
    Colour([0x2f, 0x85, 0x8a]),
    Colour([0x33, 0x33, 0x33]),
    Colour([0x77, 0x77, 0x77]),
];

/// A coloured square with a label, which may be empty.
pub struct CellSquare {
    pub fill: Colour,
    pub label: String,
    pub ink: Colour,
    /// A symbol is drawn larger than a word or a figure.
    pub is_symbol: bool,
}

impl CellSquare {
    fn symbol(fill: Colour, label: impl Into<String>, ink: Colour) -> Self {
        Self {
            fill,
            label: label.into(),
            ink,
            is_symbol: true,
        }
    }

    fn text(fill: Colour, label: impl Into<String>, ink: Colour) -> Self {
        Self {
            is_symbol: false,
            ..Self::symbol(fill, label, ink)
        }
    }
}

impl From<Face> for CellSquare {
    fn from(face: Face) -> Self {
        match face {
            Face::Hidden => Self::symbol(GREY, "", INK),
            Face::Flag => Self::symbol(GREY, "F", ALARM),
            Face::Open(0) => Self::symbol(OPEN, "", INK),
            Face::Open(number) => {
                Self::symbol(OPEN, face.symbol(), NUMBERS[usize::from(number) - 1])
            }
            Face::Mine => Self::symbol(MINE, "x", WHITE),
            Face::Exploded => Self::symbol(ALARM, "x", WHITE),
            Face::FlaggedMine => Self::symbol(MINE, "F", WHITE),
            Face::WrongFlag => Self::symbol(SAFE, "!F", INK),
        }
    }
}

impl From<CellFinding> for CellSquare {
    fn from(finding: CellFinding) -> Self {
        match finding {
            CellFinding::Open(number) => Face::Open(number).into(),
            CellFinding::Undecided => Face::Hidden.into(),
            CellFinding::WrongFlag => Face::WrongFlag.into(),
            CellFinding::Mine => Face::Mine.into(),
            CellFinding::RightFlag => Face::FlaggedMine.into(),
            CellFinding::Safe => Self::text(SAFE, "ok", INK),
            CellFinding::Risky(chance) => {
                let ink = if chance > DARK_HEAT { WHITE } else { INK };
                Self::text(heat(chance), percent(chance, 0), ink)
            }
        }
    }
}

fn heat(chance: f64) -> Colour {
    let place = chance * (HEAT.len() - 1) as f64;
    let below = (place as usize).min(HEAT.len() - 2);
    let (from, to, share) = (HEAT[below].0, HEAT[below + 1].0, place - below as f64);
    let blend =
        |channel: usize| f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share;
    Colour([0, 1, 2].map(|channel| blend(channel).round() as u8))
}
