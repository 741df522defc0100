//! The numbers that replay files write as text.

use super::event::{LONGEST_GAME, Millis};

/// The number that `digits` are, and nothing else.
pub fn whole_number(digits: &[u8]) -> Option<u64> {
    let is_number = digits.iter().all(u8::is_ascii_digit);
    str::from_utf8(digits)
        .ok()
        .filter(|_| is_number)?
        .parse()
        .ok()
}

/// Seconds with any number of decimals, after a point or a comma.
pub fn seconds(text: &[u8]) -> Option<Millis> {
    let (sign, text) = match text {
        [b'-', rest @ ..] => (-1, rest),
        _ => (1, text),
    };
    let mut parts = text.splitn(2, |&byte| byte == b'.' || byte == b',');
    let (whole, decimals) = (whole_number(parts.next()?)?, parts.next().unwrap_or(b"0"));
    if !decimals.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let worth = |(digit, unit): (&u8, u64)| u64::from(digit - b'0') * unit;
    let fraction: u64 = decimals.iter().zip([100, 10, 1]).map(worth).sum();
    let time = Millis::try_from(whole.checked_mul(1000)?.checked_add(fraction)?).ok()?;
    (time <= LONGEST_GAME).then_some(sign * time)
}
