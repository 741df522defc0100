//! Calls back into Python, which a daemon thread may still be making as the interpreter exits.
//!
//! Before 3.14, Python ends such a thread wherever it next asks for the GIL, by unwinding its stack.
//! Through Rust's frames that aborts the process. So the exit first waits for the callbacks under way,
//! and a thread that would start another sleeps instead.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// One that takes longer is most likely waiting for input, and never asks for the GIL again.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();
static THREADS_IN_CALLBACKS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs `call`, which may run Python's own code.
pub fn callback<T>(py: Python<'_>, call: impl FnOnce() -> T) -> T {
    if IS_IN_CALLBACK.get() {
        return call();
    }
    while EXITING_THREAD
        .get()
        .is_some_and(|&exiting| exiting != thread::current().id())
    {
        py.detach(thread::park);
    }
    IS_IN_CALLBACK.set(true);
    THREADS_IN_CALLBACKS.fetch_add(1, Ordering::SeqCst);
    let outcome = call();
    THREADS_IN_CALLBACKS.fetch_sub(1, Ordering::SeqCst);
    IS_IN_CALLBACK.set(false);
    outcome
}

/// An exit handler that does nothing. It is dropped once all the others have run, which may need threads.
#[pyclass]
struct ExitGuard;

#[pymethods]
impl ExitGuard {
    fn __call__(&self) {}
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        EXITING_THREAD.get_or_init(|| thread::current().id());
        let start = Instant::now();
        while THREADS_IN_CALLBACKS.load(Ordering::SeqCst) > 0 && start.elapsed() < LONGEST_WAIT {
            Python::try_attach(|py| py.detach(|| thread::sleep(Duration::from_millis(1))));
        }
    }
}

pub fn guard_the_exit(py: Python<'_>) -> PyResult<()> {
    py.import("atexit")?
        .call_method1("register", (ExitGuard,))
        .map(drop)
}
