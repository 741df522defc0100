use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Entry, Header, Reader};
use crate::arena::{ArenaError, LineError, platform};

/// The one writer of a log. It changes nothing until it is told to [`begin`](Self::begin).
pub struct Writer {
    path: PathBuf,
    /// `None` while there is no such file, and after a failed write.
    file: Option<BufWriter<File>>,
    /// The length of the half-written line that the file ends in.
    torn: u64,
}

impl Writer {
    /// Claims `path`, which must hold nothing yet.
    pub fn fresh(path: &Path) -> Result<Self, ArenaError> {
        let writer = Self::claim(path, &mut OpenOptions::new())?;
        if writer.length() > 0 {
            return Err(ArenaError::LogExists(path.to_owned()));
        }
        Ok(writer)
    }

    /// Claims `path`, and hands whatever it holds to `visit`.
    pub fn resume(
        path: &Path,
        visit: impl FnMut(Entry<'_>) -> Result<(), LineError>,
    ) -> Result<Self, ArenaError> {
        let mut writer = Self::claim(path, OpenOptions::new().read(true))?;
        if let Some(file) = writer.file.as_ref().filter(|_| writer.length() > 0) {
            writer.torn = Reader::new(path, BufReader::new(file.get_ref())).read(visit)?;
        }
        Ok(writer)
    }

    fn claim(path: &Path, options: &mut OpenOptions) -> Result<Self, ArenaError> {
        let file = match open(path, options) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened.map_err(cannot_write(path))?),
        };
        Ok(Self {
            path: path.to_owned(),
            file,
            torn: 0,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn length(&self) -> u64 {
        let metadata = self
            .file
            .as_ref()
            .and_then(|file| file.get_ref().metadata().ok());
        metadata.map_or(0, |metadata| metadata.len())
    }

    /// Creates the file or mends its last line, and adds `header` if there is one to add.
    pub fn begin(&mut self, header: Option<&Header>) -> Result<(), ArenaError> {
        if self.file.is_none() {
            let created = open(&self.path, OpenOptions::new().create_new(true));
            self.file = Some(created.map_err(cannot_write(&self.path))?);
        }
        let (torn, whole) = (self.torn, self.length().saturating_sub(self.torn));
        self.attempt(|file| {
            if torn > 0 {
                file.get_ref().set_len(whole)?;
                file.seek(SeekFrom::End(0))?;
            }
            if whole > 0 && read_last_byte(file.get_mut())? != b'\n' {
                file.write_all(b"\n")?;
            }
            if let Some(header) = header {
                serde_json::to_writer(&mut *file, header)?;
                file.write_all(b"\n")?;
            }
            file.flush()
        })
    }

    /// Adds whole lines.
    pub fn append(&mut self, lines: &[u8]) -> Result<(), ArenaError> {
        self.attempt(|file| file.write_all(lines))
    }

    /// Hands what was added to the system, where it outlives this process.
    pub fn flush(&mut self) -> Result<(), ArenaError> {
        self.attempt(Write::flush)
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), ArenaError> {
        let written = self.file.as_mut().map_or(Ok(()), write);
        written.map_err(|cause| {
            // Nothing may follow a failed write, so that only the last line can be torn.
            drop(self.file.take().map(BufWriter::into_parts));
            cannot_write(&self.path)(cause)
        })
    }
}

fn open(path: &Path, options: &mut OpenOptions) -> io::Result<BufWriter<File>> {
    let file = platform::open_as_sole_writer(path, options)?;
    Ok(BufWriter::with_capacity(1 << 16, file))
}

/// The last byte of `file`, which is left at its end.
fn read_last_byte(file: &mut File) -> io::Result<u8> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last).map(|()| last[0])
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> ArenaError {
    ArenaError::cannot(format!("write the log {}", path.display()))
}
