//! EVF, the videos of Metasweeper: a header, names, a bitmap of the mines, and the events.
//!
//! Up to version 3 an event has its time and place. In version 4 it has the change in them.

use super::contents::{Claim, Figure, Recording};
use super::cursor::ByteCursor;
use super::date::Timestamp;
use super::event::{EventKind, LONGEST_GAME, Millis, MouseEvent, Point};
use super::format::ReplayFormat;
use super::mode::PlayMode;
use super::name::RawName;
use crate::formats::error::Result;
use crate::{Layout, Size};

pub const LATEST_VERSION: u8 = 4;
/// Bits of the summary byte.
pub const WON: u8 = 0x80;
pub const NO_FLAGS: u8 = 0x10;
pub const CONVERTED: u8 = 0x08;
/// The codes that end the events, and that add two bytes to the time in version 4.
pub const END: u8 = 0;
pub const PAUSE: u8 = 255;
pub const UNKNOWN_COUNTRY: [u8; 2] = *b"XX";

/// The bits of the summary and of the settings that no version uses.
const UNUSED_IN_SUMMARY: u8 = 0x07;
const UNUSED_IN_SETTINGS: u8 = 0x1f;
/// Up to version 3, [`END`] has a checksum after it, and this code has none.
const END_WITHOUT_CHECKSUM: u8 = 255;
const CHECKSUM_LENGTH: usize = 32;
const EVENTS: &str = "the events";

/// There is no magic number, so a file needs a header that makes sense.
pub fn starts(head: &[u8]) -> bool {
    let has_clear_bits = match *head {
        [0..=2, summary, ..] => summary & UNUSED_IN_SUMMARY == 0,
        [3..=LATEST_VERSION, summary, settings, ..] => {
            summary & UNUSED_IN_SUMMARY == 0 && settings & UNUSED_IN_SETTINGS == 0
        }
        _ => false,
    };
    has_clear_bits && EvfHeader::read(&mut ByteCursor::new(head, ReplayFormat::Evf)).is_ok()
}

/// The fields at the start that every version has.
struct EvfHeader {
    version: u8,
    summary: u8,
    size: Size,
    mines: u32,
    square: u8,
}

impl EvfHeader {
    fn read(file: &mut ByteCursor) -> Result<Self> {
        let [version, summary] = file.array("the header")?;
        if version >= 3 {
            // Real files say that question marks are on whether they are or not.
            file.u8("the settings")?;
        }
        let (size, mines) = file.board(|rows, cols| (rows, cols))?;
        Ok(Self {
            version,
            summary,
            size,
            mines,
            square: file.square()?,
        })
    }
}

pub fn read(bytes: &[u8]) -> Result<Recording> {
    const HEADER: &str = "the header";
    let file = &mut ByteCursor::new(bytes, ReplayFormat::Evf);
    let header = EvfHeader::read(file)?;
    let mode_byte = file.offset() as u64 + 1;
    let (mode, bbbv) = (file.u16(HEADER)?, file.u16(HEADER)?);
    let (time, mut recording);
    if header.version == LATEST_VERSION {
        time = i64::from(file.u32(HEADER)?);
        recording = read_names_and_mines(file, &header)?;
        recording.events = read_changes(file)?;
    } else {
        time = i64::from(file.u24(HEADER)?);
        recording = read_early_names_and_mines(file, &header)?;
        recording.events = read_early_events(file)?;
    }
    Ok(Recording {
        mode: PlayMode::from_code(mode),
        mode_byte,
        square: header.square,
        claims: vec![
            Claim::exact(Figure::Won, header.summary & WON != 0),
            Claim::exact(Figure::Time, time),
            Claim::exact(Figure::Bbbv, bbbv),
        ],
        ..recording
    })
}

fn name<'a>(file: &mut ByteCursor<'a>) -> Result<&'a [u8]> {
    file.until(0, "the names")
}

fn skip_names(file: &mut ByteCursor, count: u16) -> Result<()> {
    (0..count).try_for_each(|_| name(file).map(drop))
}

/// Skips two bytes, and as many more as they say.
fn skip_block(file: &mut ByteCursor, what: &str) -> Result<()> {
    let length = file.u16(what)?;
    file.take(length.into(), what).map(drop)
}

fn read_names_and_mines(file: &mut ByteCursor, header: &EvfHeader) -> Result<Recording> {
    let country: [u8; 2] = file.array("the country")?;
    let started = u64::from_be_bytes(file.array("the dates")?);
    file.take(size_of::<u64>(), "the dates")?;
    let program = RawName::new(name(file)?);
    if header.summary & CONVERTED != 0 {
        // The converter, and the encoding that the names once had.
        skip_names(file, 2)?;
    }
    let player = RawName::new(name(file)?);
    // The contest and the game.
    skip_names(file, 2)?;
    skip_block(file, "the device's name")?;
    let layout = read_mines(file, header)?;
    let metrics = file.u16("the names")?;
    skip_names(file, metrics)?;
    Ok(Recording {
        program,
        player,
        country: country
            .iter()
            .all(u8::is_ascii_uppercase)
            .then_some(country),
        started: (started > 0).then_some(Timestamp(started)),
        ..Recording::from_file(ReplayFormat::Evf, header.version, layout)
    })
}

fn read_early_names_and_mines(file: &mut ByteCursor, header: &EvfHeader) -> Result<Recording> {
    let (program, player) = (RawName::new(name(file)?), RawName::new(name(file)?));
    // The contest and the game; and after the start, the end and the country.
    skip_names(file, 2)?;
    let started = Timestamp::read(name(file)?);
    skip_names(file, 2)?;

    let mut read_as = |version: u8| {
        let mut attempt = file.clone();
        // From version 2 on, the device has a name too.
        skip_names(&mut attempt, (version >= 2).into())?;
        let layout = read_mines(&mut attempt, header)?;
        *file = attempt;
        Ok(Recording::from_file(ReplayFormat::Evf, version, layout))
    };
    let recording: Result<_> = match read_as(header.version) {
        // ms_toollib labels its files of version 2 as version 0.
        Err(error) if header.version == 0 => read_as(2).map_err(|_| error),
        outcome => outcome,
    };
    Ok(Recording {
        program,
        player,
        started,
        ..recording?
    })
}

fn read_mines(file: &mut ByteCursor, header: &EvfHeader) -> Result<Layout> {
    let bits = file.take((header.size.area() as usize).div_ceil(8), "the mines")?;
    let layout = Layout::from_fn(header.size, |index| bits[index / 8] << (index % 8) >= 0x80);
    let (stated, found) = (header.mines, layout.mines());
    if stated != found {
        let cause = format_args!("the header says {stated} mines, but the board has {found}");
        return Err(file.error_behind(bits.len(), cause));
    }
    Ok(layout)
}

/// Which buttons are down. Three codes need that, as they press or release.
#[derive(Default)]
struct HeldButtons {
    left: bool,
    right: bool,
    middle: bool,
}

impl HeldButtons {
    const LAST_CODE: u8 = 12;

    /// The event with this code, which is from 1 to the last.
    #[inline]
    fn follow(&mut self, code: u8) -> EventKind {
        let kind = match code {
            1 => return EventKind::Move,
            10 if self.left => EventKind::LeftRelease,
            10 => EventKind::LeftPress,
            11 if self.right => EventKind::RightRelease,
            11 => EventKind::RightPress,
            12 if self.middle => EventKind::MiddleRelease,
            12 => EventKind::MiddlePress,
            _ => EventKind::from_code(code),
        };
        match kind {
            EventKind::LeftPress => self.left = true,
            EventKind::LeftRelease => self.left = false,
            EventKind::RightPress => self.right = true,
            EventKind::RightRelease => self.right = false,
            EventKind::MiddlePress => self.middle = true,
            EventKind::MiddleRelease => self.middle = false,
            EventKind::BothPress => (self.left, self.right) = (true, true),
            _ => {}
        }
        kind
    }
}

fn read_early_events(file: &mut ByteCursor) -> Result<Vec<MouseEvent>> {
    const EVENT_LENGTH: usize = 8;
    let mut events = Vec::with_capacity(file.rest().len() / EVENT_LENGTH);
    let mut buttons = HeldButtons::default();
    loop {
        match file.u8(EVENTS)? {
            END => return file.take(CHECKSUM_LENGTH, "the checksum").map(|_| events),
            END_WITHOUT_CHECKSUM => return Ok(events),
            code @ 1..=HeldButtons::LAST_CODE => {
                let time = file.u24(EVENTS)?;
                let at = Point::new(file.u16(EVENTS)?, file.u16(EVENTS)?);
                events.push(MouseEvent::new(time, buttons.follow(code), at));
            }
            code => return Err(file.unknown_event(1, code)),
        }
    }
}

fn read_changes(file: &mut ByteCursor) -> Result<Vec<MouseEvent>> {
    const EVENT_LENGTH: usize = 6;
    let mut events = Vec::with_capacity(file.rest().len() / EVENT_LENGTH);
    let mut buttons = HeldButtons::default();
    let (mut time, mut x, mut y): (Millis, u16, u16) = (0, 0, 0);
    loop {
        let code = file.u8(EVENTS)?;
        time += match code {
            END => return skip_block(file, "the checksum").map(|()| events),
            PAUSE => Millis::from(file.u16(EVENTS)?),
            _ => Millis::from(file.u8(EVENTS)?),
        };
        if time > LONGEST_GAME {
            return Err(file.error_behind(1, "the game goes on for over 11 days"));
        }
        match code {
            1..=HeldButtons::LAST_CODE => {
                x = x.wrapping_add_signed(file.i16(EVENTS)?);
                y = y.wrapping_add_signed(file.i16(EVENTS)?);
                let kind = buttons.follow(code);
                events.push(MouseEvent::new(time, kind, Point::new(x, y)));
            }
            // The game's end, a cell that was drawn anew, and a metric as a number or as text.
            PAUSE | 81..=83 | 99 => {}
            100..=121 => drop(file.take(2, EVENTS)?),
            200 => drop(file.take(10, EVENTS)?),
            201 => drop((file.take(2, EVENTS)?, file.until(0, EVENTS)?)),
            _ => return Err(file.unknown_event(2, code)),
        }
    }
}
