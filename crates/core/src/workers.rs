//! Jobs that several threads do, and whose results come back in the order of the jobs.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::{io, iter, thread};

/// The most threads that an interface lets its user ask for.
pub const MAX_JOBS: u64 = 1024;

/// Threads that share out the jobs. They leave when this is dropped, and begin no further job.
pub struct Workers<Job, Done> {
    jobs: Sender<(Job, SyncSender<Done>)>,
    /// Where each result will arrive, the oldest first.
    pending: VecDeque<Receiver<Done>>,
    most_pending: usize,
    _alive: Arc<()>,
}

impl<Job: Send + 'static, Done: Send + 'static> Workers<Job, Done> {
    /// Starts `threads`, each with a copy of `work`. Up to `lead` jobs for each may be ahead of the
    /// oldest, which evens out slow jobs and bounds the memory.
    pub fn start(
        threads: NonZeroUsize,
        lead: usize,
        work: impl FnMut(Job) -> Done + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<(Job, SyncSender<Done>)>();
        let (queue, alive) = (Arc::new(Mutex::new(queue)), Arc::new(()));
        for _ in 0..threads.get() {
            let (queue, pool, mut work) =
                (Arc::clone(&queue), Arc::downgrade(&alive), work.clone());
            let next = move || {
                queue
                    .lock()
                    .ok()?
                    .recv()
                    .ok()
                    .filter(|_| pool.strong_count() > 0)
            };
            thread::Builder::new().spawn(move || {
                while let Some((job, result)) = next() {
                    // Nobody may be waiting any more.
                    let _ = result.send(work(job));
                }
            })?;
        }
        Ok(Self {
            jobs,
            pending: VecDeque::new(),
            most_pending: lead * threads.get(),
            _alive: alive,
        })
    }

    /// Hands a job in. If too many are pending then, waits for the oldest and gives its result.
    pub fn submit(&mut self, job: Job) -> Option<Done> {
        let (result, arrival) = mpsc::sync_channel(1);
        // If every thread has panicked, waiting for this result says so.
        let _ = self.jobs.send((job, result));
        self.pending.push_back(arrival);
        (self.pending.len() >= self.most_pending).then(|| self.wait())?
    }

    /// Waits for the oldest result, unless all have been given.
    pub fn wait(&mut self) -> Option<Done> {
        let arrival = self.pending.pop_front()?;
        Some(arrival.recv().expect("a worker has panicked"))
    }

    /// The result of each of `jobs`, which are taken only as they are needed.
    pub fn map(mut self, jobs: impl IntoIterator<Item = Job>) -> impl Iterator<Item = Done> {
        let mut jobs = jobs.into_iter().fuse();
        iter::from_fn(move || {
            jobs.find_map(|job| self.submit(job))
                .or_else(|| self.wait())
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn three(work: fn(u64) -> u64) -> Workers<u64, u64> {
        Workers::start(NonZeroUsize::new(3).unwrap(), 2, work).unwrap()
    }

    #[test]
    fn results_come_in_order_although_early_jobs_take_longest() {
        let slowest_first = |job| {
            thread::sleep(Duration::from_millis(20 - job));
            job
        };
        assert!(three(slowest_first).map(0..20).eq(0..20));
    }

    #[test]
    fn jobs_are_taken_only_as_far_as_the_lead() {
        let mut taken = 0;
        let endless = (0..).inspect(|_| taken += 1);
        assert_eq!(three(|job| job).map(endless).nth(9), Some(9));
        assert_eq!(taken, 9 + 3 * 2);
    }

    #[test]
    #[should_panic = "a worker has panicked"]
    fn a_panic_in_a_job_is_passed_on() {
        three(|job| 10 / job).map(0..50).count();
    }
}
