//! Time that can stand still.

use std::time::Duration;

use crate::interrupt::now;

/// A game's clock.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    earlier: Duration,
    running_since: Option<Duration>,
}

impl Stopwatch {
    pub(super) fn stopped_at(earlier: Duration) -> Self {
        Self {
            earlier,
            running_since: None,
        }
    }

    /// It does nothing to one that runs.
    pub fn start(&mut self) {
        self.running_since.get_or_insert_with(now);
    }

    /// It keeps its time.
    pub fn stop(&mut self) {
        *self = Self::stopped_at(self.elapsed());
    }

    /// Whether it has been started, and not stopped since.
    pub fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    /// All the time for which it has run.
    pub fn elapsed(self) -> Duration {
        let lately = self.running_since.map(|since| now().saturating_sub(since));
        self.earlier.saturating_add(lately.unwrap_or_default())
    }
}
