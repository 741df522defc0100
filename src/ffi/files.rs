//! The file formats, on bytes in memory.

use std::ffi::{c_char, c_void};
use std::io::Cursor;
use std::mem::MaybeUninit;
use std::str::FromStr;

use demine_core::formats::{
    BoardReader, BoardWriter, Format, ReadError, position_in_text, read_position, write_position,
};
use demine_core::text::printable;
use demine_core::{Game, HasKind, Position, Sides, UnknownName};

use super::analysis::{DEMINE_MINES_UNKNOWN, mine_total};
use super::boundary::{Buffer, answer, construct, given, read_array, read_cells, read_text};
use super::error::{CallError, CallResult, DEMINE_ERROR_BAD_ARGUMENT, DEMINE_ERROR_BAD_BOARD};
use super::game::{GameHandle, rules_from};

/// The boards of a file, to be taken one after another.
pub struct ReaderHandle {
    boards: BoardReader<Cursor<Vec<u8>>>,
    /// What ended the reading, which must not pass for the end of the file at the next call.
    fault: Option<String>,
}

/// Starts to read the boards in `length` bytes of a file, which are copied.
///
/// `format` is NULL to tell the format from the content, or a name such as "mbf" or "tatham".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_reader_new(
    bytes: *const c_void,
    length: usize,
    format: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<ReaderHandle>>>>,
) -> i32 {
    construct(out, || {
        // SAFETY: the header's rule for pointers.
        let file = Cursor::new(unsafe { read_array(bytes.cast::<u8>(), length, "bytes") }?.into());
        let boards = if format.is_null() {
            BoardReader::new(file)
        } else {
            // SAFETY: the header's rule for text.
            BoardReader::with_format(file, readable(unsafe { read_format(format) }?)?)
        };
        Ok(ReaderHandle {
            boards,
            fault: None,
        })
    })
}

/// Sets `*out` to a new game on the file's next board, under one of the `DEMINE_RULES_*`. If the
/// board has a start cell, that has been stepped on.
///
/// Returns 1, or 0 after the last board, when `*out` is NULL. From where a file is damaged, and for
/// one without a board, every call is `DEMINE_ERROR_BAD_BOARD`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_reader_next(
    reader: Option<&mut ReaderHandle>,
    rules: u32,
    out: Option<&mut MaybeUninit<Option<Box<GameHandle>>>>,
) -> i32 {
    answer(|| {
        let game = given(out, "out")?.write(None);
        let (reader, rules) = (given(reader, "reader")?, rules_from(rules)?);
        match reader.boards.next() {
            Some(Ok(board)) => *game = Some(Box::new(GameHandle(Game::load(board, rules)))),
            Some(Err(fault)) => reader.fault = Some(fault.to_string()),
            None => {}
        }
        match &reader.fault {
            Some(fault) => Err(CallError::new(DEMINE_ERROR_BAD_BOARD, fault)),
            None => Ok(game.is_some().into()),
        }
    })
}

/// Frees a reader. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_reader_free(reader: Option<Box<ReaderHandle>>) {
    drop(reader);
}

/// Writes a game's layout as a file in `format`, such as "mbf" or "tatham", with the cell of
/// `demine_start` if the format keeps one. Returns its length, or `DEMINE_ERROR_NOT_DEALT`.
///
/// It is written as text is, so a NUL follows it, but "mbf" may also have NULs within its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_write_board(
    game: Option<&GameHandle>,
    format: *const c_char,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rules for text.
        let (format, mut buf) = unsafe { (read_format(format)?, Buffer::new(buf, cap, "buf")?) };
        let GameHandle(game) = given(game, "game")?;
        let mut file = Vec::new();
        BoardWriter::new(&mut file, format).write(&game.board()?)?;
        Ok(buf.print(file))
    })
}

/// Reads the position in `length` bytes of a file in any format, and writes its cells as
/// `demine_cells` does. Returns their number.
///
/// Sets `*rows` and `*cols` to its size, and `*mines` to the file's number of mines, or to
/// `DEMINE_MINES_UNKNOWN`. A position that is cut is refused, as cells cannot say so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_read_position(
    bytes: *const c_void,
    length: usize,
    rows: Option<&mut MaybeUninit<u32>>,
    cols: Option<&mut MaybeUninit<u32>>,
    mines: Option<&mut MaybeUninit<u32>>,
    buf: *mut u8,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for pointers.
        let file = unsafe { read_array(bytes.cast::<u8>(), length, "bytes") }?;
        // SAFETY: the header's rule for arrays.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        let (rows, cols) = (given(rows, "rows")?, given(cols, "cols")?);
        let mines = given(mines, "mines")?;
        let (position, total) = read_position(file)?;
        if !position.cut().is_empty() {
            let message = "the position is cut, which its cells cannot say; give its text to demine_analyze_position";
            return Err(CallError::new(DEMINE_ERROR_BAD_BOARD, message));
        }
        rows.write(position.size().rows());
        cols.write(position.size().cols());
        mines.write(total.unwrap_or(DEMINE_MINES_UNKNOWN));
        Ok(buf.cover(position.size(), |codes| position.write_codes(codes)))
    })
}

/// Writes `rows * cols` cells, as `demine_analyze_cells` takes them, as a line of text in `format`:
/// "position" or "analysis-link". Only the first can do with `DEMINE_MINES_UNKNOWN`. Returns its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_write_position(
    cells: *const u8,
    rows: u32,
    cols: u32,
    mines: u32,
    format: *const c_char,
    buf: *mut c_char,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for pointers.
        let position = unsafe { read_cells(cells, rows, cols) }?;
        // SAFETY: the header's rules for text.
        let (format, mut buf) = unsafe { (read_format(format)?, Buffer::new(buf, cap, "buf")?) };
        let mut file = Vec::new();
        write_position(&mut file, &position, mine_total(mines), format)?;
        Ok(buf.print(file))
    })
}

/// What `read` finds in `text`, in any format. A fault in text that is no link and has no options is
/// told as our `Notation` tells it, by its cell.
pub(super) fn in_any_format<Notation: FromStr<Err: HasKind>, T>(
    text: &str,
    read: impl FnOnce(&str) -> Result<T, ReadError>,
) -> CallResult<T> {
    read(text).map_err(|fault| match text.parse::<Notation>() {
        Err(fault) if !text.contains([':', '=']) => fault.into(),
        _ => fault.into(),
    })
}

/// The position in `text`, which is `cut` at these sides too, and any total that it gives.
pub(super) fn position_of(text: &str, cut: Sides) -> CallResult<(Position, Option<u32>)> {
    in_any_format::<Position, _>(text, |text| position_in_text(text, cut))
}

/// # Safety
///
/// `name` is as [`read_text`] requires.
unsafe fn read_format<F: FromStr<Err = UnknownName>>(name: *const c_char) -> CallResult<F> {
    // SAFETY: the caller vouches for it.
    let name = unsafe { read_text(name, "format") }?;
    name.parse().map_err(|names| {
        let message = format!("{names}, not '{}'", printable(name.as_bytes()));
        CallError::new(DEMINE_ERROR_BAD_ARGUMENT, message)
    })
}

fn readable(format: Format) -> CallResult<Format> {
    let message = format_args!("{format} can be written but not read");
    match format.is_readable() {
        true => Ok(format),
        false => Err(CallError::new(DEMINE_ERROR_BAD_ARGUMENT, message)),
    }
}
