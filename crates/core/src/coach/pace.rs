//! Where the time and the clicks of one replay went.

use std::collections::BTreeSet;
use std::time::Duration;

use super::tally::{Tally, Waste};
use crate::replay::{Replay, ReplayReview};
use crate::solver::Topic;
use crate::{Move, Tile};

const PAUSES_TOLD: usize = 3;
/// A long pause takes this long at least, and so many times the game's usual wait for a move.
const LONG_PAUSE: (Duration, u32) = (Duration::from_secs(1), 4);

/// A wait between two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pause {
    /// The place among the replay's [moves](Replay::moves) of the one that ended it.
    pub index: usize,
    /// How long it was.
    pub time: Duration,
    /// What was waiting: the [topic](crate::review::ReviewedStep::topic) of the next step.
    pub topic: Topic,
}

/// How a replay's player spent their time and their clicks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    blind_clicks: usize,
    opening_time: Duration,
    /// The place of the first move after those.
    pub(crate) first_move: usize,
    /// The wait before each move from there on, the longest first.
    pub(crate) all_pauses: Vec<Pause>,
    tally: Tally,
}

impl Pace {
    /// That of `replay`, whose own review `review` must be.
    pub fn of(replay: &Replay, review: &ReplayReview) -> Self {
        let (moves, first_move) = (replay.moves(), end_of_the_opening(replay));
        let opening = &moves[replay.given_moves()..first_move];
        let time_of = |index: usize| {
            index
                .checked_sub(1)
                .map_or(Duration::ZERO, |before| moves[before].time)
        };
        let steps = Vec::from_iter(
            (first_move..moves.len()).filter_map(|index| Some((index, review.of_move(index)?))),
        );
        let (mut all_pauses, mut timed, mut since) = (Vec::new(), Vec::new(), first_move);
        for (index, step) in steps {
            let pause = |index: usize| Pause {
                index,
                time: moves[index].time - time_of(index),
                topic: step.topic,
            };
            all_pauses.extend((since..=index).map(pause));
            timed.push((step, moves[index].time - time_of(since)));
            since = index + 1;
        }
        all_pauses.sort_by_key(|pause| std::cmp::Reverse(pause.time));

        let mut basic = Vec::from_iter(
            timed
                .iter()
                .filter(|(step, _)| step.topic == Topic::BASIC)
                .map(|one| one.1),
        );
        basic.sort_unstable();
        let (usual, mut tally) = (basic.get(basic.len() / 2).copied(), wasted_clicks(replay));
        for (step, time) in timed {
            let is_mistake = step.appraisal.is_mistake();
            tally.topics.entry(step.topic).or_default().errors += u64::from(is_mistake);
            let found = tally
                .topics
                .entry(if is_mistake { Topic::Guess } else { step.topic })
                .or_default();
            found.time += time;
            found.count += u64::from(!step.is_follow_up);
            found.slow +=
                u64::from(!step.is_follow_up && usual.is_some_and(|usual| time > 2 * usual));
        }
        Self {
            blind_clicks: opening
                .iter()
                .filter(|one| matches!(one.chosen, Move::Step(_)))
                .count(),
            opening_time: time_of(first_move),
            first_move,
            all_pauses,
            tally,
        }
    }

    /// The steps with which the game began, each far from any number, and the time that they took. Players make
    /// them to open a board quickly, so they are no errors.
    pub fn blind_clicks(&self) -> (usize, Duration) {
        (self.blind_clicks, self.opening_time)
    }

    /// Whether the move at `index` among the replay's was made before any thinking began.
    pub fn is_blind(&self, index: usize) -> bool {
        index < self.first_move
    }

    /// The three longest waits after those, the longest first.
    pub fn pauses(&self) -> &[Pause] {
        let length = self
            .all_pauses
            .partition_point(|pause| !pause.time.is_zero());
        &self.all_pauses[..length.min(PAUSES_TOLD)]
    }

    /// Whether a pause took a second at least, and four times the game's usual wait.
    pub fn is_long(&self, pause: &Pause) -> bool {
        let usual = self
            .all_pauses
            .get(self.all_pauses.len() / 2)
            .map_or(Duration::ZERO, |usual| usual.time);
        pause.time >= LONG_PAUSE.0.max(LONG_PAUSE.1 * usual)
    }

    /// The time and the errors of each topic, and the wasted clicks.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

/// The place of the first move, once a cell is open, that is not a step on a cell without a number beside it.
fn end_of_the_opening(replay: &Replay) -> usize {
    let (moves, mut playback) = (replay.moves(), replay.playback());
    let is_blind = |&index: &usize| {
        playback.seek(index);
        let (position, chosen) = (playback.position(), moves[index].chosen);
        let is_open = |cell| matches!(position.tile(cell), Some(Tile::Open(_)));
        !position.is_begun()
            || matches!(chosen, Move::Step(cell) if !position.size().neighbours(cell).any(is_open))
    };
    // A game from a position has no opening.
    match replay.given_moves() {
        0 => (0..moves.len()).take_while(is_blind).count(),
        given => given,
    }
}

fn wasted_clicks(replay: &Replay) -> Tally {
    let (clicks, layout) = (replay.statistics(), replay.layout());
    let (mut steps, mut chords, mut flags) = (0, 0, 0);
    let (mut flagged, mut unused) = (BTreeSet::new(), BTreeSet::new());
    for (index, one) in replay.moves().iter().enumerate() {
        match one.chosen {
            _ if replay.is_automatic(index) => {}
            Move::Step(_) => steps += 1,
            Move::Chord(centre) => {
                chords += 1;
                layout
                    .size()
                    .neighbours(centre)
                    .for_each(|cell| _ = unused.remove(&cell));
            }
            Move::Flag(cell) | Move::Unflag(cell) => {
                flags += 1;
                unused.extend((layout.is_mine(cell) && flagged.insert(cell)).then_some(cell));
            }
        }
    }
    let wasted = [
        (Waste::IdleLeft, clicks.left.saturating_sub(steps)),
        (Waste::IdleChord, clicks.chord.saturating_sub(chords)),
        (Waste::IdleRight, clicks.right.saturating_sub(flags)),
        (Waste::Correction, flags - flagged.len() as u32),
        (Waste::UnusedFlag, unused.len() as u32),
    ];
    Tally {
        wasted: wasted
            .into_iter()
            .map(|(kind, clicks)| (kind, clicks.into()))
            .collect(),
        clicks: clicks.clicks().into(),
        ..Tally::default()
    }
}
