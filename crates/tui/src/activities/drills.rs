//! Problems, one by one: each answer is graded at once, and shown with its proof or its chances.

use demine_core::problems::{Drill, Grade, Problem};
use demine_core::review::Reviewer;
use demine_core::solver::Level;
use demine_core::text::count;
use demine_core::{Cell, Face, Setup, Size, Status, Tile};

use super::analyst::Analyst;
use super::hinter::Hinter;
use crate::activity::Activity;
use crate::background::Background;
use crate::keys::{self, Binding, Intent};
use crate::scene::{Gauge, Remark, Scene, Spotlight, Square};

pub struct Drills {
    drill: Drill,
    /// The problem that is shown, with the flags that the person has set on it.
    shown: Setup,
    grade: Background<Option<Grade>>,
    hinter: Hinter,
    analyst: Analyst,
}

impl Drills {
    /// There must be a problem.
    pub fn new(problems: Vec<Problem>, level: Level) -> Self {
        Self {
            shown: problems[0].view().into(),
            drill: Drill::new(problems),
            grade: Background::Idle,
            hinter: Hinter::default(),
            analyst: Analyst::new(level),
        }
    }

    fn grade(&self) -> Option<&Grade> {
        self.grade.answer()?.as_ref()
    }

    fn go_on(&mut self, is_solved: bool) {
        self.drill.go_on(is_solved);
        (self.grade, self.hinter, self.analyst.is_on) =
            (Background::Idle, Hinter::default(), false);
        if let Some(next) = self.drill.problem() {
            self.shown = next.view().into();
        }
    }

    /// Shows why the answer was safe, or the nearest cell that was, or else the chances.
    fn explain(&mut self, cursor: &mut Cell) {
        let Some(grade) = self.grade() else {
            return;
        };
        match grade.safe_cell() {
            Some(safe) => self.hinter.explain(self.shown.clone(), safe, cursor),
            None => self.analyst.is_on = true,
        }
    }

    fn square(&self, cell: Cell) -> Square {
        let square = self.analyst.square(
            cell,
            self.shown
                .position
                .tile(cell)
                .map_or(Face::Hidden, Face::from),
        );
        let is_missed = self
            .grade()
            .is_some_and(|grade| !grade.is_solved() && grade.step().appraisal.cell == cell);
        let spotlight = is_missed
            .then_some(Spotlight::Wrong)
            .or(self.hinter.spotlight(cell));
        Square {
            spotlight: spotlight.or(square.spotlight),
            ..square
        }
    }

    fn remarks(&self, cursor: Cell) -> Vec<Remark> {
        let verdict = match self.grade() {
            None if self.grade.is_pending() => Remark::Plain("Thinking.".to_owned()),
            None => self.drill.prompt(),
            Some(grade) => grade.remark(),
        };
        [verdict]
            .into_iter()
            .chain(self.hinter.remark())
            .chain(self.analyst.remarks(cursor))
            .collect()
    }
}

impl Activity for Drills {
    fn size(&self) -> Size {
        self.shown.position.size()
    }

    fn bindings(&self) -> &'static [Binding] {
        keys::DRILL
    }

    fn react(&mut self, intent: Intent, cursor: &mut Cell) {
        let Some(problem) = self.drill.problem().filter(|_| !self.grade.is_pending()) else {
            return;
        };
        let (cell, tile) = (*cursor, self.shown.position.tile(*cursor));
        match (intent, self.grade().map(Grade::is_solved), tile) {
            (Intent::Step | Intent::Forward, Some(is_solved), _) => self.go_on(is_solved),
            (Intent::Forward, None, _) => self.go_on(false),
            (Intent::Hint, Some(_), _) => self.explain(cursor),
            (Intent::HeatMap, Some(_), _) => self.analyst.is_on ^= true,
            (Intent::Step, None, Some(Tile::Hidden)) => {
                let problem = problem.clone();
                self.grade =
                    Background::start(move || problem.grade(cell, &mut Reviewer::default()).ok());
            }
            (Intent::Flag, None, Some(Tile::Hidden)) => {
                _ = self.shown.position.set(cell, Tile::Flag)
            }
            (Intent::Flag, None, Some(Tile::Flag)) => {
                _ = self.shown.position.set(cell, Tile::Hidden)
            }
            _ => {}
        }
    }

    fn update(&mut self, cursor: &mut Cell) -> bool {
        let is_graded = self.grade.poll();
        if is_graded {
            self.explain(cursor);
        }
        is_graded | self.hinter.poll(cursor) | self.analyst.follow(&self.shown)
    }

    fn scene(&self, cursor: Cell) -> Scene<'_> {
        use Intent::{Flag, Forward, HeatMap, Hint, Step};
        let (drill, flags) = (
            &self.drill,
            self.shown
                .position
                .tiles()
                .filter(|&tile| tile == Tile::Flag),
        );
        Scene {
            title: format!("drill of {}", count(drill.count(), "problem")),
            menu: None,
            mines_left: self
                .shown
                .mines
                .map(|mines| i64::from(mines) - flags.count() as i64),
            status: match (drill.problem(), self.grade().map(Grade::is_solved)) {
                (None, _) | (_, Some(true)) => Status::Won,
                (_, Some(false)) => Status::Lost,
                (_, None) => Status::Playing,
            },
            time: None,
            square: Box::new(|cell| self.square(cell)),
            gauge: Some(Gauge {
                label: format!("Solved: {} of {}", drill.solved(), drill.count()),
                share: drill.solved() as f64 / drill.count() as f64,
            }),
            remarks: self.remarks(cursor),
            offers: match (drill.problem(), self.grade()) {
                (None, _) => &[],
                (_, Some(_)) => &[Forward, Hint, HeatMap],
                (_, None) => &[Step, Flag, Forward],
            },
        }
    }

    fn close(&mut self) -> anyhow::Result<String> {
        if self.grade().is_some_and(Grade::is_solved) {
            self.go_on(true);
        }
        Ok(self.drill.score() + "\n")
    }
}
