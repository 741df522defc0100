use std::fmt;
use std::str::FromStr;

/// The `K`th of `N` equal parts of a match: games `K`, `K + N`, `K + 2N` and so on.
///
/// The parts interleave, so that they stay the same when the match is made longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    parts: u32,
}

impl Shard {
    /// The whole match.
    pub const WHOLE: Self = Self { index: 1, parts: 1 };

    /// How many of the games from 1 to `games` are this shard's.
    pub(crate) fn count(self, games: u64) -> u64 {
        (games + u64::from(self.parts - self.index)) / u64::from(self.parts)
    }

    /// The number of this shard's game that has `earlier` others before it.
    pub(crate) fn game(self, earlier: u64) -> u64 {
        u64::from(self.index) + earlier * u64::from(self.parts)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        match text
            .split_once('/')
            .map(|(index, parts)| (number(index), number(parts)))
        {
            Some((Some(index), Some(parts))) if (1..=parts).contains(&index) => {
                Ok(Self { index, parts })
            }
            _ => Err("a shard is K/N with K from 1 to N, such as 1/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_is_in_exactly_one_shard() {
        for (games, parts) in [(10, 3), (2, 5), (12, 4), (1, 1)] {
            let shards = (1..=parts).map(|index| Shard { index, parts });
            let games_of = |shard: Shard| (0..shard.count(games)).map(move |nth| shard.game(nth));
            let mut found: Vec<_> = shards.flat_map(games_of).collect();
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(1..=games));
        }
    }

    #[test]
    fn shards_count_from_1() {
        assert!("4/4".parse::<Shard>().is_ok());
        for wrong in ["0/4", "5/4", "1/0", "4", "-1/4", "1/4/2"] {
            assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
        }
    }
}
