use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::{ArenaError, platform};

/// How long after a signal a run still waits for others, so that it can end within a second.
const GRACE: Duration = Duration::from_millis(250);

/// Notes a signal to stop, so that a run can end its bots and show its results first.
#[derive(Clone, Default)]
pub struct Interrupt {
    caught: Arc<AtomicUsize>,
    first_seen: Arc<OnceLock<Instant>>,
}

impl Interrupt {
    /// Catches Ctrl-C and the other signals to stop from now on.
    pub fn catch() -> Result<Self, ArenaError> {
        let interrupt = Self::default();
        platform::catch_stop_signals(Arc::clone(&interrupt.caught))
            .map_err(ArenaError::cannot("catch signals"))?;
        Ok(interrupt)
    }

    /// Stops the run as Ctrl-C would, for a caller that catches signals itself.
    pub fn raise(&self) {
        const SIGINT: usize = 2;
        self.caught.store(SIGINT, Ordering::SeqCst);
    }

    /// The number of the signal, if one has come.
    pub fn signal(&self) -> Option<u8> {
        self.signal_older_than(Duration::ZERO)
    }

    /// The same, if it was first seen at least `age` ago.
    pub fn signal_older_than(&self, age: Duration) -> Option<u8> {
        let signal = self.caught.load(Ordering::SeqCst) as u8;
        (signal != 0 && self.first_seen.get_or_init(Instant::now).elapsed() >= age)
            .then_some(signal)
    }

    /// Whether a signal came so long ago that no reader and no bot is waited for any more.
    pub(super) fn is_overdue(&self) -> bool {
        self.signal_older_than(GRACE).is_some()
    }
}
