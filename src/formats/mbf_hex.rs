//! The bytes of an MBF board as pairs of hex digits.

use std::io::{self, Read, Write};

use super::error::Result;
use super::mbf;
use super::text::{Kind, Lines, Span, next_content, without_comment};
use crate::Layout;

fn byte(word: Span) -> Option<u8> {
    let digit = |digit: u8| char::from(digit).to_digit(16);
    match *word.trim().text.as_bytes() {
        [high, low] => Some((digit(high)? * 16 + digit(low)?) as u8),
        _ => None,
    }
}

/// Whether a board in this format starts at the next line.
pub(super) fn starts(lines: &mut Lines<impl Read>) -> Result<bool> {
    let head = |line: Span| line.words().take(6).map(byte).collect::<Vec<_>>();
    let mut bytes = lines.peek(0)?.map_or(Vec::new(), |line| head(line.span()));
    if let [Some(_)] = bytes[..]
        && let Some(line) = next_content(lines, 1)?
    {
        bytes.extend(head(line.span()));
    }
    // A solution two cells wide has pairs too, but only zeros until a mine is next to them.
    let is_damaged = bytes.len() >= 6 && bytes.iter().flatten().count() >= 4;
    Ok(matches!(bytes[..], [Some(1..), Some(_), ..]) || is_damaged)
}

/// Reads a board, which may run over several lines but ends with one.
pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Layout> {
    let (mut bytes, mut places) = (Vec::new(), Vec::new());
    let mut end = lines.place();
    while bytes.len() < mbf::length(&bytes) {
        let Some(line) = lines.take()? else { break };
        if Kind::of_filler(&line.text).is_some() {
            continue;
        }
        let text = without_comment(line.span());
        for word in text.words() {
            bytes.push(byte(word).ok_or_else(|| word.error("expected a pair of hex digits"))?);
            places.push(word.place);
        }
        end = text.trim().end();
    }
    let layout = mbf::decode(&bytes)
        .map_err(|fault| places.get(fault.offset).unwrap_or(&end).error(fault.cause))?;
    match places.get(mbf::length(&bytes)) {
        None => Ok(layout),
        Some(surplus) => Err(surplus.error(format_args!(
            "the mbf header says {} mines, but more bytes follow",
            layout.mines()
        ))),
    }
}

pub(super) fn write(out: &mut impl Write, layout: &Layout) -> io::Result<()> {
    let digit = |value: u8| b"0123456789abcdef"[usize::from(value)];
    let pairs = mbf::encode(layout).into_iter();
    let mut text: Vec<u8> = pairs
        .flat_map(|byte| [digit(byte / 16), digit(byte % 16), b' '])
        .collect();
    text.pop();
    text.push(b'\n');
    out.write_all(&text)
}
