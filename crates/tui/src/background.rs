//! Work that may take seconds, done beside the screen so that the screen never waits for it.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use demine_core::interrupt::cancellable;

/// How long a new job is waited for. Most are done by then, and show without a flicker.
const MOMENT: Duration = Duration::from_millis(15);

thread_local! {
    /// On a job's thread, what lives for as long as its answer is wanted.
    static INTEREST: RefCell<Weak<()>> = const { RefCell::new(Weak::new()) };
}

/// A job on a thread of its own, which is cancelled when this is dropped or replaced.
#[derive(Default)]
pub enum Background<T> {
    #[default]
    Idle,
    Running {
        answer: Receiver<T>,
        timeout: Duration,
        _interest: Arc<()>,
    },
    Done(T),
}

impl<T: Send + 'static> Background<T> {
    pub fn start(job: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, answer), interest) = (mpsc::channel(), Arc::new(()));
        let watched = Arc::downgrade(&interest);
        thread::spawn(move || {
            INTEREST.set(watched);
            let is_unwanted = || INTEREST.with_borrow(|interest| interest.strong_count() == 0);
            if let Ok(answer) = cancellable(is_unwanted, job) {
                let _ = sender.send(answer);
            }
        });
        Self::Running {
            answer,
            timeout: MOMENT,
            _interest: interest,
        }
    }

    pub fn answer(&self) -> Option<&T> {
        match self {
            Self::Done(answer) => Some(answer),
            _ => None,
        }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Running { .. })
    }

    /// Tells whether the job has just ended.
    pub fn poll(&mut self) -> bool {
        let Self::Running {
            answer, timeout, ..
        } = self
        else {
            return false;
        };
        *self = match answer.recv_timeout(std::mem::take(timeout)) {
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => Self::Idle,
            Ok(answer) => Self::Done(answer),
        };
        true
    }
}

#[cfg(test)]
mod tests {
    use demine_core::interrupt::checkpoint;

    use super::*;

    #[test]
    fn an_endless_job_holds_nothing_up_and_ends_once_it_is_replaced() {
        let (is_alive, ends) = mpsc::channel::<()>();
        let mut work = Background::start(move || {
            let _is_alive = is_alive;
            while checkpoint().is_ok() {}
            "endless"
        });
        assert!(!work.poll() && work.is_pending());

        work = Background::start(|| "latest");
        assert!(ends.recv().is_err());
        while !work.poll() {
            thread::yield_now();
        }
        assert_eq!(work.answer(), Some(&"latest"));
    }
}
