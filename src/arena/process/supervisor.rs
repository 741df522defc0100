use std::collections::HashSet;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Interrupt, system};

/// Knows every running bot, so that a run can stop at any moment and leave no process behind.
///
/// Each bot leads a process group, which takes in whatever it starts.
pub struct Supervisor {
    interrupt: Interrupt,
    stop: AtomicBool,
    leaders: Mutex<HashSet<u32>>,
}

impl Supervisor {
    /// A supervisor whose bots are no longer waited for after `interrupt`, or [`Self::stop`].
    pub fn new(interrupt: &Interrupt) -> Arc<Self> {
        Arc::new(Self {
            interrupt: interrupt.clone(),
            stop: AtomicBool::new(false),
            leaders: Mutex::default(),
        })
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::SeqCst);
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::SeqCst) || self.interrupt.signal().is_some()
    }

    /// Kills the bots whose threads are too busy to do so.
    pub fn kill_all(&self) {
        self.leaders().iter().copied().for_each(system::kill_group);
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        // Holding the lock keeps a bot from starting unseen during `kill_all`.
        let mut leaders = self.leaders();
        if self.is_stopping() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        system::die_with_parent(command);
        let child = command.process_group(0).spawn()?;
        leaders.insert(child.id());
        Ok(child)
    }

    /// Kills `child` with its group and reaps it. Call it once: afterwards the number is free.
    pub(super) fn bury(&self, child: &mut Child) -> io::Result<ExitStatus> {
        let mut leaders = self.leaders();
        system::kill_group(child.id());
        leaders.remove(&child.id());
        drop(leaders);
        // The bot may have moved to another group.
        child.kill()?;
        child.wait()
    }

    fn leaders(&self) -> MutexGuard<'_, HashSet<u32>> {
        self.leaders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
