//! What a match shows on standard error while it runs.

use std::io;

use demine::arena::{Interrupt, MatchProgress, Outlet};
use demine::text::percent;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::advice::naming_time_flags;
use crate::messages::complain_to;

const TEMPLATE: &str = "{bar:24} {human_pos}/{human_len} games, {eta} left  {wide_msg}";

/// A progress bar, which shows only on a terminal, and the bots' first faults.
pub struct ProgressDisplay {
    bar: ProgressBar,
    faults: Outlet,
}

impl ProgressDisplay {
    pub fn new(has_bar: bool, interrupt: &Interrupt) -> io::Result<Self> {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = if has_bar {
            ProgressBar::new(0)
        } else {
            ProgressBar::hidden()
        };
        Ok(Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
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
