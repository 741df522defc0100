//! The signals that end or suspend the program, caught so that it can tidy up first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

pub struct Signals<'a> {
    /// Gives those that the host has caught.
    stop_signal: &'a dyn Fn() -> Option<u8>,
    /// The number of a fatal signal that is not one of those, or 0.
    other: Arc<AtomicUsize>,
    suspension: Arc<AtomicBool>,
}

impl<'a> Signals<'a> {
    pub fn catch(stop_signal: &'a dyn Fn() -> Option<u8>) -> anyhow::Result<Self> {
        let signals = Self {
            stop_signal,
            other: Arc::default(),
            suspension: Arc::default(),
        };
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGALRM, SIGQUIT, SIGTSTP, SIGUSR1, SIGUSR2, SIGXCPU};
            use signal_hook::flag;

            for signal in [SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU] {
                flag::register_usize(signal, Arc::clone(&signals.other), signal as usize)?;
            }
            flag::register(SIGTSTP, Arc::clone(&signals.suspension))?;
        }
        Ok(signals)
    }

    /// The number of a signal to end, if one has come.
    pub fn ending(&self) -> Option<u8> {
        let other = self.other.load(Ordering::SeqCst) as u8;
        (self.stop_signal)().or((other != 0).then_some(other))
    }

    /// Whether a signal to suspend has come since the last call.
    pub fn take_suspension(&self) -> bool {
        self.suspension.swap(false, Ordering::SeqCst)
    }
}

/// Stops the program until the shell lets it go on, where there is such a thing.
pub fn suspend() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
}
