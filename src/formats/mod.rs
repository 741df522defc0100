//! The files in which people exchange boards and positions.
//!
//! ```
//! use demine::formats::{BoardReader, BoardWriter, Format};
//!
//! let mut converted = Vec::new();
//! let mut writer = BoardWriter::new(&mut converted, Format::MbfHex);
//! for board in BoardReader::new("..x\n...\n".as_bytes()) {
//!     writer.write(&board?)?;
//! }
//! assert_eq!(converted, b"03 02 00 01 02 00\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitmap;
mod error;
mod exercism;
mod format;
mod grid;
mod json;
mod layout;
mod mbf;
mod mbf_hex;
mod position;
mod pttacg;
mod rawvf;
mod reader;
mod tatham;
mod text;
mod uva;
mod writer;

pub use error::{ReadError, WriteError};
pub use format::Format;
pub use position::read_position;
pub use reader::BoardReader;
pub use writer::BoardWriter;
