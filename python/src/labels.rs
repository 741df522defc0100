//! Batches of labelled positions, behind `demine.positions`.

use demine_core::Size;
use demine_core::learning::encoding::push_tiles;
use demine_core::learning::{LabelError, Labeller};
use pyo3::prelude::*;

use crate::arguments::{named, seed_or_random, settings};
use crate::arrays::{array, check_batch, shape, vector};
use crate::errors::OrRaise;
use crate::interrupts::long_call;
use crate::records::record;

/// What `positions` draws from. After an exception it must not be used again.
#[pyclass(name = "Labeller", module = "demine._native")]
pub struct PyLabeller {
    labeller: Labeller,
    size: Size,
    batch_size: usize,
}

/// A batch, a field for each array.
#[derive(Default)]
struct LabelColumns {
    tiles: Vec<i8>,
    probability: Vec<f32>,
    mines: Vec<i64>,
    best: Vec<i64>,
    guess: Vec<bool>,
    exact: Vec<bool>,
    game: Vec<i64>,
}

impl PyLabeller {
    fn fill_batch(&mut self) -> Result<LabelColumns, LabelError> {
        let mut batch = LabelColumns::default();
        let cells = self.batch_size * self.size.area() as usize;
        batch.tiles.reserve(cells);
        batch.probability.reserve(cells);
        while batch.best.len() < self.batch_size
            && let Some(label) = self.labeller.label_next(&mut batch.probability)?
        {
            push_tiles(label.view.position(), &mut batch.tiles);
            batch.mines.push(label.view.mines().into());
            batch.best.push(label.best as i64);
            batch.guess.push(label.is_guess);
            batch.exact.push(label.is_exact);
            batch.game.push(label.game.cast_signed());
        }
        Ok(batch)
    }
}

#[pymethods]
impl PyLabeller {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python<'_>,
        rows: i64,
        cols: i64,
        mines: Option<i64>,
        rules: &str,
        seed: Option<&Bound<'_, PyAny>>,
        games: Option<u64>,
        batch_size: i64,
        level: &str,
        guesses_only: bool,
    ) -> PyResult<Self> {
        let settings = settings(rows, cols, mines, named(rules)?)?;
        let labeller = Labeller::new(settings, seed_or_random(py, seed)?, named(level)?);
        Ok(Self {
            labeller: labeller.games(games).guesses_only(guesses_only),
            size: settings.size(),
            batch_size: check_batch("batch_size", batch_size, settings.size())?,
        })
    }

    /// The next batch, or None after the last game.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let batch = long_call(py, || self.fill_batch())?.or_raise()?;
        let (length, [rows, cols]) = (batch.best.len(), shape(self.size));
        if length == 0 {
            return Ok(None);
        }
        record!(
            py,
            Batch {
                tiles: array(py, &[length, rows, cols], batch.tiles),
                mines: vector(py, batch.mines),
                probability: array(py, &[length, rows, cols], batch.probability),
                exact: vector(py, batch.exact),
                best: vector(py, batch.best),
                guess: vector(py, batch.guess),
                game: vector(py, batch.game),
            }
        )
        .map(Some)
    }
}
