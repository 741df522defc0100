//! The constants that stand for rule sets, levels and the like. Each is a place in a list.

use super::error::{CallResult, bad_argument};

/// The one of `all` that the argument `name` numbers, with a constant that starts with `prefix`.
pub(super) fn numbered<T: Copy>(all: &[T], number: u32, name: &str, prefix: &str) -> CallResult<T> {
    let accepted = || format!("a {prefix}_*, 0 to {}", all.len() - 1);
    let found = all.get(number as usize).copied();
    found.ok_or_else(|| bad_argument(name, number, &accepted()))
}

/// The constant for `value`, which is one of `all`.
pub(super) fn number_of<T: PartialEq>(all: &[T], value: T) -> i32 {
    let place = all.iter().position(|one| *one == value);
    place.expect("the list has them all") as i32
}
