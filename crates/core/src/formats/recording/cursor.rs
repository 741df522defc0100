//! Reading the big-endian fields of a binary file, with the byte for every fault.
//!
//! A field is looked at only once its bytes are known to be there, so no count sets memory aside.

use std::fmt::Display;

use super::format::ReplayFormat;
use crate::formats::error::{ReadError, Result};
use crate::{Cell, Layout, Size};

#[derive(Clone)]
pub struct ByteCursor<'a> {
    format: ReplayFormat,
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: usize,
    is_section: bool,
}

impl<'a> ByteCursor<'a> {
    pub fn new(file: &'a [u8], format: ReplayFormat) -> Self {
        Self {
            format,
            rest: file,
            end: file.len(),
            is_section: false,
        }
    }

    /// The offset in the file of the next byte.
    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[cold]
    pub fn error_at(&self, offset: usize, cause: impl Display) -> ReadError {
        ReadError::Binary {
            byte: offset as u64 + 1,
            cause: format!("in this {} file, {cause}", self.format),
        }
    }

    /// An error in the `length` bytes that were just read.
    pub fn error_behind(&self, length: usize, cause: impl Display) -> ReadError {
        self.error_at(self.offset() - length, cause)
    }

    #[cold]
    pub fn cut_off(&self, what: &str) -> ReadError {
        if self.is_section {
            return self.error_at(self.end, format_args!("a section ends within {what}"));
        }
        ReadError::Binary {
            byte: self.end as u64 + 1,
            cause: format!("the {} file is cut off in {what}", self.format),
        }
    }

    #[inline]
    pub fn take(&mut self, length: usize, what: &str) -> Result<&'a [u8]> {
        let split = self.rest.split_at_checked(length);
        let taken;
        (taken, self.rest) = split.ok_or_else(|| self.cut_off(what))?;
        Ok(taken)
    }

    /// The next `length` bytes, to be read on their own.
    pub fn section(&mut self, length: usize, what: &str) -> Result<Self> {
        Ok(Self {
            format: self.format,
            rest: self.take(length, what)?,
            end: self.offset(),
            is_section: true,
        })
    }

    #[inline]
    pub fn array<const LENGTH: usize>(&mut self, what: &str) -> Result<[u8; LENGTH]> {
        let split = self.rest.split_first_chunk();
        let taken;
        (taken, self.rest) = split.ok_or_else(|| self.cut_off(what))?;
        Ok(*taken)
    }

    #[inline]
    pub fn u8(&mut self, what: &str) -> Result<u8> {
        self.array(what).map(u8::from_be_bytes)
    }

    #[inline]
    pub fn u16(&mut self, what: &str) -> Result<u16> {
        self.array(what).map(u16::from_be_bytes)
    }

    #[inline]
    pub fn i16(&mut self, what: &str) -> Result<i16> {
        self.array(what).map(i16::from_be_bytes)
    }

    /// Three bytes, which hold no negative number.
    #[inline]
    pub fn u24(&mut self, what: &str) -> Result<i32> {
        let [high, middle, low] = self.array(what)?;
        Ok(i32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self, what: &str) -> Result<u32> {
        self.array(what).map(u32::from_be_bytes)
    }

    /// The bytes before the next `end`, which is passed too.
    pub fn until(&mut self, end: u8, what: &str) -> Result<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| byte == end);
        let length = length.ok_or_else(|| self.cut_off(what))?;
        Ok(&self.take(length + 1, what)?[..length])
    }

    /// The bytes after one that gives their number.
    pub fn short_text(&mut self, what: &str) -> Result<&'a [u8]> {
        let length = self.u8(what)?;
        self.take(length.into(), what)
    }

    /// A size in two bytes, which `sides` turns into rows and columns, and then the number of mines.
    pub fn board(&mut self, sides: fn(u32, u32) -> (u32, u32)) -> Result<(Size, u32)> {
        let [first, second] = self.array("the board's size")?;
        let (rows, cols) = sides(first.into(), second.into());
        let size = Size::new(rows, cols).map_err(|error| self.error_behind(2, error))?;
        let mines = self.u16("the number of mines")?.into();
        if mines > size.area() {
            let cause = format_args!("{mines} mines are too many for a board of {size}");
            return Err(self.error_behind(2, cause));
        }
        Ok((size, mines))
    }

    /// The mines of a board in two bytes each, which `place` turns into a cell.
    pub fn mines(&mut self, board: (Size, u32), place: fn(u32, u32) -> Cell) -> Result<Layout> {
        let ((size, mines), start) = (board, self.offset());
        let mut listed = 0;
        let pairs = self.take(2 * mines as usize, "the mines")?.chunks_exact(2);
        let cells = pairs.map(|pair| {
            listed += 1;
            place(pair[0].into(), pair[1].into())
        });
        Layout::new(size, cells).map_err(|error| self.error_at(start + 2 * (listed - 1), error))
    }

    /// The side of a cell in pixels.
    pub fn square(&mut self) -> Result<u8> {
        match self.u8("the size of a cell")? {
            0 => Err(self.error_behind(1, "a cell is 0 pixels wide")),
            square => Ok(square),
        }
    }

    /// The error for the code of an event, which was `length` bytes back.
    pub fn unknown_event(&self, length: usize, code: u8) -> ReadError {
        self.error_behind(length, format_args!("no event has the code {code}"))
    }
}
