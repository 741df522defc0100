use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

use super::system;
use crate::arena::ArenaError;

/// Notes a signal to stop, so that a run can end its bots and show its results first.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Catches Ctrl-C, a plain `kill` and a hang-up from now on.
    pub fn catch() -> Result<Self, ArenaError> {
        let interrupt = Self::default();
        let hang_up = Some(SIGHUP).filter(|&signal| !system::is_ignored(signal));
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
            flag::register_usize(signal, Arc::clone(&interrupt.0), signal as usize)
                .map_err(ArenaError::cannot("catch signals"))?;
        }
        // A log that reaches the limit on file sizes is then a failed write, not a sudden death.
        flag::register(SIGXFSZ, Arc::default()).map_err(ArenaError::cannot("catch signals"))?;
        Ok(interrupt)
    }

    /// The number of the signal, if one has come.
    pub fn signal(&self) -> Option<u8> {
        Some(self.0.load(Ordering::SeqCst) as u8).filter(|&signal| signal != 0)
    }
}
