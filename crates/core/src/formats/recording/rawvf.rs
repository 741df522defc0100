//! What a RAW video file holds besides its board: the entries of its header, and a line for each event.

use super::contents::{Claim, Figure, Recording};
use super::date::Timestamp;
use super::event::{EventKind, MouseEvent, Point};
use super::format::ReplayFormat;
use super::mode::PlayMode;
use super::name::RawName;
use super::number::seconds;
use crate::formats::error::Result;
use crate::formats::rawvf::{self as board, value};
use crate::formats::text::{Line, Lines, LinesOf, Span};
use crate::text::shortened;

/// How many lines of a title or of comments may come before the header.
const LONGEST_PREAMBLE: usize = 20;

/// The words for the modes. Any other mode is written, and any other word read, as the last.
pub const MODES: [(PlayMode, &str); 7] = [
    (PlayMode::Standard, "Classic"),
    (PlayMode::Standard, "Standard"),
    (PlayMode::Standard, "Normal"),
    (PlayMode::KnownBoard, "UPK"),
    (PlayMode::Cheat, "Cheat"),
    (PlayMode::Density, "Density"),
    (PlayMode::LUCKY, "Lucky"),
];

/// Our own entry, after `Mode`, for one that has no word: its number in EVF.
pub const EXACT_MODE: &str = "EVF_Mode";

/// The first words of the events that only say what came of the mouse's, or scroll the window.
#[rustfmt::skip]
const OTHER_EVENTS: [&str; 16] = [
    "start", "won", "boom", "lost", "nonstandard", "sx", "sy", "blast", "closed", "flag", "number",
    "pressed", "pressedqm", "questionmark", "cell", "solved",
];

/// The video that `bytes` are, or `None` if they are none.
pub fn read(bytes: &[u8]) -> Option<Result<Recording>> {
    let lines: &mut Lines = &mut LinesOf::new(bytes);
    for _ in 0..LONGEST_PREAMBLE {
        if board::starts(lines).ok()? {
            return Some(read_video(lines));
        }
        lines.take().ok()?;
    }
    None
}

fn read_video(lines: &mut Lines) -> Result<Recording> {
    let mut recording = Recording::from_file(ReplayFormat::Rawvf, "", placeholder());
    recording.layout = board::read_with(lines, |line| read_entry(line, &mut recording))?;
    while let Some(line) = lines.take()? {
        let has_time = |first: char| first.is_ascii_digit() || first == '-';
        // A mouse's event whose time is damaged is refused too.
        let (first, rest) = first_word(line.span());
        if mouse_event(first).is_some() {
            return Err(not_a_time(first));
        } else if first.text.starts_with(has_time) || mouse_event(first_word(rest).0).is_some() {
            recording.events.extend(read_event(&line)?);
        } else if board::has_board_key(&line) {
            let cause = "a second game starts here, but a replay file holds one";
            return Err(line.place().error(cause));
        }
    }
    Ok(recording)
}

/// The entries come before the board that takes this one's place.
fn placeholder() -> crate::Layout {
    crate::Layout::empty(crate::Size::new(1, 1).expect("one cell is a board"))
}

fn read_entry(line: &Line, recording: &mut Recording) -> Result<()> {
    let entry = |key| {
        value(line, key)
            .map(Span::trim)
            .filter(|found| !found.text.is_empty())
    };
    if let Some(version) = entry("RawVF_Version") {
        recording.version = version.text.to_owned();
    } else if entry("Player").is_some() {
        recording.player = read_name(line);
    } else if entry("Program").is_some() {
        recording.program = read_name(line);
    } else if let Some(marks) = entry("Marks").or(entry("QuestionMarks")) {
        recording.has_marks = read_switch(marks)?;
    } else if let Some(super_click) = entry("SuperClick") {
        recording.has_super_click = read_switch(super_click)?;
    } else if let Some(square) = entry("SquareSize") {
        let pixels = u8::try_from(square.only_number("SquareSize")?).ok();
        recording.square = (pixels.filter(|&pixels| pixels > 0))
            .ok_or_else(|| square.error("a cell is 1 to 255 pixels wide"))?;
    } else if let Some(mode) = entry("Mode") {
        let mut modes = MODES.iter();
        let known = modes.find(|(_, word)| word.eq_ignore_ascii_case(mode.text));
        recording.mode = known.map_or(PlayMode::LUCKY, |&(mode, _)| mode);
    } else if let Some(code) = entry(EXACT_MODE).filter(|_| recording.mode == PlayMode::LUCKY) {
        recording.mode = u16::try_from(code.only_number(EXACT_MODE)?)
            .map_or(PlayMode::LUCKY, PlayMode::from_code);
    } else if let Some(date) = entry("Timestamp") {
        recording.started = Timestamp::read(date.text.as_bytes());
    } else if let Some(time) = entry("Time") {
        // The time may be to a hundredth, and the events to a thousandth.
        let stated = seconds(time.text.as_bytes()).ok_or_else(|| not_a_time(time))?;
        restate(recording, Claim::within(Figure::Time, stated, -10..=10));
    } else if let Some(bbbv) = entry("BBBV") {
        restate(
            recording,
            Claim::exact(Figure::Bbbv, bbbv.only_number("BBBV")?),
        );
    }
    Ok(())
}

/// Adds a claim in place of any earlier one about the same figure.
fn restate(recording: &mut Recording, claim: Claim) {
    (recording.claims).retain(|earlier| earlier.figure != claim.figure);
    recording.claims.push(claim);
}

/// All that follows the colon, in the bytes that the file has.
fn read_name(line: &Line) -> RawName {
    let mut halves = line.bytes().splitn(2, |&byte| byte == b':');
    RawName::new(halves.nth(1).unwrap_or_default())
}

fn read_switch(setting: Span) -> Result<bool> {
    match setting.text.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(setting.expected("on or off")),
    }
}

fn not_a_time(text: Span) -> crate::formats::ReadError {
    text.error("expected a time in seconds, of at most 11 days")
}

/// The event of a line such as `1.250 lr 3 1 (36 6)`, if it is the mouse's. Only the pixels are trusted.
fn read_event(line: &Line) -> Result<Option<MouseEvent>> {
    let (time, rest) = first_word(line.span());
    let (word, rest) = first_word(rest);
    let Some(kind) = mouse_event(word) else {
        let name = word
            .text
            .trim_end_matches(|found: char| found.is_ascii_digit() || found == ':');
        return match OTHER_EVENTS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
        {
            true => Ok(None),
            false if word.text.is_empty() => Err(rest.expected("an event")),
            false => Err(word.error(format_args!(
                "no event is called {:?}",
                shortened(word.text, 40)
            ))),
        };
    };
    let time = seconds(time.text.as_bytes()).ok_or_else(|| not_a_time(time))?;
    let pixels = rest.split_while(|found| found != '(').1;
    if kind == EventKind::ToggleMarks && pixels.text.is_empty() {
        return Ok(Some(MouseEvent::new(time, kind, Point::new(-1, -1))));
    }
    let pixels = pixels
        .after("(")
        .ok_or_else(|| pixels.expected("the pixels in brackets"))?;
    let (x, rest) = read_pixel(pixels)?;
    let (y, rest) = read_pixel(rest)?;
    rest.after(")")
        .ok_or_else(|| rest.expected("a closing bracket"))?;
    Ok(Some(MouseEvent::new(time, kind, Point::new(x, y))))
}

fn mouse_event(word: Span) -> Option<EventKind> {
    let mut kinds = EventKind::WORDS.iter();
    Some(
        kinds
            .find(|(_, known)| known.eq_ignore_ascii_case(word.text))?
            .0,
    )
}

fn first_word(text: Span) -> (Span, Span) {
    let start = text.split_while(char::is_whitespace).1;
    start.split_while(|found| !found.is_whitespace())
}

fn read_pixel(text: Span) -> Result<(i32, Span)> {
    let (sign, digits) = text.after("-").map_or((1, text), |digits| (-1, digits));
    let (pixel, rest) = digits.number("a pixel")?;
    Ok((sign * i32::try_from(pixel).unwrap_or(i32::MAX), rest))
}
