//! Games that ended in a fault, which a later try may replace.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::Outcomes;
use crate::log::Record;
use crate::{ArenaError, LineError};

/// The bytes of records that stay in memory. Past that they all go to a temporary file.
const MOST_IN_MEMORY: usize = 1 << 20;

/// How the latest try at each of one bot's games ended.
#[derive(Default)]
pub struct Tries {
    pub outcomes: Outcomes,
    /// Its number, for the games that were played again.
    redos: BTreeMap<u64, u64>,
}

impl Tries {
    pub fn redo(&self, game: u64) -> u64 {
        self.redos.get(&game).copied().unwrap_or(0)
    }

    /// How many games were played again.
    pub fn redone(&self) -> u64 {
        self.redos.len() as u64
    }

    /// Takes note of a `record`, and tells whether its try is later than any before. Only a fault is ever replaced.
    pub fn enter(&mut self, record: &Record<'_>) -> Result<bool, LineError> {
        let latest = self.redo(record.game);
        match self.outcomes.get(record.game) {
            Some(known) if known.is_fault() && record.redo > latest => {}
            Some(_) if record.result.is_fault() && record.redo < latest => return Ok(false),
            Some(known) => return record.check_agrees(known).map(|()| false),
            None => {}
        }
        self.outcomes.insert(record.game, record.result);
        self.redos
            .extend((record.redo > 0).then_some((record.game, record.redo)));
        Ok(true)
    }
}

/// The records of faults, which are counted only once it is known that nothing replaces them.
pub struct HeldRecords(SpooledTempFile);

impl Default for HeldRecords {
    fn default() -> Self {
        Self(SpooledTempFile::new(MOST_IN_MEMORY))
    }
}

impl HeldRecords {
    pub fn hold(&mut self, record: &Record<'_>) -> Result<(), ArenaError> {
        let mut line = Vec::new();
        record.write(&mut line);
        self.0.write_all(&line).map_err(failed)
    }

    pub fn release(
        mut self,
        mut visit: impl FnMut(&Record<'_>) -> Result<(), LineError>,
    ) -> Result<(), ArenaError> {
        self.0.rewind().map_err(failed)?;
        BufReader::new(self.0).lines().try_for_each(|line| {
            let line = line.map_err(failed)?;
            let record = serde_json::from_str(&line).map_err(|error| failed(error.into()))?;
            visit(&record).map_err(|why| ArenaError::Request(why.to_string()))
        })
    }
}

fn failed(cause: io::Error) -> ArenaError {
    ArenaError::cannot("keep the faults in a temporary file")(cause)
}
