//! `demine.analyze`, and what it finds.

use std::io::Write;
use std::time::Duration;

use demine_core::drawing::{Findings, write_heat_map};
use demine_core::solver::{self, Analysis, AnalysisParts, Candidate, Density, Options};
use demine_core::{Cell, Setup};
use demine_protocol::{AnalysisGrid, Look};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::arguments::{self, Pair, count, named, pair, pairs};
use crate::arrays::{array, shape};
use crate::bot::time_left;
use crate::errors::{OrRaise, malformed};
use crate::interrupts::long_call;
use crate::position::PyPosition;
use crate::records::{Record, each, record};
use crate::screenshots;
use crate::streams::written;

/// Every certain cell, every hidden cell's chance of a mine, the best step and the chance of winning.
///
/// `position` is text, rows of numbers, a Position or a Game. Without a mine total, from it or from
/// `mines`, only the certain cells are found. It may also be a screenshot, which then gets a usual density.
///
/// best: False leaves out the best step and the chance of winning, which take far longer than the rest.
/// candidates: how many of the best steps to list.
/// level: the player that picks the best step where the endgame cannot be searched.
/// rules: for what they promise of a first step and of a guess.
/// trust_flags: whether flags are taken for mines, and not for hidden cells.
/// budget: times a few seconds of work and 1 GiB. Past it the chances are estimates.
/// endgame: the most layouts among which perfect play is searched for; 20,000 unless given.
/// time_limit: the seconds after which it settles for estimates. In `run_bot`, half the time that is left.
/// mines_left, cut: as for a Position.
/// density: in place of a total, the chance with which each cell was a mine. It gives the chances and the safest step.
#[pyfunction]
#[pyo3(signature = (
    position, mines=None, *, best=true, candidates=0, level="strong", rules=None, trust_flags=false,
    budget=1, endgame=None, time_limit=None, mines_left=None, cut=None, density=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn analyze(
    position: &Bound<'_, PyAny>,
    mines: Option<i64>,
    best: bool,
    candidates: i64,
    level: &str,
    rules: Option<&str>,
    trust_flags: bool,
    budget: i64,
    endgame: Option<i64>,
    time_limit: Option<f64>,
    mines_left: Option<i32>,
    cut: Option<&str>,
    density: Option<f64>,
) -> PyResult<PyAnalysis> {
    let py = position.py();
    let of_picture = screenshots::of_source(position)?
        .map(|read| Bound::new(py, PyPosition(read)))
        .transpose()?;
    let of = PyPosition::new(
        of_picture.as_ref().map_or(position, Bound::as_any),
        mines,
        rules,
        None,
        mines_left,
        cut,
    )?
    .0;
    if density.is_some() && (mines.is_some() || mines_left.is_some()) {
        return Err(PyValueError::new_err(
            "give a mine total or a density, not both",
        ));
    }
    let usual = of_picture
        .filter(|_| of.mines.is_none())
        .map(|_| Density::usual(&of.position));
    let density = density_of(density)?.or(usual);
    let of = Setup {
        mines: of.mines.filter(|_| density.is_none()),
        ..of
    };
    let endgame = endgame
        .map(|layouts| count("endgame", layouts))
        .transpose()?;
    let seconds = |limit| {
        Duration::try_from_secs_f64(limit)
            .map_err(|fault| PyValueError::new_err(format!("time_limit: {fault}")))
    };
    let time_limit = time_limit
        .or(time_left().map(|left| left / 2.0))
        .map(seconds)
        .transpose()?;
    let options = Options::default()
        .time_limit(time_limit)
        .best_step(best)
        .density(density)
        .candidates(count("candidates", candidates)?)
        .level(named(level)?)
        .trust_flags(trust_flags)
        .budget(arguments::budget(budget)?)
        .endgame_layouts(endgame.unwrap_or(Options::DEFAULT_ENDGAME_LAYOUTS));
    let found = long_call(py, || of.analyze(options))?.or_raise()?;
    Ok(PyAnalysis { of, found })
}

/// What `analyze` found. `str` gives a grid of the chances, and in a notebook it draws itself as a heat map.
#[pyclass(name = "Analysis", module = "demine", frozen)]
pub struct PyAnalysis {
    of: Setup,
    found: Analysis,
}

/// What a pickle holds. Stored ones must keep loading, so a later key needs a default.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct PickledAnalysis {
    exact: bool,
    layouts_log10: Option<f64>,
    probability: Vec<f64>,
    safe: Vec<Pair>,
    certain_mines: Vec<Pair>,
    wrong_flags: Vec<Pair>,
    best: Option<(Pair, f64, Option<f64>)>,
    win_estimate: Option<f64>,
    candidates: Vec<(Pair, f64, f64)>,
    candidates_exact: bool,
    #[pyo3(default)]
    density: Option<f64>,
}

impl PyAnalysis {
    fn findings(&self) -> Findings<'_> {
        Findings {
            position: &self.of.position,
            analysis: &self.found,
        }
    }
}

#[pymethods]
impl PyAnalysis {
    /// The Position that was analysed.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.of.clone())
    }

    /// The density that took the place of a mine total, if any.
    #[getter]
    fn density(&self) -> Option<f64> {
        self.found.density().map(Density::get)
    }

    /// Whether all layouts were counted. If not, the chances are estimates, and some certain cells may
    /// be missing.
    #[getter]
    fn exact(&self) -> bool {
        self.found.is_exact()
    }

    /// The decimal logarithm of the number of layouts that fit, if they were counted.
    #[getter]
    fn layouts_log10(&self) -> Option<f64> {
        self.found.layouts_log10()
    }

    /// A new float64 array of each cell's chance of a mine, NaN where open; None without a mine total or a density.
    ///
    /// A chance is 0 or 1 only where that is proved.
    #[getter]
    fn probability<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        let chances = self.found.probabilities()?;
        Some(array(py, &shape(self.found.size()), chances.to_vec()))
    }

    /// The (row, col) of each cell that is proved safe and is not open, counted from 1.
    #[getter]
    fn safe(&self) -> Vec<Pair> {
        pairs(self.found.safe())
    }

    /// The same for each proved mine, flagged or not.
    #[getter]
    fn certain_mines(&self) -> Vec<Pair> {
        pairs(self.found.certain_mines())
    }

    /// The same for each flag on a cell that is proved safe.
    #[getter]
    fn wrong_flags(&self) -> Vec<Pair> {
        pairs(self.found.wrong_flags())
    }

    /// The step to take; None if it was not asked for, without a mine total, or if only mines are left.
    #[getter]
    fn best<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let of_best = |best: solver::Best| {
            record!(
                py,
                Best {
                    row: best.cell.row(),
                    col: best.cell.col(),
                    safety: best.safety,
                    win_chance: best.win_chance,
                }
            )
        };
        self.found.best().map(of_best).transpose()
    }

    /// The chance that the "strong" player wins from here: `best.win_chance` if that is known, and
    /// otherwise an estimate. None without a mine total, or with `best=False`.
    #[getter]
    fn win_estimate(&self) -> Option<f64> {
        self.found.win_estimate()
    }

    /// As many of the best steps as were asked for, best first.
    #[getter]
    fn candidates<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        each(py, self.found.candidates(), of_candidate)
    }

    /// Whether their chances of winning are those of perfect play, and not estimates.
    #[getter]
    fn candidates_exact(&self) -> bool {
        self.found.are_candidates_exact()
    }

    fn __str__(&self) -> PyResult<String> {
        let grid = AnalysisGrid::new(self.findings(), Look::Plain);
        let text = written(|out| {
            writeln!(out, "{}\n", self.findings().summary())?;
            grid.write_cells(out)?;
            writeln!(out)?;
            grid.write_conclusions(out)
        })?;
        Ok(text.trim_end().to_owned())
    }

    fn __repr__(&self) -> String {
        let advice = self
            .findings()
            .advice()
            .map(|advice| format!("; best: {advice}"));
        format!(
            "<Analysis {}{}>",
            self.findings().summary(),
            advice.unwrap_or_default()
        )
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(written(|out| write_heat_map(out, self.findings()))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (found, candidates) = (&self.found, self.found.candidates().iter());
        let pickled = PickledAnalysis {
            exact: found.is_exact(),
            layouts_log10: found.layouts_log10(),
            probability: found.probabilities().unwrap_or_default().to_vec(),
            safe: self.safe(),
            certain_mines: self.certain_mines(),
            wrong_flags: self.wrong_flags(),
            best: found
                .best()
                .map(|best| (pair(best.cell), best.safety, best.win_chance)),
            win_estimate: found.win_estimate(),
            candidates: candidates
                .map(|step| (pair(step.cell), step.safety, step.win_estimate))
                .collect(),
            candidates_exact: found.are_candidates_exact(),
            density: self.density(),
        };
        let unpickle = py.get_type::<Self>().getattr("_unpickle")?;
        (unpickle, (self.position(), pickled)).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(
        _class: &Bound<'_, PyType>,
        position: &PyPosition,
        state: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let state: PickledAnalysis = state.extract()?;
        let cell = |(row, col)| Cell::new(row, col);
        let cells = |pairs: Vec<Pair>| pairs.into_iter().map(cell).collect();
        let candidates = state.candidates.into_iter();
        let parts = AnalysisParts {
            size: position.0.position.size(),
            mines: position.0.mines,
            density: density_of(state.density)?,
            is_exact: state.exact,
            layouts_log10: state.layouts_log10,
            probabilities: state.probability,
            safe: cells(state.safe),
            certain_mines: cells(state.certain_mines),
            wrong_flags: cells(state.wrong_flags),
            best: state
                .best
                .map(|(at, safety, wins)| (cell(at), safety, wins)),
            win_estimate: state.win_estimate,
            candidates: candidates
                .map(|(at, safety, wins)| (cell(at), safety, wins))
                .collect(),
            are_candidates_exact: state.candidates_exact,
        };
        let misfit = || malformed("the pickled analysis does not fit its position");
        Ok(Self {
            of: position.0.clone(),
            found: parts.assemble().ok_or_else(misfit)?,
        })
    }
}

fn density_of(chance: Option<f64>) -> PyResult<Option<Density>> {
    chance
        .map(Density::new)
        .transpose()
        .map_err(|fault| PyValueError::new_err(fault.to_string()))
}

fn of_candidate<'py>(py: Python<'py>, step: &Candidate) -> Record<'py> {
    record!(
        py,
        Candidate {
            row: step.cell.row(),
            col: step.cell.col(),
            safety: step.safety,
            win_estimate: step.win_estimate,
        }
    )
}
