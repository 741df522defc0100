use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Interrupt;
use crate::platform::{Pipes, ProcessGroup};

/// Knows every running bot, so that a run can stop at any moment and leave no process behind.
///
/// Each bot leads a process group, which takes in whatever it starts.
pub struct Supervisor {
    interrupt: Interrupt,
    stop: AtomicBool,
    groups: Mutex<Vec<ProcessGroup>>,
}

impl Supervisor {
    /// A supervisor whose bots are no longer waited for after `interrupt`, or [`Self::stop`].
    pub fn new(interrupt: &Interrupt) -> Arc<Self> {
        Arc::new(Self {
            interrupt: interrupt.clone(),
            stop: AtomicBool::new(false),
            groups: Mutex::default(),
        })
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::SeqCst);
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::SeqCst) || self.interrupt.signal().is_some()
    }

    /// Kills the bots whose threads are too busy to do so.
    pub fn kill_all(&self) {
        self.groups().iter().for_each(ProcessGroup::kill);
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<(ProcessGroup, Child, Pipes)> {
        // Holding the lock keeps a bot from starting unseen during `kill_all`.
        let mut groups = self.groups();
        if self.is_stopping() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        ProcessGroup::spawn(command).inspect(|(group, ..)| groups.push(group.clone()))
    }

    /// Kills `child` with its `group` and reaps it. Call it once: afterwards the number is free.
    pub(super) fn bury(&self, group: &ProcessGroup, child: &mut Child) -> io::Result<ExitStatus> {
        let mut groups = self.groups();
        group.kill();
        groups.retain(|other| other != group);
        drop(groups);
        // The bot may have moved to another group.
        // On Windows it is refused for one that is dying already.
        let _ = child.kill();
        child.wait()
    }

    fn groups(&self) -> MutexGuard<'_, Vec<ProcessGroup>> {
        self.groups.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
