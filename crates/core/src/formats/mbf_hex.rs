//! The bytes of an MBF board as pairs of hex digits, with or without spaces between them.

use std::io::{self, Write};

use super::error::Result;
use super::text::{Kind, Line, Lines, Span, is_separator, next_content, width, without_comment};
use super::{Format, mbf};
use crate::Layout;

fn byte_of(high: u8, low: u8) -> Option<u8> {
    let digit = |digit: u8| char::from(digit).to_digit(16);
    Some((digit(high)? * 16 + digit(low)?) as u8)
}

fn byte(word: Span) -> Option<u8> {
    match *word.trim().text.as_bytes() {
        [high, low] => byte_of(high, low),
        _ => None,
    }
}

/// Whether a board starts at the next line whose pairs are set apart.
pub(super) fn starts(lines: &mut Lines) -> Result<bool> {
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

/// Whether a board starts at the next line whose pairs are not set apart.
///
/// Digits alone may be a row of a solution too. They are taken for one next to a row as wide:
/// the line below, or the rows of the board before, which have `width_above`.
pub(super) fn starts_unspaced(lines: &mut Lines, width_above: Option<usize>) -> Result<bool> {
    let Some(line) = lines.peek(0)? else {
        return Ok(false);
    };
    let is_hex = |text: &str| {
        text.chars()
            .all(|one| one.is_ascii_hexdigit() || is_separator(one))
    };
    let text = without_comment(line.span()).trim();
    if !is_hex(text.text) || text.words().any(|word| word.text.len() == 1) {
        return Ok(false);
    }
    let digits: Vec<_> = text.text.bytes().filter(u8::is_ascii_hexdigit).collect();
    let pairs = digits.chunks_exact(2).take(mbf::HEADER);
    let header: Vec<_> = pairs.filter_map(|pair| byte_of(pair[0], pair[1])).collect();
    let may_be_row = digits.iter().all(|digit| matches!(digit, b'0'..=b'8'));
    if !mbf::is_header(&header)
        || !digits.iter().any(u8::is_ascii_digit)
        || (may_be_row && width_above == Some(digits.len()))
    {
        return Ok(false);
    }
    let is_row = |below: &Line| {
        let below = without_comment(below.span()).trim().text;
        width(below) == digits.len() && !is_hex(below) && !below.contains(['/', ':', '='])
    };
    Ok(!next_content(lines, 1)?.is_some_and(is_row))
}

/// Refuses the eight digits of a board without mines, if they may be all that is left of a solution.
pub(super) fn refuse_lone_row(lines: &mut Lines) -> Result<()> {
    let Some(text) = lines
        .peek(0)?
        .map(|line| without_comment(line.span()).trim())
    else {
        return Ok(());
    };
    let is_number = |digit| matches!(digit, b'0'..=b'8');
    if text.text.len() == 2 * mbf::HEADER
        && text.text.ends_with("0000")
        && text.text.bytes().all(is_number)
    {
        return Err(text.place.error_settled_by(
            &[Format::MbfHex],
            "ambiguous: these digits may be a board without mines in hex, or a row of a solution \
             that is cut off; read the file as mbf-hex to get the board",
        ));
    }
    Ok(())
}

/// Reads a board, which may run over several lines but ends with one.
pub(super) fn read(lines: &mut Lines) -> Result<Layout> {
    let (mut bytes, mut places) = (Vec::new(), Vec::new());
    let mut end = lines.place();
    while bytes.len() < mbf::length(&bytes) {
        let Some(line) = lines.take()? else { break };
        if Kind::of_filler(&line.text).is_some() {
            continue;
        }
        let text = without_comment(line.span());
        for word in text.words() {
            let word = word.trim();
            for (index, pair) in word.text.as_bytes().chunks(2).enumerate() {
                let place = word.place.plus(2 * index);
                let byte = pair.get(1).and_then(|&low| byte_of(pair[0], low));
                bytes.push(byte.ok_or_else(|| place.error("expected a pair of hex digits"))?);
                places.push(place);
            }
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
