//! A recorded game, move by move: a replay file, an arena game, or the game that has just ended.
//!
//! It shows the board as the player saw it, and the move that came next. So the heat map is what that
//! move should have gone by.

use std::sync::Arc;
use std::time::{Duration, Instant};

use demine_core::play::{Scorecard, judgement};
use demine_core::replay::{Replay, ReplayReview, TimedMove};
use demine_core::review::{Appraisal, Reviewer};
use demine_core::solver::{Topic, View};
use demine_core::text::board_name;
use demine_core::{Cell, Face, Position, Size, Status, Tile};

use super::analyst::Analyst;
use super::end_screen::{advice, drill_of};
use super::hinter::Hinter;
use super::playing::Playing;
use crate::activity::Activity;
use crate::background::Background;
use crate::kept_game::KeptGame;
use crate::keys::{self, Binding, Intent};
use crate::scene::{Gauge, Remark, Scene, Spotlight, Square};
use crate::{Habits, replay_files};

const SLOWEST: f64 = 1.0 / 8.0;
const FASTEST: f64 = 64.0;

/// The board after some of a replay's moves.
struct Still {
    moves_made: usize,
    position: Position,
    /// In reading order.
    faces: Vec<Face>,
    status: Status,
}

impl Still {
    fn of(replay: &Replay, moves_made: usize) -> Self {
        let mut playback = replay.playback();
        playback.seek(moves_made.max(replay.given_moves()));
        let cells = replay.layout().size().cells();
        Self {
            moves_made: playback.moves_made(),
            position: playback.position().clone(),
            faces: cells.filter_map(|cell| playback.face(cell)).collect(),
            status: playback.status(),
        }
    }

    fn face(&self, cell: Cell) -> Face {
        let cols = self.position.size().cols();
        self.faces[((cell.row() - 1) * cols + cell.col() - 1) as usize]
    }
}

pub struct Viewer {
    replay: Arc<Replay>,
    score: Scorecard,
    review: Background<ReplayReview>,
    still: Still,
    /// On the replay's own clock.
    time: Duration,
    /// When that was last brought up to date, unless the replay is paused.
    playing_at: Option<Instant>,
    speed: f64,
    /// Whether the cursor has yet to go to the next move.
    has_moved: bool,
    /// A jump to a mistake, which waits for the review.
    jump: Option<Intent>,
    analyst: Analyst,
    hinter: Hinter,
    habits: Habits,
    /// What has been asked for, and opens another activity as soon as it can.
    opening: Option<Intent>,
    /// It stands until the next key.
    news: Option<Remark>,
}

impl Viewer {
    /// Plays `replay` from its start.
    pub fn watching(replay: Replay, habits: Habits) -> Self {
        let replay = Arc::new(replay);
        let mut viewer = Self::new(Arc::clone(&replay), habits);
        viewer.review = Background::start(move || replay.review(&mut Reviewer::default()));
        viewer.playing_at = Some(Instant::now());
        viewer
    }

    /// Paused before the fatal move, or at the start if there was none.
    pub fn reviewing(replay: Arc<Replay>, review: ReplayReview, habits: Habits) -> Self {
        let mut viewer = Self::new(replay, habits);
        viewer.review = Background::Done(review);
        if viewer.replay.status() == Status::Lost {
            viewer.seek(viewer.length().saturating_sub(1));
        }
        viewer
    }

    fn new(replay: Arc<Replay>, habits: Habits) -> Self {
        Self {
            score: Scorecard::of(&replay),
            still: Still::of(&replay, 0),
            replay,
            review: Background::Idle,
            time: Duration::ZERO,
            playing_at: None,
            speed: 1.0,
            has_moved: true,
            jump: None,
            analyst: Analyst::new(habits.level),
            hinter: Hinter::default(),
            habits,
            opening: None,
            news: None,
        }
    }

    fn length(&self) -> usize {
        self.replay.moves().len()
    }

    fn next_move(&self) -> Option<TimedMove> {
        self.replay.moves().get(self.still.moves_made).copied()
    }

    fn next_appraisal(&self) -> Option<Appraisal> {
        Some(
            self.review
                .answer()?
                .of_move(self.still.moves_made)?
                .appraisal,
        )
    }

    /// Pauses after this many moves.
    fn seek(&mut self, moves_made: usize) {
        self.show(moves_made);
        let made = &self.replay.moves()[..self.still.moves_made];
        self.time = made.last().map(|last| last.time).unwrap_or_default();
        self.playing_at = None;
    }

    fn show(&mut self, moves_made: usize) {
        self.still = Still::of(&self.replay, moves_made);
        (self.has_moved, self.hinter) = (true, Hinter::default());
    }

    fn view(&self) -> View<'_> {
        View::new(
            &self.still.position,
            self.replay.layout().mines(),
            self.replay.rules(),
        )
    }

    /// Proves the next step, or the safe cell that it passed over.
    fn explain(&mut self, cursor: &mut Cell) {
        self.playing_at = None;
        let review = self.review.answer();
        let next = (self.still.moves_made..self.length()).find_map(|index| review?.of_move(index));
        let safe = next.and_then(|step| {
            step.appraisal
                .safe_cell()
                .or((step.topic != Topic::Guess).then_some(step.appraisal.cell))
        });
        match safe {
            Some(safe) => self.hinter.explain(self.view().into(), safe, cursor),
            None if self.review.is_pending() => {}
            None => {
                self.news = Some(Remark::Plain(
                    "No cell is proved safe here. m shows the chances.".to_owned(),
                ))
            }
        }
    }

    fn play_or_pause(&mut self) {
        if self.playing_at.take().is_none() {
            if self.next_move().is_none() {
                self.seek(0);
            }
            self.playing_at = Some(Instant::now());
        }
    }

    /// Makes the moves whose time has come, and tells whether the scene has changed.
    fn play_on(&mut self) -> bool {
        let Some(since) = self.playing_at else {
            return false;
        };
        let (now, second) = (Instant::now(), self.time.as_secs());
        self.time += (now - since).mul_f64(self.speed);
        self.playing_at = Some(now);
        let due = self
            .replay
            .moves()
            .partition_point(|one| one.time <= self.time);
        if due == self.length() {
            self.seek(due);
        } else if due > self.still.moves_made {
            self.show(due);
        }
        self.has_moved || self.time.as_secs() != second
    }

    fn jump_to_a_mistake(&mut self) {
        let (Some(review), Some(direction)) = (self.review.answer(), self.jump) else {
            return;
        };
        self.jump = None;
        let (mistakes, here) = (review.mistakes().into_iter(), self.still.moves_made);
        let (found, side) = match direction {
            Intent::NextMistake => (mistakes.filter(|&index| index > here).min(), "after"),
            _ => (mistakes.filter(|&index| index < here).max(), "before"),
        };
        match found {
            Some(index) => self.seek(index),
            None => {
                self.news = Some(Remark::Plain(format!(
                    "No mistake was found {side} this move."
                )))
            }
        }
    }

    fn square(&self, cell: Cell) -> Square {
        let square = self.analyst.square(cell, self.still.face(cell));
        let mistake = self.next_appraisal().filter(Appraisal::is_mistake);
        let spotlight = match (self.next_move(), mistake) {
            (_, Some(mistake)) if mistake.cell == cell => Some(Spotlight::Wrong),
            (_, Some(mistake)) if mistake.safe_cell() == Some(cell) => Some(Spotlight::Safe),
            (_, Some(mistake)) if mistake.better == Some(cell) => Some(Spotlight::Best),
            (Some(next), _) if next.chosen.cell() == cell => Some(Spotlight::Next),
            _ => square.spotlight,
        };
        Square {
            spotlight: self.hinter.spotlight(cell).or(spotlight),
            ..square
        }
    }

    fn remarks(&self, cursor: Cell) -> Vec<Remark> {
        if let Some(explanation) = self.hinter.remark() {
            return vec![explanation];
        }
        let mut remarks = Vec::from_iter(self.news.clone());
        match (self.next_move(), self.next_appraisal()) {
            (None, _) => {
                remarks.push(self.score.remark());
                remarks.extend(self.review.answer().map(judgement));
                remarks.extend(
                    self.review
                        .answer()
                        .and_then(|review| advice(&self.replay, review)),
                );
            }
            (Some(next), None) => remarks.push(Remark::Plain(format!("Next: {}.", next.chosen))),
            (Some(next), Some(appraisal)) => {
                let comment = self.review.answer().and_then(|review| {
                    Some(
                        review
                            .review()
                            .comment(review.step_of(self.still.moves_made)?),
                    )
                });
                let text = format!("Next: {}, {}.", next.chosen, comment.unwrap_or_default());
                remarks.push(if appraisal.is_mistake() {
                    Remark::Bad(text)
                } else {
                    Remark::Plain(text)
                });
            }
        }
        if self.review.is_pending() {
            remarks.push(Remark::Plain("Reviewing the game.".to_owned()));
        }
        remarks.extend(self.analyst.remarks(cursor));
        remarks
    }

    fn title(&self) -> String {
        let layout = self.replay.layout();
        let pace = if self.playing_at.is_some() {
            "playing"
        } else {
            "paused"
        };
        let (board, player) = (
            board_name(layout.size(), layout.mines()),
            self.replay.player(),
        );
        let by = if player.is_empty() { "" } else { ", by " };
        format!(
            "{pace} at {}x, move {} of {}, {board}{by}{player}",
            self.speed,
            self.still.moves_made,
            self.length()
        )
    }

    fn progress(&self) -> Gauge {
        let (time, whole) = (self.time.as_secs_f64(), self.score.time().as_secs_f64());
        Gauge {
            label: format!("Time: {time:.1} of {whole:.1} s"),
            share: self.still.moves_made as f64 / self.length().max(1) as f64,
        }
    }
}

impl Activity for Viewer {
    fn size(&self) -> Size {
        self.replay.layout().size()
    }

    fn bindings(&self) -> &'static [Binding] {
        keys::VIEWER
    }

    fn react(&mut self, intent: Intent, cursor: &mut Cell) {
        (self.news, self.jump, self.opening) = (None, None, None);
        match intent {
            Intent::Pause => self.play_or_pause(),
            Intent::Forward => self.seek(self.still.moves_made + 1),
            Intent::Backward => self.seek(self.still.moves_made.saturating_sub(1)),
            Intent::ToStart => self.seek(0),
            Intent::ToEnd => self.seek(self.length()),
            Intent::More => self.speed = FASTEST.min(self.speed * 2.0),
            Intent::Less => self.speed = SLOWEST.max(self.speed / 2.0),
            Intent::NextMistake | Intent::PreviousMistake => self.jump = Some(intent),
            Intent::PlayOn => {
                // After the end, it is the last move that is tried again.
                self.seek(
                    self.still
                        .moves_made
                        .saturating_sub(self.still.status.is_over().into()),
                );
                self.opening = Some(intent);
            }
            Intent::Train => (self.opening, self.playing_at) = (Some(intent), None),
            Intent::Hint => self.explain(cursor),
            Intent::HeatMap => self.analyst.is_on ^= true,
            Intent::SaveReplay => self.news = Some(replay_files::save(&self.replay)),
            _ => {}
        }
    }

    fn update(&mut self, cursor: &mut Cell) -> bool {
        let mut has_changed =
            self.review.poll() | self.play_on() | self.hinter.poll(cursor) | self.opening.is_some();
        self.jump_to_a_mistake();
        if std::mem::take(&mut self.has_moved) {
            let shown = self.next_move().or(self.replay.moves().last().copied());
            *cursor = shown.map_or(*cursor, |one| one.chosen.cell());
        }
        if self.still.status.is_over() {
            self.analyst.rest();
        } else {
            let setup = self.view().into();
            has_changed |= self.analyst.follow(&setup);
        }
        has_changed
    }

    fn opens(&mut self) -> Option<Box<dyn Activity>> {
        let opened = match self.opening? {
            Intent::Train => drill_of(&self.replay, self.review.answer()?, self.habits.level),
            _ => {
                let game = KeptGame::known(self.replay.game_before(self.still.moves_made + 1)?);
                Ok(Box::new(Playing::new(game, self.habits)) as _)
            }
        };
        self.opening = None;
        opened.map_err(|why_not| self.news = Some(why_not)).ok()
    }

    fn scene(&self, cursor: Cell) -> Scene<'_> {
        use Intent::{
            Backward, Forward, HeatMap, Hint, Less, More, NextMistake, Pause, PlayOn, Train,
        };
        let flags = self
            .still
            .position
            .tiles()
            .filter(|&tile| tile == Tile::Flag);
        Scene {
            title: self.title(),
            menu: None,
            mines_left: Some(i64::from(self.replay.layout().mines()) - flags.count() as i64),
            status: self.still.status,
            time: Some(self.time),
            square: Box::new(|cell| self.square(cell)),
            gauge: self.analyst.gauge().or_else(|| Some(self.progress())),
            remarks: self.remarks(cursor),
            offers: &[
                Pause,
                Backward,
                Forward,
                NextMistake,
                Hint,
                Train,
                PlayOn,
                HeatMap,
                More,
                Less,
            ],
        }
    }

    fn set_covered(&mut self, is_covered: bool) {
        if is_covered {
            self.playing_at = None;
        }
    }
}
