//! `demine.Player`.

use std::cell::Cell;

use demine_core::Hint;
use demine_core::solver::{Level, Player};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arguments::{Pair, named, pairs};
use crate::errors::OrRaise;
use crate::interrupts::long_call;
use crate::position::PyPosition;
use crate::records::{each, of_hint};

thread_local! {
    /// A player's memory of the last position saves time, and never changes an answer.
    static LAST_PLAYER: Cell<Option<(Level, Box<Player>)>> = const { Cell::new(None) };
}

/// A long call of `job` with a player of `level`. One that is interrupted is not used again.
pub fn with_player<T: Send>(
    py: Python<'_>,
    level: Level,
    job: impl FnOnce(&mut Player) -> T + Send,
) -> PyResult<T> {
    let last = LAST_PLAYER
        .take()
        .filter(|(its_level, _)| *its_level == level);
    let mut player = last.map_or_else(|| Box::new(Player::new(level)), |(_, player)| player);
    let outcome = long_call(py, || job(&mut player))?;
    LAST_PLAYER.set(Some((level, player)));
    Ok(outcome)
}

/// The built-in player, for positions from anywhere. `level` is "fast", "strong" or "max".
///
/// Its answer depends only on the position and the level. Flags count as hidden cells.
#[pyclass(name = "Player", module = "demine", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPlayer(Level);

#[pymethods]
impl PyPlayer {
    #[new]
    #[pyo3(signature = (level="strong"))]
    fn new(level: &str) -> PyResult<Self> {
        named(level).map(Self)
    }

    /// How hard it thinks about a guess.
    #[getter]
    fn level(&self) -> &'static str {
        self.0.name()
    }

    /// Some (row, col) that are proved safe, or else one guess; none if only mines are left.
    #[pyo3(signature = (position, mines=None))]
    fn steps(&self, position: &Bound<'_, PyAny>, mines: Option<i64>) -> PyResult<Vec<Pair>> {
        let (py, given) = (position.py(), PyPosition::of(position, mines, None)?);
        let view = given.view()?;
        with_player(py, self.0, |player| player.steps(view).map(pairs))?.or_raise()
    }

    /// The flags and steps that it can prove, and last a guess if no cell is safe, each as a Hint.
    ///
    /// Each proof goes on from those before it.
    #[pyo3(signature = (position, mines=None))]
    fn advise<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        mines: Option<i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, given) = (position.py(), PyPosition::of(position, mines, None)?);
        let view = given.view()?;
        let round = with_player(py, self.0, |player| player.advise(view))?.or_raise()?;
        each(py, round, |py, advice| {
            of_hint(py, &Hint::new(advice, view.position()))
        })
    }

    fn __repr__(&self) -> String {
        format!("Player('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str,)) {
        (py.get_type::<Self>(), (self.0.name(),))
    }
}
