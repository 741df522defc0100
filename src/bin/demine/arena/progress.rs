//! What a match, or the review of its logs, shows on standard error while it runs.

use std::io;

use demine_arena::{Interrupt, MatchProgress, Outlet};
use demine_core::text::percent;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::advice::naming_time_flags;
use crate::messages::complain_to;

const TEMPLATE: &str = "{bar:24} {human_pos}/{human_len} games, {eta} left  {wide_msg}";

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar for the review of so many `bytes` of logs, which shows only on a terminal.
pub fn review_bar(bytes: Option<u64>) -> ProgressBar {
    match bytes {
        Some(bytes) => styled(
            ProgressBar::new(bytes),
            "{bar:24} {percent}% reviewed, {eta} left",
        ),
        None => styled(ProgressBar::no_length(), "{bytes} reviewed"),
    }
}

/// A progress bar, which shows only on a terminal, and the bots' first faults.
pub struct ProgressDisplay {
    bar: ProgressBar,
    faults: Outlet,
}

impl ProgressDisplay {
    pub fn new(has_bar: bool, interrupt: &Interrupt) -> io::Result<Self> {
        let bar = if has_bar {
            ProgressBar::new(0)
        } else {
            ProgressBar::hidden()
        };
        Ok(Self {
            bar: styled(bar, TEMPLATE),
            faults: Outlet::new(io::stderr(), interrupt)?,
        })
    }

    pub fn show(&mut self, progress: MatchProgress) {
        for (name, fault) in progress.faults {
            let message = naming_time_flags(&format!("{name}, {fault}"));
            self.bar.suspend(|| complain_to(&mut self.faults, message));
        }
        let rates = progress.win_rates.iter().map(|&rate| percent(rate, 2));
        self.bar.update(|state| {
            state.set_len(progress.total);
            state.set_pos(progress.done);
        });
        self.bar.set_message(rates.collect::<Vec<_>>().join(" : "));
    }
}
