//! The lines of a text file, in any of the encodings and line ends that editors save.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::{Bytes, Span};
use crate::formats::error::{Result, TextPlace};

/// The most code units in a line. The largest board takes 390,161 as `mbf-hex`.
const MAX_LINE: usize = 1 << 20;

const LINE_FEED: u16 = b'\n' as u16;
const CARRIAGE_RETURN: u16 = b'\r' as u16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// The encoding of text that starts with `head`, by its byte-order mark or its zero bytes.
    pub fn of(head: &[u8]) -> Self {
        match head {
            [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Self::Utf16Little,
            [0xfe, 0xff, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Self::Utf16Big,
            _ => Self::Utf8,
        }
    }

    /// The bytes in a code unit.
    fn width(self) -> usize {
        if self == Self::Utf8 { 1 } else { 2 }
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u16> {
        bytes
            .chunks_exact(self.width())
            .map(move |unit| match self {
                Self::Utf8 => u16::from(unit[0]),
                Self::Utf16Little => u16::from_le_bytes([unit[0], unit[1]]),
                Self::Utf16Big => u16::from_be_bytes([unit[0], unit[1]]),
            })
    }

    /// The code units before the first line end.
    fn find_line_end(self, bytes: &[u8]) -> Option<usize> {
        let is_end = |unit| unit == LINE_FEED || unit == CARRIAGE_RETURN;
        match self {
            Self::Utf8 => bytes.iter().position(|&byte| is_end(byte.into())),
            _ => self.units(bytes).position(is_end),
        }
    }

    /// What cannot be decoded becomes U+FFFD: harmless in a title, and an error in a row.
    fn decode(self, bytes: &[u8]) -> String {
        if self == Self::Utf8 {
            return String::from_utf8_lossy(bytes).into_owned();
        }
        let cut_off = (bytes.len() % 2 == 1).then_some(char::REPLACEMENT_CHARACTER);
        char::decode_utf16(self.units(bytes))
            .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
            .chain(cut_off)
            .collect()
    }
}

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

pub struct Lines<R> {
    bytes: Bytes<R>,
    /// Known once the first line is asked for.
    encoding: Option<Encoding>,
    ahead: VecDeque<Line>,
    decoded: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            bytes: Bytes::new(source),
            encoding: None,
            ahead: VecDeque::new(),
            decoded: 0,
        }
    }

    /// The source as bytes, for a file that turns out not to be text.
    pub fn bytes(&mut self) -> &mut Bytes<R> {
        &mut self.bytes
    }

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

    /// Where the next line starts, or would start.
    pub fn place(&self) -> TextPlace {
        let line = self.decoded - self.ahead.len() as u64 + 1;
        TextPlace { line, column: 1 }
    }

    fn decode_line(&mut self) -> Result<Option<Line>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(Encoding::of(self.bytes.peek(4)?)),
        };
        let number = self.decoded + 1;
        let Some(length) = self.measure_line(encoding)? else {
            let (line, column) = (number, MAX_LINE + 1);
            let cause = format!("the line is longer than {MAX_LINE} characters");
            return Err(TextPlace { line, column }.error(cause));
        };
        let stored = &self.bytes.peek(length)?[..length];
        let mut text = encoding.decode(stored);
        let is_undecoded = encoding == Encoding::Utf8 && text.as_bytes() != stored;
        let undecoded = is_undecoded.then(|| stored.into());
        self.bytes.take(length);
        let is_ended = self.take_line_end(encoding)?;
        if length == 0 && !is_ended {
            return Ok(None);
        }
        // Files that were joined together have byte-order marks on later lines too.
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        self.decoded = number;
        Ok(Some(Line {
            number,
            text,
            undecoded,
            is_ended,
        }))
    }

    /// The bytes before the next line end, or `None` if there are too many.
    fn measure_line(&mut self, encoding: Encoding) -> io::Result<Option<usize>> {
        let width = encoding.width();
        let mut length = 0;
        while length <= MAX_LINE * width {
            let ahead = self.bytes.peek(length + width)?;
            if ahead.len() < length + width {
                return Ok(Some(ahead.len()));
            }
            match encoding.find_line_end(&ahead[length..]) {
                Some(count) => {
                    length += count * width;
                    return Ok((length <= MAX_LINE * width).then_some(length));
                }
                None => length = ahead.len() / width * width,
            }
        }
        Ok(None)
    }

    /// Takes LF, CRLF, CR, or the CR CR LF that converting a file twice leaves.
    fn take_line_end(&mut self, encoding: Encoding) -> io::Result<bool> {
        let width = encoding.width();
        let mut unit = |index: usize| -> io::Result<Option<u16>> {
            Ok(encoding
                .units(self.bytes.peek((index + 1) * width)?)
                .nth(index))
        };
        let count = match unit(0)? {
            None => 0,
            Some(LINE_FEED) => 1,
            Some(_) => match unit(1)? {
                Some(LINE_FEED) => 2,
                Some(CARRIAGE_RETURN) if unit(2)? == Some(LINE_FEED) => 3,
                _ => 1,
            },
        };
        self.bytes.take(count * width);
        Ok(count > 0)
    }
}
