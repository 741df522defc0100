//! Values that are read as well as written. Each is read through its own checks, so none can be invalid.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::{Format, PositionFormat};
use crate::solver::Level;
use crate::{
    Board, Cell, Difficulty, Game, Layout, Move, Position, Preset, Rules, Seed, Settings, Size,
};

/// Stores each type as the text that it displays and parses.
macro_rules! as_text {
    ($($value:ty),*) => {$(
        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Layout, Position, Move, Seed);
as_text!(Rules, Preset, Difficulty, Level, Format, PositionFormat);

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row(), self.col()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [row, col] = Deserialize::deserialize(deserializer)?;
        Ok(Self::new(row, col))
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.rows(), self.cols()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [rows, cols] = Deserialize::deserialize(deserializer)?;
        Self::new(rows, cols).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Settings")]
struct SettingsFields {
    rows: u32,
    cols: u32,
    mines: Option<u32>,
    rules: Rules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = SettingsFields {
            rows: self.size().rows(),
            cols: self.size().cols(),
            mines: self.mines(),
            rules: self.rules(),
            difficulty: self.difficulty(),
        };
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = SettingsFields::deserialize(deserializer)?;
        let size = fields.rules.size(fields.rows, fields.cols);
        let settings = size.and_then(|size| Self::new(size, fields.mines, fields.rules));
        settings
            .and_then(|settings| settings.with_difficulty(fields.difficulty))
            .map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board")]
struct BoardFields<L> {
    layout: L,
    start: Option<Cell>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (layout, start) = (self.layout(), self.start());
        BoardFields { layout, start }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let BoardFields { layout, start } = BoardFields::deserialize(deserializer)?;
        let board = Self::new(layout);
        match start {
            Some(start) => board.with_start(start).map_err(D::Error::custom),
            None => Ok(board),
        }
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.save())
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
