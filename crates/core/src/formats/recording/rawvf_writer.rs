//! Writing RAWVF, in revision 6.

use std::fmt::{self, Write};

use super::contents::{Claim, Figure, Recording};
use super::event::MouseEvent;
use super::level::RankedLevel;
use super::rawvf::{EXACT_MODE, MODES};
use crate::Layout;

/// The file of a recording whose claims are true, and whose clock shows 0 at the first step.
pub fn write_rawvf(recording: &Recording) -> Vec<u8> {
    let mut text = String::new();
    write_video(recording, &mut text).expect("a String takes any amount");
    text.into_bytes()
}

fn write_video(recording: &Recording, text: &mut String) -> fmt::Result {
    let (layout, size) = (&recording.layout, recording.layout.size());
    let stated = |figure| Claim::stated(&recording.claims, figure);
    let level = RankedLevel::of(layout).map_or("Custom", RankedLevel::title);
    let mode = MODES.iter().find(|&&(mode, _)| mode == recording.mode);
    writeln!(text, "RawVF_Version: Rev6")?;
    writeln!(text, "Program: {}", recording.program.to_field())?;
    writeln!(text, "Player: {}", recording.player.to_field())?;
    writeln!(text, "Level: {level}")?;
    writeln!(text, "Width: {}\nHeight: {}", size.cols(), size.rows())?;
    writeln!(text, "Mines: {}", layout.mines())?;
    writeln!(
        text,
        "Marks: {}",
        if recording.has_marks { "On" } else { "Off" }
    )?;
    writeln!(text, "Time: {}", Seconds(stated(Figure::Time)))?;
    writeln!(text, "BBBV: {}", stated(Figure::Bbbv))?;
    if let Some(started) = recording.started {
        writeln!(text, "Timestamp: {started}")?;
    }
    match mode {
        Some((_, word)) => writeln!(text, "Mode: {word}")?,
        None => writeln!(text, "Mode: Lucky\n{EXACT_MODE}: {}", recording.mode.code())?,
    }
    writeln!(text, "Board:")?;
    for row in layout.symbols().chunks(size.cols() as usize) {
        text.extend(
            row.iter()
                .map(|&cell| if cell == Layout::MINE { '*' } else { '0' }),
        );
        text.push('\n');
    }
    writeln!(text, "Events:")?;
    (recording.events.iter()).try_for_each(|event| write_event(event, recording.square, text))
}

/// Some viewers take every cell to be of the usual size, so the points are scaled to that.
fn write_event(event: &MouseEvent, square: u8, text: &mut String) -> fmt::Result {
    let usual = i64::from(Recording::USUAL_SQUARE);
    let scaled = |pixels: i32| (i64::from(pixels) * usual).div_euclid(square.into());
    let [x, y] = [event.at.x, event.at.y].map(|pixels| scaled(pixels).clamp(-9999, 9999));
    let [col, row] = [x, y].map(|pixels| pixels.div_euclid(usual) + 1);
    let (time, word) = (Seconds(event.time.into()), event.kind.word());
    writeln!(text, "{time} {word} {col} {row} ({x} {y})")
}

/// Milliseconds, which display as seconds.
struct Seconds(i64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, time) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        write!(f, "{sign}{}.{:03}", time / 1000, time % 1000)
    }
}
