//! Python's file objects as Rust's readers and writers, and text that a writer makes.

use std::io::{self, Cursor, Read, Write};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::callbacks::callback;

/// Reads a file object, of bytes or of text. Python does the waiting, so it answers Ctrl-C.
pub struct FileSource {
    /// Its `read1`, which does not wait for more than has come, or else its `read`.
    read: Py<PyAny>,
    unread: Cursor<Vec<u8>>,
}

impl FileSource {
    pub fn new(file: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self {
            read: file
                .getattr("read1")
                .or_else(|_| file.getattr("read"))?
                .unbind(),
            unread: Cursor::default(),
        })
    }

    fn fetch(&self, py: Python<'_>, most: usize) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let chunk = self.read.bind(py).call1((most,))?;
        Ok(match chunk.cast::<PyString>() {
            Ok(text) => text.to_str()?.into(),
            Err(_) => chunk.cast::<PyBytes>()?.as_bytes().into(),
        })
    }
}

impl Read for FileSource {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let chunk = Python::attach(|py| callback(py, || self.fetch(py, buffer.len())));
            self.unread = Cursor::new(chunk.map_err(io::Error::other)?);
        }
        self.unread.read(buffer)
    }
}

/// Writes to a buffered binary file object.
pub struct FileSink<'py>(pub Bound<'py, PyAny>);

impl Write for FileSink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.call_method1("write", (bytes,));
        written.map(|_| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0
            .call_method0("flush")
            .map(drop)
            .map_err(io::Error::other)
    }
}

/// The text that `write` writes.
pub fn written<E>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<String, E> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
