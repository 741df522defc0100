//! Opening the files of positions that the command line names.

use std::path::Path;

use anyhow::Context;
use demine::Position;
use demine::formats::PositionReader;
use demine::solver::Density;
use demine_core::text::count;

use super::input::{LegendFlag, open, with_advice};
use super::mine_total::MineTotalFlags;
use crate::review::open_replay;

/// How to find the position in a file.
#[derive(Default, clap::Args)]
pub struct PositionFlags {
    #[command(flatten)]
    pub legend: LegendFlag,
    #[command(flatten)]
    pub before: MoveFlag,
    /// With --move, the game N of a set of replays
    #[arg(long, value_name = "N", requires = "move")]
    pub game: Option<u64>,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct MoveFlag {
    /// Of a replay, the position before its move N, counted from 1 as review does
    #[arg(
        long = "move",
        id = "move",
        value_name = "N",
        conflicts_with = "legend"
    )]
    pub number: Option<usize>,
}

/// One of the positions of a file.
pub struct FiledPosition {
    pub position: Position,
    /// The number of mines, if the flags or else the file give it.
    pub mines: Option<u32>,
    /// Where it begins, counted from 1.
    pub line: u64,
}

type Positions = Box<dyn Iterator<Item = anyhow::Result<FiledPosition>>>;

impl PositionFlags {
    /// The only position of a file. A `density` takes the place of the file's own total.
    pub fn open(
        &self,
        path: &Path,
        total: MineTotalFlags,
        density: Option<Density>,
    ) -> anyhow::Result<FiledPosition> {
        let (position, mines) = match self.before.number {
            Some(number) => {
                let replay = open_replay(path, self.game)?;
                let moves = count(replay.moves().len(), "move");
                let position = replay.position_before(number);
                let position = position
                    .with_context(|| format!("the replay has {moves}, and no move {number}"))?;
                (
                    position.with_cut(total.cut())?,
                    Some(replay.layout().mines()),
                )
            }
            None => {
                let (source, name) = open(path)?;
                let reader = PositionReader::new(source).with_legend(self.legend.get());
                reader
                    .with_cut(total.cut())
                    .only()
                    .map_err(with_advice)
                    .context(name)?
            }
        };
        let mines = total.total(&position, mines.filter(|_| density.is_none()))?;
        Ok(FiledPosition {
            position,
            mines,
            line: 1,
        })
    }

    /// Each position of a file, read as it is asked for.
    pub fn open_all(
        &self,
        path: &Path,
        total: MineTotalFlags,
        density: Option<Density>,
    ) -> anyhow::Result<Positions> {
        if self.before.number.is_some() {
            return Ok(Box::new(std::iter::once(self.open(path, total, density))));
        }
        let (source, name) = open(path)?;
        let mut reader = PositionReader::new(source)
            .with_legend(self.legend.get())
            .with_cut(total.cut());
        Ok(Box::new(std::iter::from_fn(move || {
            let read = reader
                .next()?
                .map_err(with_advice)
                .with_context(|| name.clone());
            let line = reader.line();
            Some(read.and_then(|(position, mines)| {
                let mines = total
                    .total(&position, mines.filter(|_| density.is_none()))
                    .with_context(|| format!("{name}: line {line}"))?;
                Ok(FiledPosition {
                    position,
                    mines,
                    line,
                })
            }))
        })))
    }
}
