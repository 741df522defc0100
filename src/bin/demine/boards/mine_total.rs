//! The flags that give a position's mine total.

use anyhow::ensure;
use demine::{Preset, Size};

use crate::game_flags::one_of;

#[derive(Clone, Copy, clap::Args)]
pub struct MineTotalFlags {
    /// A position's mines on the whole board, flagged ones included [default: the file's own]
    #[arg(long, value_name = "N")]
    mines: Option<u32>,

    /// Take that total from a preset of the position's size: 9x9 has 10, 16x16 has 40, and 16x30 has 99
    #[arg(long, value_name = "P", ignore_case = true, value_parser = one_of(Preset::ALL, Preset::name))]
    preset: Option<Preset>,
}

impl MineTotalFlags {
    pub fn new(mines: Option<u32>, preset: Option<Preset>) -> Self {
        Self { mines, preset }
    }

    pub fn is_given(self) -> bool {
        self.mines.is_some() || self.preset.is_some()
    }

    /// The total for a position of `size`, if a flag gives one. `--mines` overrides a preset.
    pub fn total(self, size: Size) -> anyhow::Result<Option<u32>> {
        let (None, Some(preset)) = (self.mines, self.preset) else {
            return Ok(self.mines);
        };
        let on_its_side = Size::new(size.cols(), size.rows())?;
        ensure!(
            [size, on_its_side].contains(&preset.size()),
            "the position is {size}, but --preset {} is {}; give the total with --mines",
            preset.name(),
            preset.size()
        );
        Ok(Some(preset.mines()))
    }
}
