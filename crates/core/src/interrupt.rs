//! Ending a long job early: at a time limit, or because nobody wants its answer any more.
//!
//! Both work as a spent budget does. Every count and search looks up from its work now and then, and
//! returns at once with what it has. So nothing unwinds, and the clock may be the host's.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

/// Where this thread stands with [`cancellable`].
#[derive(Clone, Copy)]
enum Job {
    NotCancellable,
    Running { is_unwanted: fn() -> bool },
    Cancelled,
}

thread_local! {
    static JOB: Cell<Job> = const { Cell::new(Job::NotCancellable) };
}

/// A job was given up before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the call was cancelled")]
pub struct Cancelled;

/// Runs `job`, and gives it up soon after `is_unwanted` first holds. That is asked up to a million
/// times a second, so it must be cheap.
///
/// From then on, calls inside the job fail or give rough answers, which are thrown away. A game is
/// left between two moves, and none of its moves comes from a search that was cut short.
///
/// ```
/// use demine::interrupt::{Cancelled, cancellable};
/// use demine::solver::{Options, analyze};
///
/// let position = ".1.1...".parse()?;
/// let job = || analyze(&position, Some(2), &Options::default()).is_ok();
/// assert_eq!(cancellable(|| false, job), Ok(true));
/// assert_eq!(cancellable(|| true, job), Err(Cancelled));
/// # Ok::<(), demine::PositionError>(())
/// ```
pub fn cancellable<T>(is_unwanted: fn() -> bool, job: impl FnOnce() -> T) -> Result<T, Cancelled> {
    /// The job around this one, which goes on even if this one panics.
    struct Outer(Job);

    impl Drop for Outer {
        fn drop(&mut self) {
            JOB.set(self.0);
        }
    }

    let _outer = Outer(JOB.replace(Job::Running { is_unwanted }));
    let answer = job();
    match JOB.get() {
        Job::Cancelled => Err(Cancelled),
        _ => Ok(answer),
    }
}

/// Fails if this thread's [`cancellable`] job is no longer wanted. A long loop in a job asks each time round.
#[inline]
pub fn checkpoint() -> Result<(), Cancelled> {
    match JOB.get() {
        Job::NotCancellable => Ok(()),
        Job::Running { is_unwanted } if !is_unwanted() => Ok(()),
        Job::Running { .. } | Job::Cancelled => {
            JOB.set(Job::Cancelled);
            Err(Cancelled)
        }
    }
}

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Has time limits go by `clock`, which gives the time since any fixed moment. It is false, and
/// changes nothing, once a clock is in use.
///
/// This is for `wasm32-unknown-unknown`, where Rust has no clock. Without one, the time there is
/// reckoned from the work done.
pub fn set_clock(clock: fn() -> Duration) -> bool {
    CLOCK.set(clock).is_ok()
}

const HAS_NO_CLOCK: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// The date and time. Where Rust has no clock, the host's is taken for Unix time.
pub(crate) fn calendar_time() -> SystemTime {
    if HAS_NO_CLOCK {
        SystemTime::UNIX_EPOCH + now()
    } else {
        SystemTime::now()
    }
}

pub(crate) fn now() -> Duration {
    CLOCK.get_or_init(|| {
        if HAS_NO_CLOCK {
            time_worked
        } else {
            system_time
        }
    })()
}

fn system_time() -> Duration {
    static FIRST_READING: OnceLock<Instant> = OnceLock::new();
    FIRST_READING.get_or_init(Instant::now).elapsed()
}

/// A job with a deadline reads the clock after about this much work: often enough to keep a
/// millisecond, and seldom enough to cost nothing.
pub(crate) const BETWEEN_READINGS: Duration = Duration::from_micros(50);

fn time_worked() -> Duration {
    thread_local!(static WORKED: Cell<Duration> = const { Cell::new(Duration::ZERO) });
    WORKED.set(WORKED.get() + BETWEEN_READINGS);
    WORKED.get()
}

/// The moment at which a time limit runs out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Duration);

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self(now().saturating_add(limit))
    }

    pub fn has_passed(self) -> bool {
        now() >= self.0
    }
}
