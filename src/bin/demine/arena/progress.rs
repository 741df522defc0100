//! What a match shows on standard error while it runs.

use demine::arena::MatchProgress;
use demine::text::percent;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::messages::complain;

const TEMPLATE: &str = "{bar:24} {human_pos}/{human_len} games, {eta} left  {wide_msg}";

/// A progress bar, which shows only on a terminal, and the bots' first faults.
pub struct ProgressDisplay(ProgressBar);

impl ProgressDisplay {
    pub fn new(has_bar: bool) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = if has_bar {
            ProgressBar::new(0)
        } else {
            ProgressBar::hidden()
        };
        Self(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, progress: MatchProgress) {
        for (name, fault) in progress.faults {
            self.0.suspend(|| complain(format_args!("{name}, {fault}")));
        }
        let rates = progress.win_rates.iter().map(|&rate| percent(rate, 2));
        self.0.update(|state| {
            state.set_len(progress.total);
            state.set_pos(progress.done);
        });
        self.0.set_message(rates.collect::<Vec<_>>().join(" : "));
    }
}
