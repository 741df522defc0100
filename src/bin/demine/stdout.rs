//! Standard output, whose failures can be told from those of any other file.

use std::io::{self, ErrorKind, Write};

/// Standard output. It holds nothing back, so many small writes need a buffer around it.
pub struct Stdout(Box<dyn Write>);

/// A write to standard output has failed. Wrappers hide this error, but show its source.
#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output")]
struct Unwritten(#[source] SystemCause);

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct SystemCause(io::Error);

impl Stdout {
    pub fn open() -> Self {
        // The standard library's handle reports success where the file is not open for writing.
        #[cfg(unix)]
        if let Ok(file) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
            return Self(Box::new(std::fs::File::from(file)));
        }
        Self(Box::new(io::stdout()))
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes).map_err(unwritten)?;
        self.flush().map(|()| written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(unwritten)
    }
}

fn unwritten(cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), Unwritten(SystemCause(cause)))
}

/// Writes `text`, unless nobody reads it any more. The command goes on to its own exit status.
pub fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    match Stdout::open().write_all(text.as_ref()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Whether `error` only says that the reader has gone, as `head` does once it has enough.
pub fn is_closed(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref())
        .any(|SystemCause(cause)| cause.kind() == ErrorKind::BrokenPipe)
}
