//! The course of a recorded game: its events are played, and its clicks counted as ranked players do.

use std::time::Duration;

use super::field::RecordedField;
use super::mouse::{Beneath, Click, Mouse};
use super::recorded::AUTOMATIC_FLAGS;
use crate::formats::recording::{EventKind, Millis, MouseEvent, Recording};
use crate::{Cell, Move, Position, Status};

/// A move, and when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimedMove {
    /// In a replay, the time since the first step.
    pub time: Duration,
    /// The move.
    pub chosen: Move,
}

impl TimedMove {
    /// The move `chosen`, made at `time`.
    pub const fn new(time: Duration, chosen: Move) -> Self {
        Self { time, chosen }
    }

    /// Whether the last of `moves` is a flag at the very time of the move before it, as an automatic one is.
    pub fn ends_automatically(moves: &[Self]) -> bool {
        matches!(moves, [.., before, Self { time, chosen: Move::Flag(_) }] if *time == before.time)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ClickCounts {
    pub left: u32,
    pub right: u32,
    pub chord: u32,
    pub effective: u32,
}

/// All that came of a recording's events.
#[derive(Clone, Debug)]
pub struct GameCourse {
    /// Those that changed the board.
    pub moves: Vec<TimedMove>,
    /// The places in reading order of the open cells, as they were opened.
    opened: Vec<u16>,
    /// How many of them were open after each move.
    open_after: Vec<u16>,
    pub clicks: ClickCounts,
    /// The event that made the first step, and its time.
    pub first_step: Option<(usize, Millis)>,
    pub end: Position,
    pub status: Status,
    pub has_automatic_flags: bool,
}

impl GameCourse {
    /// Plays the events, and drops any that come after the game's end.
    pub fn of(recording: &mut Recording) -> Self {
        let mut table = Tabletop::new(recording);
        let mut events = recording.events.iter().enumerate();
        let last = events.position(|(index, &event)| {
            event.kind != EventKind::Move && {
                table.follow(index, event);
                table.field.status().is_over()
            }
        });
        let course = Self {
            status: table.field.status(),
            has_automatic_flags: table.has_automatic_flags,
            moves: table.moves,
            opened: table.field.opened,
            open_after: table.open_after,
            clicks: table.clicks,
            first_step: table.first_step,
            end: table.field.position,
        };
        recording
            .events
            .truncate(last.map_or(usize::MAX, |last| last + 1));
        course
    }

    /// From the first step to the last move.
    pub fn time(&self) -> Duration {
        self.moves.last().map_or(Duration::ZERO, |last| last.time)
    }

    /// The places in reading order of the cells that the move at `index` opened.
    pub fn opened_by(&self, index: usize) -> impl Iterator<Item = usize> {
        let before = index
            .checked_sub(1)
            .map_or(0, |earlier| self.open_after[earlier]);
        let opened = &self.opened[usize::from(before)..usize::from(self.open_after[index])];
        opened.iter().map(|&index| usize::from(index))
    }
}

/// A recorded game while it is played: the mouse, the field and the score so far.
pub struct Tabletop<'a> {
    recording: &'a Recording,
    pub mouse: Mouse,
    pub field: RecordedField<'a>,
    pub moves: Vec<TimedMove>,
    open_after: Vec<u16>,
    clicks: ClickCounts,
    /// In reading order. Only the first flag on a mine is effective.
    was_flagged: Vec<bool>,
    first_step: Option<(usize, Millis)>,
    has_automatic_flags: bool,
}

impl<'a> Tabletop<'a> {
    pub fn new(recording: &'a Recording) -> Self {
        Self {
            recording,
            mouse: Mouse::new(recording.has_super_click),
            field: RecordedField::new(&recording.layout, recording.has_marks),
            moves: Vec::new(),
            open_after: Vec::new(),
            clicks: ClickCounts::default(),
            was_flagged: vec![false; recording.layout.size().area() as usize],
            first_step: None,
            has_automatic_flags: memchr::memmem::find(
                recording.program.bytes(),
                AUTOMATIC_FLAGS.as_bytes(),
            )
            .is_some(),
        }
    }

    pub fn cell_under(&self, event: MouseEvent) -> Option<Cell> {
        (event.at).cell(self.recording.layout.size(), self.recording.square)
    }

    /// Plays the event at `index`, and returns the click that it made.
    pub fn follow(&mut self, index: usize, event: MouseEvent) -> Option<Click> {
        self.field.has_marks ^= event.kind == EventKind::ToggleMarks;
        let cell = self.cell_under(event);
        let beneath = match cell {
            None => Beneath::Nothing,
            Some(cell) if self.field.is_open(cell) => Beneath::OpenCell,
            Some(_) => Beneath::ClosedCell,
        };
        let click = self.mouse.follow(event.kind, beneath)?;
        if let Some(chosen) = self.play(click, cell) {
            self.note(chosen, index, event.time);
        }
        if self.field.is_untouched() {
            self.begin_again();
        }
        Some(click)
    }

    /// Off the board a left or a right click counts, but a chord does not.
    fn play(&mut self, click: Click, cell: Option<Cell>) -> Option<Move> {
        match click {
            Click::Left => {
                self.clicks.left += 1;
                self.field.left_click(cell?)
            }
            Click::Right => {
                self.clicks.right += 1;
                self.field.right_click(cell?)
            }
            Click::Chord { began_idle } => {
                self.clicks.right = self.clicks.right.saturating_sub(began_idle.into());
                self.clicks.chord += u32::from(cell.is_some());
                self.field.chord(cell?)
            }
        }
    }

    fn note(&mut self, chosen: Move, index: usize, time: Millis) {
        let layout = &self.recording.layout;
        let is_effective = match chosen {
            Move::Step(cell) => {
                self.first_step.get_or_insert((index, time));
                !layout.is_mine(cell)
            }
            Move::Flag(cell) => {
                let was_flagged = &mut self.was_flagged[layout.size().index(cell)];
                !std::mem::replace(was_flagged, true) && layout.is_mine(cell)
            }
            Move::Unflag(_) => false,
            Move::Chord(_) => true,
        };
        self.clicks.effective += u32::from(is_effective);
        // A recording's clock may step back a little, but no move comes before the one before it.
        let since_start = self.first_step.map_or(0, |(_, start)| time - start);
        let time = Duration::from_millis(since_start.max(0) as u64);
        let earliest = self.moves.last().map_or(Duration::ZERO, |last| last.time);
        self.moves.push(TimedMove::new(time.max(earliest), chosen));
        self.open_after.push(self.field.opened.len() as u16);
        if self.has_automatic_flags && TimedMove::ends_automatically(&self.moves) {
            self.clicks.right -= 1;
            self.clicks.effective -= u32::from(is_effective);
        }
    }

    /// While no cell is open or flagged, the game has not begun and nothing counts.
    fn begin_again(&mut self) {
        for undone in self.moves.drain(..) {
            self.was_flagged[self.recording.layout.size().index(undone.chosen.cell())] = false;
        }
        self.open_after.clear();
        self.clicks = ClickCounts::default();
    }
}
