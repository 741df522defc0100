//! Reads a script that was saved as UTF-16, as PowerShell and Notepad do, as if it were UTF-8.

use std::collections::VecDeque;
use std::io::{self, Read};

/// How many bytes tell the encoding.
const HEAD: usize = 4;

#[derive(Clone, Copy)]
enum ScriptEncoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl ScriptEncoding {
    /// A script starts with an ASCII character, so a byte-order mark alone is not believed: stray
    /// bytes on the first line must cost that line and no more.
    fn of(head: &[u8]) -> Self {
        match head {
            [0xff, 0xfe, 1..=127, 0, ..] | [1..=127, 0, 1..=127, 0, ..] => {
                Self::Utf16(u16::from_le_bytes)
            }
            [0xfe, 0xff, 0, 1..=127, ..] | [0, 1..=127, 0, 1..=127, ..] => {
                Self::Utf16(u16::from_be_bytes)
            }
            _ => Self::Utf8,
        }
    }
}

/// A reader that gives UTF-8, and never waits for more than the end of the line it is in.
pub(super) struct Decoded<R> {
    input: R,
    encoding: Option<ScriptEncoding>,
    /// Bytes read but not decoded: the head of the input, or half a code unit.
    raw: Vec<u8>,
    ready: VecDeque<u8>,
}

impl<R: Read> Decoded<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            encoding: None,
            raw: Vec::new(),
            ready: VecDeque::new(),
        }
    }

    /// Reads once into `raw`, and says whether anything came.
    fn read_raw(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 8192];
        let count = self.input.read(&mut chunk)?;
        self.raw.extend_from_slice(&chunk[..count]);
        Ok(count > 0)
    }

    fn encoding(&mut self) -> io::Result<ScriptEncoding> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        // A client may send a very short first line, and then wait for the reply.
        while self.raw.len() < HEAD
            && !matches!(self.raw.last(), Some(b'\n' | b'\r'))
            && self.read_raw()?
        {}
        Ok(*self.encoding.insert(ScriptEncoding::of(&self.raw)))
    }

    fn decode_whole_units(&mut self, unit: fn([u8; 2]) -> u16) {
        let units = self
            .raw
            .chunks_exact(2)
            .map(|pair| unit([pair[0], pair[1]]));
        let text: String = char::decode_utf16(units)
            .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        self.ready.extend(text.bytes());
        self.raw.drain(..self.raw.len() / 2 * 2);
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            match self.encoding()? {
                ScriptEncoding::Utf8 if self.raw.is_empty() => return self.input.read(buffer),
                ScriptEncoding::Utf8 => self.ready.extend(self.raw.drain(..)),
                ScriptEncoding::Utf16(unit) if self.raw.len() >= 2 => self.decode_whole_units(unit),
                ScriptEncoding::Utf16(_) => {
                    if !self.read_raw()? {
                        // Half a code unit at the end spoils its line, so that a cut-off move is not made.
                        self.ready.extend(self.raw.drain(..).map(|_| 0xff));
                        break;
                    }
                }
            }
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out its bytes one at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn decoded(bytes: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        Decoded::new(Trickle(bytes)).read_to_end(&mut text).unwrap();
        text
    }

    #[test]
    fn utf_16_is_decoded_however_it_is_split() {
        assert_eq!(
            decoded(b"\xff\xfe1\0 \x002\0\n\0"),
            "\u{feff}1 2\n".as_bytes()
        );
        assert_eq!(decoded(b"\x001\0 \x002"), b"1 2");
    }

    #[test]
    fn stray_bytes_that_look_like_a_byte_order_mark_change_nothing() {
        assert_eq!(decoded(b"\xff\xfe\nboard\n"), b"\xff\xfe\nboard\n");
    }

    #[test]
    fn half_a_code_unit_at_the_end_is_not_dropped() {
        assert_eq!(decoded(b"1\0 \x001\x002"), b"1 1\xff");
    }
}
