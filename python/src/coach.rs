//! `demine.Problem`, the series that makes them, and `demine.history`.

use demine_core::coach::{History, Pace};
use demine_core::problems::{NoProblem, Problem, ProblemSeries};
use demine_core::review::Reviewer;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{self, named, seed_or_random, settings};
use crate::callbacks::callback;
use crate::errors::OrRaise;
use crate::interrupts::long_call;
use crate::position::PyPosition;
use crate::records::{Record, of_keys, of_step, record};
use crate::replay::PyReplay;

/// A position with its total, in which one step is to be found. `str` gives its line in a file of problems.
///
/// `position` and `mines` are as for a Position.
#[pyclass(name = "Problem", module = "demine", frozen, eq)]
#[derive(Clone, PartialEq)]
pub struct PyProblem(pub Problem);

#[pymethods]
impl PyProblem {
    #[new]
    #[pyo3(signature = (position, mines=None, comment=""))]
    fn new(position: &Bound<'_, PyAny>, mines: Option<i64>, comment: &str) -> PyResult<Self> {
        let (py, setup) = (position.py(), PyPosition::of(position, mines, None)?.0);
        let problem = long_call(py, || Problem::new(setup.position, setup.mines))?.or_raise()?;
        Ok(Self(problem.with_comment(comment)))
    }

    /// All that whoever answers it may know.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.0.view().into())
    }

    /// Where it is from.
    #[getter]
    fn comment(&self) -> &str {
        self.0.comment()
    }

    /// What its simplest answer needs: a pattern, "chain" or "guess".
    fn kind(&self, py: Python<'_>) -> PyResult<&'static str> {
        long_call(py, || self.0.topic().name())
    }

    /// What the reviewer makes of a step on this cell.
    fn grade<'py>(&self, py: Python<'py>, row: i64, col: i64) -> Record<'py> {
        let cell = arguments::cell(self.0.view().position().size(), (row, col))?;
        let grade = long_call(py, || self.0.grade(cell, &mut Reviewer::default()))?.or_raise()?;
        record!(
            py,
            Grade {
                solved: grade.is_solved(),
                step: of_step(py, grade.review(), 0)?
            }
        )
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Problem {}>", self.0)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (PyPosition, Option<u32>, String)) {
        (
            py.get_type::<Self>(),
            (self.position(), None, self.comment().to_owned()),
        )
    }
}

/// The problems of one kind that a seed gives.
#[pyclass(name = "ProblemSeries", module = "demine._native")]
pub struct PyProblemSeries(Box<dyn Iterator<Item = Result<Problem, NoProblem>> + Send + Sync>);

#[pymethods]
impl PyProblemSeries {
    #[new]
    fn new(
        py: Python<'_>,
        kind: &str,
        size: (i64, i64, Option<i64>),
        rules: &str,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let settings = settings(size.0, size.1, size.2, named(rules)?)?;
        Ok(Self(Box::new(
            ProblemSeries::new(settings, seed_or_random(py, seed)?, named(kind)?).problems(),
        )))
    }

    fn read(&mut self, py: Python<'_>) -> PyResult<Option<PyProblem>> {
        Ok(long_call(py, || self.0.next())?
            .transpose()
            .or_raise()?
            .map(PyProblem))
    }
}

/// The totals, streaks, trend and advice of any number of replays, which are reviewed one at a time.
#[pyfunction]
pub fn history<'py>(replays: &Bound<'py, PyAny>) -> Record<'py> {
    let (py, mut history, mut reviewer) = (replays.py(), History::default(), Reviewer::default());
    let mut replays = callback(py, || replays.try_iter())?;
    while let Some(replay) = callback(py, || replays.next().transpose())? {
        let replay = &replay.cast::<PyReplay>()?.get().replay;
        let pace = long_call(py, || Pace::of(replay, &replay.review(&mut reviewer)))?;
        history.add(&History::of(replay, pace.tally().clone()));
    }
    of_keys(py, "History", &history)
}
