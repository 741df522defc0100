//! A bot's processes, in a job object.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::relay::{Input, Output, Relay};
use crate::platform::Pipes;

static MICROSECONDS_OF_THE_ENDED: AtomicU64 = AtomicU64::new(0);

// The standard library does not give out the thread with which a child could be resumed.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A child process, which is the leader, and whatever it starts. They end with the arena, however that ends.
#[derive(Clone)]
pub struct ProcessGroup(Arc<Members>);

struct Members {
    job: Job,
    leader: OwnedHandle,
    relay: Arc<Relay>,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group, which Ctrl-C does not reach. A write to its input never blocks.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child, Pipes)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // It must start nothing before it is in the job.
        let mut leader = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        match Self::take_in(job, &mut leader) {
            Ok((group, pipes)) => Ok((group, leader, pipes)),
            Err(error) => leader.kill().and(Err(error)),
        }
    }

    fn take_in(job: Job, leader: &mut Child) -> io::Result<(Self, Pipes)> {
        job.assign_process(leader.as_raw_handle() as isize)?;
        let (relay, pipes) = Relay::start(leader)?;
        let leader = leader.as_handle().try_clone_to_owned()?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(leader.as_raw_handle()) } {
            0 => Ok((Self(Arc::new(Members { job, leader, relay })), pipes)),
            status => Err(io::Error::other(format!(
                "it could not be resumed: status {status:#x}"
            ))),
        }
    }

    /// Waits until one of the leader's pipes is ready, and tells which are.
    pub fn poll(
        &self,
        input: Option<&Input>,
        output: Option<&Output>,
        errors: Option<&Output>,
        limit: Duration,
    ) -> [bool; 3] {
        if self.leader_has_exited() {
            self.0.relay.await_last_words();
        }
        self.0
            .relay
            .poll([input.is_some(), output.is_some(), errors.is_some()], limit)
    }

    /// Whether the leader's input holds bytes that nobody has read. Windows does not tell the writer.
    pub fn holds_bytes(&self, _input: &Input) -> bool {
        false
    }

    pub fn leader_has_exited(&self) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.0.leader.as_raw_handle(), 0) != WAIT_TIMEOUT }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.job.handle() as HANDLE, 1) };
    }
}

impl PartialEq for ProcessGroup {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Drop for Members {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        let time = unsafe { super::process_time(self.leader.as_raw_handle()) };
        MICROSECONDS_OF_THE_ENDED.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
    }
}

/// The processor time of the leaders that have been ended.
pub fn time_of_the_ended() -> Duration {
    Duration::from_micros(MICROSECONDS_OF_THE_ENDED.load(Ordering::Relaxed))
}
