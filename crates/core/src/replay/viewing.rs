//! What a viewer draws of a replay besides its board.

use std::time::Duration;

use super::Replay;
use crate::interrupt::checkpoint;
use crate::solver::{Level, Options, analyze};

/// The positions whose chance of winning is found, and the cells of all those together.
const MOST_POSITIONS: usize = 400;
const MOST_CELLS: usize = 400_000;
/// A position that is too hard to count in this time gets no chance.
const TIME_A_POSITION: Duration = Duration::from_millis(250);

impl Replay {
    /// Where the pointer was, whenever that changed: across and down from the board's corner, in cells.
    pub fn pointer(&self) -> Vec<(Duration, [f32; 2])> {
        let in_cells = |pixels: i32| pixels as f32 / f32::from(self.recording.square);
        let start = self.course.first_step.map_or(0, |(_, time)| time);
        let since_the_start =
            |time: i32| Duration::from_millis(time.saturating_sub(start).try_into().unwrap_or(0));
        let events = self.recording.events.iter().map(|event| {
            (
                since_the_start(event.time),
                [event.at.x, event.at.y].map(in_cells),
            )
        });
        let mut places = Vec::from_iter(events);
        places.dedup_by_key(|place| place.1);
        places
    }

    /// The estimated chance of winning after so many moves: after each of them, or in a long game after evenly spaced ones.
    pub fn win_chances(&self) -> Vec<(usize, f64)> {
        let (moves, mut playback) = (self.moves().len(), self.playback());
        let most = (MOST_CELLS / self.layout().size().area() as usize).clamp(2, MOST_POSITIONS);
        let options = Options::default()
            .level(Level::Fast)
            .rules(self.rules())
            .time_limit(Some(TIME_A_POSITION));
        let stops = (self.given_moves()..moves)
            .step_by(moves.div_ceil(most).max(1))
            .chain([moves]);
        let chance = |made: usize| {
            playback.seek(made);
            let analysis = || {
                analyze(playback.position(), Some(self.layout().mines()), &options)
                    .ok()?
                    .win_estimate()
            };
            Some((
                made,
                if playback.status().is_over() {
                    f64::from(playback.status() == crate::Status::Won)
                } else {
                    analysis()?
                },
            ))
        };
        stops
            .take_while(|_| checkpoint().is_ok())
            .filter_map(chance)
            .collect()
    }
}
