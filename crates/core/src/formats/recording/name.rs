//! Names, which most programs store in the player's Windows code page without saying which.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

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

    /// The name in the encoding that it most looks like.
    pub fn decode(&self) -> Cow<'_, str> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, true);
        let utf8 = if self.is_code_page {
            Utf8Detection::Deny
        } else {
            Utf8Detection::Allow
        };
        // A name of two or three Chinese characters is too short to tell, and most ranked players have one.
        let mut words = self.bytes.split(u8::is_ascii);
        let is_hanzi = |pair: &[u8]| matches!(pair, [0xb0..=0xd7, 0xa1..=0xfe]);
        let country = words
            .all(|word| word.chunks(2).all(is_hanzi))
            .then_some(&b"cn"[..]);
        detector
            .guess(country, utf8)
            .decode_without_bom_handling(&self.bytes)
            .0
    }

    /// The name for a file to hold, where a control character could end it early.
    pub(super) fn to_field(&self) -> String {
        /// Far more characters than any program lets a player type.
        const LONGEST: usize = 1000;
        let blank = |found: char| if found.is_control() { ' ' } else { found };
        self.decode().chars().take(LONGEST).map(blank).collect()
    }
}
