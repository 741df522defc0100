//! A child process that is spoken to in lines, and that cannot block, flood or outlive its owner.

mod interrupt;
mod supervisor;

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use interrupt::Interrupt;
pub(super) use supervisor::Supervisor;

use super::platform::ProcessGroup;
use crate::protocol::LineBuffer;
use crate::text::printable;

/// How often a wait looks up to see whether the run is stopping or the process has exited.
const GLANCE: Duration = Duration::from_millis(50);
/// How many of the last bytes on standard error are kept.
const ERROR_TAIL: usize = 1000;
/// What a pipe holds on Linux, so that one read empties it.
const PIPE_CAPACITY: usize = 1 << 16;

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    /// The deadline passed.
    Late,
    /// The line is longer than [`MAX_LINE`](crate::protocol::MAX_LINE).
    TooLong,
    /// The process exited, or closed its output.
    Ended,
    /// The run is stopping.
    Stopped,
}

/// What a wait does about the process's standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OutputPolicy {
    Read,
    Leave,
}

/// A running program. Dropping it kills it, along with whatever it started.
pub(super) struct Process {
    /// `None` once it has been reaped.
    child: Option<Child>,
    group: ProcessGroup,
    supervisor: Arc<Supervisor>,
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    unsent: Vec<u8>,
    received: LineBuffer,
    error_tail: Vec<u8>,
    /// A deadline that had already passed when the pipes were last read.
    missed: Option<Instant>,
    /// What traced lines start with, if lines are traced.
    trace: Option<String>,
}

impl Process {
    /// Starts `program` with `arguments`; with a `trace` label, every line is shown as it passes.
    pub fn spawn(
        program: &str,
        arguments: &[String],
        supervisor: &Arc<Supervisor>,
        trace: Option<String>,
    ) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (group, mut child) = supervisor.spawn(&mut command)?;
        Ok(Self {
            input: child.stdin.take(),
            output: child.stdout.take(),
            errors: child.stderr.take(),
            child: Some(child),
            group,
            supervisor: Arc::clone(supervisor),
            unsent: Vec::new(),
            received: LineBuffer::default(),
            error_tail: Vec::new(),
            missed: None,
            trace,
        })
    }

    /// Sends the lines that `compose` appends. What the pipe has no room for goes out later.
    pub fn send(&mut self, compose: impl FnOnce(&mut Vec<u8>)) {
        self.queue(compose);
        self.write();
    }

    /// Holds the lines that `compose` appends back until more are sent.
    pub fn queue(&mut self, compose: impl FnOnce(&mut Vec<u8>)) {
        let start = self.unsent.len();
        compose(&mut self.unsent);
        if self.input.is_some() {
            show(&self.trace, '>', &self.unsent[start..]);
        }
    }

    /// Shows `hear` line after line until it makes something of one.
    ///
    /// An answer counts only once all that was sent is in the pipe, so that cannot pile up.
    pub fn receive<T>(
        &mut self,
        deadline: Instant,
        mut hear: impl FnMut(&[u8]) -> Option<T>,
    ) -> Result<T, Silence> {
        let heard = loop {
            match self.receive_arrived(&mut hear)? {
                Some(heard) => break heard,
                None if self.output.is_none() => return Err(Silence::Ended),
                None => self.wait(deadline, OutputPolicy::Read)?,
            }
        };
        while self.is_not_reading() {
            self.wait(deadline, OutputPolicy::Leave)?;
        }
        Ok(heard)
    }

    /// The same for the lines that have already been read from the pipe.
    pub fn receive_arrived<T>(
        &mut self,
        mut hear: impl FnMut(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, Silence> {
        while let Some(line) = self.received.next_line() {
            let line = line.map_err(|_| Silence::TooLong)?;
            show(&self.trace, '<', line);
            if let Some(heard) = hear(line) {
                return Ok(Some(heard));
            }
        }
        Ok(None)
    }

    fn wait(&mut self, deadline: Instant, output: OutputPolicy) -> Result<(), Silence> {
        if self.supervisor.is_stopping() {
            return Err(Silence::Stopped);
        }
        if self.missed == Some(deadline) {
            return Err(if self.has_exited() {
                Silence::Ended
            } else {
                Silence::Late
            });
        }
        // The pipes are read once more after the deadline: it may be this thread that was late.
        let left = deadline.saturating_duration_since(Instant::now());
        self.missed = left.is_zero().then_some(deadline);
        // A child of the process can hold its output open after it has exited.
        let quiet = !self.pump(left.min(GLANCE), output);
        if quiet && self.has_exited() && !self.pump(Duration::ZERO, output) {
            return Err(Silence::Ended);
        }
        Ok(())
    }

    /// Serves the pipes that are ready within `limit`, and tells whether any was.
    fn pump(&mut self, limit: Duration, output: OutputPolicy) -> bool {
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let output = self
            .output
            .as_ref()
            .filter(|_| output == OutputPolicy::Read);
        let [writable, has_output, has_errors] =
            self.group.poll(input, output, self.errors.as_ref(), limit);
        if writable {
            self.write();
        }
        if has_output {
            self.read_output();
        }
        if has_errors {
            self.read_errors();
        }
        writable || has_output || has_errors
    }

    fn write(&mut self) {
        match self.input.as_mut().map(|input| input.write(&self.unsent)) {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error)) if is_passing(&error) => {}
            _ => self.close_input(),
        }
    }

    fn read_output(&mut self) {
        let read = self
            .output
            .as_mut()
            .map(|output| self.received.fill_from(output));
        if !matches!(read, Some(Ok(1..))) {
            self.output = None;
        }
    }

    fn read_errors(&mut self) {
        let mut piece = vec![0; PIPE_CAPACITY];
        match self.errors.as_mut().map(|errors| errors.read(&mut piece)) {
            Some(Ok(length @ 1..)) => piece.truncate(length),
            Some(Err(error)) if is_passing(&error) => return,
            _ => return self.errors = None,
        }
        show(&self.trace, '!', &piece);
        self.error_tail
            .extend(&piece[piece.len().saturating_sub(ERROR_TAIL)..]);
        self.error_tail
            .drain(..self.error_tail.len().saturating_sub(ERROR_TAIL));
    }

    pub fn close_input(&mut self) {
        self.input = None;
        self.unsent.clear();
    }

    /// Whether the process has left so much input unread that no more fits into the pipe.
    pub fn is_not_reading(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// The start of a line that the process has not ended.
    pub fn unfinished(&self) -> &[u8] {
        self.received.unfinished()
    }

    /// The end of what the process has written to standard error.
    pub fn error_tail(&self) -> &[u8] {
        self.error_tail.trim_ascii()
    }

    fn has_exited(&self) -> bool {
        self.child.is_none() || self.group.leader_has_exited()
    }

    /// Lets the process exit within `grace`, and kills what is left. Gives its own exit status.
    pub fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + grace;
        while !self.has_exited() && Instant::now() < deadline {
            while self.receive_arrived(|_| None::<()>).is_err() {}
            self.pump(Duration::from_millis(1), OutputPolicy::Read);
        }
        let exited = self.has_exited();
        self.close_input();
        let status = self
            .supervisor
            .bury(self.group, &mut self.child.take()?)
            .ok();
        self.pump(Duration::ZERO, OutputPolicy::Leave);
        status.filter(|_| exited)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Traces `lines` on standard error, if there is a label for them.
fn show(label: &Option<String>, direction: char, lines: &[u8]) {
    let Some(label) = label else { return };
    let lines = lines
        .split_inclusive(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end);
    let text: String = lines
        .map(|line| format!("{label} {direction} {}\n", printable(line)))
        .collect();
    // A trace that nobody reads any more is no reason to stop a match.
    let _ = io::stderr().write_all(text.as_bytes());
}
