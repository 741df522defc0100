//! Long calls, during which other threads run and Ctrl-C is answered.

use std::cell::Cell;
use std::time::{Duration, Instant};

use demine_core::interrupt::cancellable;
use pyo3::prelude::*;

/// Too short for a person to notice, and long beside the 5 ms that it may take to get the GIL back.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Reading the clock at every checkpoint would slow the shortest calls.
const CHECKPOINTS_A_READING: u8 = 8;

thread_local! {
    static CHECKPOINTS: Cell<u8> = const { Cell::new(0) };
    /// Unknown until the call has read the clock.
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal's handler has raised.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs `job` without the GIL. If a signal's handler raises an exception meanwhile, it is given up.
pub fn long_call<T: Send>(py: Python<'_>, job: impl FnOnce() -> T + Send) -> PyResult<T> {
    NEXT_LOOK.set(None);
    let outcome = py.detach(|| cancellable(is_interrupted, job));
    outcome.map_err(|_| RAISED.take().expect("only an exception cancels a job"))
}

fn is_interrupted() -> bool {
    CHECKPOINTS.set((CHECKPOINTS.get() + 1) % CHECKPOINTS_A_READING);
    if CHECKPOINTS.get() != 0 || !is_time_to_look() {
        return false;
    }
    let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
    let is_raised = raised.is_some();
    RAISED.set(raised);
    is_raised
}

fn is_time_to_look() -> bool {
    let (now, next_look) = (Instant::now(), NEXT_LOOK.get());
    let is_due = next_look.is_some_and(|next_look| now >= next_look);
    if is_due || next_look.is_none() {
        NEXT_LOOK.set(Some(now + BETWEEN_LOOKS));
    }
    is_due
}
