//! Finds out why an answer did not come in time: a slow bot needs another cure than a full buffer.

use std::fmt;
use std::time::Duration;

use demine_protocol::umi::BotReply;

use super::ArenaError;
use super::process::{Process, Silence};
use crate::quote;

/// How long a late bot has to show that it is reading its input.
const TIME_TO_READ: Duration = Duration::from_millis(200);
/// How long one that does has to empty its buffers once that input ends. A later answer is more
/// likely that of a slow bot which reads in the background.
const TIME_TO_FLUSH: Duration = Duration::from_millis(300);

/// A limit on a bot's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeLimit {
    /// For each answer to `go`.
    Movetime(Duration),
    /// For `umiok`, and for each `readyok`.
    Startup(Duration),
}

impl TimeLimit {
    /// The words in which messages advise raising the movetime, for an interface to say how.
    pub const LONGER_MOVETIME: &str = "a longer movetime";
    /// The same for the start-up limit.
    pub const LONGER_STARTUP: &str = "a longer start-up limit";

    pub(crate) fn longer(self) -> &'static str {
        match self {
            Self::Movetime(_) => Self::LONGER_MOVETIME,
            Self::Startup(_) => Self::LONGER_STARTUP,
        }
    }
}

impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Movetime(time) => write!(f, "{} ms", time.as_millis()),
            Self::Startup(time) => write!(f, "the start-up limit of {} ms", time.as_millis()),
        }
    }
}

/// Why a bot was late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lateness {
    /// It was still at work.
    Busy,
    /// It went on reading, and its answer came out when its input ended.
    Buffered,
    /// It went on reading, and never answered.
    Mute,
}

impl Lateness {
    /// Watches `process`, which has just missed `limit` and is of no use afterwards. Also says what
    /// happened.
    pub fn diagnose(process: &mut Process, limit: TimeLimit) -> Result<(Self, String), ArenaError> {
        let (missed, so_far) = (describe_miss(process, limit), process.time_taken());
        let has_begun_a_line = !process.unfinished().is_empty();
        process.offer_a_space();
        match listen(process, TIME_TO_READ)? {
            Ok(_) => {
                let taken = (so_far + process.time_taken()).as_millis();
                return Ok((
                    Self::Busy,
                    format!("{missed}, but one came after {taken} ms"),
                ));
            }
            Err(Silence::Late) if !process.has_unread_input() => process.close_input(),
            Err(_) => return Ok((Self::Busy, missed)),
        }
        Ok(match listen(process, TIME_TO_FLUSH)? {
            Ok(_) if has_begun_a_line => (Self::Buffered, missed),
            Ok(line) => (
                Self::Buffered,
                format!("it sent {line} only after {limit}, when its input was closed"),
            ),
            Err(Silence::Ended) => (Self::Mute, missed),
            Err(_) => (Self::Busy, missed),
        })
    }

    /// What to do about it.
    pub fn advice(self, limit: TimeLimit) -> String {
        let longer = limit.longer();
        match self {
            Self::Busy => format!("unless it hangs, it is just slow and needs {longer}"),
            Self::Buffered => "it does not flush its output after each whole line, or it waits \
                               for its input buffer to fill (Debian's awk needs -W interactive)"
                .to_owned(),
            Self::Mute => format!(
                "it went on reading, so unless it needs {longer}, it overlooked the request or \
                 did not flush its answer"
            ),
        }
    }
}

/// Says what can be seen at once of a `process` that has missed `limit`.
pub(crate) fn describe_miss(process: &Process, limit: TimeLimit) -> String {
    let detail = match process.unfinished() {
        _ if process.is_not_reading() => ", and it did not read its input".to_owned(),
        [] => String::new(),
        line => format!(", and the line {} never ended", quote(line)),
    };
    format!("no answer came within {limit}{detail}")
}

/// `line` in quotes, unless a bot may send it at any time.
pub(crate) fn spoken(line: &[u8]) -> Option<String> {
    BotReply::read(line).is_answer().then(|| quote(line))
}

/// The first answer within `time`, in quotes.
fn listen(process: &mut Process, time: Duration) -> Result<Result<String, Silence>, ArenaError> {
    process.start_clock(time);
    match process.receive(spoken) {
        Err(Silence::Stopped) => Err(ArenaError::Stopped),
        heard => Ok(heard),
    }
}
