//! The boards that the networks are trained on.

use std::ops::RangeInclusive;

use demine_core::{Preset, Rules, Settings, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Kinds of board, each with its share of the games in percent.
pub struct Curriculum(&'static [(BoardKind, u32)]);

enum BoardKind {
    Preset(Preset, Rules),
    /// Under the classic rules.
    Any {
        sides: RangeInclusive<u32>,
        percent_mines: RangeInclusive<u32>,
    },
}

/// Mostly expert boards, on which strength is compared, and small ones like the kata's.
pub const FOR_THE_PLAYER: Curriculum = Curriculum(&[
    (BoardKind::Preset(Preset::Expert, Rules::Classic), 50),
    (BoardKind::Preset(Preset::Expert, Rules::Modern), 8),
    (BoardKind::Preset(Preset::Intermediate, Rules::Classic), 6),
    (BoardKind::Preset(Preset::Beginner, Rules::Classic), 4),
    (
        BoardKind::Any {
            sides: 10..=10,
            percent_mines: 20..=20,
        },
        12,
    ),
    (
        BoardKind::Any {
            sides: 8..=12,
            percent_mines: 16..=32,
        },
        9,
    ),
    (
        BoardKind::Any {
            sides: 4..=21,
            percent_mines: 12..=30,
        },
        7,
    ),
    (
        BoardKind::Any {
            sides: 18..=31,
            percent_mines: 17..=24,
        },
        4,
    ),
]);

/// Every preset alike, and some of whatever else an estimate may be asked of.
pub const FOR_THE_ESTIMATOR: Curriculum = Curriculum(&[
    (BoardKind::Preset(Preset::Expert, Rules::Classic), 18),
    (BoardKind::Preset(Preset::Expert, Rules::Modern), 12),
    (BoardKind::Preset(Preset::Intermediate, Rules::Classic), 12),
    (BoardKind::Preset(Preset::Intermediate, Rules::Modern), 10),
    (BoardKind::Preset(Preset::Beginner, Rules::Classic), 12),
    (BoardKind::Preset(Preset::Beginner, Rules::Modern), 10),
    (
        BoardKind::Any {
            sides: 2..=12,
            percent_mines: 5..=45,
        },
        8,
    ),
    (
        BoardKind::Any {
            sides: 5..=31,
            percent_mines: 8..=30,
        },
        15,
    ),
    (
        BoardKind::Any {
            sides: 20..=60,
            percent_mines: 10..=25,
        },
        2,
    ),
    (
        BoardKind::Any {
            sides: 50..=130,
            percent_mines: 10..=23,
        },
        1,
    ),
]);

impl Curriculum {
    /// The boards of one round.
    pub fn games(&self, round: u64, count: usize) -> Vec<Settings> {
        // The trainer draws its own numbers from the round as it is.
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(!round);
        let game = |_| {
            self.0
                .choose_weighted(random, |kind| kind.1)
                .ok()?
                .0
                .draw(random)
        };
        (0..count).filter_map(game).collect()
    }
}

impl BoardKind {
    fn draw(&self, random: &mut Xoshiro256PlusPlus) -> Option<Settings> {
        match self {
            Self::Preset(preset, rules) => preset.settings(*rules).ok(),
            Self::Any {
                sides,
                percent_mines,
            } => {
                let size = Size::new(
                    random.random_range(sides.clone()),
                    random.random_range(sides.clone()),
                )
                .ok()?;
                let mines = size.area() * random.random_range(percent_mines.clone()) / 100;
                Settings::new(size, Some(mines.max(1)), Rules::Classic).ok()
            }
        }
    }
}
