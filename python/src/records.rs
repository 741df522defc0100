//! The library's results as the dataclasses of `demine/_records.py`.

use demine_core::review::{Review, Verdict};
use demine_core::solver::{Deduction, Pattern, Reason};
use demine_core::{Hint, Move};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde::Serialize;

use crate::arguments::{pair, pairs};
use crate::callbacks::callback;

/// An instance of a dataclass, or the error of making it.
pub type Record<'py> = PyResult<Bound<'py, PyAny>>;

/// `record!(py, Best { row: 1, ... })` calls that dataclass with those keywords.
macro_rules! record {
    ($py:expr, $class:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(stringify!($field), $value)?;)*
        $crate::records::instance(stringify!($class), &fields)
    }};
}
pub(crate) use record;

pub fn class<'py>(py: Python<'py>, name: &str) -> Record<'py> {
    callback(py, || py.import("demine._records")?.getattr(name))
}

/// Calls the dataclass `name` with these keywords.
pub fn instance<'py>(name: &str, fields: &Bound<'py, PyDict>) -> Record<'py> {
    callback(fields.py(), || {
        class(fields.py(), name)?.call((), Some(fields))
    })
}

/// The record of the class `name` whose fields are the keys that `value` has in JSON.
pub fn of_keys<'py>(py: Python<'py>, name: &str, value: &impl Serialize) -> Record<'py> {
    let json = serde_json::to_string(value).expect("the keys are names");
    let fields = callback(py, || py.import("json")?.call_method1("loads", (json,)))?;
    instance(name, fields.cast()?)
}

/// The record that `make` gives for each of `items`.
pub fn each<'py, T>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T>,
    make: impl Fn(Python<'py>, T) -> Record<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    let records: PyResult<Vec<_>> = items.into_iter().map(|item| make(py, item)).collect();
    PyTuple::new(py, records?)
}

pub fn of_move(py: Python<'_>, chosen: Move) -> Record<'_> {
    record!(
        py,
        Move {
            verb: chosen.verb(),
            row: chosen.cell().row(),
            col: chosen.cell().col(),
        }
    )
}

pub fn of_hint<'py>(py: Python<'py>, hint: &Hint) -> Record<'py> {
    let reason = hint.reason();
    record!(py, Hint {
        move: of_move(py, hint.chosen())?,
        unflags_first: hint.unflags_first(),
        guess: reason.is_guess(),
        reason: reason.to_string(),
        proof: each(py, reason.proof(), of_deduction)?,
        pattern: reason.pattern().map(Pattern::name),
    })
}

fn of_deduction<'py>(py: Python<'py>, deduction: &Deduction) -> Record<'py> {
    record!(
        py,
        Deduction {
            clues: pairs(&deduction.clues),
            total: deduction.total,
            safe: pairs(&deduction.safe),
            mines: pairs(&deduction.mines),
        }
    )
}

pub fn of_step<'py>(py: Python<'py>, review: &Review, index: usize) -> Record<'py> {
    let step = review.steps()[index];
    let (found, proof) = (
        step.appraisal,
        review.proof(index).map_or(&[][..], Reason::proof),
    );
    record!(py, ReviewedStep {
        move: of_move(py, step.chosen)?,
        risk: found.risk,
        exact: found.is_risk_exact,
        verdict: found.verdict.map(Verdict::name),
        cost: found.cost,
        cost_exact: found.is_cost_exact,
        better: found.better.map(pair),
        fatal: step.is_fatal,
        comment: review.comment(index),
        proof: each(py, proof, of_deduction)?,
        pattern: step.pattern().map(Pattern::name),
        missed: found.is_mistake().then(|| step.topic.name()),
    })
}
