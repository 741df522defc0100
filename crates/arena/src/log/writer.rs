use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Entry, Header, Reader};
use crate::{ArenaError, Interrupt, LineError, Outlet, platform};

/// The one writer of a log. It changes nothing until it is told to [`begin`](Self::begin).
pub struct Writer {
    path: PathBuf,
    /// The file until writing begins, if there is such a file.
    claimed: Option<File>,
    /// `None` before writing begins, and after a failed write.
    lines: Option<BufWriter<Box<dyn Write + Send>>>,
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
        if let Some(file) = writer.claimed.as_ref().filter(|_| writer.length() > 0) {
            writer.torn = Reader::new(path, BufReader::new(file)).read(visit)?;
        }
        Ok(writer)
    }

    fn claim(path: &Path, options: &mut OpenOptions) -> Result<Self, ArenaError> {
        let claimed = match platform::open_as_sole_writer(path, options) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened.map_err(cannot_write(path))?),
        };
        Ok(Self {
            path: path.to_owned(),
            claimed,
            lines: None,
            torn: 0,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn length(&self) -> u64 {
        let metadata = self.claimed.as_ref().and_then(|file| file.metadata().ok());
        metadata.map_or(0, |metadata| metadata.len())
    }

    /// Creates the file or mends its last line, and adds `header` if there is one to add.
    ///
    /// If the file is a pipe, a reader that pauses is waited for until `interrupt`.
    pub fn begin(
        &mut self,
        header: Option<&Header>,
        interrupt: &Interrupt,
    ) -> Result<(), ArenaError> {
        let sink = self.open(interrupt).map_err(cannot_write(&self.path))?;
        self.lines = Some(BufWriter::with_capacity(1 << 16, sink));
        self.attempt(|lines| {
            if let Some(header) = header {
                serde_json::to_writer(&mut *lines, header)?;
                lines.write_all(b"\n")?;
            }
            lines.flush()
        })
    }

    /// The way into the file, which then ends in a whole line.
    fn open(&mut self, interrupt: &Interrupt) -> io::Result<Box<dyn Write + Send>> {
        let whole = self.length().saturating_sub(self.torn);
        let mut file = match self.claimed.take() {
            Some(file) => file,
            None => platform::open_as_sole_writer(&self.path, OpenOptions::new().create_new(true))?,
        };
        if self.torn > 0 {
            file.set_len(whole)?;
            file.seek(SeekFrom::End(0))?;
        }
        if whole > 0 && read_last_byte(&mut file)? != b'\n' {
            file.write_all(b"\n")?;
        }
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Ok(Box::new(file));
        }
        Ok(Box::new(Outlet::new(file, interrupt)?))
    }

    /// Adds whole lines.
    pub fn append(&mut self, lines: &[u8]) -> Result<(), ArenaError> {
        self.attempt(|sink| sink.write_all(lines))
    }

    /// Hands what was added to the system, where it outlives this process.
    pub fn flush(&mut self) -> Result<(), ArenaError> {
        self.attempt(|lines| lines.flush())
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), ArenaError> {
        let written = self.lines.as_mut().map_or(Ok(()), |lines| write(lines));
        written.map_err(|cause| {
            // Nothing may follow a failed write, so that only the last line can be torn.
            drop(self.lines.take().map(BufWriter::into_parts));
            if Outlet::gave_up(&cause) {
                return ArenaError::LogAbandoned(self.path.clone());
            }
            cannot_write(&self.path)(cause)
        })
    }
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
