//! What the mouse did, where and when.

use crate::{Cell, Size};

/// Milliseconds on a recording's own clock, which may start before 0.
pub type Millis = i32;

/// No time is further from 0 than this, over 11 days, so the difference of any two is a [`Millis`].
pub const LONGEST_GAME: Millis = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Move,
    LeftPress,
    LeftRelease,
    RightPress,
    RightRelease,
    MiddlePress,
    MiddleRelease,
    /// A flag that was placed before the recording began.
    Preflag,
    /// The left and the right button are now both down.
    BothPress,
    /// A left press with Shift, which chords.
    ShiftPress,
    /// Question marks are turned on or off.
    ToggleMarks,
}

impl EventKind {
    /// Each kind with its word in RAWVF.
    pub(super) const WORDS: [(Self, &str); 11] = [
        (Self::Move, "mv"),
        (Self::LeftPress, "lc"),
        (Self::LeftRelease, "lr"),
        (Self::RightPress, "rc"),
        (Self::RightRelease, "rr"),
        (Self::MiddlePress, "mc"),
        (Self::MiddleRelease, "mr"),
        (Self::Preflag, "pf"),
        (Self::BothPress, "cc"),
        (Self::ShiftPress, "sc"),
        (Self::ToggleMarks, "mt"),
    ];

    /// RMV and EVF number the kinds from 1, in the order above. RMV stops at 7, and EVF at 9.
    pub(super) fn from_code(code: u8) -> Self {
        Self::WORDS[usize::from(code) - 1].0
    }

    pub(super) fn code(self) -> u8 {
        self as u8 + 1
    }

    pub(super) fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }
}

/// Pixels from the board's top left corner. A point may lie off the board, on any side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn new(x: impl Into<i32>, y: impl Into<i32>) -> Self {
        let (x, y) = (x.into(), y.into());
        Self { x, y }
    }

    /// The middle of `cell`, where cells are `square` pixels wide.
    pub fn middle_of(cell: Cell, square: u8) -> Self {
        let middle = |line: u32| (line as i32 - 1) * i32::from(square) + i32::from(square / 2);
        Self::new(middle(cell.col()), middle(cell.row()))
    }

    /// The first point past the bottom right corner.
    pub fn past(size: Size, square: u8) -> Self {
        let pixels = |lines: u32| lines as i32 * i32::from(square);
        Self::new(pixels(size.cols()), pixels(size.rows()))
    }

    #[inline]
    pub fn is_on(self, size: Size, square: u8) -> bool {
        let end = Self::past(size, square);
        (0..end.x).contains(&self.x) && (0..end.y).contains(&self.y)
    }

    /// The cell under the point, if there is one.
    pub fn cell(self, size: Size, square: u8) -> Option<Cell> {
        let line = |pixels: i32| pixels as u32 / u32::from(square) + 1;
        self.is_on(size, square)
            .then(|| Cell::new(line(self.y), line(self.x)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MouseEvent {
    pub time: Millis,
    pub kind: EventKind,
    pub at: Point,
}

impl MouseEvent {
    pub fn new(time: Millis, kind: EventKind, at: Point) -> Self {
        Self { time, kind, at }
    }

    /// Another event at the same time and place.
    pub fn with_kind(self, kind: EventKind) -> Self {
        Self { kind, ..self }
    }
}
