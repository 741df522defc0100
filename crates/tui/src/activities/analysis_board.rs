//! A position to edit, with its chances always in sight.

use std::collections::{BTreeSet, VecDeque};

use anyhow::Context;
use demine_core::formats::PositionFormat;
use demine_core::solver::Density;
use demine_core::text::board_name;
use demine_core::{Cell, Face, Rules, Setup, Size, Status, Tile};

use super::analyst::Analyst;
use super::playing::Playing;
use crate::Habits;
use crate::activity::Activity;
use crate::kept_game::KeptGame;
use crate::keys::{self, Binding, Intent};
use crate::scene::{Remark, Scene, Spotlight, Square, sentence};

/// Each is a whole position, so on the largest board they take 65 MB.
const MOST_UNDOS: usize = 1_000;

pub struct AnalysisBoard {
    opened: Setup,
    earlier: VecDeque<Setup>,
    setup: Setup,
    analyst: Analyst,
    /// The cells of a screenshot that could not be made out, and have not been set since.
    doubtful: BTreeSet<Cell>,
    habits: Habits,
    /// The game to play on with, or why there is none. That stands until the next key.
    game: Option<anyhow::Result<KeptGame>>,
}

impl AnalysisBoard {
    pub fn new(
        setup: Setup,
        density: Option<Density>,
        doubtful: Vec<Cell>,
        habits: Habits,
    ) -> Self {
        let mut analyst = Analyst::new(habits.level);
        (analyst.is_on, analyst.density) = (true, density);
        Self {
            opened: setup.clone(),
            earlier: VecDeque::new(),
            setup,
            analyst,
            doubtful: doubtful.into_iter().collect(),
            habits,
            game: None,
        }
    }

    fn change_to(&mut self, next: Setup) {
        if next != self.setup {
            if self.earlier.len() == MOST_UNDOS {
                self.earlier.pop_front();
            }
            self.earlier
                .push_back(std::mem::replace(&mut self.setup, next));
        }
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        self.doubtful.remove(&cell);
        let mut next = self.setup.clone();
        if next.position.set(cell, tile).is_ok() {
            self.change_to(next);
        }
    }

    /// An unknown total starts from a usual one.
    fn add_mines(&mut self, more: i32) {
        let size = self.size();
        let changed = |mines: u32| mines.saturating_add_signed(more).min(size.area());
        let mines = self
            .setup
            .mines
            .map(changed)
            .or(Rules::Classic.usual_mines(size));
        self.change_to(Setup {
            mines,
            ..self.setup.clone()
        });
    }

    /// The next number that `cell` has enough neighbours for, and after the last, a hidden cell.
    fn raised(&self, cell: Cell) -> Tile {
        let is_whole = self.setup.position.cut().is_empty();
        let most = if is_whole {
            self.size().neighbours(cell).count() as u8
        } else {
            8
        };
        match self.setup.position.tile(cell) {
            Some(Tile::Open(number)) if number >= most => Tile::Hidden,
            Some(Tile::Open(number)) => Tile::Open(number + 1),
            _ => Tile::Open(0),
        }
    }

    fn face(&self, cell: Cell) -> Face {
        self.setup
            .position
            .tile(cell)
            .map_or(Face::Hidden, Face::from)
    }
}

impl Activity for AnalysisBoard {
    fn size(&self) -> Size {
        self.setup.position.size()
    }

    fn bindings(&self) -> &'static [Binding] {
        keys::ANALYSIS
    }

    fn react(&mut self, intent: Intent, &mut cell: &mut Cell) {
        self.game = None;
        match intent {
            Intent::PlayOn => {
                let view = self
                    .setup
                    .view()
                    .context("a game needs a whole board with its mine total");
                self.game = Some(view.and_then(KeptGame::from_position));
            }
            Intent::More | Intent::Less if !self.setup.position.cut().is_empty() => {}
            Intent::Digit(number) => self.set(cell, Tile::Open(number)),
            Intent::Step => self.set(cell, self.raised(cell)),
            Intent::Flag if self.face(cell) == Face::Hidden => self.set(cell, Tile::Flag),
            Intent::Flag | Intent::Hide | Intent::Chord => self.set(cell, Tile::Hidden),
            Intent::More => self.add_mines(1),
            Intent::Less => self.add_mines(-1),
            Intent::HeatMap => self.analyst.is_on ^= true,
            Intent::Restart => self.change_to(self.opened.clone()),
            Intent::Undo => {
                if let Some(earlier) = self.earlier.pop_back() {
                    self.setup = earlier;
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, _: &mut Cell) -> bool {
        self.analyst.follow(&self.setup)
    }

    fn opens(&mut self) -> Option<Box<dyn Activity>> {
        let game = self.game.take_if(|game| game.is_ok())?.ok()?;
        Some(Box::new(Playing::new(game, self.habits)))
    }

    fn scene(&self, cursor: Cell) -> Scene<'_> {
        use Intent::{Flag, Hide, Less, More, PlayOn, Restart, Step, Undo};
        let Setup {
            position, mines, ..
        } = &self.setup;
        let flags = position.tiles().filter(|&tile| tile == Tile::Flag).count();
        let mut remarks = self.analyst.remarks(cursor);
        if let Some(Err(refusal)) = &self.game {
            remarks = vec![Remark::Bad(sentence(refusal))];
        } else if mines.is_none() && self.analyst.density.is_none() {
            let advice = match position.cut().is_empty() {
                true => "Chances need the mine total: set it with + and -, or pass --mines.",
                false => "The board goes on beyond what is shown. For chances, pass --density.",
            };
            remarks.push(Remark::Plain(advice.to_owned()));
        }
        if !self.doubtful.is_empty() {
            remarks.insert(
                0,
                Remark::Plain(
                    "The marked cells could not be made out, and are taken for hidden.".to_owned(),
                ),
            );
        }
        if !position.cut().is_empty() {
            remarks.push(Remark::Plain(format!(
                "Cut at the {}.",
                Vec::from_iter(position.cut().names()).join(" and ")
            )));
        }
        let board = mines.map_or(self.size().to_string(), |mines| {
            board_name(self.size(), mines)
        });
        Scene {
            title: format!("analysis board, {board}. Keys 0 to 8 set a number"),
            mines_left: mines.map(|mines| i64::from(mines) - flags as i64),
            menu: None,
            status: Status::Playing,
            time: None,
            square: Box::new(|cell| {
                let square = self.analyst.square(cell, self.face(cell));
                let doubt = self.doubtful.contains(&cell).then_some(Spotlight::Clue);
                Square {
                    spotlight: doubt.or(square.spotlight),
                    ..square
                }
            }),
            gauge: self.analyst.gauge(),
            remarks,
            offers: &[Step, Hide, Flag, More, Less, PlayOn, Undo, Restart],
        }
    }

    /// The file that was opened is never written, so edits go to standard output.
    fn close(&mut self) -> anyhow::Result<String> {
        Ok(match self.setup == self.opened {
            true => String::new(),
            false => self.setup.to_text(PositionFormat::Position)? + "\n",
        })
    }
}
