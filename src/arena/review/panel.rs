use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::game::review_game;
use crate::Game;
use crate::arena::ArenaError;
use crate::arena::deal::Deal;
use crate::arena::log::GameReview;
use crate::review::Reviewer;

/// The games that may wait for each reviewer: enough to keep it busy, and a bound on memory.
const BACKLOG: usize = 8;

/// Reviewers on threads of their own. Reviews come back in any order, each with its game's label.
pub struct Panel<Label> {
    games: Sender<(Label, Deal, Game)>,
    reviews: Receiver<thread::Result<(Label, GameReview)>>,
    pending: usize,
    most_pending: usize,
}

impl<Label: Send + 'static> Panel<Label> {
    /// Starts `jobs` reviewers, which leave when the panel is dropped.
    pub fn new(jobs: usize) -> Result<Self, ArenaError> {
        let ((games, waiting), (finished, reviews)) = (mpsc::channel(), mpsc::channel());
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..jobs {
            let (waiting, finished) = (Arc::clone(&waiting), finished.clone());
            thread::Builder::new()
                .spawn(move || work(&waiting, &finished))
                .map_err(ArenaError::cannot("start a job"))?;
        }
        Ok(Self {
            games,
            reviews,
            pending: 0,
            most_pending: BACKLOG * jobs,
        })
    }

    /// Hands a game in. If too many are waiting, waits for the review of one and gives that.
    pub fn submit(
        &mut self,
        label: Label,
        deal: Deal,
        game: Game,
    ) -> Result<Option<(Label, GameReview)>, ArenaError> {
        self.games.send((label, deal, game)).map_err(|_| bug())?;
        self.pending += 1;
        if self.pending < self.most_pending {
            return Ok(None);
        }
        self.collect()
    }

    /// Waits for the next review, unless all have been given.
    pub fn collect(&mut self) -> Result<Option<(Label, GameReview)>, ArenaError> {
        if self.pending == 0 {
            return Ok(None);
        }
        self.pending -= 1;
        let reviewed = self.reviews.recv().map_err(|_| bug())?;
        reviewed.map(Some).map_err(|_| bug())
    }
}

fn work<Label>(
    waiting: &Mutex<Receiver<(Label, Deal, Game)>>,
    finished: &Sender<thread::Result<(Label, GameReview)>>,
) {
    let mut reviewer = Reviewer::default();
    let next = || waiting.lock().ok()?.recv().ok();
    while let Some((label, deal, game)) = next() {
        let review = AssertUnwindSafe(|| (label, review_game(&mut reviewer, &deal, &game)));
        if finished.send(panic::catch_unwind(review)).is_err() {
            return;
        }
    }
}

fn bug() -> ArenaError {
    ArenaError::Request("a reviewer failed, which is a bug in demine".to_owned())
}
