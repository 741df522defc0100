//! What every kind of replay file holds.

use std::ops::RangeInclusive;

use super::date::Timestamp;
use super::event::MouseEvent;
use super::format::ReplayFormat;
use super::mode::PlayMode;
use super::name::RawName;
use crate::Layout;

#[derive(Clone, Debug)]
pub struct Recording {
    /// None for a game that came from no file.
    pub format: Option<ReplayFormat>,
    pub version: String,
    pub program: RawName,
    pub player: RawName,
    /// Two capital letters.
    pub country: Option<[u8; 2]>,
    pub started: Option<Timestamp>,
    pub mode: PlayMode,
    /// The byte that gives the mode, counted from 1.
    pub mode_byte: u64,
    pub layout: Layout,
    /// The side of a cell in pixels, which is never 0.
    pub square: u8,
    /// Whether a right click on a flag leaves a question mark.
    pub has_marks: bool,
    /// Whether a left click on an open cell chords.
    pub has_super_click: bool,
    pub claims: Vec<Claim>,
    pub events: Vec<MouseEvent>,
}

impl Recording {
    /// The side of a cell in the original game, and wherever a file gives no other.
    pub const USUAL_SQUARE: u8 = 16;

    /// A recording of nothing yet.
    pub fn new(layout: Layout) -> Self {
        Self {
            format: None,
            version: String::new(),
            program: RawName::default(),
            player: RawName::default(),
            country: None,
            started: None,
            mode: PlayMode::Standard,
            mode_byte: 1,
            layout,
            square: Self::USUAL_SQUARE,
            has_marks: false,
            has_super_click: false,
            claims: Vec::new(),
            events: Vec::new(),
        }
    }

    pub(super) fn from_file(format: ReplayFormat, version: impl ToString, layout: Layout) -> Self {
        Self {
            format: Some(format),
            version: version.to_string(),
            ..Self::new(layout)
        }
    }
}

/// A result of a game that a header may state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// 1 or 0.
    Won,
    /// In milliseconds.
    Time,
    Bbbv,
    BbbvSolved,
    Left,
    Right,
    Chord,
}

/// What a header states, which anybody can edit.
#[derive(Clone, Debug)]
pub struct Claim {
    pub figure: Figure,
    pub stated: i64,
    /// By how much the program's own way of counting may put it above the true figure.
    pub excess: RangeInclusive<i64>,
}

impl Claim {
    pub fn exact(figure: Figure, stated: impl Into<i64>) -> Self {
        Self::within(figure, stated, 0..=0)
    }

    pub fn within(figure: Figure, stated: impl Into<i64>, excess: RangeInclusive<i64>) -> Self {
        Self {
            figure,
            stated: stated.into(),
            excess,
        }
    }

    /// What `claims` state of `figure`, or 0.
    pub(super) fn stated(claims: &[Self], figure: Figure) -> i64 {
        let claim = claims.iter().find(|claim| claim.figure == figure);
        claim.map_or(0, |claim| claim.stated)
    }
}
