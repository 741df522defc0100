//! The arena's system calls on Unix-like systems.

use std::fs::{File, OpenOptions, TryLockError};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
pub use std::process::{ChildStderr as Errors, ChildStdin as Input, ChildStdout as Output};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;
use std::{io, mem};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, ioctl_fionread};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use rustix::time::{ClockId, clock_gettime};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

use super::Pipes;

/// The words of a command, as a shell would split it.
pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(text)
}

/// A child process, which is the leader, and whatever it starts.
#[derive(Clone, PartialEq)]
pub struct ProcessGroup {
    leader: Pid,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group. A write to its input never blocks.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child, Pipes)> {
        die_with_parent(command);
        let mut leader = command.process_group(0).spawn()?;
        let group = Self {
            leader: Pid::from_child(&leader),
        };
        if let Err(error) = leader
            .stdin
            .iter()
            .try_for_each(|input| ioctl_fionbio(input, true))
        {
            group.kill();
            return leader.wait().and(Err(error.into()));
        }
        let pipes = Pipes {
            input: leader.stdin.take(),
            output: leader.stdout.take(),
            errors: leader.stderr.take(),
        };
        Ok((group, leader, pipes))
    }

    /// Waits until one of the leader's pipes is ready, and tells which are. A signal ends the wait
    /// early.
    pub fn poll(
        &self,
        input: Option<&Input>,
        output: Option<&Output>,
        errors: Option<&Errors>,
        limit: Duration,
    ) -> [bool; 3] {
        let pipes = [
            input.map(|pipe| (pipe.as_fd(), PollFlags::OUT)),
            output.map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            errors.map(|pipe| (pipe.as_fd(), PollFlags::IN)),
        ];
        let watch = |&(pipe, events)| PollFd::from_borrowed_fd(pipe, events);
        let mut watched: Vec<_> = pipes.iter().flatten().map(watch).collect();
        // Some systems count the wait in milliseconds, in 32 bits.
        let limit = Timespec::try_from(limit.min(Duration::from_secs(86_400)));
        // After a failure no pipe is ready, as after a signal.
        let _ = poll(&mut watched, limit.ok().as_ref());
        let mut ready = watched.iter().map(|pipe| !pipe.revents().is_empty());
        pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true))
    }

    /// Whether the leader's `input` holds bytes that nobody has read. Only Linux tells the writer.
    pub fn holds_bytes(&self, input: &Input) -> bool {
        ioctl_fionread(input).is_ok_and(|bytes| bytes > 0)
    }

    /// Whether the leader has exited. It is not reaped, so its number cannot pass to another process.
    pub fn leader_has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.leader), options), Ok(None))
    }

    pub fn kill(&self) {
        // It fails only if all of the group have gone.
        let _ = kill_process_group(self.leader, Signal::KILL);
    }
}

/// Has the kernel kill the program when the thread that starts it ends, even by `kill -9`.
#[cfg(target_os = "linux")]
fn die_with_parent(command: &mut Command) {
    let ask = || {
        Ok(rustix::process::set_parent_process_death_signal(Some(
            Signal::KILL,
        ))?)
    };
    // SAFETY: it is one system call, which may be made between fork and exec.
    unsafe { command.pre_exec(ask) };
}

/// Elsewhere a bot learns of the arena's death by the end of its input.
#[cfg(not(target_os = "linux"))]
fn die_with_parent(_command: &mut Command) {}

/// From now on, stores the signal's number in `caught` at Ctrl-C, a plain `kill` or a hang-up.
pub fn catch_stop_signals(caught: Arc<AtomicUsize>) -> io::Result<()> {
    let hang_up = Some(SIGHUP).filter(|&signal| !is_ignored(signal));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    // A log that reaches the limit on file sizes is then a failed write, not a sudden death.
    flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// Whether this process was started with `signal` ignored, as `nohup` does with hang-ups.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only reports.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Opens a file for writing, unless another run has done so. Anyone may still read it.
pub fn open_as_sole_writer(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.append(true).open(path)?;
    // A file system that has no locks is still good for a log.
    if file.metadata()?.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(io::Error::other("another run is writing it"));
    }
    Ok(file)
}

/// The processor time that the calling thread has used.
pub fn thread_time() -> Duration {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The processor time of this process and of the children that it has reaped.
pub fn family_time() -> Duration {
    let used = |who| {
        // SAFETY: all zeros is a valid `rusage`, and the call writes no more than that one.
        let usage = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            libc::getrusage(who, &mut usage);
            usage
        };
        [usage.ru_utime, usage.ru_stime]
    };
    let times = [libc::RUSAGE_SELF, libc::RUSAGE_CHILDREN]
        .into_iter()
        .flat_map(used);
    times
        .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
        .sum()
}
