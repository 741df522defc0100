//! The system calls that the standard library does not offer.
#![allow(unsafe_code)]

use std::os::fd::{AsRawFd, RawFd};
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, mem};

pub fn never_block(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the call takes only integers, and `pipe` keeps its descriptor open.
    match unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Waits until a pipe is ready for its event, and tells which are. A signal ends the wait early.
pub fn poll<const N: usize>(pipes: [(Option<RawFd>, i16); N], limit: Duration) -> [bool; N] {
    let mut watched = pipes.map(|(pipe, events)| libc::pollfd {
        fd: pipe.unwrap_or(-1),
        events,
        revents: 0,
    });
    let milliseconds = i32::try_from(limit.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
    // SAFETY: `watched` holds `N` entries, and negative descriptors are skipped.
    unsafe { libc::poll(watched.as_mut_ptr(), N as libc::nfds_t, milliseconds) };
    watched.map(|entry| entry.revents != 0)
}

/// Whether `child` has exited. It is not reaped, so its number cannot pass to another process.
pub fn has_exited(child: &Child) -> bool {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: all zeros is a valid `siginfo_t`, and the call writes no more than that one.
    unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        libc::waitid(libc::P_PID, child.id(), &mut info, options) == -1 || info.si_signo != 0
    }
}

pub fn kill_group(leader: u32) {
    // SAFETY: the call takes only integers.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

/// Has the kernel kill the program when the thread that starts it ends, even by `kill -9`.
#[cfg(target_os = "linux")]
pub fn die_with_parent(command: &mut Command) {
    use std::os::unix::process::CommandExt;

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
pub fn die_with_parent(_command: &mut Command) {}

/// Whether this process was started with `signal` ignored, as `nohup` does with hang-ups.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only reports.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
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
