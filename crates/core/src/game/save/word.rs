//! The envelope of a save: a name, a version, and base64url of the contents and their checksum.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha1::{Digest, Sha1};

use crate::SaveError;

const NAME: &str = "demine";
const VERSION: u32 = 1;

/// The first bytes of a SHA-1, which damage passes once in 2⁶⁴ times. It is no signature.
type Checksum = [u8; 8];

fn checksum(contents: &[u8]) -> Checksum {
    let digest = Sha1::digest(contents);
    std::array::from_fn(|place| digest[place])
}

pub(super) fn seal(mut contents: Vec<u8>) -> String {
    contents.extend(checksum(&contents));
    format!("{NAME}{VERSION}.{}", URL_SAFE_NO_PAD.encode(contents))
}

pub(super) fn unseal(word: &str) -> Result<Vec<u8>, SaveError> {
    let word = word.trim_start_matches('\u{feff}').trim();
    let parts = word
        .strip_prefix(NAME)
        .and_then(|rest| rest.split_once('.'));
    let (version, encoded) = parts.ok_or(SaveError::NotASave)?;
    if version != VERSION.to_string() {
        let newer = version.parse().ok().filter(|&version| version > VERSION);
        return Err(newer.map_or(SaveError::NotASave, |version| SaveError::Newer { version }));
    }
    let decoded = URL_SAFE_NO_PAD.decode(encoded);
    let mut sealed = decoded.map_err(|_| SaveError::Damaged)?;
    match sealed.split_last_chunk() {
        Some((contents, sum)) if *sum == checksum(contents) => {
            sealed.truncate(contents.len());
            Ok(sealed)
        }
        _ => Err(SaveError::Damaged),
    }
}
