//! The arena's system calls on Unix-like systems.

use std::fs::{File, OpenOptions, TryLockError};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;
use std::{io, mem};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

/// A child process, which is the leader, and whatever it starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProcessGroup {
    leader: u32,
}

impl ProcessGroup {
    /// Refuses if this system cannot [`spawn`](Self::spawn) any command.
    pub fn check_support() -> io::Result<()> {
        Ok(())
    }

    /// Starts `command` as the leader of a new group. A write to its input never blocks.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        die_with_parent(command);
        let mut leader = command.process_group(0).spawn()?;
        let group = Self {
            leader: leader.id(),
        };
        if let Err(error) = leader.stdin.iter().try_for_each(never_block) {
            group.kill();
            return leader.wait().and(Err(error));
        }
        Ok((group, leader))
    }

    /// Waits until one of the leader's pipes is ready, and tells which are. A signal ends the wait
    /// early.
    pub fn poll(
        self,
        input: Option<&ChildStdin>,
        output: Option<&ChildStdout>,
        errors: Option<&ChildStderr>,
        limit: Duration,
    ) -> [bool; 3] {
        let mut watched = [
            watch(input, libc::POLLOUT),
            watch(output, libc::POLLIN),
            watch(errors, libc::POLLIN),
        ];
        let milliseconds = i32::try_from(limit.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
        // SAFETY: the call is given the length of `watched`, and skips negative descriptors.
        unsafe {
            libc::poll(
                watched.as_mut_ptr(),
                watched.len() as libc::nfds_t,
                milliseconds,
            )
        };
        watched.map(|entry| entry.revents != 0)
    }

    /// Whether the leader's `input` holds bytes that nobody has read. Only Linux tells the writer.
    pub fn holds_bytes(self, input: &ChildStdin) -> bool {
        let mut bytes: libc::c_int = 0;
        // SAFETY: this request writes one `int`, and `input` keeps its descriptor open.
        unsafe { libc::ioctl(input.as_raw_fd(), libc::FIONREAD, &raw mut bytes) };
        bytes > 0
    }

    /// Whether the leader has exited. It is not reaped, so its number cannot pass to another process.
    pub fn leader_has_exited(self) -> bool {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and the call writes no more than that one.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            libc::waitid(libc::P_PID, self.leader, &mut info, options) == -1 || info.si_signo != 0
        }
    }

    pub fn kill(self) {
        // SAFETY: the call takes only integers.
        unsafe { libc::killpg(self.leader as libc::pid_t, libc::SIGKILL) };
    }
}

fn never_block(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the call takes only integers, and `pipe` keeps its descriptor open.
    match unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn watch(pipe: Option<&impl AsRawFd>, events: i16) -> libc::pollfd {
    libc::pollfd {
        fd: pipe.map_or(-1, AsRawFd::as_raw_fd),
        events,
        revents: 0,
    }
}

/// Has the kernel kill the program when the thread that starts it ends, even by `kill -9`.
#[cfg(target_os = "linux")]
fn die_with_parent(command: &mut Command) {
    // SAFETY: `prctl` takes only integers here, and may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        })
    };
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
    // SAFETY: all zeros is a valid `timespec`, and the call writes no more than that one.
    let time = unsafe {
        let mut time: libc::timespec = mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time);
        time
    };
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
