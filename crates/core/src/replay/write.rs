//! Writing a replay, in events that every reader of the format plays in the same way.

use std::io::Write;

use super::course::Tabletop;
use super::error::ReplayError;
use super::mouse::Click;
use super::recorded::Replay;
use crate::formats::recording::{
    Claim, EventKind, Figure, LARGEST_FILE, LONGEST_GAME, Millis, MouseEvent, Point, Recording,
    ReplayFormat, write_evf, write_rawvf,
};

impl Replay {
    /// Writes the game as EVF or RAWVF, with the same moves, and a header that the events bear out.
    ///
    /// Nothing is written unless all of it can be.
    pub fn write(&self, mut out: impl Write, format: ReplayFormat) -> Result<(), ReplayError> {
        let encode = match format {
            ReplayFormat::Evf => write_evf,
            ReplayFormat::Rawvf => write_rawvf,
            _ => return Err(ReplayError::ReadOnly(format)),
        };
        let times = || self.recording.events.iter().map(|event| event.time);
        if times().max().unwrap_or(0) - times().min().unwrap_or(0) > LONGEST_GAME {
            return Err(ReplayError::TooLong);
        }
        let statistics = self.statistics();
        let figures = [Figure::Won, Figure::Time, Figure::Bbbv, Figure::Right];
        let claims = figures.map(|figure| Claim::exact(figure, self.figure(figure, &statistics)));
        let file = encode(&Recording {
            claims: claims.into(),
            events: self.plain_events(format),
            ..self.recording.clone()
        });
        if file.len() > LARGEST_FILE {
            return Err(ReplayError::TooLong);
        }
        Ok(out.write_all(&file)?)
    }

    /// The events with plain presses and releases in place of all others that `format`, or some reader
    /// of it, lacks. The clock shows 0 at the first step and never goes back, and each move keeps its time.
    fn plain_events(&self, format: ReplayFormat) -> Vec<MouseEvent> {
        use EventKind::*;
        let recording = &self.recording;
        let has_marks = format == ReplayFormat::Rawvf;
        let (first_step, start) = self.course.first_step.unwrap_or((0, 0));
        let mut table = Tabletop::new(recording);
        let mut events = Vec::with_capacity(recording.events.len());
        let mut time = Millis::MIN;
        for (index, &event) in recording.events.iter().enumerate() {
            let (mouse, cell) = (table.mouse, table.cell_under(event));
            let was_marked = cell.is_some_and(|cell| table.field.is_marked(cell));
            let next_move = self.moves().get(table.moves.len());
            let latest = match next_move {
                _ if index < first_step => 0,
                Some(next) => next.time.as_millis() as Millis,
                None => Millis::MAX,
            };
            let click = table.follow(index, event);
            let chords_with_one_button =
                matches!(click, Some(Click::Chord { .. })) && !mouse.is_right_down;
            let is_any_down = mouse.is_left_down || mouse.is_right_down;
            let kinds: &[_] = match event.kind {
                ShiftPress => &[LeftPress],
                LeftRelease if chords_with_one_button => &[RightPress, LeftRelease, RightRelease],
                RightRelease if chords_with_one_button => &[RightPress, RightRelease],
                BothPress if mouse.is_left_down => &[RightPress],
                BothPress if mouse.is_right_down => &[LeftPress],
                BothPress => &[LeftPress, RightPress],
                MiddleRelease if cell.is_none() => &[Move],
                Preflag if format == ReplayFormat::Rawvf && !is_any_down => {
                    &[RightPress, RightRelease]
                }
                ToggleMarks if !has_marks => &[Move],
                _ => &[event.kind],
            };
            // Without question marks, the click that wipes one would flag. Off the board it only counts.
            let at = match click {
                Some(Click::Right) if was_marked && !has_marks => {
                    Point::past(self.layout().size(), recording.square)
                }
                _ => event.at,
            };
            time = (event.time - start).min(latest).max(time);
            events.extend(kinds.iter().map(|&kind| MouseEvent::new(time, kind, at)));
        }
        events
    }
}
