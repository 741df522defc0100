//! A problem, and the grade of an answer to it.

use std::fmt;

use crate::coach::Pace;
use crate::play::Remark;
use crate::replay::{Replay, ReplayReview};
use crate::review::{Review, ReviewedStep, Reviewer, Verdict, WitnessedStep};
use crate::solver::{Impossible, Level, Options, Player, Topic, View, analyze};
use crate::text::printable;
use crate::{Cell, Error, ErrorKind, HasKind, Move, Position, Rules, Tile};

/// A position with its total, in which a step is left to make.
///
/// It displays as a line of a file of positions, with its comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    position: Position,
    mines: u32,
    comment: String,
}

/// Why a position is no problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAProblem {
    /// It lacks the total.
    #[error("a problem needs its mine total, as in '.1./... mines=1'")]
    NoTotal,
    /// No layout fits it.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// Every cell that is not open is a mine.
    #[error("no step is left to make")]
    Finished,
}

impl HasKind for NotAProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoTotal => ErrorKind::BadMineCount,
            Self::Impossible(why) => why.kind(),
            Self::Finished => ErrorKind::BadBoard,
        }
    }
}

/// What the reviewer makes of an answer. It displays as that in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade(Review);

impl Problem {
    /// The problem of a position as a file gives it.
    pub fn new(position: Position, mines: Option<u32>) -> Result<Self, NotAProblem> {
        let mines = mines.ok_or(NotAProblem::NoTotal)?;
        analyze(&position, Some(mines), &Options::default().best_step(false))?;
        let closed = position
            .tiles()
            .filter(|tile| !matches!(tile, Tile::Open(_)))
            .count();
        (closed > mines as usize)
            .then(|| Self::of(position, mines))
            .ok_or(NotAProblem::Finished)
    }

    /// That of a position from a game that goes on.
    pub(super) fn of(position: Position, mines: u32) -> Self {
        Self {
            position,
            mines,
            comment: String::new(),
        }
    }

    /// One of each mistake in a replay and of each [long pause](Pace::is_long), in the order of play. The blind
    /// clicks with which it begins give none. Each comment has the move's number and what happened there.
    pub fn of_replay(replay: &Replay, review: &ReplayReview) -> Vec<Self> {
        let pace = Pace::of(replay, review);
        let mistakes = review
            .mistakes()
            .into_iter()
            .filter(|&index| index >= pace.first_move);
        let mistakes = mistakes.filter_map(|index| {
            Some((
                index,
                format!("a mistake, {}", review.of_move(index)?.topic),
            ))
        });
        let pauses = pace.all_pauses.iter().filter(|pause| pace.is_long(pause));
        let pauses = pauses.map(|pause| {
            (
                pause.index,
                format!(
                    "a pause of {:.1} s, {}",
                    pause.time.as_secs_f64(),
                    pause.topic
                ),
            )
        });
        let mut found = Vec::from_iter(mistakes.chain(pauses));
        found.sort_by_key(|one| one.0);
        found.dedup_by_key(|one| one.0);
        let mut playback = replay.playback();
        let problem = |(index, what)| {
            playback.seek(index);
            Self::of(playback.position().clone(), replay.layout().mines())
                .with_comment(&format!("move {}: {what}", index + 1))
        };
        found.into_iter().map(problem).collect()
    }

    /// The same with another comment.
    #[must_use]
    pub fn with_comment(self, comment: &str) -> Self {
        Self {
            comment: printable(comment),
            ..self
        }
    }

    /// What is said of it after a `#`.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// All that whoever answers it may know.
    pub fn view(&self) -> View<'_> {
        // No rule protects the first step of a problem.
        let rules = if self.position.is_begun() {
            Rules::Classic
        } else {
            Rules::Kata
        };
        View::new(&self.position, self.mines, rules)
    }

    /// What its simplest answer needs.
    pub fn topic(&self) -> Topic {
        Player::new(Level::Fast)
            .topic(self.view())
            .unwrap_or(Topic::Guess)
    }

    /// The grade of a step on `cell`, which may be flagged but not open.
    pub fn grade(&self, cell: Cell, reviewer: &mut Reviewer) -> Result<Grade, Error> {
        if let Some(Tile::Open(_)) = self.position.tile(self.position.size().check(cell)?) {
            return Err(Error::AlreadyOpen(cell));
        }
        let step = WitnessedStep {
            chosen: Move::Step(cell),
            stepped_on: vec![cell],
            shown: Vec::new(),
            is_fatal: false,
        };
        let review = reviewer.review_witnessed(self.view(), std::iter::once(step));
        crate::interrupt::checkpoint()?;
        Ok(Grade(review))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} mines={}", self.position, self.mines)?;
        match self.comment.as_str() {
            "" => Ok(()),
            comment => write!(f, "  # {comment}"),
        }
    }
}

impl Grade {
    /// Whether the step is safe, or a best guess.
    pub fn is_solved(&self) -> bool {
        matches!(
            self.step().appraisal.verdict,
            Some(Verdict::Safe | Verdict::BestGuess)
        )
    }

    /// What a drill says of it.
    #[doc(hidden)]
    pub fn remark(&self) -> Remark {
        match self.is_solved() {
            true => Remark::Good(format!("Solved: {}.", self.step().appraisal)),
            false => Remark::Bad(format!(
                "Missed, so it will come back: {}.",
                self.step().appraisal
            )),
        }
    }

    /// The cell whose proof explains it: the answer if that was safe, or else the nearest that was.
    pub fn safe_cell(&self) -> Option<Cell> {
        let found = self.step().appraisal;
        found
            .safe_cell()
            .or((found.verdict == Some(Verdict::Safe)).then_some(found.cell))
    }

    /// The step, with its risk and its cost.
    pub fn step(&self) -> &ReviewedStep {
        &self.0.steps()[0]
    }

    /// The review of that one step, which has the proof of a safe cell that it passed over.
    pub fn review(&self) -> &Review {
        &self.0
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.comment(0))
    }
}
