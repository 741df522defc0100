//! RMV, the videos of Viennasweeper: the lengths of some sections, and then the sections.

use super::contents::{Claim, Figure, Recording};
use super::cursor::ByteCursor;
use super::date::Timestamp;
use super::event::{EventKind, LONGEST_GAME, Millis, MouseEvent, Point};
use super::format::ReplayFormat;
use super::mode::PlayMode;
use super::name::RawName;
use super::number::{seconds, whole_number};
use crate::Cell;
use crate::formats::error::Result;

pub const MAGIC: &[u8] = b"*rmv";

/// Version 1 gives points in its window, where the board's corner is here.
const WINDOW_CORNER: Point = Point { x: 12, y: 56 };
/// The shortest mouse event, which only version 2 has.
const SHORT_MOVE: u8 = 28;
const LONG_EVENT_LENGTH: usize = 9;
const LOST: u8 = 15;
const WON: u8 = 16;
const GIVEN_UP: u8 = 17;

pub fn starts(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
}

struct Sections<'a> {
    version: u16,
    result: ByteCursor<'a>,
    program: ByteCursor<'a>,
    player: ByteCursor<'a>,
    board: ByteCursor<'a>,
    preflags: ByteCursor<'a>,
    properties: ByteCursor<'a>,
    events: ByteCursor<'a>,
}

impl<'a> Sections<'a> {
    fn read(file: &mut ByteCursor<'a>) -> Result<Self> {
        const HEADER: &str = "the header";
        file.take(MAGIC.len(), HEADER)?;
        let version = file.u16(HEADER)?;
        // Version 2 names its program in two bytes. The size of the file follows, and may be wrong.
        let skipped = match version {
            1 => 4,
            2 => 6,
            _ => {
                let cause = format_args!("the version is {version}; only 1 and 2 are known");
                return Err(file.error_behind(2, cause));
            }
        };
        file.take(skipped, HEADER)?;
        // Seven lengths of two bytes, and the events' of four.
        let mut lengths = file.section(7 * 2 + 4, HEADER)?;
        let mut section = |width: usize, what| {
            let length = lengths.take(width, HEADER)?.iter();
            let length = length.fold(0, |high, &low| high << 8 | usize::from(low));
            file.section(length, what)
        };
        let only_in = |wanted| if version == wanted { 2 } else { 0 };
        let result = section(only_in(1), "the result")?;
        let program = section(2, "the program's name")?;
        let player = section(2, "the player's names")?;
        let board = section(2, "the board")?;
        let preflags = section(2, "the first flags")?;
        let properties = section(2, "the properties")?;
        section(only_in(2), "the extensions")?;
        let events = section(4, "the events")?;
        section(2, "the checksum")?;
        Ok(Self {
            version,
            result,
            program,
            player,
            board,
            preflags,
            properties,
            events,
        })
    }
}

pub fn read(bytes: &[u8]) -> Result<Recording> {
    let mut file = Sections::read(&mut ByteCursor::new(bytes, ReplayFormat::Rmv))?;
    let started = file.board.u32("the board")?;
    let board = file.board.board(|cols, rows| (rows, cols))?;
    let layout = file.board.mines(board, cell_from_0)?;
    let mut recording = Recording::from_file(ReplayFormat::Rmv, file.version, layout);
    recording.started = (started > 0).then(|| Timestamp(u64::from(started) * 1_000_000));
    recording.program = RawName::of_program(file.program.rest());

    let is_utf8 = read_properties(&mut file.properties, file.version, &mut recording)?;
    if file.player.u16("the player's names")? > 0 {
        let name = file.player.short_text("the player's name")?;
        recording.player = match is_utf8 {
            true => RawName::new(name),
            false => RawName::in_code_page(name),
        };
    }
    read_preflags(&mut file.preflags, &mut recording)?;
    read_events(&mut file.events, file.version, &mut recording)?;
    read_result(file.result.rest(), &mut recording.claims);
    Ok(recording)
}

fn cell_from_0(col: u32, row: u32) -> Cell {
    Cell::new(row + 1, col + 1)
}

/// Returns whether the file's text is UTF-8.
fn read_properties(
    section: &mut ByteCursor,
    version: u16,
    recording: &mut Recording,
) -> Result<bool> {
    let [marks, _no_flags, mode] = section.array("the properties")?;
    recording.has_marks = marks != 0;
    recording.mode = PlayMode::from_code(mode.into());
    recording.mode_byte = section.offset() as u64;
    section.u8("the level")?;
    if version == 1 {
        return Ok(section.rest().first().is_some_and(|&is_utf8| is_utf8 != 0));
    }
    let bbbv = u16::from_le_bytes(section.array("the 3BV")?);
    recording.claims.push(Claim::exact(Figure::Bbbv, bbbv));
    recording.square = section.square()?;
    Ok(true)
}

fn read_preflags(section: &mut ByteCursor, recording: &mut Recording) -> Result<()> {
    if section.rest().is_empty() {
        return Ok(());
    }
    for _ in 0..section.u16("the first flags")? {
        let [col, row] = section.array("the first flags")?;
        let cell = (recording.layout.size())
            .check(cell_from_0(col.into(), row.into()))
            .map_err(|off| section.error_behind(2, format_args!("a flag's {off}")))?;
        let at = Point::middle_of(cell, recording.square);
        (recording.events).push(MouseEvent::new(0, EventKind::Preflag, at));
    }
    Ok(())
}

fn read_events(section: &mut ByteCursor, version: u16, recording: &mut Recording) -> Result<()> {
    const EVENT: &str = "an event";
    let events = &mut recording.events;
    events.reserve(section.rest().len() / LONG_EVENT_LENGTH);
    let mut latest = None;
    while !section.rest().is_empty() {
        let event = match (section.u8(EVENT)?, version) {
            (code @ 1..=7, _) => read_mouse_event(section, code, version)?,
            (SHORT_MOVE, 2) => read_short_move(section, latest)?,
            // The time of day, and cells that were drawn anew.
            (0, 1) => {
                section.take(4, EVENT)?;
                continue;
            }
            (9..=14 | 18..=27, _) => {
                section.take(2, EVENT)?;
                continue;
            }
            (end @ (LOST | WON | GIVEN_UP), _) => {
                let time = Claim::exact(Figure::Time, section.u24("the game's time")?);
                let claims = [Claim::exact(Figure::Won, end == WON), time];
                recording.claims.extend(claims);
                break;
            }
            (code, _) => return Err(section.unknown_event(1, code)),
        };
        if latest.replace(event).is_none() {
            // The recording begins as the first step's button comes up.
            events.push(event.with_kind(EventKind::LeftPress));
        }
        events.push(event);
    }
    Ok(())
}

#[inline]
fn read_mouse_event(section: &mut ByteCursor, code: u8, version: u16) -> Result<MouseEvent> {
    let time = section.u24("an event")?;
    let [_buttons, x1, x0, y1, y0] = section.array("an event")?;
    let mut at = Point::new(i16::from_be_bytes([x1, x0]), i16::from_be_bytes([y1, y0]));
    if version == 1 {
        at = Point::new(at.x - WINDOW_CORNER.x, at.y - WINDOW_CORNER.y);
    }
    Ok(MouseEvent::new(time, EventKind::from_code(code), at))
}

/// A move by a few pixels, which are two signed halves of a byte.
#[inline]
fn read_short_move(section: &mut ByteCursor, latest: Option<MouseEvent>) -> Result<MouseEvent> {
    let [wait, shift] = section.array("an event")?;
    let latest = latest.ok_or_else(|| section.error_behind(3, "the first move has no start"))?;
    let time = latest.time + Millis::from(wait);
    if time > LONGEST_GAME {
        return Err(section.error_behind(2, "the game goes on for over 11 days"));
    }
    let (right, down) = (shift as i8 >> 4, (shift << 4) as i8 >> 4);
    let at = Point::new(
        latest.at.x + i32::from(right),
        latest.at.y + i32::from(down),
    );
    Ok(MouseEvent::new(time, EventKind::Move, at))
}

/// Adds what the items of version 1's result state, such as `3BV:33#`.
fn read_result(text: &[u8], claims: &mut Vec<Claim>) {
    // The player's names are among the items, and could spell any. They come between these two.
    let items = || text.split(|&byte| byte == b'#');
    let score = items().find_map(|item| seconds(item.strip_prefix(b"SCORE:")?));
    let bbbv = items()
        .rev()
        .find_map(|item| whole_number(item.strip_prefix(b"3BV:")?));
    if let Some(bbbv) = bbbv.and_then(|bbbv| u32::try_from(bbbv).ok()) {
        claims.push(Claim::exact(Figure::Bbbv, bbbv));
    }
    // The score is the time to a hundredth, and a second more in old releases.
    let repeats = |score: Millis, time: &Claim| {
        time.figure == Figure::Time
            && matches!(i64::from(score) - time.stated, -10..=10 | 990..=1010)
    };
    if let Some(score) = score.filter(|&score| !claims.iter().any(|time| repeats(score, time))) {
        claims.push(Claim::within(Figure::Time, score, -10..=10));
    }
}
