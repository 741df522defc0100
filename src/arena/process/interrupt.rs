use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::arena::{ArenaError, platform};

/// Notes a signal to stop, so that a run can end its bots and show its results first.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Catches Ctrl-C and the other signals to stop from now on.
    pub fn catch() -> Result<Self, ArenaError> {
        let interrupt = Self::default();
        platform::catch_stop_signals(Arc::clone(&interrupt.0))
            .map_err(ArenaError::cannot("catch signals"))?;
        Ok(interrupt)
    }

    /// The number of the signal, if one has come.
    pub fn signal(&self) -> Option<u8> {
        Some(self.0.load(Ordering::SeqCst) as u8).filter(|&signal| signal != 0)
    }
}
