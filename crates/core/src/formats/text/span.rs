//! A piece of a line that remembers where it came from.

use std::fmt::Display;

use super::symbols::{is_padding, is_separator};
use crate::formats::ReadError;
use crate::formats::error::{Result, TextPlace};

#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub place: TextPlace,
    pub text: &'a str,
}

impl<'a> Span<'a> {
    pub fn new(place: TextPlace, text: &'a str) -> Self {
        Self { place, text }
    }

    pub fn error(self, cause: impl Display) -> ReadError {
        self.place.error(cause)
    }

    /// The place just after the last character.
    pub fn end(self) -> TextPlace {
        self.place.plus(self.text.chars().count())
    }

    /// Each character with its place.
    pub fn chars(self) -> impl Iterator<Item = (TextPlace, char)> {
        let chars = self.text.chars().enumerate();
        chars.map(move |(index, found)| (self.place.plus(index), found))
    }

    /// What comes before the byte at `offset`, and the rest.
    pub fn split_at(self, offset: usize) -> (Self, Self) {
        let (before, after) = self.text.split_at(offset);
        let before = Self::new(self.place, before);
        (before, Self::new(before.end(), after))
    }

    /// The characters at the start for which `belongs` holds, and the rest.
    pub fn split_while(self, belongs: impl Fn(char) -> bool) -> (Self, Self) {
        let end = self.text.find(|found| !belongs(found));
        self.split_at(end.unwrap_or(self.text.len()))
    }

    /// What comes before the first `delimiter` and what comes after it, in any letter case.
    pub fn split_once(self, delimiter: &str) -> Option<(Self, Self)> {
        let delimiter = delimiter.as_bytes();
        let offset = self
            .text
            .as_bytes()
            .windows(delimiter.len())
            .position(|window| {
                window[0].eq_ignore_ascii_case(&delimiter[0])
                    && window.eq_ignore_ascii_case(delimiter)
            })?;
        let (before, rest) = self.split_at(offset);
        Some((before, rest.split_at(delimiter.len()).1))
    }

    /// What follows `prefix`, in any letter case and after any white space.
    pub fn after(self, prefix: &str) -> Option<Self> {
        let rest = self.split_while(char::is_whitespace).1;
        let found = rest.text.get(..prefix.len())?;
        let is_there = found.eq_ignore_ascii_case(prefix);
        is_there.then(|| rest.split_at(prefix.len()).1)
    }

    /// Without the separators and quotes that editors and spreadsheets leave at either end.
    pub fn trim(self) -> Self {
        let rest = self.split_while(is_padding).1;
        Self::new(rest.place, rest.text.trim_end_matches(is_padding))
    }

    /// The pieces between the characters for which `is_mark` holds, empty ones included.
    pub fn split(self, is_mark: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let mut place = self.place;
        self.text.split(is_mark).map(move |text| {
            let piece = Self::new(place, text);
            place = piece.end().plus(1);
            piece
        })
    }

    /// The pieces between separators.
    pub fn words(self) -> impl Iterator<Item = Self> {
        self.split(is_separator)
            .filter(|word| !word.text.is_empty())
    }

    /// The whole number at the start, which is `what`, and the rest.
    pub fn number(self, what: &str) -> Result<(u32, Self)> {
        let start = self.split_while(char::is_whitespace).1;
        let (digits, rest) = start.split_while(|found| found.is_ascii_digit());
        match digits.text.parse() {
            Ok(number) => Ok((number, rest)),
            Err(_) if digits.text.is_empty() => Err(rest.expected(what)),
            Err(_) => Err(digits.error(format_args!("{what} is far too large"))),
        }
    }

    /// The whole number, which is `what`, that is all of this span.
    pub fn only_number(self, what: &str) -> Result<u32> {
        let (number, rest) = self.trim().number(what)?;
        match rest.text {
            "" => Ok(number),
            _ => Err(rest.trim().expected(&format!("nothing after {what}"))),
        }
    }

    /// The error for a span that should have started with `what`.
    pub fn expected(self, what: &str) -> ReadError {
        match self.text.chars().next() {
            Some(found) => self.error(format_args!("expected {what}, found {found:?}")),
            None => self.error(format_args!("expected {what}, but the line is cut off")),
        }
    }
}
