//! A buffer that lets a reader look ahead by any number of bytes.

use std::io::{self, ErrorKind, Read};

/// How much is asked of the source at a time.
const CHUNK: usize = 1 << 16;

pub struct Bytes<R> {
    source: R,
    buffer: Vec<u8>,
    /// The part of the buffer that has been read and not yet taken.
    waiting: std::ops::Range<usize>,
    taken: u64,
    ended: bool,
}

impl<R: Read> Bytes<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            waiting: 0..0,
            taken: 0,
            ended: false,
        }
    }

    /// The bytes ahead: at least `wanted` of them, unless the source ends first.
    pub fn peek(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.waiting.len() < wanted && !self.ended {
            if self.waiting.start > 0 {
                self.buffer.copy_within(self.waiting.clone(), 0);
                self.waiting = 0..self.waiting.len();
            }
            let room = wanted.max(CHUNK).max(self.buffer.len());
            self.buffer.resize(room, 0);
            match self.source.read(&mut self.buffer[self.waiting.end..]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.waiting.end += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.buffer[self.waiting.clone()])
    }

    /// Moves past `count` bytes that have been peeked at.
    pub fn consume(&mut self, count: usize) {
        self.waiting.start += count;
        self.taken += count as u64;
    }

    /// How many bytes have been taken.
    pub fn taken(&self) -> u64 {
        self.taken
    }
}

/// Reading takes the bytes that were peeked at, and then the rest.
impl<R: Read> Read for Bytes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.waiting.is_empty() && !self.ended {
            true => return self.source.read(buffer),
            false => self.peek(0)?.read(buffer)?,
        };
        self.consume(count);
        Ok(count)
    }
}
