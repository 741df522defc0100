//! Pictures, wherever a position is taken.

use demine_core::Setup;
use demine_screenshot::{MAX_PIXELS, Screenshot, Unreadable, take_picture};
use numpy::PyReadonlyArray3;
use numpy::ndarray::Axis;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::callbacks::callback;
use crate::errors::{OrRaise, malformed, warn};
use crate::interrupts::long_call;

const ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

/// The position in `source`, if that is a picture: its file's path or bytes, or an array of rows of pixels.
pub fn of_source(source: &Bound<'_, PyAny>) -> PyResult<Option<Setup>> {
    let py = source.py();
    let is_a_path = match source.cast::<PyString>() {
        Ok(text) => text.to_str()?.rsplit_once('.').is_some_and(|(_, own)| {
            ENDINGS
                .iter()
                .any(|ending| own.eq_ignore_ascii_case(ending))
        }),
        Err(_) if source.cast::<numpy::PyArray2<i8>>().is_ok() => return Ok(None),
        Err(_) => source.hasattr(intern!(py, "__fspath__"))?,
    };
    if is_a_path {
        let path: std::path::PathBuf = source.extract()?;
        let named = |cause: std::io::Error| {
            std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
        };
        let file = take_picture(&mut std::io::BufReader::new(
            std::fs::File::open(&path).map_err(named)?,
        ))
        .map_err(named)?;
        let file = file.ok_or_else(|| {
            malformed(format_args!(
                "{} is no PNG, JPEG or WebP; read_positions reads other files",
                path.display()
            ))
        })?;
        return of_file(py, &file).map(Some);
    } else if let Ok(bytes) = source.cast::<PyBytes>() {
        return of_file(py, bytes.as_bytes()).map(Some);
    } else if !source.hasattr(intern!(py, "__array_interface__"))? {
        return Ok(None);
    }
    let array = callback(py, || {
        py.import("numpy")?.call_method1("asarray", (source,))
    })?;
    if array.getattr("ndim")?.extract::<usize>()? != 3 {
        return Ok(None);
    }
    let wrong = || malformed("a picture is an array of uint8, with rows of pixels in RGB or RGBA");
    let array = array
        .extract::<PyReadonlyArray3<u8>>()
        .map_err(|_| wrong())?;
    let (height, width, 3 | 4) = array.as_array().dim() else {
        return Err(wrong());
    };
    if height as u64 * width as u64 > MAX_PIXELS {
        return Err(Unreadable::TooLarge).or_raise();
    }
    let pixels = Vec::from_iter(
        array
            .as_array()
            .slice_axis(Axis(2), (..3).into())
            .iter()
            .copied(),
    );
    told(
        py,
        long_call(py, || Screenshot::of_pixels(width as u32, pixels))?,
    )
    .map(Some)
}

pub fn of_file(py: Python<'_>, file: &[u8]) -> PyResult<Setup> {
    told(py, long_call(py, || Screenshot::read(file))?)
}

fn told(py: Python<'_>, read: Result<Screenshot, Unreadable>) -> PyResult<Setup> {
    let read = read.or_raise()?;
    callback(py, || warn(py, read.notes().into_iter()))?;
    Ok(Setup::new(read.position().clone(), read.mines()))
}
