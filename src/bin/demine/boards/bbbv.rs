//! `--bbbv`: a range of 3BV, and when to stop looking for a board in it.

use std::fmt;
use std::str::FromStr;

use anyhow::ensure;
use demine::{Rules, Settings};

#[derive(Clone, Copy)]
pub struct BbbvRange {
    min: u32,
    max: u32,
}

impl BbbvRange {
    pub fn contains(self, bbbv: u32) -> bool {
        (self.min..=self.max).contains(&bbbv)
    }

    /// Refuses a range that no board can be in: a board takes from one step to one a safe cell.
    pub fn check_reachable(self, settings: Settings) -> anyhow::Result<()> {
        let size = settings.size();
        let fewest_mines = *settings.rules().mine_counts(size).start();
        let most = size.area() - settings.mines().unwrap_or(fewest_mines);
        ensure!(
            self.max >= 1 && self.min <= most,
            "no board has a 3BV in {self}: with {most} safe cells, it is from 1 to {most} at most"
        );
        Ok(())
    }
}

impl FromStr for BbbvRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a range is written 100..130, 100.., ..130, or 100 for just that";
        let end = |text: &str, missing| match text.trim() {
            "" => Ok(missing),
            number => number.parse().map_err(|_| FORM),
        };
        let (min, max) = text.split_once("..").unwrap_or((text, text));
        let (min, max) = (end(min, 0)?, end(max.trim_start_matches('='), u32::MAX)?);
        match text.trim() {
            "" => Err(FORM),
            _ if min > max => Err("the range is empty; the smaller number comes first"),
            _ => Ok(Self { min, max }),
        }
    }
}

impl fmt::Display for BbbvRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (min, u32::MAX) => write!(f, "{min}.."),
            (min, max) => write!(f, "{min}..{max}"),
        }
    }
}

/// How many boards may miss the range in a row. It counts boards and not seconds, so that a seed
/// gives the same result on every machine.
pub fn default_tries(settings: Settings) -> u64 {
    let tries = (500_000_000 / u64::from(settings.size().area())).min(1_000_000);
    match settings.rules() {
        Rules::NoGuess => tries / 200,
        _ => tries,
    }
}

/// The boards that have missed the range since the last one in it.
pub struct Misses {
    allowed: u64,
    count: u64,
    seen: BbbvRange,
}

impl Misses {
    pub fn new(allowed: u64) -> Self {
        let (min, max) = (u32::MAX, 0);
        Self {
            allowed,
            count: 0,
            seen: BbbvRange { min, max },
        }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.allowed);
    }

    /// Counts a board with this 3BV, and fails if it is the last that was allowed.
    pub fn add(&mut self, bbbv: u32, wanted: BbbvRange) -> anyhow::Result<()> {
        self.count += 1;
        self.seen.min = self.seen.min.min(bbbv);
        self.seen.max = self.seen.max.max(bbbv);
        ensure!(
            self.count < self.allowed,
            "gave-up: none of {} boards in a row had a 3BV in {wanted}; theirs lay in {}. \
             Widen --bbbv, or raise --tries",
            self.count,
            self.seen
        );
        Ok(())
    }
}
