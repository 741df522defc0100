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

mod analysis_link;
mod bitmap;
mod bytes;
mod dot_mine;
mod error;
mod exercism;
mod format;
mod grid;
mod in_text;
mod json;
mod layout;
mod mbf;
mod mbf_hex;
mod metasweeper;
mod only_boards;
mod pasted;
mod position;
mod position_reader;
mod position_writer;
mod preamble;
mod pttacg;
mod rawvf;
mod reader;
pub(crate) mod recording;
mod tatham;
mod tatham_mask;
mod text;
mod text_boards;
mod url;
mod uva;
mod writer;

pub use error::{ReadError, Remedy, WriteError};
pub use format::Format;
pub use in_text::{board_in_text, position_in_text};
pub use only_boards::holds_only_boards;
pub use pasted::{Legend, NotALegend};
pub use position::read_position;
pub use position_reader::PositionReader;
pub use position_writer::{PositionFormat, write_position};
pub use reader::BoardReader;
pub use writer::BoardWriter;
