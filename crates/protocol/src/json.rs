//! Replies as JSON: one object a line.

use std::io::{self, Write};

use demine_core::solver::Pattern;
use demine_core::{Cell, Hint, Status};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::command::HELP;
use super::reply::{Body, Reply, statistics};
use super::{BoardText, Refusal};

pub(crate) fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}

impl Serialize for Reply<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = || BoardText::of_game(self.game, self.notation);
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("ok", &true)?;
        object.serialize_entry("status", self.game.status().name())?;
        match &self.body {
            Body::Nothing => {}
            Body::Board => object.serialize_entry("board", &board())?,
            Body::Changes(cells) => {
                let change = |&cell: &Cell| ChangedCell {
                    row: cell.row(),
                    col: cell.col(),
                    char: self.symbol(cell),
                };
                object.serialize_entry("changes", &cells.iter().map(change).collect::<Vec<_>>())?;
            }
            Body::Solution(layout) => {
                object.serialize_entry("solution", &BoardText::of_solution(layout))?
            }
            Body::Status => {
                for (key, figure) in self.figures() {
                    object.serialize_entry(key, &figure)?;
                }
                object.serialize_entry("rules", self.game.rules().name())?;
                if let Some(seed) = self.game.seed() {
                    object.serialize_entry("seed", &seed)?;
                }
                if self.game.status() == Status::Lost {
                    object.serialize_entry("exploded", &Vec::from_iter(self.game.exploded()))?;
                }
            }
            Body::Stats(stats) => {
                for (key, figure) in statistics(stats) {
                    object.serialize_entry(key, &figure)?;
                }
            }
            Body::Saved(word) => object.serialize_entry("saved", word)?,
            Body::Hint(hint) => {
                object.serialize_entry("moves", &[hint.to_string()])?;
                object.serialize_entry("proof", hint.reason().proof())?;
                object.serialize_entry("pattern", &hint.reason().pattern().map(Pattern::name))?;
            }
            Body::Played(hints) => {
                object.serialize_entry(
                    "moves",
                    &hints.iter().map(Hint::to_string).collect::<Vec<_>>(),
                )?;
                object.serialize_entry("board", &board())?;
            }
            Body::Analysis(_, analysis) => object.serialize_entry("analysis", analysis)?,
            Body::Review(review) => object.serialize_entry("review", review)?,
            Body::Help => object.serialize_entry("help", HELP)?,
        }
        object.end()
    }
}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("ok", &false)?;
        object.serialize_entry("error", self.code.name())?;
        object.serialize_entry("message", &self.message)?;
        object.end()
    }
}

impl Serialize for BoardText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows().map(String::from_utf8_lossy))
    }
}

#[derive(Serialize)]
struct ChangedCell {
    row: u32,
    col: u32,
    char: char,
}
