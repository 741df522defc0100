//! `--jobs`: how many threads share a command's work.

use std::num::NonZeroUsize;
use std::thread;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use demine_core::workers::Workers;

const MAX_JOBS: u64 = 256;

/// How many results a thread may be ahead.
const LEAD: usize = 8;

#[derive(Clone, clap::Args)]
pub struct JobsFlag {
    /// How many threads work; the output does not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_JOBS))]
    jobs: Option<usize>,
}

impl JobsFlag {
    /// Starts the threads, which do `work`.
    pub fn start<Job: Send + 'static, Done: Send + 'static>(
        &self,
        work: impl FnMut(Job) -> Done + Clone + Send + 'static,
    ) -> anyhow::Result<Workers<Job, Done>> {
        let cores = || thread::available_parallelism().ok();
        let threads = self.jobs.and_then(NonZeroUsize::new).or_else(cores);
        let workers = Workers::start(threads.unwrap_or(NonZeroUsize::MIN), LEAD, work);
        workers.context("cannot start a thread; pass a smaller --jobs")
    }
}
