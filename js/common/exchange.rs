//! How JavaScript calls a module. A request and a reply are each some JSON, and then any bytes.
//!
//! The caller asks for `room`, writes the request there, and has it `answered`. `js/src/module.ts` is the other side.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};

use demine_core::{ErrorKind, HasKind};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};
use serde_json::{Value, json};

/// Buffers that have grown larger than this are given back before the next call.
const KEPT_BYTES: usize = 1 << 20;

/// Why a call failed: its `code`, its `message`, and any `cell` at fault.
pub struct Failure(pub Value);

impl Failure {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(json!({"code": kind.name(), "message": message.to_string()}))
    }
}

impl<E: HasKind> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error.kind(), error)
    }
}

#[derive(Default)]
pub struct Reply {
    json: Vec<u8>,
    bytes: Vec<u8>,
}

impl Reply {
    pub fn with_bytes(&mut self, bytes: impl IntoIterator<Item = u8>) -> Result<(), Failure> {
        self.bytes.extend(bytes);
        Ok(())
    }

    pub fn with(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        value
            .serialize(&mut Serializer::with_formatter(
                &mut self.json,
                CamelCase { is_key: false },
            ))
            .map_err(|error| Failure::new(ErrorKind::BadArgument, error))
    }
}

/// Writes the engine's keys as JavaScript spells names.
struct CamelCase {
    is_key: bool,
}

impl Formatter for CamelCase {
    fn begin_object_key<W: ?Sized + Write>(
        &mut self,
        json: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.is_key = true;
        CompactFormatter.begin_object_key(json, is_first)
    }

    fn end_object_key<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.is_key = false;
        Ok(())
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        json: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut words = text.as_bytes().split(|&byte| self.is_key && byte == b'_');
        json.write_all(words.next().unwrap_or_default())?;
        words
            .filter_map(<[u8]>::split_first)
            .try_for_each(|(first, rest)| {
                json.write_all(&[first.to_ascii_uppercase()])?;
                json.write_all(rest)
            })
    }
}

#[derive(Default)]
struct Exchange {
    request: Vec<u8>,
    reply: Reply,
    /// Whether the call failed, and then the place and the length of each part of the reply.
    receipt: [usize; 5],
}

thread_local!(static EXCHANGE: RefCell<Exchange> = RefCell::default());

/// The place for a request of at most this `length`.
#[unsafe(no_mangle)] // JavaScript finds it by its name.
extern "C" fn room(length: usize) -> *mut u8 {
    EXCHANGE.with_borrow_mut(|exchange| {
        if exchange
            .request
            .len()
            .max(exchange.reply.json.len() + exchange.reply.bytes.len())
            > KEPT_BYTES
        {
            *exchange = Exchange::default();
        }
        exchange
            .request
            .resize(length.max(exchange.request.len()), 0);
        exchange.request.as_mut_ptr()
    })
}

/// The place of the receipt for the request, whose parts have these lengths.
#[unsafe(no_mangle)] // As above.
extern "C" fn answered(json: usize, bytes: usize) -> *const usize {
    #[cfg(target_family = "wasm")]
    demine_core::interrupt::set_clock(host_clock);
    EXCHANGE.with_borrow_mut(
        |Exchange {
             request,
             reply,
             receipt,
         }| {
            reply.json.clear();
            reply.bytes.clear();
            let arguments = serde_json::from_slice(&request[..json])
                .map_err(|error| Failure::new(ErrorKind::BadArgument, error));
            let failure = arguments
                .and_then(|arguments| crate::answer(arguments, &request[json..][..bytes], reply))
                .err();
            if let Some(Failure(why)) = &failure {
                reply.json = why.to_string().into_bytes();
            }
            let Reply { json, bytes } = reply;
            *receipt = [
                failure.is_some().into(),
                json.as_ptr().addr(),
                json.len(),
                bytes.as_ptr().addr(),
                bytes.len(),
            ];
            receipt.as_ptr()
        },
    )
}

#[cfg(target_family = "wasm")]
fn host_clock() -> std::time::Duration {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// In Unix time.
        safe fn milliseconds() -> f64;
    }
    std::time::Duration::try_from_secs_f64(milliseconds() / 1e3).unwrap_or_default()
}
