//! The one place that deals with NULL, panics, and the memory of the caller.

use std::borrow::{Borrow, Cow};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Once, OnceLock};

use demine_core::{Cell, Position, Size};

use super::error::{CallError, CallResult, DEMINE_ERROR_INTERNAL, DEMINE_ERROR_NULL};

/// Runs the body of an exported function, and turns its failure or panic into an error code.
pub(super) fn answer(body: impl FnOnce() -> CallResult<i32>) -> i32 {
    // After a panic a handle may hold a half-played move, which is wrong but safe to use and free.
    match quietly(|| panic::catch_unwind(AssertUnwindSafe(body))) {
        Ok(Ok(result)) => result,
        Ok(Err(failure)) => failure.report(),
        Err(panic) => {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let cause = owned.or(panic.downcast_ref::<&str>().copied());
            let message = format!("a bug in demine: {}", cause.unwrap_or("cause unknown"));
            CallError::new(DEMINE_ERROR_INTERNAL, message).report()
        }
    }
}

/// Keeps Rust from printing a panic in `work`; panics elsewhere in the program print as before.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    type Hook = Box<dyn Fn(&panic::PanicHookInfo<'_>) + Send + Sync>;
    // The hook captures nothing, so that a leak checker finds no allocation of ours at exit.
    static USUAL_HOOK: OnceLock<Hook> = OnceLock::new();
    static INSTALL: Once = Once::new();
    thread_local!(static QUIET: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

    if !INSTALL.is_completed() && !std::thread::panicking() {
        INSTALL.call_once(|| {
            USUAL_HOOK.get_or_init(panic::take_hook);
            panic::set_hook(Box::new(|panic| {
                if !QUIET.get() {
                    USUAL_HOOK.wait()(panic);
                }
            }));
        });
    }
    QUIET.set(true);
    let result = work();
    QUIET.set(false);
    result
}

/// The argument called `name`, unless it is NULL.
pub(super) fn given<T>(argument: Option<T>, name: &str) -> CallResult<T> {
    argument.ok_or_else(|| CallError::new(DEMINE_ERROR_NULL, format_args!("{name} is NULL")))
}

/// Runs a constructor: `*out` becomes a new handle, or NULL if `make` fails.
pub(super) fn construct<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    make: impl FnOnce() -> CallResult<T>,
) -> i32 {
    answer(|| {
        let handle = given(out, "out")?.write(None);
        *handle = Some(Box::new(make()?));
        Ok(0)
    })
}

/// Runs a function whose answer is too wide for its result, and so goes to `*out`.
pub(super) fn provide<T>(
    out: Option<&mut MaybeUninit<T>>,
    find: impl FnOnce() -> CallResult<T>,
) -> i32 {
    answer(|| {
        given(out, "out")?.write(find()?);
        Ok(0)
    })
}

/// Reads the text argument called `name`. Bytes that are not UTF-8 become a character that no
/// notation has, so that the error can name their cell.
///
/// # Safety
///
/// `text` is NULL, or ends with a NUL and stays as it is during `'call`.
pub(super) unsafe fn read_text<'call>(
    text: *const c_char,
    name: &str,
) -> CallResult<Cow<'call, str>> {
    let text = given((!text.is_null()).then_some(text), name)?;
    // SAFETY: it is not NULL, and the caller vouches for the NUL.
    let text = unsafe { CStr::from_ptr(text) };
    Ok(text.to_string_lossy())
}

/// Reads the array argument called `name`, which may be NULL if it is empty.
///
/// # Safety
///
/// `start` is NULL, or may be read for `length` elements and stays as it is during `'call`.
pub(super) unsafe fn read_array<'call, T>(
    start: *const T,
    length: usize,
    name: &str,
) -> CallResult<&'call [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    let start = given((!start.is_null()).then_some(start), name)?;
    // SAFETY: it is not NULL, and the caller vouches for the length.
    Ok(unsafe { std::slice::from_raw_parts(start, length) })
}

/// Reads the argument `cells`: a position as a byte for each cell.
///
/// # Safety
///
/// If a board can have that size, `cells` is as [`read_array`] requires for `rows * cols` bytes.
pub(super) unsafe fn read_cells(cells: *const u8, rows: u32, cols: u32) -> CallResult<Position> {
    let size = Size::new(rows, cols)?;
    // SAFETY: the caller vouches for them.
    let codes = unsafe { read_array(cells, size.area() as usize, "cells") }?;
    Ok(Position::from_codes(size, codes)?)
}

/// The caller's array, to be filled as far as it goes.
pub(super) struct Buffer<T> {
    start: *mut T,
    capacity: usize,
}

impl<T> Buffer<T> {
    /// # Safety
    ///
    /// `start` is NULL, or may be written for `capacity` elements while the buffer lives.
    pub(super) unsafe fn new(start: *mut T, capacity: usize, name: &str) -> CallResult<Self> {
        if start.is_null() && capacity > 0 {
            let message = format!("{name} is NULL, but cap is {capacity} rather than 0");
            return Err(CallError::new(DEMINE_ERROR_NULL, message));
        }
        Ok(Self { start, capacity })
    }

    /// Writes the first `items`, and returns how many there are in all.
    pub(super) fn fill(&mut self, items: impl IntoIterator<Item = T>) -> i32 {
        let mut count = 0;
        for item in items {
            self.put(count, item);
            count += 1;
        }
        i32::try_from(count).expect("no board has two billion of anything")
    }

    fn put(&mut self, index: usize, item: T) {
        if index < self.capacity {
            // SAFETY: `new` was promised room for `capacity` elements.
            unsafe { self.start.add(index).write(item) };
        }
    }
}

impl Buffer<u8> {
    /// Lets `write` fill in the first cells of a board of `size`, and returns how many there are in all.
    pub(super) fn cover(&mut self, size: Size, write: impl FnOnce(&mut [u8])) -> i32 {
        let length = self.capacity.min(size.area() as usize);
        if length > 0 {
            // SAFETY: `new` was promised room for that many, and they are set before they are lent.
            write(unsafe {
                self.start.write_bytes(0, length);
                std::slice::from_raw_parts_mut(self.start, length)
            });
        }
        size.area().cast_signed()
    }
}

impl Buffer<c_char> {
    /// Writes `text` as `snprintf` would, and returns its length.
    pub(super) fn print(&mut self, text: impl IntoIterator<Item = u8>) -> i32 {
        let length = self.fill(text.into_iter().map(|byte| c_char::from_ne_bytes([byte])));
        self.put(self.capacity.saturating_sub(1).min(length as usize), 0);
        length
    }
}

/// Runs a function that answers with a list of cells: writes the first of them into the caller's two
/// arrays, and returns how many there are in all.
///
/// # Safety
///
/// Both arrays are as [`Buffer::new`] requires.
pub(super) unsafe fn list_cells<Cells: IntoIterator<Item: Borrow<Cell>>>(
    rows: *mut u32,
    cols: *mut u32,
    capacity: usize,
    find: impl FnOnce() -> CallResult<Cells>,
) -> i32 {
    answer(|| {
        // SAFETY: the caller vouches for both.
        let (mut rows, mut cols) = unsafe {
            (
                Buffer::new(rows, capacity, "rows")?,
                Buffer::new(cols, capacity, "cols")?,
            )
        };
        Ok(
            rows.fill(find()?.into_iter().enumerate().map(|(index, cell)| {
                cols.put(index, cell.borrow().col());
                cell.borrow().row()
            })),
        )
    })
}

/// Runs a function that answers with a result and with a cell, which goes to `*row` and `*col`.
pub(super) fn point_out(
    row: Option<&mut MaybeUninit<u32>>,
    col: Option<&mut MaybeUninit<u32>>,
    find: impl FnOnce() -> CallResult<(i32, Cell)>,
) -> i32 {
    answer(|| {
        let (row, col) = (given(row, "row")?, given(col, "col")?);
        let (result, cell) = find()?;
        row.write(cell.row());
        col.write(cell.col());
        Ok(result)
    })
}

#[cfg(test)]
mod tests {
    use super::super::error::demine_last_error;
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_with_its_cause() {
        let count = std::hint::black_box(7);
        assert_eq!(answer(|| panic!("{count} mines")), DEMINE_ERROR_INTERNAL);
        // SAFETY: the message ends with a NUL.
        let message = unsafe { read_text(demine_last_error(), "message") };
        assert_eq!(message.unwrap(), "a bug in demine: 7 mines");
    }

    #[test]
    fn a_constructor_that_panics_leaves_null() {
        let mut out = MaybeUninit::new(None::<Box<u8>>);
        let result = construct(Some(&mut out), || panic!("no mines"));
        assert_eq!(result, DEMINE_ERROR_INTERNAL);
        // SAFETY: it was initialised from the start.
        assert_eq!(unsafe { out.assume_init() }, None);
    }
}
