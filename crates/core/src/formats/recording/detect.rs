//! Telling the formats apart by their content.
//!
//! AVF, EVF and early MVF have no magic number. So every reader whose header fits is tried, and if
//! all fail, the one that got furthest says why.

use std::io::Read;

use super::contents::Recording;
use super::{avf, evf, games_in_set, mvf, rawvf, rmv};
use crate::Layout;
use crate::formats::bytes::Bytes;
use crate::formats::error::{ReadError, Result};
use crate::formats::mbf;

/// The most bytes in a replay file, which is days of play.
pub const LARGEST_FILE: usize = 64 << 20;
/// Enough for the mines of the largest board, and what follows them to tell the format by.
const LONGEST_HEAD: usize = 1 << 17;
/// Every binary format has a byte among these that text has not, or else RMV's magic number.
const TELLING_BYTES: usize = 6;

struct BinaryFormat {
    starts: fn(&[u8]) -> bool,
    read: fn(&[u8]) -> Result<Recording>,
}

/// From the surest test to the weakest.
const BINARY_FORMATS: [BinaryFormat; 5] = [
    BinaryFormat {
        starts: rmv::starts,
        read: rmv::read,
    },
    BinaryFormat {
        starts: mvf::starts,
        read: mvf::read,
    },
    BinaryFormat {
        starts: evf::starts,
        read: evf::read,
    },
    BinaryFormat {
        starts: avf::starts,
        read: avf::read,
    },
    BinaryFormat {
        starts: mvf::starts_early,
        read: mvf::read_early,
    },
];

fn formats_that_start(bytes: &[u8]) -> impl Iterator<Item = &BinaryFormat> {
    let head = &bytes[..bytes.len().min(LONGEST_HEAD)];
    BINARY_FORMATS
        .iter()
        .filter(move |format| (format.starts)(head))
}

/// The recording that `bytes` are, or `None` if they look like none.
pub fn read_recording(bytes: &[u8]) -> Option<Result<Recording>> {
    read_binary(bytes).or_else(|| refuse_huge(bytes).or_else(|| rawvf::read(bytes)))
}

fn refuse_huge(bytes: &[u8]) -> Option<Result<Recording>> {
    (bytes.len() > LARGEST_FILE).then(|| {
        Err(ReadError::Binary {
            byte: LARGEST_FILE as u64 + 1,
            cause: format!("a replay file has at most {} MiB", LARGEST_FILE >> 20),
        })
    })
}

fn read_binary(bytes: &[u8]) -> Option<Result<Recording>> {
    let reach = |error: &ReadError| match *error {
        ReadError::Binary { byte, .. } => byte,
        _ => 0,
    };
    let mut furthest: Option<ReadError> = None;
    for format in formats_that_start(bytes) {
        match refuse_huge(bytes).unwrap_or_else(|| (format.read)(bytes)) {
            Ok(recording) => return Some(Ok(recording)),
            Err(error)
                if furthest
                    .as_ref()
                    .is_some_and(|known| reach(known) >= reach(&error)) => {}
            Err(error) => furthest = Some(error),
        }
    }
    furthest.map(Err)
}

/// The layouts of the binary replay or the set that `source` holds, if it holds one. Nothing is taken from it.
///
/// MBF has no magic number either, and a file that is sound as MBF is that.
pub fn peek_layouts(source: &mut Bytes<impl Read>) -> Result<Option<Vec<Result<Layout>>>> {
    let head = source.peek(TELLING_BYTES)?;
    let is_control = |&byte: &u8| byte < b'\t' || (b'\x0e'..b' ').contains(&byte);
    let is_binary = rmv::starts(head) || head.iter().take(TELLING_BYTES).any(is_control);
    if !is_binary {
        return Ok(None);
    }
    let head = source.peek(LONGEST_HEAD)?;
    if formats_that_start(head).next().is_none() && games_in_set(head).is_none() {
        return Ok(None);
    }
    let mut wanted = LONGEST_HEAD;
    while wanted <= LARGEST_FILE && source.peek(wanted)?.len() >= wanted {
        wanted = (2 * wanted).min(LARGEST_FILE + 1);
    }
    let bytes = source.peek(wanted)?;
    if mbf::are_boards(bytes, bytes.len() > LARGEST_FILE) {
        return Ok(None);
    }
    let layout = |recording: Result<Recording>| Ok(recording?.layout);
    Ok(match games_in_set(bytes) {
        Some(games) => Some(
            games
                .into_iter()
                .map(|game| layout(game.and_then(evf::read)))
                .collect(),
        ),
        None => read_binary(bytes).map(|recording| vec![layout(recording)]),
    })
}
