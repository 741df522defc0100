//! Hands boards to workers, and their results to the scorer in board order.
//!
//! Lost games finish sooner than won ones. Scoring in order keeps that from biasing a sequential
//! test or an interrupted run, and makes results and logs the same for any number of workers.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::boards::{BoardOrder, Boards};
use super::plan::GameList;
use super::scorer::{MatchProgress, Scorer};
use super::worker::{MatchRound, Worker};
use crate::process::Supervisor;
use crate::results::Cost;
use crate::{ArenaError, Stop, Summary};

/// How many boards each worker may get ahead of the slowest, which bounds the memory of a run.
const LEAD: usize = 256;
/// How often the log is flushed, progress shown and a signal looked for.
const TICK: Duration = Duration::from_millis(50);
/// How long a stopped run waits for its workers, before and again after it kills their programs.
/// A worker deep in a search cannot be called back, and is left to end with the process.
const GRACE_PERIOD: Duration = Duration::from_millis(200);

pub struct Schedule {
    state: Mutex<ScheduleState>,
    /// Tells workers that are too far ahead that they may go on.
    caught_up: Condvar,
    /// Tells the main thread that a worker has left.
    worker_left: Condvar,
    supervisor: Arc<Supervisor>,
}

struct ScheduleState {
    boards: Boards,
    games: GameList,
    scorer: Scorer,
    /// The boards that are handed out and not yet scored, in order; `None` while in play.
    unscored: VecDeque<Option<Result<MatchRound, ArenaError>>>,
    spare_rounds: Vec<MatchRound>,
    workers: usize,
    workers_waiting: usize,
    /// Why the run ended early. Nothing is scored once this is set.
    stop: Option<Stop>,
    error: Option<ArenaError>,
}

impl Schedule {
    pub fn new(
        boards: Boards,
        games: GameList,
        scorer: Scorer,
        supervisor: Arc<Supervisor>,
    ) -> Arc<Self> {
        let state = Mutex::new(ScheduleState {
            boards,
            games,
            scorer,
            unscored: VecDeque::new(),
            spare_rounds: Vec::new(),
            workers: 0,
            workers_waiting: 0,
            stop: None,
            error: None,
        });
        Arc::new(Self {
            state,
            caught_up: Condvar::new(),
            worker_left: Condvar::new(),
            supervisor,
        })
    }

    /// Runs `workers`, each on a thread of its own, until the match ends or is stopped.
    pub fn run(
        self: Arc<Self>,
        workers: Vec<Worker>,
        mut watch: impl FnMut(MatchProgress),
        cost: impl FnOnce(u64) -> Cost,
    ) -> (Summary, Option<ArenaError>) {
        workers.into_iter().for_each(|worker| self.employ(worker));
        loop {
            let mut state = self.await_workers(TICK);
            if self.supervisor.is_stopping() {
                self.stop(&mut state, Err(ArenaError::Stopped));
            }
            if let Err(error) = state.scorer.flush() {
                self.stop(&mut state, Err(error));
            }
            let (progress, is_over) = (
                state.scorer.progress(),
                state.workers == 0 || state.stop.is_some(),
            );
            drop(state);
            watch(progress);
            if is_over {
                break;
            }
        }
        drop(self.await_workers(GRACE_PERIOD));
        self.supervisor.kill_all();
        let mut state = self.await_workers(GRACE_PERIOD);
        (state.scorer.summary(state.stop, cost), state.error.take())
    }

    fn lock(&self) -> MutexGuard<'_, ScheduleState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn await_workers(&self, limit: Duration) -> MutexGuard<'_, ScheduleState> {
        let waited = self
            .worker_left
            .wait_timeout_while(self.lock(), limit, |state| state.workers > 0);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn employ(self: &Arc<Self>, worker: Worker) {
        let mut state = self.lock();
        let schedule = Arc::clone(self);
        let thread = thread::Builder::new().spawn(move || {
            let worked = panic::catch_unwind(AssertUnwindSafe(|| schedule.work(worker)));
            let mut state = schedule.lock();
            if worked.is_err() {
                let bug =
                    ArenaError::Request("a worker failed, which is a bug in demine".to_owned());
                schedule.stop(&mut state, Err(bug));
            }
            state.workers -= 1;
            schedule.worker_left.notify_one();
        });
        match thread {
            Ok(_) => state.workers += 1,
            Err(cause) => self.stop(&mut state, Err(ArenaError::cannot("start a job")(cause))),
        }
    }

    fn work(&self, mut worker: Worker) {
        let mut next = self.claim(self.lock());
        while let Some((turn, order, mut round)) = next {
            let played = worker.play(order, &mut round).map(|()| round);
            let mut state = self.lock();
            self.submit(&mut state, turn, played);
            next = self.claim(state);
        }
        worker.leave();
    }

    /// The next board: how many of the run come before it, its order, and room for its results.
    fn claim(
        &self,
        mut state: MutexGuard<'_, ScheduleState>,
    ) -> Option<(u64, BoardOrder, MatchRound)> {
        state.workers_waiting += 1;
        let is_too_far_ahead = |state: &mut ScheduleState| {
            state.stop.is_none() && state.unscored.len() >= LEAD * state.workers
        };
        let waited = self.caught_up.wait_while(state, is_too_far_ahead);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        state.workers_waiting -= 1;
        let turn = state.scorer.boards_scored() + state.unscored.len() as u64;
        if state.stop.is_some() || turn == state.games.count {
            return None;
        }
        state.unscored.push_back(None);
        let game = state.games.number(turn);
        let round = MatchRound {
            game,
            ..state.spare_rounds.pop().unwrap_or_default()
        };
        Some((turn, state.boards.order(game), round))
    }

    fn submit(&self, state: &mut ScheduleState, turn: u64, played: Result<MatchRound, ArenaError>) {
        match played {
            _ if state.stop.is_some() => return,
            // A board that cannot be made ends the run in its turn, and other errors at once.
            Ok(_) | Err(ArenaError::Board { .. }) => {
                let place = (turn - state.scorer.boards_scored()) as usize;
                state.unscored[place] = Some(played);
            }
            Err(error) => return self.stop(state, Err(error)),
        }
        while let Some(played) = state.unscored.front_mut().and_then(Option::take) {
            state.unscored.pop_front();
            let decided = played.and_then(|round| {
                let decided = state.scorer.score(&round);
                state.spare_rounds.push(round);
                decided
            });
            if !matches!(decided, Ok(false)) {
                return self.stop(state, decided.map(|_| Stop::Sprt));
            }
        }
        // Waking nobody would still cost a system call for each board.
        if state.workers_waiting > 0 {
            self.caught_up.notify_all();
        }
    }

    /// Ends the run early. The first reason stands, unless an error follows it.
    fn stop(&self, state: &mut ScheduleState, reason: Result<Stop, ArenaError>) {
        match reason {
            Ok(stop) => _ = state.stop.get_or_insert(stop),
            Err(ArenaError::Stopped) => _ = state.stop.get_or_insert(Stop::Interrupted),
            Err(loss @ ArenaError::LogAbandoned(_)) => {
                state.stop.get_or_insert(Stop::Interrupted);
                state.error.get_or_insert(loss);
            }
            Err(error) => {
                state.stop = Some(Stop::Error);
                state.error.get_or_insert(error);
            }
        }
        self.supervisor.stop();
        self.caught_up.notify_all();
    }
}
