//! The mouse's state machine: from presses and releases to clicks.
//!
//! A step and a chord happen where a button comes up, and a flag where it goes down.

use crate::formats::recording::EventKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Click {
    Left,
    Right,
    Chord {
        /// Whether it began with a right click that did nothing, which is then not counted.
        began_idle: bool,
    },
}

/// What the pointer is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beneath {
    Nothing,
    OpenCell,
    ClosedCell,
}

#[derive(Clone, Copy, Default)]
pub struct Mouse {
    /// Whether a left click on an open cell chords.
    has_super_click: bool,
    pub is_left_down: bool,
    pub is_right_down: bool,
    /// The left button has chorded since it went down, so its release is no click.
    is_spent: bool,
    /// The right button went down where it could not flag.
    is_idle: bool,
    /// The left button went down with Shift.
    is_shifted: bool,
}

impl Mouse {
    pub fn new(has_super_click: bool) -> Self {
        Self {
            has_super_click,
            ..Self::default()
        }
    }

    /// The click, if any, that an event makes.
    pub fn follow(&mut self, event: EventKind, beneath: Beneath) -> Option<Click> {
        match event {
            EventKind::LeftPress | EventKind::ShiftPress if !self.is_left_down => {
                (self.is_left_down, self.is_spent) = (true, false);
                self.is_shifted = event == EventKind::ShiftPress;
                None
            }
            EventKind::RightPress if !self.is_right_down => {
                self.is_right_down = true;
                self.is_idle = !self.is_left_down && beneath != Beneath::ClosedCell;
                (!self.is_left_down).then_some(Click::Right)
            }
            EventKind::BothPress => {
                (self.is_left_down, self.is_right_down) = (true, true);
                None
            }
            EventKind::LeftRelease => {
                let click = self.chord().or_else(|| self.left_click(beneath));
                self.is_left_down = false;
                click
            }
            EventKind::RightRelease => {
                let click = self.chord();
                (self.is_right_down, self.is_idle) = (false, false);
                click
            }
            EventKind::MiddleRelease => Some(Click::Chord { began_idle: false }),
            EventKind::Preflag => Some(Click::Right),
            _ => None,
        }
    }

    /// The chord that a release makes while both buttons are down.
    fn chord(&mut self) -> Option<Click> {
        (self.is_left_down && (self.is_right_down || self.is_shifted)).then(|| {
            (self.is_spent, self.is_shifted) = (true, false);
            let began_idle = std::mem::take(&mut self.is_idle);
            Click::Chord { began_idle }
        })
    }

    fn left_click(&self, beneath: Beneath) -> Option<Click> {
        (self.is_left_down && !self.is_spent).then_some(match beneath {
            Beneath::OpenCell if self.has_super_click => Click::Chord { began_idle: false },
            _ => Click::Left,
        })
    }
}
