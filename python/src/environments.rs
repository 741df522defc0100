//! Many environments that step together, behind `demine.gym`.

use demine_core::drawing::{CELL_PIXELS, pixels};
use demine_core::formats::board_in_text;
use demine_core::interrupt::checkpoint;
use demine_core::learning::encoding::{PLANES, hidden_mask, one_hot};
use demine_core::learning::{ChanceTracker, Environments, Episode};
use demine_core::solver::View;
use demine_core::{Board, Error, ErrorKind, Game, Rules, Seed, Status};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, Dealing, named, seed_or_random};
use crate::arrays::{array, check_batch, shape, vector};
use crate::board::PyBoard;
use crate::errors::{OrRaise, exception};
use crate::game::PyGame;
use crate::interrupts::long_call;

import_exception!(gymnasium.error, ResetNeeded);

const RGB: usize = 3;

/// In a pickle: an episode's series, number and wasted actions, its steps, and any board that it was given.
type PickledEpisode = (u64, u64, u32, Vec<u16>, Option<String>);

/// Environments with the same settings. Each array has a row for each of them.
#[pyclass(name = "Environments", module = "demine._native")]
pub struct PyEnvironments {
    all: Environments,
    tracker: ChanceTracker,
    /// What it was made from, for a pickle.
    arguments: Py<PyTuple>,
}

impl PyEnvironments {
    fn count(&self) -> usize {
        self.all.episodes().len()
    }

    fn check_index(&self, index: usize) -> PyResult<usize> {
        let missing = || PyIndexError::new_err(format!("there is no environment {index}"));
        (index < self.count()).then_some(index).ok_or_else(missing)
    }

    fn check_length(&self, what: &str, found: usize) -> PyResult<()> {
        let wanted = self.count();
        if found != wanted {
            let message = format!("there are {wanted} environments, but {found} {what}");
            return Err(PyValueError::new_err(message));
        }
        Ok(())
    }

    /// Refuses a board on which no episode can begin.
    fn check_board<'a>(&self, board: &'a Board) -> PyResult<&'a Board> {
        let (size, wanted) = (board.layout().size(), self.all.size());
        let game = Game::load(board.clone(), self.all.rules());
        let cause = match game.status().is_over() || game.mines() == size.area() {
            _ if size != wanted => {
                format!("the board is {size}, but the environment's are {wanted}")
            }
            true => "the board leaves no step to take".to_owned(),
            false => return Ok(board),
        };
        Err(exception(ErrorKind::BadSize, cause))
    }

    /// Refuses a step before it has changed anything.
    fn check_step(&self, actions: &[i64], resets_ended: bool) -> PyResult<()> {
        self.check_length("actions", actions.len())?;
        let cells = i64::from(self.all.size().area());
        for (episode, action) in self.all.episodes().iter().zip(actions) {
            if !(0..cells).contains(action) && episode.is_running() {
                let message = format!("action {action} is not between 0 and {}", cells - 1);
                return Err(exception(ErrorKind::OutOfRange, message));
            }
            if episode.number == 0 || !(resets_ended || episode.is_running()) {
                return Err(ResetNeeded::new_err(
                    "no episode is running; call reset first",
                ));
            }
        }
        Ok(())
    }

    fn step_all(&mut self, actions: &[i64]) -> Result<Vec<f64>, Error> {
        let mut rewards = vec![0.0; actions.len()];
        for (index, &action) in actions.iter().enumerate() {
            match self.all.episodes()[index].is_running() {
                true => rewards[index] = self.all.step(index, action as u16)?,
                false => self.all.reset(index, None),
            }
        }
        Ok(rewards)
    }

    fn flags<'py>(&self, py: Python<'py>, holds: impl Fn(&Episode) -> bool) -> Bound<'py, PyAny> {
        vector(py, self.all.episodes().iter().map(holds).collect())
    }
}

#[pymethods]
impl PyEnvironments {
    #[new]
    fn new(
        py: Python<'_>,
        num_envs: i64,
        dealing: &Bound<'_, PyAny>,
        reward: &str,
        max_episode_steps: Option<i64>,
    ) -> PyResult<Self> {
        let arguments = (num_envs, dealing, reward, max_episode_steps).into_pyobject(py)?;
        let (settings, reward) = (dealing.extract::<Dealing>()?.settings()?, named(reward)?);
        let count = check_batch("num_envs", num_envs, settings.size())?;
        let most_actions = match max_episode_steps
            .map(|most| arguments::count("max_episode_steps", most))
            .transpose()?
        {
            Some(0) => return Err(PyValueError::new_err("max_episode_steps cannot be 0")),
            most => most.unwrap_or(u32::MAX),
        };
        Ok(Self {
            all: Environments::new(count, settings, reward, seed_or_random(py, None)?)
                .with_most_actions(most_actions),
            tracker: ChanceTracker::default(),
            arguments: arguments.unbind(),
        })
    }

    /// Begins an episode in those at `indices`: on the first board of its seed, or else on its next.
    /// A `board` takes the place of that one.
    fn reset(
        &mut self,
        indices: Vec<usize>,
        seeds: Vec<Option<Bound<'_, PyAny>>>,
        board: Option<&PyBoard>,
    ) -> PyResult<()> {
        let board = board.map(|board| self.check_board(&board.0)).transpose()?;
        self.check_length("seeds", seeds.len())?;
        let read = |&index: &usize| {
            seeds[self.check_index(index)?]
                .as_ref()
                .map(arguments::seed)
                .transpose()
        };
        let series: Vec<_> = indices.iter().map(read).collect::<PyResult<_>>()?;
        for (index, series) in indices.into_iter().zip(series) {
            self.all.reset(index, series);
            board.inspect(|board| self.all.load(index, board));
        }
        Ok(())
    }

    /// Refuses a board that `reset` would.
    fn check(&self, board: &PyBoard) -> PyResult<()> {
        self.check_board(&board.0).map(drop)
    }

    /// Gives the rewards, terminations and truncations. With `resets_ended`, an environment whose
    /// episode has ended begins the next instead of acting.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyArray1<i64>>,
        resets_ended: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, actions) = (actions.py(), actions.to_vec()?);
        self.check_step(&actions, resets_ended)?;
        let rewards = long_call(py, || self.step_all(&actions))?.or_raise()?;
        let terminated = self.flags(py, |episode| episode.status.is_over());
        let truncated = self.flags(py, |episode| episode.is_truncated);
        PyTuple::new(py, [vector(py, rewards), terminated, truncated])
    }

    /// The tiles, or their one-hot planes.
    fn observations<'py>(&self, py: Python<'py>, as_planes: bool) -> Bound<'py, PyAny> {
        let (size, tiles) = (self.all.size(), self.all.tiles());
        let [rows, cols] = shape(size);
        match as_planes {
            true => array(
                py,
                &[self.count(), PLANES, rows, cols],
                one_hot(size, tiles),
            ),
            false => array(py, &[self.count(), rows, cols], tiles.to_vec()),
        }
    }

    /// 1 for each action on a hidden cell.
    fn action_masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        let shape = [self.count(), self.all.size().area() as usize];
        array(py, &shape, hidden_mask(self.all.tiles()))
    }

    /// Whether each game is won.
    fn wins<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.flags(py, |episode| episode.status == Status::Won)
    }

    /// For those at `indices`: each cell's chance of a mine, 0 where open, and whether those are exact.
    fn chances<'py>(
        &mut self,
        py: Python<'py>,
        indices: Vec<usize>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        indices
            .iter()
            .try_for_each(|&index| self.check_index(index).map(drop))?;
        // An interrupted tracker is not used again.
        let (mut tracker, mut chances) = (std::mem::take(&mut self.tracker), Vec::new());
        let push = |&index: &usize| {
            let (position, mines) = (self.all.position(index), self.all.episodes()[index].mines);
            tracker.push_chances(
                View::new(
                    &position,
                    mines,
                    self.all
                        .loaded(index)
                        .map_or(self.all.rules(), |_| Rules::Kata),
                ),
                0.0,
                &mut chances,
            )
        };
        let wanted = indices.iter().take_while(|_| checkpoint().is_ok());
        let exact = long_call(py, || wanted.map(push).collect::<Result<_, _>>())?.or_raise()?;
        self.tracker = tracker;
        let [rows, cols] = shape(self.all.size());
        PyTuple::new(
            py,
            [
                array(py, &[indices.len(), rows, cols], chances),
                vector(py, exact),
            ],
        )
    }

    /// One environment's episode, as a game of its own.
    fn game(&self, py: Python<'_>, index: usize) -> PyResult<PyGame> {
        let index = self.check_index(index)?;
        long_call(py, || PyGame(self.all.game(index)))
    }

    /// A picture of it, as rows of RGB pixels.
    fn image<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        let game = self.game(py, index)?.0;
        let [height, width] = shape(game.size()).map(|cells| cells * CELL_PIXELS);
        Ok(array(
            py,
            &[height, width, RGB],
            long_call(py, || pixels(&game))?,
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let pickle = |(index, episode): (usize, &Episode)| {
            let steps = self.all.steps(index).to_vec();
            (
                episode.series.get(),
                episode.number,
                episode.wasted_actions,
                steps,
                self.all.loaded(index).map(Board::to_string),
            )
        };
        let state: Vec<PickledEpisode> =
            self.all.episodes().iter().enumerate().map(pickle).collect();
        (py.get_type::<Self>(), &self.arguments, state).into_pyobject(py)
    }

    fn __setstate__(&mut self, py: Python<'_>, state: Vec<PickledEpisode>) -> PyResult<()> {
        self.check_length("states", state.len())?;
        for (index, (series, number, wasted, steps, board)) in state.into_iter().enumerate() {
            let board = board
                .map(|text| board_in_text(&text))
                .transpose()
                .or_raise()?;
            board
                .as_ref()
                .map(|board| self.check_board(board))
                .transpose()?;
            let resume = || {
                self.all
                    .resume(index, (Seed::new(series), number), board, wasted, &steps)
            };
            long_call(py, resume)?.or_raise()?;
        }
        Ok(())
    }
}
