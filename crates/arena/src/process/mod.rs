//! A child process that is spoken to in lines, and that cannot block, flood or outlive its owner.

mod clock;
mod interrupt;
mod outlet;
mod supervisor;
mod trace;

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use clock::BotClock;
use demine_core::text::LineBuffer;
pub use interrupt::Interrupt;
pub use outlet::Outlet;
pub(super) use supervisor::Supervisor;
use trace::Trace;

use super::platform::{Pipes, ProcessGroup};

/// How many of the last bytes on standard error are kept.
const ERROR_TAIL: usize = 1000;
/// What a pipe holds on Linux, so that one read empties it.
const PIPE_CAPACITY: usize = 1 << 16;

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    /// The time ran out.
    Late,
    /// The line is longer than [`MAX_LINE`](demine_core::text::MAX_LINE).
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
    pipes: Pipes,
    unsent: Vec<u8>,
    received: LineBuffer,
    error_tail: Vec<u8>,
    clock: BotClock,
    trace: Option<Trace>,
}

impl Process {
    /// Starts `program` with `arguments`; with a `trace` label, every line is shown as it passes.
    pub fn spawn(
        program: &str,
        arguments: &[String],
        supervisor: &Arc<Supervisor>,
        trace: Option<&str>,
    ) -> io::Result<Self> {
        let trace = trace.map(|label| Trace::new(label, supervisor.interrupt()));
        let trace = trace.transpose()?;
        let mut command = Command::new(program);
        command.args(arguments);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (group, child, pipes) = supervisor.spawn(&mut command)?;
        Ok(Self {
            pipes,
            child: Some(child),
            group,
            supervisor: Arc::clone(supervisor),
            unsent: Vec::new(),
            received: LineBuffer::default(),
            error_tail: Vec::new(),
            clock: BotClock::start(Duration::ZERO),
            trace,
        })
    }

    /// Gives the process `limit` from now on, for all that is received until the next call.
    pub fn start_clock(&mut self, limit: Duration) {
        self.clock = BotClock::start(limit);
    }

    /// The time on its clock.
    pub fn time_taken(&mut self) -> Duration {
        self.clock.read()
    }

    /// Sends the lines that are queued. What the pipe has no room for goes out later.
    pub fn send(&mut self) {
        self.show_trace();
        self.write();
    }

    /// Holds the lines that `compose` appends back until they are sent.
    pub fn queue(&mut self, compose: impl FnOnce(&mut Vec<u8>)) {
        let start = self.unsent.len();
        compose(&mut self.unsent);
        if let (Some(trace), Some(_)) = (&mut self.trace, &self.pipes.input) {
            trace.note('>', &self.unsent[start..]);
        }
    }

    /// Shows `hear` line after line until it makes something of one, or the time runs out.
    ///
    /// An answer counts only once all that was sent is in the pipe, so that cannot pile up.
    pub fn receive<T>(&mut self, mut hear: impl FnMut(&[u8]) -> Option<T>) -> Result<T, Silence> {
        let heard = loop {
            match self.receive_arrived(&mut hear)? {
                Some(heard) => break heard,
                None if self.pipes.output.is_none() => return Err(Silence::Ended),
                None => self.wait(OutputPolicy::Read)?,
            }
        };
        while self.is_not_reading() {
            self.wait(OutputPolicy::Leave)?;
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
            if let Some(trace) = &mut self.trace {
                trace.note('<', line);
            }
            if let Some(heard) = hear(line) {
                return Ok(Some(heard));
            }
        }
        Ok(None)
    }

    /// Shows `overhear` the lines that have been read, and those in the pipe, without waiting.
    pub fn skip_arrived(&mut self, mut overhear: impl FnMut(&[u8])) {
        let mut skip = |line: &[u8]| {
            overhear(line);
            None::<()>
        };
        while self.receive_arrived(&mut skip).is_err() {}
        self.pump(Duration::ZERO, OutputPolicy::Read);
        while self.receive_arrived(&mut skip).is_err() {}
    }

    fn wait(&mut self, output: OutputPolicy) -> Result<(), Silence> {
        if self.supervisor.is_stopping() {
            return Err(Silence::Stopped);
        }
        let Some(wait) = self.clock.next_wait() else {
            return Err(if self.has_exited() {
                Silence::Ended
            } else {
                Silence::Late
            });
        };
        // A child of the process can hold its output open after it has exited.
        let quiet = !self.pump(wait, output);
        if quiet && self.has_exited() && !self.pump(Duration::ZERO, output) {
            return Err(Silence::Ended);
        }
        Ok(())
    }

    /// Serves the pipes that are ready within `limit`, and tells whether any was.
    fn pump(&mut self, limit: Duration, output: OutputPolicy) -> bool {
        self.show_trace();
        let input = self
            .pipes
            .input
            .as_ref()
            .filter(|_| !self.unsent.is_empty());
        let output = self
            .pipes
            .output
            .as_ref()
            .filter(|_| output == OutputPolicy::Read);
        let [writable, has_output, has_errors] =
            self.group
                .poll(input, output, self.pipes.errors.as_ref(), limit);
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

    fn show_trace(&mut self) {
        if let Some(trace) = &mut self.trace {
            trace.show(&mut self.clock);
        }
    }

    fn write(&mut self) {
        match self
            .pipes
            .input
            .as_mut()
            .map(|input| input.write(&self.unsent))
        {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error)) if is_passing(&error) => {}
            _ => self.close_input(),
        }
    }

    fn read_output(&mut self) {
        let read = self
            .pipes
            .output
            .as_mut()
            .map(|output| self.received.fill_from(output));
        if !matches!(read, Some(Ok(1..))) {
            self.pipes.output = None;
        }
    }

    fn read_errors(&mut self) {
        let mut piece = vec![0; PIPE_CAPACITY];
        match self
            .pipes
            .errors
            .as_mut()
            .map(|errors| errors.read(&mut piece))
        {
            Some(Ok(length @ 1..)) => piece.truncate(length),
            Some(Err(error)) if is_passing(&error) => return,
            _ => return self.pipes.errors = None,
        }
        if let Some(trace) = &mut self.trace {
            trace.note('!', &piece);
        }
        self.error_tail
            .extend(&piece[piece.len().saturating_sub(ERROR_TAIL)..]);
        self.error_tail
            .drain(..self.error_tail.len().saturating_sub(ERROR_TAIL));
    }

    pub fn close_input(&mut self) {
        self.pipes.input = None;
        self.unsent.clear();
    }

    /// Whether the process has left so much input unread that no more fits into the pipe.
    pub fn is_not_reading(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Sends a byte that makes no line, and that only a process which is reading will take.
    pub fn offer_a_space(&mut self) {
        self.unsent.push(b' ');
        self.write();
    }

    /// Whether some of what was sent is known to be still in the pipe.
    pub fn has_unread_input(&self) -> bool {
        let holds_bytes = |input| self.group.holds_bytes(input);
        self.is_not_reading() || self.pipes.input.as_ref().is_some_and(holds_bytes)
    }

    /// The start of a line that the process has not ended.
    pub fn unfinished(&self) -> &[u8] {
        self.received.unfinished()
    }

    /// The end of what the process has written to standard error.
    pub fn error_tail(&self) -> &[u8] {
        self.error_tail.trim_ascii()
    }

    /// Whether [`end`](Self::end) has been called.
    pub fn was_ended(&self) -> bool {
        self.child.is_none()
    }

    fn has_exited(&self) -> bool {
        self.was_ended() || self.group.leader_has_exited()
    }

    /// Lets the process exit within `grace`, and kills what is left. Gives its own exit status.
    pub fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        self.start_clock(grace);
        while !self.has_exited()
            && self.time_taken() < grace
            && !self.supervisor.interrupt().is_overdue()
        {
            while self.receive_arrived(|_| None::<()>).is_err() {}
            self.pump(Duration::from_millis(1), OutputPolicy::Read);
        }
        let exited = self.has_exited();
        self.close_input();
        let status = self
            .supervisor
            .bury(&self.group, &mut self.child.take()?)
            .ok();
        self.pump(Duration::ZERO, OutputPolicy::Leave);
        self.show_trace();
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
