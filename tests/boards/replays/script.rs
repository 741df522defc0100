//! A game as a list of mouse events, from which a file of any format can be made.

use demine::replay::Replay;
use demine::{Layout, Status};

use crate::support::layout;

/// Milliseconds, the kind's word in RAWVF, and pixels.
pub type Event = (i32, &'static str, i32, i32);

#[derive(Clone, Debug)]
pub struct Script {
    pub layout: Layout,
    pub events: Vec<Event>,
    pub player: Vec<u8>,
    pub has_marks: bool,
    /// What the header states.
    pub time: i32,
    pub bbbv: u32,
    pub is_won: bool,
}

/// ```text
/// 0 0 0 1 x
/// 1 1 0 1 1
/// x 2 1 1 0
/// 1 2 x 1 0
/// ```
pub const BOARD: &str = "....x/...../x..../..x..";

impl Script {
    /// `actions` are such as `lc lr 1 1; rc 3 1`: events, and the cell in whose middle they happen.
    /// Each is 100 ms after the one before.
    pub fn new(board: &str, actions: &'static str) -> Self {
        let mut events = Vec::new();
        for (time, action) in (0..).step_by(100).zip(actions.split_terminator(';')) {
            let words: Vec<_> = action.split_whitespace().collect();
            let (kinds, cell) = words.split_at(words.len() - 2);
            let [y, x] = [0, 1].map(|axis| 16 * cell[axis].parse::<i32>().unwrap() - 8);
            events.extend(kinds.iter().map(|&kind| (time, kind, x, y)));
        }
        Self::of(layout(board), events)
    }

    pub fn of(layout: Layout, events: Vec<Event>) -> Self {
        Self {
            time: events.last().map_or(0, |last| last.0),
            bbbv: layout.bbbv(),
            is_won: true,
            layout,
            events,
            player: b"Ann".to_vec(),
            has_marks: false,
        }
    }

    /// A win on [`BOARD`] with every button, a long pause, small moves, and a trip off the board.
    pub fn won() -> Self {
        let events = vec![
            (0, "lc", 8, 8),
            (0, "lr", 8, 8),
            (50, "mv", 5, 12),
            (60, "mv", 8, 8),
            (300, "mv", 8, 40),
            (400, "rc", 8, 40),
            (450, "rr", 8, 40),
            (500, "mv", 200, 90),
            (600, "mv", 32, 58),
            (700, "rc", 32, 58),
            (750, "rr", 32, 58),
            (70_000, "mv", 20, 42),
            (70_100, "lc", 20, 42),
            (70_110, "rc", 20, 42),
            (70_200, "rr", 20, 42),
            (70_210, "lr", 20, 42),
            (70_500, "mv", 50, 42),
            (70_600, "mc", 50, 42),
            (70_730, "mr", 50, 42),
        ];
        Self::of(layout(BOARD), events)
    }

    pub fn replay(&self) -> Replay {
        Replay::from_bytes(&super::makers::rawvf(self)).unwrap()
    }
}

/// The moves, joined by commas.
pub fn moves(replay: &Replay) -> String {
    let moves = replay.moves().iter().map(|timed| timed.chosen.to_string());
    moves.collect::<Vec<_>>().join(", ")
}

/// Left clicks, right clicks, chords, and effective clicks.
pub fn counts(replay: &Replay) -> [u32; 4] {
    let found = replay.statistics();
    [found.left, found.right, found.chord, found.effective_clicks]
}

pub fn end(replay: &Replay) -> (String, Status) {
    let mut playback = replay.playback();
    playback.seek(usize::MAX);
    (playback.position().to_string(), playback.status())
}

#[track_caller]
pub fn refusal(file: impl AsRef<[u8]>) -> String {
    Replay::from_bytes(file.as_ref()).unwrap_err().to_string()
}
