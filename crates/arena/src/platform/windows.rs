//! The arena's system calls on Windows, where it plays only the built-in bots.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use windows_sys::Win32::Foundation::{ERROR_SHARING_VIOLATION, FILETIME};
use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes,
};

/// The number of the signal for Ctrl-C, here as on Unix.
const SIGINT: usize = 2;
/// The unit of a [`FILETIME`].
const NANOSECONDS_PER_UNIT: u64 = 100;

/// There is none: Windows can neither kill a process group nor poll a child's pipes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ProcessGroup {}

impl ProcessGroup {
    /// Refuses, as this system cannot [`spawn`](Self::spawn) any command.
    pub fn check_support() -> io::Result<()> {
        Err(needs_unix())
    }

    pub fn spawn(_command: &mut Command) -> io::Result<(Self, Child)> {
        Err(needs_unix())
    }

    pub fn poll(
        self,
        _input: Option<&ChildStdin>,
        _output: Option<&ChildStdout>,
        _errors: Option<&ChildStderr>,
        _limit: Duration,
    ) -> [bool; 3] {
        match self {}
    }

    pub fn holds_bytes(self, _input: &ChildStdin) -> bool {
        match self {}
    }

    pub fn leader_has_exited(self) -> bool {
        match self {}
    }

    pub fn kill(self) {
        match self {}
    }
}

fn needs_unix() -> io::Error {
    io::Error::new(
        ErrorKind::Unsupported,
        "running a bot's program needs a Unix-like system, such as Linux, macOS or WSL; \
         on Windows only builtin bots play",
    )
}

/// From now on, stores [`SIGINT`] in `caught` at Ctrl-C or Ctrl-Break. A process can
/// ask for this once.
pub fn catch_stop_signals(caught: Arc<AtomicUsize>) -> io::Result<()> {
    ctrlc::set_handler(move || caught.store(SIGINT, Ordering::SeqCst)).map_err(io::Error::other)
}

/// Opens a file for writing, unless another program has done so. Anyone may still read it.
pub fn open_as_sole_writer(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    // A lock would shut readers out, and a file that is opened to append cannot be shortened.
    let options = options
        .write(true)
        .share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    options.open(path).map_err(|error| {
        if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.cast_signed()) {
            io::Error::other("another run is writing it, or another program holds it")
        } else {
            error
        }
    })
}

/// The processor time that the calling thread has used, as of the system's latest clock tick.
pub fn thread_time() -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: a thread's handle to itself is always valid, and the call writes only these four.
    unsafe {
        GetThreadTimes(
            GetCurrentThread(),
            &mut created,
            &mut exited,
            &mut kernel,
            &mut user,
        )
    };
    duration(kernel) + duration(user)
}

/// The processor time of this process, which has no children.
pub fn family_time() -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: a process's handle to itself is always valid, and the call writes only these four.
    unsafe {
        GetProcessTimes(
            GetCurrentProcess(),
            &mut created,
            &mut exited,
            &mut kernel,
            &mut user,
        )
    };
    duration(kernel) + duration(user)
}

fn duration(time: FILETIME) -> Duration {
    let units = u64::from(time.dwHighDateTime) << u32::BITS | u64::from(time.dwLowDateTime);
    Duration::from_nanos(units * NANOSECONDS_PER_UNIT)
}
