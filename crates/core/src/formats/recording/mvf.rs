//! MVF, the videos of Minesweeper Clone. They hold samples of the mouse's state, and not events.
//!
//! From 0.97 on, a header comes first and the samples' bits are shuffled. From 0.8 to 0.96 a file is
//! a board, plain samples, and a trailer with the time and the player.

use super::contents::{Claim, Figure, Recording};
use super::cursor::ByteCursor;
use super::date::Timestamp;
use super::event::{EventKind, Millis, MouseEvent, Point};
use super::format::ReplayFormat;
use super::mode::PlayMode;
use super::mvf_shuffle::Unshuffler;
use super::name::RawName;
use crate::formats::error::Result;
use crate::{Cell, Layout};

/// The length of the title `Minesweeper Clone`, and its first letter.
const TITLE: [u8; 2] = [0x11, b'M'];
/// The last digit of the years of copyright, which tells the release.
const YEAR_OFFSET: usize = 27;
/// In that place, a release whose games are all on known boards.
const FUNNY_MODE: u8 = b'8';

const PROGRAM: &str = "Minesweeper Clone";

const EARLY_SAMPLE_LENGTH: usize = 8;
const TRAILER_LENGTH: usize = 125;
const NAME_LENGTH: usize = 100;

/// The bits of a sample's buttons, with the events that they make, in the order in which they do.
const BUTTONS: [(u8, EventKind, EventKind); 3] = [
    (LEFT, EventKind::LeftPress, EventKind::LeftRelease),
    (RIGHT, EventKind::RightPress, EventKind::RightRelease),
    (MIDDLE, EventKind::MiddlePress, EventKind::MiddleRelease),
];
const LEFT: u8 = 1;
const MIDDLE: u8 = 2;
const RIGHT: u8 = 4;

#[derive(Clone, Copy)]
struct MouseSample {
    time: Millis,
    buttons: u8,
    at: Point,
}

/// The events that lead from each sample to the next. At first all buttons are up.
fn events_between(samples: impl Iterator<Item = MouseSample>) -> Vec<MouseEvent> {
    let mut events = Vec::with_capacity(samples.size_hint().0);
    let (mut held, mut place) = (0, None);
    for MouseSample { time, buttons, at } in samples {
        let mut add = |kind| events.push(MouseEvent::new(time, kind, at));
        if place.replace(at) != Some(at) {
            add(EventKind::Move);
        }
        if buttons != held {
            let among = |bits: u8| BUTTONS.iter().filter(move |(bit, ..)| bits & bit != 0);
            among(buttons & !held).for_each(|&(_, press, _)| add(press));
            among(held & !buttons).for_each(|&(.., release)| add(release));
            held = buttons;
        }
    }
    events
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CloneRelease {
    Of097,
    Of2006,
}

impl CloneRelease {
    fn sample_length(self) -> usize {
        match self {
            Self::Of097 => 5,
            Self::Of2006 => 6,
        }
    }

    fn sample(self, mut bits: u64) -> MouseSample {
        let mut field = |width: u32| {
            let value = bits & ((1 << width) - 1);
            bits >>= width;
            value as i32
        };
        let buttons = [RIGHT, MIDDLE, LEFT].map(|button| button * field(1) as u8);
        let (y, x, time) = match self {
            Self::Of097 => (field(9), field(9), 10 * field(7) + 1000 * field(10)),
            Self::Of2006 => (field(11) - 32, field(11) - 32, field(22)),
        };
        MouseSample {
            time,
            buttons: buttons.iter().sum(),
            at: Point::new(x, y),
        }
    }
}

/// Some files of 0.97 have zeros for a title, and then need a month and a day after them.
pub fn starts(head: &[u8]) -> bool {
    head.starts_with(&TITLE) || matches!(head, [0, 0, _, _, _, _, _, 1..=12, 1..=31, ..])
}

pub fn read(bytes: &[u8]) -> Result<Recording> {
    const HEADER: &str = "the header";
    let file = &mut ByteCursor::new(bytes, ReplayFormat::Mvf);
    let (release, title_length) = match bytes.get(YEAR_OFFSET) {
        _ if !bytes.starts_with(&TITLE) => (CloneRelease::Of097, 7),
        Some(&(b'5' | FUNNY_MODE)) => (CloneRelease::Of097, 74),
        Some(b'6' | b'7') => (CloneRelease::Of2006, 71),
        Some(_) => return Err(file.error_at(YEAR_OFFSET, "the release of Clone is not known")),
        None => return Err(file.cut_off(HEADER)),
    };
    file.take(title_length, HEADER)?;
    let [month, day, year1, year0, hour, minute, second, _level, mode] =
        file.array(HEADER)?.map(u64::from);
    let (version, claims) = match release {
        CloneRelease::Of097 => ("0.97", read_claims_of_097(file)?),
        CloneRelease::Of2006 => (
            "2006/7",
            vec![Claim::exact(Figure::Time, file.u24(HEADER)?)],
        ),
    };
    let has_marks = file.u8(HEADER)? != 0;
    let layout = read_layout(file, |col, row| Cell::new(row, col))?;
    let player = RawName::new(file.short_text("the player's name")?);

    let length = release.sample_length();
    let unshuffler = Unshuffler::new(file.u16("the samples")?, length);
    let count = file.u24("the samples")? as usize;
    let samples = file.take(count * length, "the samples")?.chunks(length);
    Ok(Recording {
        program: RawName::new(PROGRAM),
        player,
        started: Timestamp::of([year1 << 8 | year0, month, day, hour, minute, second]),
        mode: match mode {
            _ if bytes.starts_with(&TITLE) && bytes[YEAR_OFFSET] == FUNNY_MODE => {
                PlayMode::KnownBoard
            }
            0 | 1 => PlayMode::Standard,
            2 => PlayMode::Density,
            3 => PlayMode::KnownBoard,
            4 => PlayMode::Cheat,
            _ => PlayMode::LUCKY,
        },
        has_marks,
        claims,
        events: events_between(samples.map(|sample| release.sample(unshuffler.plain(sample)))),
        ..Recording::from_file(ReplayFormat::Mvf, version, layout)
    })
}

fn read_layout(file: &mut ByteCursor, place: fn(u32, u32) -> Cell) -> Result<Layout> {
    let board = file.board(|cols, rows| (rows, cols))?;
    file.mines(board, place)
}

/// Seconds in two bytes, and hundredths in one.
fn read_time(file: &mut ByteCursor) -> Result<Millis> {
    let (seconds, hundredths) = (file.u16("the time")?, file.u8("the time")?);
    Ok(1000 * Millis::from(seconds) + 10 * Millis::from(hundredths))
}

/// Clone rounds its time up, and counts the right press that begins a chord.
fn read_claims_of_097(file: &mut ByteCursor) -> Result<Vec<Claim>> {
    let mut claims = vec![Claim::within(Figure::Time, read_time(file)?, 0..=10)];
    for figure in [
        Figure::Bbbv,
        Figure::BbbvSolved,
        Figure::Left,
        Figure::Chord,
    ] {
        claims.push(Claim::exact(figure, file.u16("the header")?));
    }
    let right = file.u16("the header")?;
    claims.push(Claim::within(Figure::Right, right, 0..=i64::MAX));
    Ok(claims)
}

/// An early file starts as an MBF board does. The marks' setting follows, and a sample in the first second.
pub fn starts_early(head: &[u8]) -> bool {
    let [cols, rows, high, low, ..] = *head else {
        return false;
    };
    let mines = usize::from(u16::from_be_bytes([high, low]));
    (1..=usize::from(rows) * usize::from(cols)).contains(&mines)
        && matches!(
            head.get(4 + 2 * mines..),
            Some([0 | 1, _, 0, 0..=99, 0..=7, ..])
        )
}

pub fn read_early(bytes: &[u8]) -> Result<Recording> {
    let file = &mut ByteCursor::new(bytes, ReplayFormat::Mvf);
    let layout = read_layout(file, |col, row| Cell::new(row + 1, col + 1))?;
    let [marks, _] = file.array("the settings")?;
    if bytes.last().is_some_and(u8::is_ascii_digit) {
        let cause = "the end is that of a Clone before 0.8, which is not read, or is cut off";
        return Err(file.error_at(bytes.len() - 1, cause));
    }
    let samples = file.take(file.rest().len().saturating_sub(TRAILER_LENGTH), "")?;
    let time = read_time(file)?;
    let name = file.take(NAME_LENGTH, "the player's name")?;
    file.take(TRAILER_LENGTH - NAME_LENGTH - 3, "the checksum")?;
    // The trailer is found from the end, so in a file that is cut off it is made of samples.
    if name.iter().any(|&byte| byte < b' ') {
        return Err(file.cut_off("the samples, or in the trailer after them"));
    }
    Ok(Recording {
        program: RawName::new(PROGRAM),
        player: RawName::new(name),
        has_marks: marks != 0,
        claims: vec![Claim::within(Figure::Time, time, 0..=10)],
        events: events_between(early_samples(samples, time).into_iter()),
        ..Recording::from_file(ReplayFormat::Mvf, "0.96", layout)
    })
}

/// The samples while their times rise towards `end`, and then one in which all buttons are up.
fn early_samples(bytes: &[u8], end: Millis) -> Vec<MouseSample> {
    let mut samples: Vec<MouseSample> = Vec::new();
    for &sample in bytes.as_chunks::<EARLY_SAMPLE_LENGTH>().0 {
        let [seconds, hundredths, buttons, x1, x0, y1, y0, _] = sample;
        let time = 1000 * Millis::from(seconds) + 10 * Millis::from(hundredths);
        if time > end || samples.last().is_some_and(|last| time < last.time) {
            break;
        }
        let at = Point::new(u16::from_be_bytes([x1, x0]), u16::from_be_bytes([y1, y0]));
        samples.push(MouseSample { time, buttons, at });
    }
    let released = samples
        .last()
        .map(|&last| MouseSample { buttons: 0, ..last });
    samples.extend(released);
    samples
}
