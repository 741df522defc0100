//! From bytes to lines, in bounded memory, for every script, file, log and bot.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The most bytes in a line, without its line end, unless a reader has a limit of its own.
pub const MAX_LINE: usize = 1 << 20;

/// As much as a pipe holds.
const FIRST_CAPACITY: usize = 1 << 16;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// `source` as UTF-8 if a byte-order mark says that it is UTF-16, and otherwise as it is.
pub fn decoded<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(source)
}

/// A line that is longer than its reader's limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;

/// A line, and whether a line end follows it.
type EndedLine<'a> = (&'a [u8], bool);

/// Bytes that have been read, and are handed out as lines.
///
/// A line ends in LF, CRLF, CR, or the CR CR LF that converting a file twice leaves. Any line may
/// start with a byte-order mark, as in files that were joined, and that is dropped.
#[derive(Debug)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    limit: usize,
    /// Where the next line starts.
    start: usize,
    /// There is no line end from `start` up to here.
    searched: usize,
    /// Where the bytes read end.
    end: usize,
    /// The byte that ended the latest line, unless the input did.
    line_end: Option<u8>,
    /// Whether the rest of a line that was too long is being thrown away.
    skipping: bool,
    input_ended: bool,
}

impl Default for LineBuffer {
    fn default() -> Self {
        Self::with_limit(MAX_LINE)
    }
}

impl LineBuffer {
    /// One for lines of at most `limit` bytes.
    pub fn with_limit(limit: usize) -> Self {
        Self {
            bytes: vec![0; FIRST_CAPACITY.min(limit + 1)],
            limit,
            start: 0,
            searched: 0,
            end: 0,
            line_end: None,
            skipping: false,
            input_ended: false,
        }
    }

    /// The next line of `input`, for which it waits.
    pub fn read_line(
        &mut self,
        input: &mut impl Read,
    ) -> io::Result<Option<Result<EndedLine<'_>, TooLong>>> {
        loop {
            match self.split_off_line() {
                Some(line) => {
                    return Ok(Some(
                        line.map(|line| (self.text(line), self.line_end.is_some())),
                    ));
                }
                None if self.input_ended => return Ok(None),
                None => self.fill_from(input)?,
            };
        }
    }

    /// Reads once, after [`LineBuffer::next_line`] has run dry, and returns how many bytes came. This
    /// is for a caller that has something to do before a read that may block.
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
            self.bytes.resize((2 * self.end).min(self.limit + 1), 0);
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
    #[inline]
    pub fn next_line(&mut self) -> Option<Result<&[u8], TooLong>> {
        Some(self.split_off_line()?.map(|line| self.text(line)))
    }

    /// The start of a line that has not ended yet.
    pub fn unfinished(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline]
    fn text(&self, line: Range<usize>) -> &[u8] {
        let line = &self.bytes[line];
        line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)
    }

    #[inline]
    fn split_off_line(&mut self) -> Option<Result<Range<usize>, TooLong>> {
        loop {
            if self.line_end == Some(b'\r') {
                self.skip_rest_of_line_end()?;
            }
            let unsearched = &self.bytes[self.searched..self.end];
            let Some(offset) = memchr::memchr2(b'\n', b'\r', unsearched) else {
                return self.split_off_unended();
            };
            let line = self.start..self.searched + offset;
            (self.start, self.searched) = (line.end + 1, line.end + 1);
            self.line_end = Some(self.bytes[line.end]);
            if !std::mem::take(&mut self.skipping) {
                return Some(Ok(line));
            }
        }
    }

    /// A CR ends its line at once, so that no answer waits. `None` if what follows has yet to come.
    fn skip_rest_of_line_end(&mut self) -> Option<()> {
        self.start += match self.unfinished() {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [] | [b'\r'] if !self.input_ended => return None,
            _ => 0,
        };
        (self.searched, self.line_end) = (self.start, None);
        Some(())
    }

    fn split_off_unended(&mut self) -> Option<Result<Range<usize>, TooLong>> {
        let line = self.start..self.end;
        (self.searched, self.line_end) = (self.end, None);
        if self.skipping {
            self.start = self.end;
            None
        } else if line.len() > self.limit {
            (self.start, self.skipping) = (self.end, true);
            Some(Err(TooLong))
        } else if self.input_ended && !line.is_empty() {
            self.start = self.end;
            Some(Ok(line))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out its bytes so many at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = self.1.min(buffer.len());
            self.0.read(&mut buffer[..most])
        }
    }

    /// Each line and `$` if it is ended, or `!` for one of more than 8 bytes.
    #[track_caller]
    fn assert_lines(bytes: &[u8], expected: &str) {
        for at_a_time in [1, 2, 3, 100] {
            let (mut input, mut buffer) = (
                decoded(Trickle(bytes, at_a_time)),
                LineBuffer::with_limit(8),
            );
            let mut found = String::new();
            while let Some(line) = buffer.read_line(&mut input).unwrap() {
                found += &match line {
                    Ok((line, true)) => format!("{}$", line.escape_ascii()),
                    Ok((line, false)) => line.escape_ascii().to_string(),
                    Err(TooLong) => "!".to_owned(),
                };
            }
            assert_eq!(found, expected, "{at_a_time} at a time");
        }
    }

    #[test]
    fn every_kind_of_line_end_ends_one_line() {
        assert_lines(b"a\nb\rc\r\nd\r\r\ne", "a$b$c$d$e");
        assert_lines(b"a\n\nb\r\rc\r\n\r\nd\r\r", "a$$b$$c$$d$$");
    }

    #[test]
    fn a_line_that_ends_in_cr_is_given_before_more_is_read() {
        let mut buffer = LineBuffer::default();
        buffer.fill_from(&mut &b"1 1\r"[..]).unwrap();
        assert_eq!(buffer.next_line(), Some(Ok(&b"1 1"[..])));
    }

    #[test]
    fn a_line_past_the_limit_is_reported_once_and_reading_goes_on() {
        assert_lines(
            b"12345678\n123456789\r\n123456789012345678901\nab",
            "12345678$!!ab",
        );
    }

    #[test]
    fn a_byte_order_mark_tells_the_encoding_and_is_no_part_of_a_line() {
        assert_lines(b"\xff\xfe1\0\r\0\n\0\xff\xfe2\0", "1$2");
        assert_lines(b"\xfe\xff\x001\0\n", "1$");
        assert_lines(b"\xef\xbb\xbf1\n\xef\xbb\xbf2", "1$2");
    }

    #[test]
    fn bytes_of_a_code_page_are_left_as_they_are() {
        assert_lines(b"J\xfcrgen", "J\\xfcrgen");
    }

    #[test]
    fn half_a_code_unit_at_the_end_spoils_its_line() {
        assert_lines(b"\xff\xfe1\x002", "1\\xef\\xbf\\xbd");
    }
}
