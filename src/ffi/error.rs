//! Error codes, and each thread's latest message.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;

use demine_core::{ErrorKind, HasKind};

/// A pointer is NULL.
pub const DEMINE_ERROR_NULL: i32 = -1;
/// An argument names no rule set, level, format or element of a list, or is not a value that an option takes.
pub const DEMINE_ERROR_BAD_ARGUMENT: i32 = -2;
/// A cell is not on the board.
pub const DEMINE_ERROR_OUT_OF_RANGE: i32 = -3;
/// The rows or the columns are too few or too many.
pub const DEMINE_ERROR_BAD_SIZE: i32 = -4;
/// The rules do not deal this number of mines.
pub const DEMINE_ERROR_BAD_MINE_COUNT: i32 = -5;
/// The text or the bytes are not a layout, or not a position.
pub const DEMINE_ERROR_BAD_BOARD: i32 = -6;
/// The game has been won or lost.
pub const DEMINE_ERROR_GAME_OVER: i32 = -7;
/// The rules lay the mines at the first step, which has not been made.
pub const DEMINE_ERROR_NOT_DEALT: i32 = -8;
/// No layout of the kind that was asked for was found within the budget.
pub const DEMINE_ERROR_GAVE_UP: i32 = -9;
/// No layout fits the position and its number of mines.
pub const DEMINE_ERROR_IMPOSSIBLE: i32 = -10;
/// The value asked for does not exist, such as the seed of a loaded game.
pub const DEMINE_ERROR_UNAVAILABLE: i32 = -11;
/// A bug in the library. Free the handles that the call could have changed.
pub const DEMINE_ERROR_INTERNAL: i32 = -12;
/// There is no move to undo, or none to redo.
pub const DEMINE_ERROR_NO_MOVE: i32 = -13;
/// The text is not a saved game: it is cut short, altered, or from a later release.
pub const DEMINE_ERROR_BAD_SAVE: i32 = -14;

/// The room for a message and its NUL. With a fixed size a thread's message needs no destructor,
/// so it still works in an `atexit` handler, and does not keep the library from being unloaded.
const MESSAGE_ROOM: usize = 512;

thread_local! {
    static LAST_MESSAGE: Cell<[u8; MESSAGE_ROOM]> = const { Cell::new([0; MESSAGE_ROOM]) };
}

/// What an error code means in general. The text is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn demine_strerror(code: i32) -> *const c_char {
    let meaning = match code {
        0.. => c"no error",
        DEMINE_ERROR_NULL => c"a pointer is NULL",
        DEMINE_ERROR_BAD_ARGUMENT => c"an argument has a value that means nothing",
        DEMINE_ERROR_OUT_OF_RANGE => c"the cell is not on the board",
        DEMINE_ERROR_BAD_SIZE => c"the rows or columns are too few or too many",
        DEMINE_ERROR_BAD_MINE_COUNT => c"the mines are too few or too many",
        DEMINE_ERROR_BAD_BOARD => c"the text is not a board",
        DEMINE_ERROR_GAME_OVER => c"the game is over",
        DEMINE_ERROR_NOT_DEALT => c"the mines are not laid before the first step",
        DEMINE_ERROR_GAVE_UP => c"no such layout was found",
        DEMINE_ERROR_IMPOSSIBLE => c"no layout fits the position",
        DEMINE_ERROR_UNAVAILABLE => c"there is no such value",
        DEMINE_ERROR_INTERNAL => c"a bug in demine",
        DEMINE_ERROR_NO_MOVE => c"there is no move to undo or redo",
        DEMINE_ERROR_BAD_SAVE => c"the text is not a saved game",
        _ => c"unknown error",
    };
    meaning.as_ptr()
}

/// The cause of this thread's latest error, in UTF-8; empty if there has been none.
///
/// The text is valid until this thread's next call into the library, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn demine_last_error() -> *const c_char {
    LAST_MESSAGE.with(Cell::as_ptr).cast()
}

pub(super) type CallResult<T> = Result<T, CallError>;

/// An error on its way to the caller.
#[derive(Debug)]
pub(super) struct CallError {
    code: i32,
    message: String,
}

impl CallError {
    #[cold]
    pub(super) fn new(code: i32, message: impl Display) -> Self {
        let message = message.to_string();
        Self { code, message }
    }

    /// Makes this the thread's latest error, and returns its code.
    pub(super) fn report(mut self) -> i32 {
        while self.message.len() >= MESSAGE_ROOM {
            self.message.pop();
        }
        let mut room = [0; MESSAGE_ROOM];
        room[..self.message.len()].copy_from_slice(self.message.as_bytes());
        LAST_MESSAGE.set(room);
        self.code
    }
}

impl<E: HasKind> From<E> for CallError {
    fn from(error: E) -> Self {
        let code = match error.kind() {
            ErrorKind::OutOfRange => DEMINE_ERROR_OUT_OF_RANGE,
            ErrorKind::BadSize => DEMINE_ERROR_BAD_SIZE,
            ErrorKind::BadMineCount => DEMINE_ERROR_BAD_MINE_COUNT,
            ErrorKind::BadBoard => DEMINE_ERROR_BAD_BOARD,
            ErrorKind::GameOver => DEMINE_ERROR_GAME_OVER,
            ErrorKind::NotDealt => DEMINE_ERROR_NOT_DEALT,
            ErrorKind::GaveUp => DEMINE_ERROR_GAVE_UP,
            ErrorKind::NoMove => DEMINE_ERROR_NO_MOVE,
            ErrorKind::BadSave => DEMINE_ERROR_BAD_SAVE,
            ErrorKind::Impossible => DEMINE_ERROR_IMPOSSIBLE,
            _ => DEMINE_ERROR_BAD_ARGUMENT,
        };
        Self::new(code, error)
    }
}

/// The element at the argument `index`, of a list whose length messages call `length`.
pub(super) fn element<'a, T>(list: &'a [T], index: u32, length: &str) -> CallResult<&'a T> {
    let accepted = || format!("less than {length}, {}", list.len());
    list.get(index as usize)
        .ok_or_else(|| bad_argument("index", index, &accepted()))
}

/// A value that need not exist; `why_not` says when it does not.
pub(super) fn available<T>(value: Option<T>, why_not: &str) -> CallResult<T> {
    value.ok_or_else(|| CallError::new(DEMINE_ERROR_UNAVAILABLE, why_not))
}

/// The refusal of a `value` for the argument called `name`, which takes only what `accepted` says.
pub(super) fn bad_argument(name: &str, value: u32, accepted: &str) -> CallError {
    let message = format!("{name} is {value}, but must be {accepted}");
    CallError::new(DEMINE_ERROR_BAD_ARGUMENT, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reported(message: &str) -> String {
        CallError::new(DEMINE_ERROR_BAD_BOARD, message).report();
        let room = LAST_MESSAGE.get();
        let message = std::ffi::CStr::from_bytes_until_nul(&room).unwrap();
        message.to_str().unwrap().into()
    }

    #[test]
    fn a_message_is_cut_to_511_bytes_between_characters() {
        assert_eq!(reported(&"a".repeat(511)).len(), 511);
        assert_eq!(reported(&"a".repeat(512)).len(), 511);
        assert_eq!(reported(&"é".repeat(256)).len(), 510);
    }
}
