//! AVF, the videos of Minesweeper Arbiter.
//!
//! The mines come first. Then, between stretches of noise, come a summary as text, the events, and
//! lines that end with the player and the program.

use std::ops::RangeInclusive;

use super::contents::{Claim, Figure, Recording};
use super::cursor::ByteCursor;
use super::date::Timestamp;
use super::event::{EventKind, Millis, MouseEvent, Point};
use super::format::ReplayFormat;
use super::level::RankedLevel;
use super::name::RawName;
use super::number::{seconds, whole_number};
use crate::formats::error::Result;
use crate::{Cell, Layout};

/// Arbiter's late releases, from 0.43 on. The byte before these is the `*` that starts an RMV file.
const VERSIONS: RangeInclusive<u8> = 43..=59;
const LEVEL_OFFSET: usize = 5;
const BEGINNER: u8 = 3;
const CUSTOM: u8 = 6;
/// The byte two before the summary, if question marks are on.
const MARKS_ON: u8 = 17;
/// Arbiter's clock shows 1 as the game begins.
const CLOCK_START: Millis = 1000;
const EVENT_LENGTH: usize = 8;

/// There is no magic number, so a file needs a level, and a summary or one of Arbiter's versions.
pub fn starts(head: &[u8]) -> bool {
    matches!(head.get(LEVEL_OFFSET), Some(BEGINNER..=CUSTOM))
        && (VERSIONS.contains(&head[0]) || find_summary(head).is_some())
}

fn find_summary(bytes: &[u8]) -> Option<usize> {
    let is_start = |three: &[u8]| matches!(three, [b'[', b'0'..=b'3', b'|']);
    bytes.windows(3).position(is_start)
}

pub fn read(bytes: &[u8]) -> Result<Recording> {
    let file = &mut ByteCursor::new(bytes, ReplayFormat::Avf);
    let [version, .., level] = file.array::<{ LEVEL_OFFSET + 1 }>("the header")?;
    let layout = read_layout(file, level)?;
    let mut recording = Recording::from_file(ReplayFormat::Avf, format!("0.{version}"), layout);

    let noise = find_summary(file.rest()).ok_or_else(|| file.cut_off("the summary"))?;
    recording.has_marks = matches!(file.take(noise, "the summary")?, [.., MARKS_ON, _]);
    let summary = file.until(b']', "the summary")?;
    let cause = "the summary does not end with the 3BV and the time";
    let claims = read_claims(summary).ok_or_else(|| file.error_behind(1, cause))?;
    recording.claims = claims.into();
    // The level, the size of a custom board, and then the start.
    let mut fields = summary.split(|&byte| byte == b'|').skip(1);
    recording.started = fields
        .find(|field| !field.starts_with(b"W"))
        .and_then(Timestamp::read);

    recording.events = read_events(file)?;
    (recording.player, recording.program) = read_names(file)?;
    Ok(recording)
}

fn read_layout(file: &mut ByteCursor, level: u8) -> Result<Layout> {
    let board = match RankedLevel::ALL.get(usize::from(level - BEGINNER)) {
        Some(level) => level.board(),
        None => file.board(|last_col, last_row| (last_row + 1, last_col + 1))?,
    };
    file.mines(board, Cell::new)
}

/// The end of a summary, such as `B28T4.07`.
fn read_claims(summary: &[u8]) -> Option<[Claim; 2]> {
    let mut from_the_end = summary.rsplitn(3, |&byte| byte == b'B' || byte == b'T');
    let time = seconds(from_the_end.next()?)? - CLOCK_START;
    let bbbv = u32::try_from(whole_number(from_the_end.next()?)?).ok()?;
    Some([
        Claim::exact(Figure::Time, time),
        Claim::exact(Figure::Bbbv, bbbv),
    ])
}

fn read_events(file: &mut ByteCursor) -> Result<Vec<MouseEvent>> {
    // The first event is in the first second, and less than 512 pixels from the left.
    let is_first = |three: &[u8]| matches!(three, [_, 0 | 1, 1]);
    let noise = file.rest().windows(3).position(is_first);
    file.take(noise.unwrap_or(usize::MAX), "the events")?;
    let mut events = Vec::with_capacity(file.rest().len() / EVENT_LENGTH);
    loop {
        let [code, x1, seconds0, x0, hundredths, y1, seconds1, y0] = file.array("the events")?;
        let seconds = Millis::from(u16::from_be_bytes([seconds1, seconds0]));
        if seconds == 0 {
            return Ok(events);
        }
        let kind = match code {
            1 => EventKind::Move,
            3 => EventKind::LeftPress,
            5 | 21 => EventKind::LeftRelease,
            9 => EventKind::RightPress,
            17 | 145 => EventKind::RightRelease,
            33 => EventKind::MiddlePress,
            65 | 193 => EventKind::MiddleRelease,
            11 => EventKind::ShiftPress,
            _ => return Err(file.unknown_event(EVENT_LENGTH, code)),
        };
        let time = 1000 * seconds + 10 * Millis::from(hundredths) - CLOCK_START;
        let at = Point::new(i16::from_be_bytes([x1, x0]), i16::from_be_bytes([y1, y0]));
        events.push(MouseEvent::new(time, kind, at));
    }
}

/// The player and the program. Only the program's name shows that the last line is the last.
fn read_names(file: &ByteCursor) -> Result<(RawName, RawName)> {
    let mut lines = file.rest().trim_ascii_end().rsplit(|&byte| byte == b'\r');
    let is_program = |line: &[u8]| {
        let is_word = |word: &[u8]| word.eq_ignore_ascii_case(b"sweeper") || word == b"Arbiter";
        line.windows(b"sweeper".len()).any(is_word)
    };
    match (lines.next(), lines.next()) {
        (Some(program), Some(player)) if is_program(program) => {
            Ok((RawName::new(player), RawName::of_program(program)))
        }
        _ => Err(file.cut_off("the names of the player and the program")),
    }
}
