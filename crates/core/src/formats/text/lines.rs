//! The numbered lines of a text file, among which a reader can look ahead.

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;

use super::Span;
use crate::formats::error::{Result, TextPlace};
use crate::text::{LineBuffer, MAX_LINE, decoded};

/// Enough for the largest board.
const LONGEST_HEAD: usize = 1 << 18;

#[derive(Clone)]
pub struct Line {
    number: u64,
    pub text: String,
    /// The line as it is stored, if that is in a code page and so could not be decoded.
    undecoded: Option<Box<[u8]>>,
    /// Whether a line end follows, rather than the end of the file.
    pub is_ended: bool,
}

impl Line {
    /// Where the line starts.
    pub fn place(&self) -> TextPlace {
        let line = self.number;
        TextPlace { line, column: 1 }
    }

    /// The line in UTF-8, or else in the file's own code page.
    pub fn bytes(&self) -> &[u8] {
        self.undecoded.as_deref().unwrap_or(self.text.as_bytes())
    }

    pub fn span(&self) -> Span<'_> {
        Span::new(self.place(), &self.text)
    }
}

/// The lines of any source. Readers take these, so that they are compiled only once.
pub type Lines<'a> = LinesOf<dyn Read + 'a>;

pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

pub struct LinesOf<S: ?Sized> {
    buffer: LineBuffer,
    ahead: VecDeque<Line>,
    decoded: u64,
    head: Vec<u8>,
    source: S,
}

impl<R: Read> LinesOf<Decoded<R>> {
    pub fn new(source: R) -> Self {
        Self {
            source: decoded(source),
            buffer: LineBuffer::default(),
            ahead: VecDeque::new(),
            decoded: 0,
            head: Vec::new(),
        }
    }
}

impl Lines<'_> {
    pub fn take(&mut self) -> Result<Option<Line>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// Takes the next line if `wanted` holds for its text.
    pub fn take_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Result<Option<Line>> {
        let is_wanted = self.peek(0)?.is_some_and(|line| wanted(&line.text));
        if is_wanted { self.take() } else { Ok(None) }
    }

    /// The line after the next `skipped` ones. All of them stay in memory until they are taken.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= skipped {
            match self.decode_line()? {
                Some(line) => self.ahead.push_back(line),
                None => break,
            }
        }
        Ok(self.ahead.get(skipped))
    }

    /// The next `count` lines, which have been peeked at.
    pub fn ahead(&mut self, count: usize) -> &[Line] {
        &self.ahead.make_contiguous()[..count]
    }

    /// Moves past them.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// The first lines that have been read or peeked at, from which to tell what else the file may be.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// Where the next line starts, or would start.
    pub fn place(&self) -> TextPlace {
        let line = self.decoded - self.ahead.len() as u64 + 1;
        TextPlace { line, column: 1 }
    }

    /// What cannot be decoded becomes U+FFFD: harmless in a title, and an error in a row.
    fn decode_line(&mut self) -> Result<Option<Line>> {
        let Some(line) = self.buffer.read_line(&mut &mut self.source)? else {
            return Ok(None);
        };
        let number = self.decoded + 1;
        let (stored, is_ended) = line.map_err(|_| {
            let (line, column) = (number, MAX_LINE + 1);
            TextPlace { line, column }.error(format!("the line is longer than {MAX_LINE} bytes"))
        })?;
        let text = String::from_utf8_lossy(stored).into_owned();
        let undecoded = (text.as_bytes() != stored).then(|| stored.into());
        if self.head.len() < LONGEST_HEAD {
            self.head.extend(stored.iter().chain(b"\n"));
        }
        self.decoded = number;
        Ok(Some(Line {
            number,
            text,
            undecoded,
            is_ended,
        }))
    }
}
