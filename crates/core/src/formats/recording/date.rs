//! When a game began. Most programs give the player's own time of day, which is taken for UTC.

use std::fmt;

use time::{Date, Time, UtcDateTime};

use super::number::whole_number;

/// Microseconds of Unix time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timestamp(pub u64);

impl Timestamp {
    /// That of a year, a month, a day, an hour, a minute and a second, if there is such a time.
    pub fn of([year, month, day, hour, minute, second]: [u64; 6]) -> Option<Self> {
        let small = |number| u8::try_from(number).ok();
        let date = Date::from_calendar_date(
            year.try_into().ok()?,
            small(month)?.try_into().ok()?,
            small(day)?,
        );
        let time = Time::from_hms(small(hour)?, small(minute)?, small(second)?);
        let seconds = UtcDateTime::new(date.ok()?, time.ok()?).unix_timestamp();
        Some(Self(1_000_000 * u64::try_from(seconds).ok()?))
    }

    /// A date that starts with its year or its day, and the time; or Unix time in any usual unit.
    pub fn read(text: &[u8]) -> Option<Self> {
        /// As seconds this is in the year 5138, and as milliseconds in 1973.
        const LATEST: u64 = 100_000_000_000;
        let numbers = text
            .split(|byte| !byte.is_ascii_digit())
            .filter_map(whole_number);
        match Vec::from_iter(numbers.take(6))[..] {
            [0] => None,
            [seconds] if seconds < LATEST => Some(Self(1_000_000 * seconds)),
            [milliseconds] if milliseconds < 1000 * LATEST => Some(Self(1000 * milliseconds)),
            [microseconds] => Some(Self(microseconds)),
            [year @ 32..=9999, month, day, hour, minute, second]
            | [day, month, year, hour, minute, second] => {
                Self::of([year, month, day, hour, minute, second])
            }
            _ => None,
        }
    }
}

impl fmt::Display for Timestamp {
    /// As ISO 8601 has it, to the second.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = UtcDateTime::from_unix_timestamp((self.0 / 1_000_000).cast_signed())
            .unwrap_or(UtcDateTime::MAX);
        let (month, (hour, minute, second)) = (u8::from(at.month()), at.as_hms());
        write!(
            f,
            "{}-{month:02}-{:02}T{hour:02}:{minute:02}:{second:02}",
            at.year(),
            at.day()
        )
    }
}
