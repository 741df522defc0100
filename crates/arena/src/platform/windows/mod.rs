//! The arena's system calls on Windows.

mod job;
mod relay;

use std::fs::{File, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

pub use job::ProcessGroup;
pub use relay::{Input, Output, Output as Errors};
use windows_sys::Win32::Foundation::{ERROR_SHARING_VIOLATION, FILETIME, HANDLE};
use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes,
};

/// The number of the signal for Ctrl-C, here as on Unix.
const SIGINT: usize = 2;
/// The unit of a [`FILETIME`].
const NANOSECONDS_PER_UNIT: u64 = 100;

/// The words of a command, as Windows splits it: only double quotes group, and paths keep their backslashes.
pub fn split_command(text: &str) -> Option<Vec<String>> {
    Some(winsplit::split(text))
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

/// The processor time of this process and of the bots that it has ended.
pub fn family_time() -> Duration {
    // SAFETY: a process's handle to itself is always valid.
    let own = unsafe { process_time(GetCurrentProcess()) };
    own + job::time_of_the_ended()
}

/// # Safety
///
/// `process` must be an open handle.
unsafe fn process_time(process: HANDLE) -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the call writes only these four.
    unsafe { GetProcessTimes(process, &mut created, &mut exited, &mut kernel, &mut user) };
    duration(kernel) + duration(user)
}

fn duration(time: FILETIME) -> Duration {
    let units = u64::from(time.dwHighDateTime) << u32::BITS | u64::from(time.dwLowDateTime);
    Duration::from_nanos(units * NANOSECONDS_PER_UNIT)
}
