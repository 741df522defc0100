//! Names, which most programs store in the player's Windows code page without saying which.

use std::borrow::Cow;

use encoding_rs::{GB18030, WINDOWS_1252};

/// A name as it is stored. It is decoded only when asked for, so a program that never asks links no
/// code page.
#[derive(Clone, Debug, Default)]
pub struct RawName {
    bytes: Vec<u8>,
    is_code_page: bool,
}

impl RawName {
    /// A name that is UTF-8 if it can be.
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self {
            bytes: bytes.as_ref().trim_ascii().to_vec(),
            is_code_page: false,
        }
    }

    /// A name from a program that wrote no UTF-8.
    pub(super) fn in_code_page(bytes: &[u8]) -> Self {
        Self {
            is_code_page: true,
            ..Self::new(bytes)
        }
    }

    /// The name at the start of a program's line about itself.
    pub(super) fn of_program(line: &[u8]) -> Self {
        let notice = b" Copyright";
        let end = line.windows(notice.len()).position(|found| found == notice);
        let name = &line[..end.unwrap_or(line.len())];
        Self::new(name.strip_suffix(b".").unwrap_or(name))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// UTF-8, or else GB18030 as most ranked players have it, or else Windows-1252, which never fails.
    pub fn decode(&self) -> Cow<'_, str> {
        let utf8 = str::from_utf8(&self.bytes).ok();
        (utf8.filter(|_| !self.is_code_page).map(Cow::from))
            .or_else(|| GB18030.decode_without_bom_handling_and_without_replacement(&self.bytes))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(&self.bytes).0)
    }

    /// The name for a file to hold, where a control character could end it early.
    pub(super) fn to_field(&self) -> String {
        /// Far more characters than any program lets a player type.
        const LONGEST: usize = 1000;
        let blank = |found: char| if found.is_control() { ' ' } else { found };
        self.decode().chars().take(LONGEST).map(blank).collect()
    }
}
