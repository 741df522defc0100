//! Writing to a reader that may pause, without being deaf to signals meanwhile.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::Interrupt;

/// How often a waiting write looks for a signal. Even the last write of a run gets this long.
const GLANCE: Duration = Duration::from_millis(100);

/// A writer that waits for its reader as long as it takes, unless the run is interrupted.
///
/// No system can call back a write to a full pipe, so a thread makes it and can be left behind.
pub struct Outlet {
    /// `None` once a write has been abandoned.
    pieces: Option<Sender<Vec<u8>>>,
    receipts: Receiver<io::Result<()>>,
    interrupt: Interrupt,
}

#[derive(Debug, thiserror::Error)]
#[error("the run was interrupted while the reader paused")]
struct Abandoned;

impl Outlet {
    /// An outlet into `sink` that gives up soon after `interrupt`.
    pub fn new(mut sink: impl Write + Send + 'static, interrupt: &Interrupt) -> io::Result<Self> {
        let (pieces, to_write) = mpsc::channel::<Vec<u8>>();
        let (written, receipts) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut write = |piece: Vec<u8>| sink.write_all(&piece).and_then(|()| sink.flush());
            to_write
                .iter()
                .try_for_each(|piece| written.send(write(piece)))
        })?;
        Ok(Self {
            pieces: Some(pieces),
            receipts,
            interrupt: interrupt.clone(),
        })
    }

    /// Whether `error` is an outlet's that gave up.
    pub(crate) fn gave_up(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Abandoned>())
    }
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let pieces = self.pieces.as_ref();
        let pieces = pieces.ok_or_else(|| io::Error::other(Abandoned))?;
        pieces.send(bytes.to_vec()).map_err(io::Error::other)?;
        loop {
            match self.receipts.recv_timeout(GLANCE) {
                Ok(receipt) => return receipt.map(|()| bytes.len()),
                Err(RecvTimeoutError::Timeout) if !self.interrupt.is_overdue() => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(ended) => return Err(io::Error::other(ended)),
            }
        }
        self.pieces = None;
        Err(io::Error::other(Abandoned))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
