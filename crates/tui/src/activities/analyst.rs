//! The heat map and the chance of winning, which follow a position as it changes.

use demine_core::drawing::{CellFinding, Findings};
use demine_core::solver::{Analysis, Density, Impossible, Level, Options};
use demine_core::text::percent;
use demine_core::{Cell, Face, Position, Setup, Tile};

use crate::background::Background;
use crate::scene::{Gauge, Heat, Remark, Spotlight, Square, sentence};

type Analysed = Result<Analysis, Impossible>;

pub struct Analyst {
    pub is_on: bool,
    pub density: Option<Density>,
    level: Level,
    /// What the answers are for.
    subject: Option<Setup>,
    /// Mostly there at once.
    chances: Background<Analysed>,
    /// The same with the best step, which may take a search of seconds.
    outlook: Background<Analysed>,
}

impl Analyst {
    pub fn new(level: Level) -> Self {
        Self {
            is_on: false,
            density: None,
            level,
            subject: None,
            chances: Background::Idle,
            outlook: Background::Idle,
        }
    }

    /// Analyses `setup` if the map is on and it is new, and tells whether there is news.
    pub fn follow(&mut self, setup: &Setup) -> bool {
        if !self.is_on {
            self.rest();
            return false;
        }
        let subject = self.subject.as_ref();
        if subject != Some(setup) {
            // Flags prove nothing, so they need no new search.
            if !subject.is_some_and(|old| {
                have_same_clues(&old.position, &setup.position) && old.mines == setup.mines
            }) {
                let options = Options::default()
                    .level(self.level)
                    .density(self.density.filter(|_| setup.mines.is_none()));
                let job = |options: Options| {
                    let setup = setup.clone();
                    move || setup.analyze(options)
                };
                self.chances = Background::start(job(options.best_step(false)));
                self.outlook = Background::start(job(options));
            }
            self.subject = Some(setup.clone());
        }
        self.chances.poll() | self.outlook.poll()
    }

    /// Shows nothing until the next position.
    pub fn rest(&mut self) {
        self.subject = None;
        (self.chances, self.outlook) = (Background::Idle, Background::Idle);
    }

    /// `face`, with what the analysis says of `cell`.
    pub fn square(&self, cell: Cell, face: Face) -> Square {
        let Some(findings) = self.findings() else {
            let is_at_fault = matches!(self.analysed(), Some(Err(Impossible::Clue { cell: clue, .. })) if *clue == cell);
            return Square {
                spotlight: is_at_fault.then_some(Spotlight::Wrong),
                ..face.into()
            };
        };
        let touches_a_clue = || {
            let mut around = findings.position.size().neighbours(cell);
            around.any(|other| matches!(findings.position.tile(other), Some(Tile::Open(_))))
        };
        let finding = findings.about(cell);
        let heat = match finding {
            CellFinding::Risky(chance) if !touches_a_clue() => Heat::Floating(chance),
            _ => Heat::Found(finding),
        };
        let is_best_guess = findings.is_best(cell) && matches!(finding, CellFinding::Risky(_));
        Square {
            heat: Some(heat),
            spotlight: is_best_guess.then_some(Spotlight::Best),
            ..face.into()
        }
    }

    pub fn gauge(&self) -> Option<Gauge> {
        if self.outlook.is_pending() {
            let label = "Chance of winning: thinking".to_owned();
            return Some(Gauge { label, share: 0.0 });
        }
        let (share, label) = self.findings()?.chance_of_winning()?;
        Some(Gauge { label, share })
    }

    /// The chance under the cursor, and the best step.
    pub fn remarks(&self, cursor: Cell) -> Vec<Remark> {
        if let Some(Err(impossible)) = self.analysed() {
            return vec![Remark::Bad(sentence(impossible))];
        }
        let Some(findings) = self.findings() else {
            return Vec::new();
        };
        let about = if findings.analysis.is_exact() {
            ""
        } else {
            "about "
        };
        let here = match findings.about(cursor) {
            CellFinding::Risky(chance) => {
                Some(format!("a mine with {about}{}", percent(chance, 1)))
            }
            CellFinding::Safe | CellFinding::WrongFlag => Some("safe".to_owned()),
            CellFinding::Mine | CellFinding::RightFlag => Some("a mine".to_owned()),
            CellFinding::Open(_) | CellFinding::Undecided => None,
        };
        let here = here.map(|here| format!("Cell {cursor} is {here}."));
        let best = findings.advice().map(|advice| format!("Best: {advice}."));
        let caveat =
            (!about.is_empty()).then(|| "Too hard to count: the chances are estimates.".to_owned());
        [best, caveat, here]
            .into_iter()
            .flatten()
            .map(Remark::Plain)
            .collect()
    }

    fn analysed(&self) -> Option<&Analysed> {
        self.outlook.answer().or(self.chances.answer())
    }

    fn findings(&self) -> Option<Findings<'_>> {
        Some(Findings {
            position: &self.subject.as_ref()?.position,
            analysis: self.analysed()?.as_ref().ok()?,
        })
    }
}

fn have_same_clues(one: &Position, other: &Position) -> bool {
    let without_flag = |tile| {
        if tile == Tile::Flag {
            Tile::Hidden
        } else {
            tile
        }
    };
    one.size() == other.size()
        && one
            .tiles()
            .map(without_flag)
            .eq(other.tiles().map(without_flag))
}
