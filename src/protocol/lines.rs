//! Splits a stream into lines, in bounded memory.

use std::io::{self, Read};

/// The most bytes in a line, without its line end.
pub const MAX_LINE: usize = 1 << 20;

/// As much as a pipe holds.
const FIRST_CAPACITY: usize = 1 << 16;

/// A line of more than [`MAX_LINE`] bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;

/// Bytes that have been read, and are handed out as lines.
///
/// Reading and splitting are separate calls, so the caller decides what happens before a read that
/// may block. LF and CR each end a line, which makes CRLF a line and an empty one.
#[derive(Debug)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    /// Where the next line starts.
    start: usize,
    /// There is no line end from `start` up to here.
    searched: usize,
    /// Where the bytes read end.
    end: usize,
    /// Whether the rest of a line that was too long is being thrown away.
    skipping: bool,
    input_ended: bool,
}

impl Default for LineBuffer {
    fn default() -> Self {
        Self {
            bytes: vec![0; FIRST_CAPACITY],
            start: 0,
            searched: 0,
            end: 0,
            skipping: false,
            input_ended: false,
        }
    }
}

impl LineBuffer {
    /// Reads once, after [`LineBuffer::next_line`] has run dry, and returns how many bytes came.
    ///
    /// 0 is the end of the input, which also ends the last line.
    pub fn fill_from(&mut self, input: &mut impl Read) -> io::Result<usize> {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            self.searched -= self.start;
            self.end -= self.start;
            self.start = 0;
        }
        if self.end == self.bytes.len() {
            self.bytes.resize((2 * self.end).min(MAX_LINE + 1), 0);
        }
        let count = loop {
            match input.read(&mut self.bytes[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        self.end += count;
        self.input_ended = count == 0;
        Ok(count)
    }

    /// The next whole line, without its line end, or `None` if more must be read first.
    ///
    /// A line is reported as too long the moment it passes the limit, and the rest of it is skipped.
    pub fn next_line(&mut self) -> Option<Result<&[u8], TooLong>> {
        while let Some(line_end) = self.find_line_end() {
            let line = self.start..line_end;
            self.start = line_end + 1;
            self.searched = self.start;
            if !std::mem::take(&mut self.skipping) {
                return Some(Ok(&self.bytes[line]));
            }
        }
        self.searched = self.end;
        let unfinished = self.start..self.end;
        if self.skipping {
            self.start = self.end;
            None
        } else if unfinished.len() > MAX_LINE {
            (self.start, self.skipping) = (self.end, true);
            Some(Err(TooLong))
        } else if self.input_ended && !unfinished.is_empty() {
            self.start = self.end;
            Some(Ok(&self.bytes[unfinished]))
        } else {
            None
        }
    }

    /// The start of a line that has not ended yet.
    pub fn unfinished(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    fn find_line_end(&self) -> Option<usize> {
        let unsearched = &self.bytes[self.searched..self.end];
        memchr::memchr2(b'\n', b'\r', unsearched).map(|offset| self.searched + offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_lengths(mut input: &[u8]) -> Vec<Result<usize, TooLong>> {
        let (mut buffer, mut lengths) = (LineBuffer::default(), Vec::new());
        loop {
            let count = buffer.fill_from(&mut input).unwrap();
            while let Some(line) = buffer.next_line() {
                lengths.push(line.map(<[u8]>::len));
            }
            if count == 0 {
                return lengths;
            }
        }
    }

    #[test]
    fn a_line_ends_at_lf_or_cr_or_the_end_of_the_input() {
        assert_eq!(line_lengths(b"a\nbb\rccc"), [Ok(1), Ok(2), Ok(3)]);
    }

    #[test]
    fn a_line_past_the_limit_is_reported_once_and_reading_goes_on() {
        let lines = [MAX_LINE, MAX_LINE + 1, 3 * MAX_LINE, 2].map(|length| "a".repeat(length));
        let lengths = line_lengths(lines.join("\n").as_bytes());
        assert_eq!(lengths, [Ok(MAX_LINE), Err(TooLong), Err(TooLong), Ok(2)]);
    }
}
