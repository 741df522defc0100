//! A clock that charges a bot only for the time in which the arena was there to hear it.
//!
//! The arena may be stopped, frozen or asleep at any moment, and not every system says so. So it
//! never waits for more than a glance, and takes a far longer lap for an absence of its own.

use std::time::{Duration, Instant};

/// A glance is this part of the limit, so that little of the limit can hide an absence.
const GLANCES_IN_A_LIMIT: u32 = 100;
/// More frequent glances would cost processor time.
const SHORTEST_GLANCE: Duration = Duration::from_millis(5);
/// This soon a wait sees that the run is stopping, or that its process has exited.
const LONGEST_GLANCE: Duration = Duration::from_millis(50);
/// A busy system may wake a thread this late. A lap that overruns by more was an absence.
const TOLERANCE: Duration = Duration::from_millis(50);
/// An absence costs at most this part of the limit. If it were free, a bot could hang for ever on
/// a machine that is late every time.
const ABSENCES_IN_A_LIMIT: u32 = 200;

/// The time that a bot has taken over one answer.
pub struct BotClock {
    limit: Duration,
    glance: Duration,
    used: Duration,
    read_at: Instant,
    /// Whether the wait that follows the end of the time has been handed out.
    had_last_look: bool,
}

impl BotClock {
    pub fn start(limit: Duration) -> Self {
        Self {
            limit,
            glance: (limit / GLANCES_IN_A_LIMIT).clamp(SHORTEST_GLANCE, LONGEST_GLANCE),
            used: Duration::ZERO,
            read_at: Instant::now(),
            had_last_look: false,
        }
    }

    /// The time that has been charged so far.
    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.charge(now - self.read_at);
        self.read_at = now;
        self.used
    }

    fn charge(&mut self, lap: Duration) {
        self.used += if lap <= self.glance + TOLERANCE {
            lap
        } else {
            self.glance.min(self.limit / ABSENCES_IN_A_LIMIT)
        };
    }

    /// How long to wait before asking again, or `None` once the bot is late.
    ///
    /// The last wait is of no time, for an answer that came while this thread was not running.
    pub fn next_wait(&mut self) -> Option<Duration> {
        let left = self.limit.saturating_sub(self.read());
        let is_late = std::mem::replace(&mut self.had_last_look, left.is_zero());
        (!is_late).then_some(left.min(self.glance))
    }

    /// Stands still during `errand`, which is the arena's own.
    pub fn pause_for(&mut self, errand: impl FnOnce()) {
        self.read();
        errand();
        self.read_at = Instant::now();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn used_after(limit: Duration, laps: impl IntoIterator<Item = Duration>) -> Duration {
        let mut clock = BotClock::start(limit);
        laps.into_iter().for_each(|lap| clock.charge(lap));
        clock.used
    }

    #[test]
    fn laps_that_end_about_when_they_should_are_charged_in_full() {
        let laps = [1, 10, 60].map(Duration::from_millis);
        assert_eq!(used_after(SECOND, laps), Duration::from_millis(71));
    }

    #[test]
    fn an_absence_of_any_length_costs_half_a_percent_of_the_limit_at_most() {
        for limit in [SECOND / 1000, SECOND, SECOND * 86_400] {
            for absence in [Duration::from_millis(101), SECOND * 1_000_000] {
                assert!(used_after(limit, [absence]) <= limit / 200);
            }
        }
    }

    #[test]
    fn time_runs_out_even_if_every_lap_is_an_absence() {
        assert_eq!(used_after(SECOND, [SECOND; 200]), SECOND);
    }

    #[test]
    fn a_bot_is_late_only_after_a_last_look() {
        let mut clock = BotClock::start(Duration::ZERO);
        let waits = [(); 3].map(|()| clock.next_wait());
        assert_eq!(waits, [Some(Duration::ZERO), None, None]);
    }
}
