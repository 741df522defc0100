//! Opening the files of positions that the command line names.

use std::io::BufRead;
use std::path::Path;

use anyhow::{Context, anyhow};
use demine::formats::PositionReader;
use demine::solver::Density;
use demine::{Position, Sides};
use demine_core::text::count;
use demine_screenshot::{Screenshot, take_picture};

use super::input::{LegendFlag, open_buffered, with_advice};
use super::mine_total::MineTotalFlags;
use crate::messages::complain;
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
    /// What it was read from, if that was a picture.
    pub screenshot: Option<Screenshot>,
}

impl FiledPosition {
    /// The `given` density. A picture without a total gets a usual one, as whoever posts it wants the chances.
    pub fn density(&self, given: Option<Density>) -> Option<Density> {
        given.or((self.screenshot.is_some() && self.mines.is_none())
            .then(|| Density::usual(&self.position)))
    }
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
                let (mut source, name) = open_buffered(path)?;
                if let Some(filed) = self.of_a_picture(&mut source, &name, total, density)? {
                    return Ok(filed);
                }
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
            screenshot: None,
        })
    }

    fn of_a_picture(
        &self,
        source: &mut impl BufRead,
        name: &str,
        total: MineTotalFlags,
        density: Option<Density>,
    ) -> anyhow::Result<Option<FiledPosition>> {
        let Some(file) = take_picture(source).with_context(|| format!("cannot read {name}"))?
        else {
            return Ok(None);
        };
        let mut screenshot = Screenshot::read(&file).context(name.to_owned())?;
        screenshot.set_cut(if total.denies_any_cut() {
            Sides::NONE
        } else {
            screenshot.position().cut() | total.cut()
        });
        screenshot
            .notes()
            .iter()
            .for_each(|note| complain(format_args!("note: {note}")));
        let position = screenshot.position().clone();
        let mines = total.total(&position, screenshot.mines().filter(|_| density.is_none()));
        let mines = mines.map_err(|error| match position.cut().is_empty() {
            true => error,
            false => anyhow!("{error} (if the picture shows the whole board, pass --cut none)"),
        })?;
        Ok(Some(FiledPosition {
            position,
            mines,
            line: 1,
            screenshot: Some(screenshot),
        }))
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
        let (mut source, name) = open_buffered(path)?;
        if let Some(filed) = self.of_a_picture(&mut source, &name, total, density)? {
            return Ok(Box::new(std::iter::once(Ok(filed))));
        }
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
                    screenshot: None,
                })
            }))
        })))
    }
}
