//! The flags that say how many mines a position has, or that it is only a part of its board.

use anyhow::ensure;
use demine::solver::{Density, Impossible};
use demine::{Position, Preset, Sides, Size};

use crate::game_flags::one_of;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct MineTotalFlags {
    /// A position's mines on the whole board, flagged ones included [default: the file's own]
    #[arg(long, value_name = "N")]
    pub mines: Option<u32>,

    /// Take that total from a preset of the position's size: 9x9 has 10, 16x16 has 40, and 16x30 has 99
    #[arg(long, value_name = "P", ignore_case = true, value_parser = one_of(Preset::ALL, Preset::name))]
    pub preset: Option<Preset>,

    #[command(flatten)]
    pub part: PartFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
pub struct PartFlags {
    /// The total as a game's counter shows it: less the position's flags
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["mines", "preset"])]
    mines_left: Option<i32>,

    /// The board goes on beyond these sides of the position: top, bottom, left, right or all, joined by commas. For a picture, none says that it is whole
    #[arg(long, value_name = "SIDES")]
    cut: Option<Sides>,
}

#[derive(Clone, Copy, clap::Args)]
pub struct DensityFlag {
    /// In place of a total: the chance with which each cell was a mine, such as 0.206 on expert
    #[arg(long, value_name = "P", conflicts_with_all = ["mines", "preset", "mines_left"])]
    pub density: Option<Density>,
}

impl MineTotalFlags {
    pub fn is_given(self) -> bool {
        self.mines.is_some() || self.preset.is_some() || self.part != PartFlags::default()
    }

    pub fn denies_any_cut(self) -> bool {
        self.part.cut == Some(Sides::NONE)
    }

    pub fn cut(self) -> Sides {
        self.part.cut.unwrap_or_default()
    }

    /// The total of `position`: that of a flag, or else the file's `own`. `--mines` overrides a preset.
    pub fn total(self, position: &Position, own: Option<u32>) -> anyhow::Result<Option<u32>> {
        let by_counter = self.part.mines_left.map(|left| position.total_with(left));
        let given = self.mines.or(by_counter.transpose()?);
        ensure!(
            position.cut().is_empty() || given.or(own).is_none() && self.preset.is_none(),
            "{}; leave the total out, or let analyze take a --density in its place",
            Impossible::TotalOfAPart
        );
        let (None, Some(preset)) = (given, self.preset) else {
            return Ok(given.or(own));
        };
        let size = position.size();
        let on_its_side = Size::new(size.cols(), size.rows())?;
        ensure!(
            [size, on_its_side].contains(&preset.size()),
            "the position is {size}, but --preset {} is {}; give the total with --mines, or --cut if it is only a part",
            preset.name(),
            preset.size()
        );
        Ok(Some(preset.mines()))
    }
}
