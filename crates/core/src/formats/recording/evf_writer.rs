//! Writing EVF, in version 4. The file has no checksum, and says that it is neither official nor fair.

use super::contents::{Claim, Figure, Recording};
use super::event::{EventKind, Millis, MouseEvent, Point};
use super::evf::{CONVERTED, END, LATEST_VERSION, NO_FLAGS, PAUSE, UNKNOWN_COUNTRY, WON};

/// The settings byte.
const MARKS_OFF: u8 = 0x80;
const CONVERTER: &str = concat!("demine ", env!("CARGO_PKG_VERSION"));

/// The file of a recording whose claims are true, and whose events are of EVF's kinds and in the order of their times.
pub fn write_evf(recording: &Recording) -> Vec<u8> {
    let mut file = Vec::new();
    write_header(recording, &mut file);
    write_names(recording, &mut file);
    write_mines(recording, &mut file);
    let (no_metrics, no_checksum) = ([0, 0], [0, 0]);
    file.extend(no_metrics);
    write_events(recording, &mut file);
    file.push(END);
    file.extend(no_checksum);
    file
}

fn write_header(recording: &Recording, file: &mut Vec<u8>) {
    let stated = |figure| Claim::stated(&recording.claims, figure);
    let bit_if = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
    let summary = bit_if(stated(Figure::Won) == 1, WON)
        | bit_if(stated(Figure::Right) == 0, NO_FLAGS)
        | bit_if(recording.format.is_some(), CONVERTED);
    let (size, time) = (recording.layout.size(), stated(Figure::Time));
    file.extend([LATEST_VERSION, summary, MARKS_OFF]);
    file.extend([size.rows() as u8, size.cols() as u8]);
    file.extend((recording.layout.mines() as u16).to_be_bytes());
    file.push(recording.square);
    file.extend(recording.mode.code().to_be_bytes());
    file.extend((stated(Figure::Bbbv) as u16).to_be_bytes());
    file.extend((time as u32).to_be_bytes());
    file.extend(recording.country.unwrap_or(UNKNOWN_COUNTRY));
    let started = recording.started.map(|started| started.0);
    let ended = started.map(|started| started.saturating_add(1000 * time as u64));
    for date in [started, ended] {
        file.extend(date.unwrap_or(0).to_be_bytes());
    }
}

fn write_names(recording: &Recording, file: &mut Vec<u8>) {
    let mut write = |name: &str| file.extend(name.bytes().chain([0]));
    write(&recording.program.to_field());
    if recording.format.is_some() {
        write(CONVERTER);
        write("utf-8");
    }
    write(&recording.player.to_field());
    let (no_contest, no_game_id, no_device) = ("", "", [0, 0]);
    write(no_contest);
    write(no_game_id);
    file.extend(no_device);
}

fn write_mines(recording: &Recording, file: &mut Vec<u8>) {
    let (size, start) = (recording.layout.size(), file.len());
    file.resize(start + (size.area() as usize).div_ceil(8), 0);
    for index in recording.layout.mine_cells().map(|mine| size.index(mine)) {
        file[start + index / 8] |= 0x80 >> (index % 8);
    }
}

fn write_events(recording: &Recording, file: &mut Vec<u8>) {
    use EventKind::{LeftPress, Move, Preflag, RightPress};
    let (size, square) = (recording.layout.size(), recording.square);
    let off_board = Point::past(size, square);
    // Other readers need a first event, and one of these kinds.
    let first = recording.events.first().copied();
    let lead_in = match first {
        Some(first) if matches!(first.kind, Move | LeftPress | RightPress | Preflag) => None,
        Some(first) => Some(first.with_kind(Move)),
        None => Some(MouseEvent::new(0, Move, off_board)),
    };
    let (mut time, mut from) = (first.map_or(0, |first| first.time), Point::new(0, 0));
    for event in lead_in.iter().chain(&recording.events) {
        let mut wait = event.time - std::mem::replace(&mut time, event.time);
        while wait > Millis::from(u8::MAX) {
            let pause = u16::try_from(wait).unwrap_or(u16::MAX);
            file.push(PAUSE);
            file.extend(pause.to_be_bytes());
            wait -= Millis::from(pause);
        }
        let is_on_board = event.at.is_on(size, square);
        let to = if is_on_board { event.at } else { off_board };
        file.extend([event.kind.code(), wait as u8]);
        file.extend(((to.x - from.x) as i16).to_be_bytes());
        file.extend(((to.y - from.y) as i16).to_be_bytes());
        from = to;
    }
}
