//! `--jobs`: how many threads share a command's work.

use std::num::NonZeroUsize;
use std::thread;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use demine_core::workers::{MAX_JOBS, Workers};

/// How many results a thread may be ahead.
const LEAD: usize = 4;

#[derive(Clone, clap::Args)]
pub struct JobsFlag {
    /// How many boards or games are worked on at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_JOBS))]
    jobs: Option<usize>,
}

impl JobsFlag {
    pub fn threads(&self) -> NonZeroUsize {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.jobs.and_then(NonZeroUsize::new).unwrap_or_else(cores)
    }

    /// Starts the threads, which do `work`.
    pub fn start<Job: Send + 'static, Done: Send + 'static>(
        &self,
        work: impl FnMut(Job) -> Done + Clone + Send + 'static,
    ) -> anyhow::Result<Workers<Job, Done>> {
        let workers = Workers::start(self.threads(), LEAD, work);
        workers.context("cannot start a thread; pass a smaller --jobs")
    }
}
