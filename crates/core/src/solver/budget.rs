//! Limits on work and memory, counted in units so that results repeat on any machine.

use crate::interrupt::{BETWEEN_READINGS, Deadline, checkpoint};

/// How much work and memory an analysis may use before it settles for an estimate.
///
/// ```
/// use demine::solver::{Budget, Options};
///
/// let patient = Options::default().budget(Budget::times(10));
/// # let _ = patient;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    factor: u32,
}

impl Budget {
    /// About a second and a half, which a person will wait for a hard position.
    const DEFAULT_WORK: u64 = 1_500_000_000;

    /// A few seconds and 1 GiB at worst.
    pub const DEFAULT: Self = Self::times(1);

    /// No search, and only as much counting as an estimate always gets. The result is never called exact.
    pub const NONE: Self = Self::times(0);

    /// `factor` times the default work and memory.
    pub const fn times(factor: u32) -> Self {
        Self { factor }
    }

    /// The work that it allows.
    pub(super) fn work(self) -> u64 {
        Self::DEFAULT_WORK * u64::from(self.factor)
    }

    /// A fresh meter for one job, such as counting or searching the endgame.
    pub(crate) fn meter(self) -> Meter {
        Meter::new(self.work())
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The work or the memory allowed for a job has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// What is left for one job. A unit of work is weighed to take about a nanosecond.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    left: u64,
    granted: u64,
    deadline: Option<Deadline>,
    /// The clock is next read, and a checkpoint passed, when no more than this is left.
    next_look: u64,
}

impl Meter {
    const WORK_BETWEEN_LOOKS: u64 = BETWEEN_READINGS.as_nanos() as u64;
    /// A vector may have twice the room that it uses, so this keeps the default budget under 1 GiB.
    const WORK_PER_BYTE: u64 = 4;

    pub fn new(work: u64) -> Self {
        let left = checkpoint().map_or(0, |()| work);
        Self {
            left,
            granted: work,
            deadline: None,
            next_look: left.saturating_sub(Self::WORK_BETWEEN_LOOKS),
        }
    }

    /// The same, but also spent once `deadline` has passed.
    pub(crate) fn before(self, deadline: Option<Deadline>) -> Self {
        let next_look = self.left.saturating_sub(Self::WORK_BETWEEN_LOOKS);
        Self {
            deadline,
            next_look,
            ..self
        }
    }

    /// A meter for another job, with the same deadline.
    pub fn with_work(&self, work: u64) -> Self {
        Self::new(work).before(self.deadline)
    }

    pub(crate) fn deadline(&self) -> Option<Deadline> {
        self.deadline
    }

    /// The work that it began with.
    pub fn granted(&self) -> u64 {
        self.granted
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Spent> {
        self.left = self.left.saturating_sub(work as u64);
        if self.left > self.next_look {
            Ok(())
        } else {
            self.look_at_the_clock()
        }
    }

    /// Takes off what `other` has used, even if that is more than is left.
    pub fn charge_for(&mut self, other: &Self) {
        self.left = self.left.saturating_sub(other.granted - other.left);
    }

    /// Whether the deadline has passed, or the job is cancelled.
    pub fn is_late(&self) -> bool {
        checkpoint().is_err() || self.deadline.is_some_and(Deadline::has_passed)
    }

    /// Checks that the job may hold `bytes` in all.
    pub fn hold(&self, bytes: usize) -> Result<(), Spent> {
        if bytes as u64 <= self.granted / Self::WORK_PER_BYTE {
            Ok(())
        } else {
            Err(Spent)
        }
    }

    #[cold]
    fn look_at_the_clock(&mut self) -> Result<(), Spent> {
        if self.is_late() {
            self.left = 0;
        }
        self.next_look = self.left.saturating_sub(Self::WORK_BETWEEN_LOOKS);
        if self.left > 0 { Ok(()) } else { Err(Spent) }
    }
}
