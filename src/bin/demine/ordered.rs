//! Numbered jobs, done on several threads and handed over in the order of their numbers.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;

const MAX_JOBS: u64 = 256;

/// How many results a thread may be ahead, which evens out slow jobs and bounds the memory.
const LEAD: usize = 8;

#[derive(clap::Args)]
pub struct JobsFlag {
    /// How many threads work; the output does not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_JOBS))]
    jobs: Option<usize>,
}

impl JobsFlag {
    pub fn threads(&self) -> NonZeroUsize {
        let cores = || thread::available_parallelism().ok();
        let threads = self.jobs.and_then(NonZeroUsize::new).or_else(cores);
        threads.unwrap_or(NonZeroUsize::MIN)
    }
}

/// Passes `job(0)`, `job(1)`, ... `job(jobs - 1)` to `take`, until that breaks off or fails.
pub fn run_in_order<T: Send>(
    threads: NonZeroUsize,
    jobs: u64,
    job: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let (job, is_over) = (&job, &AtomicBool::new(false));
    thread::scope(|scope| {
        let mut results = Vec::new();
        for first in (0..jobs).take(threads.get()) {
            let (sender, receiver) = sync_channel(LEAD);
            let work = move || {
                for number in (first..jobs).step_by(threads.get()) {
                    if is_over.load(Ordering::Relaxed) || sender.send(job(number)).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .context("cannot start a thread; pass a smaller --jobs")?;
            results.push(receiver);
        }
        let mut in_order = results
            .iter()
            .cycle()
            .map_while(|results| results.recv().ok());
        let outcome = in_order.find_map(|result| match take(result) {
            Ok(ControlFlow::Continue(())) => None,
            stop => Some(stop.map(drop)),
        });
        is_over.store(true, Ordering::Relaxed);
        outcome.unwrap_or(Ok(()))
    })
}
