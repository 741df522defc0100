//! A child's pipes as ones that can be polled. Windows only lets them block, so a thread serves each.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::process::Child;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use crate::platform::Pipes;

/// A stream that holds this much takes no more, as with a pipe on Linux.
const CAPACITY: usize = 1 << 16;
/// How long the threads have to pass on what a process wrote before it exited. Its children may hold its pipes for longer.
const TIME_FOR_LAST_WORDS: Duration = Duration::from_millis(40);

const INPUT: usize = 0;
const OUTPUT: usize = 1;
const ERRORS: usize = 2;

pub struct Relay {
    streams: Mutex<[Stream; 3]>,
    changed: Condvar,
    last_words: Once,
}

/// The bytes between the arena and one pipe.
#[derive(Default)]
struct Stream {
    bytes: VecDeque<u8>,
    /// By either side.
    is_closed: bool,
}

/// One side of a stream, which closes that when it is dropped.
pub struct End(Arc<Relay>, usize);

pub type Input = End;
pub type Output = End;

impl Relay {
    pub fn start(child: &mut Child) -> io::Result<(Arc<Self>, Pipes)> {
        let relay = Arc::new(Self {
            streams: Mutex::default(),
            changed: Condvar::new(),
            last_words: Once::new(),
        });
        let end = |stream| End(Arc::clone(&relay), stream);
        let pipes = Pipes {
            input: child
                .stdin
                .take()
                .map(|pipe| end(INPUT).drain_into(pipe).map(|()| end(INPUT)))
                .transpose()?,
            output: child
                .stdout
                .take()
                .map(|pipe| end(OUTPUT).fill_from(pipe).map(|()| end(OUTPUT)))
                .transpose()?,
            errors: child
                .stderr
                .take()
                .map(|pipe| end(ERRORS).fill_from(pipe).map(|()| end(ERRORS)))
                .transpose()?,
        };
        Ok((relay, pipes))
    }

    /// Waits until the arena can write or read one of the `watched` streams, and tells which.
    pub fn poll(&self, watched: [bool; 3], limit: Duration) -> [bool; 3] {
        let ready = |streams: &[Stream; 3]| {
            let all = [
                streams[INPUT].is_writable(),
                streams[OUTPUT].is_readable(),
                streams[ERRORS].is_readable(),
            ];
            std::array::from_fn(|stream| watched[stream] && all[stream])
        };
        ready(&self.when(limit, |streams| ready(streams).contains(&true)))
    }

    pub fn await_last_words(&self) {
        let has_all = |stream: &Stream| stream.is_closed || !stream.is_writable();
        self.last_words.call_once(|| {
            drop(self.when(TIME_FOR_LAST_WORDS, |streams| {
                streams[OUTPUT..].iter().all(has_all)
            }))
        });
    }

    /// The streams, once `holds` does or `limit` has passed.
    fn when(
        &self,
        limit: Duration,
        holds: impl Fn(&[Stream; 3]) -> bool,
    ) -> MutexGuard<'_, [Stream; 3]> {
        let waited = self
            .changed
            .wait_timeout_while(self.lock(), limit, |streams| !holds(streams));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn lock(&self) -> MutexGuard<'_, [Stream; 3]> {
        self.streams.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Stream {
    fn is_readable(&self) -> bool {
        self.is_closed || !self.bytes.is_empty()
    }

    fn is_writable(&self) -> bool {
        self.is_closed || self.bytes.len() < CAPACITY
    }
}

impl End {
    fn drain_into(mut self, mut pipe: impl Write + Send + 'static) -> io::Result<()> {
        thread::Builder::new()
            .spawn(move || io::copy(&mut self, &mut pipe))
            .map(drop)
    }

    fn fill_from(self, mut pipe: impl Read + Send + 'static) -> io::Result<()> {
        thread::Builder::new()
            .spawn(move || io::copy(&mut pipe, &mut Patient(self)))
            .map(drop)
    }

    fn change<T>(&self, once: fn(&Stream) -> bool, change: impl FnOnce(&mut Stream) -> T) -> T {
        let outcome =
            change(&mut self.0.when(Duration::MAX, |streams| once(&streams[self.1]))[self.1]);
        self.0.changed.notify_all();
        outcome
    }

    fn put(&self, once: fn(&Stream) -> bool, bytes: &[u8]) -> io::Result<usize> {
        self.change(once, |stream| match CAPACITY - stream.bytes.len() {
            _ if stream.is_closed => Err(ErrorKind::BrokenPipe.into()),
            0 => Err(ErrorKind::WouldBlock.into()),
            room => stream.bytes.write(&bytes[..room.min(bytes.len())]),
        })
    }
}

/// It waits for some bytes, or the end.
impl Read for End {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.change(Stream::is_readable, |stream| {
            stream.bytes.make_contiguous();
            stream.bytes.read(room)
        })
    }
}

/// It never waits.
impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(|_| true, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An end that waits for room.
struct Patient(End);

impl Write for Patient {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.put(Stream::is_writable, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.change(|_| true, |stream| stream.is_closed = true);
    }
}
