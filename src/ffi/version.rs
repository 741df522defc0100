//! The version of the library that a program has found at run time.

use std::ffi::c_char;

/// The library's version, such as "1.0.0". The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn demine_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The library's version as a number, to compare with `DEMINE_VERSION_NUMBER`.
#[unsafe(no_mangle)]
pub extern "C" fn demine_version_number() -> u32 {
    const fn part(digits: &str) -> u32 {
        match u32::from_str_radix(digits, 10) {
            Ok(number) if number < 1000 => number,
            _ => panic!("each part of the version has three digits at most"),
        }
    }
    const {
        part(env!("CARGO_PKG_VERSION_MAJOR")) * 1_000_000
            + part(env!("CARGO_PKG_VERSION_MINOR")) * 1000
            + part(env!("CARGO_PKG_VERSION_PATCH"))
    }
}
