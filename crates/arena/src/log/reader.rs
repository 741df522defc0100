use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use demine_core::text::LineBuffer;
use serde_json::Value;

use super::{Header, Record};
use crate::{ArenaError, LineError, MAX_GAMES, MatchResults, quote};

/// The longest line of a log, in bytes before its newline; more than any record takes.
const MAX_LINE: usize = 2 << 20;

/// One line of a log.
#[allow(
    clippy::large_enum_variant,
    reason = "there is one at a time, and nearly all are records"
)]
pub enum Entry<'a> {
    Header(Box<Header>),
    Record(Record<'a>),
}

/// Streams the entries of a log.
pub struct Reader<'a, R> {
    path: &'a Path,
    source: R,
    line_number: u64,
    has_header: bool,
}

impl<'a, R: Read> Reader<'a, R> {
    /// A reader of `source`, which messages call `path`.
    pub fn new(path: &'a Path, source: R) -> Self {
        Self {
            path,
            source,
            line_number: 0,
            has_header: false,
        }
    }

    /// Hands every entry to `visit`, whose refusal becomes an error that names the line.
    ///
    /// A last line that a killed run left half written is skipped, and its length returned.
    pub fn read(
        mut self,
        mut visit: impl FnMut(Entry<'_>) -> Result<(), LineError>,
    ) -> Result<u64, ArenaError> {
        let mut lines = LineBuffer::with_limit(MAX_LINE);
        let unreadable =
            |error| ArenaError::cannot(format_args!("read {}", self.path.display()))(error);
        while let Some(line) = lines.read_line(&mut self.source).map_err(unreadable)? {
            self.line_number += 1;
            let too_long = "the line is longer than 2 MiB, which no line of a log is";
            let (line, is_ended) = line.map_err(|_| self.refuse(too_long.to_owned().into()))?;
            if line.trim_ascii().is_empty() {
                continue;
            }
            let visited = match parse(line.trim_ascii_end()) {
                Ok(entry) if self.has_header || matches!(entry, Entry::Header(_)) => visit(entry),
                Ok(_) => Err("a log starts with its header, not with a game"
                    .to_owned()
                    .into()),
                Err(_) if !is_ended && self.is_torn(line) => return Ok(line.len() as u64),
                Err(why) => Err(why.into()),
            };
            visited.map_err(|why| self.refuse(why))?;
            self.has_header = true;
        }
        Ok(0)
    }

    /// Whether a last line stops short. No other kind of file may pass for that, since a run that
    /// resumes cuts a torn line off.
    fn is_torn(&self, line: &[u8]) -> bool {
        let opening = format!("{{\"format\":\"{}\"", Header::FORMAT);
        let opens_a_log = opening
            .bytes()
            .zip(line)
            .all(|(ours, &found)| ours == found);
        (self.has_header || opens_a_log) && serde_json::from_slice::<Value>(line).is_err()
    }

    fn refuse(&self, why: LineError) -> ArenaError {
        ArenaError::Log {
            path: self.path.to_owned(),
            line: self.line_number,
            why,
        }
    }
}

/// The records of the log in `source` as a JSON array: of each bot's game only the latest try, and that once.
pub fn records_that_count(path: &Path, source: impl Read) -> Result<String, ArenaError> {
    let (mut results, mut records) = (MatchResults::default(), BTreeMap::new());
    Reader::new(path, source).read(|entry| {
        results.enter(&entry)?;
        if let Entry::Record(record) = entry {
            let key = (record.game, record.bot.to_string());
            if records
                .get(&key)
                .is_none_or(|known: &Record<'_>| known.redo < record.redo)
            {
                records.insert(key, record.into_owned());
            }
        }
        Ok(())
    })?;
    Ok(
        serde_json::to_string(&Vec::from_iter(records.values()))
            .expect("numbers and text are JSON"),
    )
}

fn parse(line: &[u8]) -> Result<Entry<'_>, String> {
    let error = match serde_json::from_slice::<Record<'_>>(line) {
        Ok(record) if (1..=MAX_GAMES).contains(&record.game) => return Ok(Entry::Record(record)),
        Ok(record) => format!("games are numbered 1 to {MAX_GAMES}, not {}", record.game),
        Err(error) => error.to_string().replace("line 1 column", "column"),
    };
    match serde_json::from_slice::<Value>(line) {
        Ok(value) if value.get("format").is_some() => {
            Ok(Entry::Header(Header::from_json(value)?.into()))
        }
        _ if line.starts_with(b"\xff\xfe") || line.starts_with(b"\xfe\xff") => {
            Err("the file is UTF-16, and a log is UTF-8; iconv -f UTF-16 converts it".to_owned())
        }
        _ => Err(format!(
            "{} is no line of an arena log: {error}",
            quote(line.trim_ascii())
        )),
    }
}
