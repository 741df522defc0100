//! Time that can stand still.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    earlier: Duration,
    running_since: Option<Instant>,
}

impl Stopwatch {
    pub fn stopped_at(earlier: Duration) -> Self {
        Self {
            earlier,
            running_since: None,
        }
    }

    pub fn start(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    pub fn stop(&mut self) {
        *self = Self::stopped_at(self.elapsed());
    }

    pub fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    pub fn elapsed(self) -> Duration {
        let lately = self.running_since.map(|since| since.elapsed());
        self.earlier.saturating_add(lately.unwrap_or_default())
    }
}
