//! A replay as a script for the line protocol, whose comments tell the story, or as JSON.

use std::fmt;
use std::io::{self, BufRead, Write};

use demine_core::review::{Appraisal, Review, Reviewer, Verdict};
use demine_core::serialization::AppraisalJson;
use demine_core::solver::Budget;
use demine_core::text::count;
use demine_core::{Cell, Game, Move, Recorded};
use demine_protocol::{BoardText, Look, Notation};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::{LoggedGame, TRIED};
use crate::Outcome;
use crate::deal::Deal;

/// When a replay shows the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShowBoards {
    /// Before every move, and at the end.
    All,
    /// Before every guess, and at the end.
    #[default]
    Guesses,
    /// Never.
    None,
}

#[derive(Serialize)]
struct JsonGame<'a> {
    game: u64,
    bot: &'a str,
    result: Outcome,
    why: Option<&'a str>,
    setup: Vec<String>,
    /// The lines that came after the last move.
    info: Vec<&'a str>,
    info_dropped: u64,
    moves: JsonMoves<'a>,
    board: Vec<&'a str>,
}

/// A game may have a million moves, so each is written on its own.
struct JsonMoves<'a>(&'a LoggedGame, Budget);

#[derive(Serialize)]
struct JsonMove<'a> {
    #[serde(rename = "move")]
    chosen: String,
    #[serde(flatten)]
    appraisal: Option<AppraisalJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    info: Vec<&'a str>,
}

impl Serialize for JsonMoves<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (&Self(replay, budget), mut moves) = (self, to.serialize_seq(None)?);
        replay.walk(budget, |earlier, _, chosen, found| {
            let chosen = chosen.to_string();
            moves.serialize_element(&JsonMove {
                chosen,
                appraisal: found.map(|(review, step)| AppraisalJson::of(review, step)),
                info: replay.remarks.after(earlier),
            })
        })?;
        moves.end()
    }
}

/// The moves of a game by their kind.
#[derive(Default)]
struct MoveCounts {
    all: u64,
    guesses: u64,
    needless: u64,
    estimated: u64,
    unknown: u64,
}

impl MoveCounts {
    fn add(&mut self, step: Option<Appraisal>) {
        self.all += 1;
        let Some(step) = step.filter(is_unproved) else {
            return;
        };
        self.needless += u64::from(step.was_avoidable());
        match step.risk {
            Some(_) if step.is_risk_exact => self.guesses += 1,
            Some(_) => self.estimated += 1,
            None => self.unknown += 1,
        }
    }
}

fn is_unproved(step: &Appraisal) -> bool {
    step.verdict != Some(Verdict::Safe)
}

impl fmt::Display for MoveCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            all,
            guesses,
            needless,
            estimated,
            unknown,
        } = *self;
        let moves = count(all, "move");
        write!(f, "{moves}, {guesses} guessed, {needless} without need")?;
        if estimated + unknown > 0 {
            write!(
                f,
                "; past the budget, {estimated} estimated and {unknown} unknown"
            )?;
        }
        Ok(())
    }
}

impl LoggedGame {
    /// Writes the game as commands that play it again, with each step's review in a comment. All
    /// the steps together are reviewed within `budget`.
    pub fn write(
        &self,
        budget: Budget,
        boards: ShowBoards,
        look: Look,
        out: &mut impl Write,
    ) -> io::Result<()> {
        writeln!(
            out,
            "# game {} of {}\n{}",
            self.game,
            self.bot,
            self.setup().join("\n")
        )?;
        let mut counts = MoveCounts::default();
        self.walk(budget, |earlier, before, chosen, step| {
            let found = step.map(|(review, step)| review.steps()[step].appraisal);
            counts.add(found);
            let is_guess = found.is_some_and(|step| is_unproved(&step) && step.risk.is_some());
            if boards == ShowBoards::All || (boards == ShowBoards::Guesses && is_guess) {
                write_board(before, look, out)?;
            }
            self.remarks.write_after(earlier, out)?;
            match step {
                Some((review, step)) => writeln!(out, "{chosen}  # {}", review.comment(step)),
                None => writeln!(out, "{chosen}"),
            }
        })?;
        let is_problem = matches!(self.deal, Deal::Problem(_));
        if boards != ShowBoards::None && !(is_problem && counts.guesses > 0) {
            write_board(&self.end(), look, out)?;
        }
        self.remarks.write_after(self.moves, out)?;
        writeln!(out, "# {counts}")?;
        match &self.why {
            Some(why) => writeln!(
                out,
                "# {}: {}",
                self.result,
                crate::with_quoted_lines(why, "#     ")
            ),
            None if is_problem && self.moves > 0 => writeln!(
                out,
                "# {}",
                if self.result == Outcome::Won {
                    "solved"
                } else {
                    "missed"
                }
            ),
            None => writeln!(out, "# {}", self.result),
        }
    }

    /// Writes the game as one line of JSON.
    pub fn write_json(&self, budget: Budget, out: &mut impl Write) -> io::Result<()> {
        let board = self.end().to_string();
        let game = JsonGame {
            game: self.game,
            bot: &self.bot,
            result: self.result,
            why: self.why.as_deref(),
            setup: self.setup(),
            info: self.remarks.after(self.moves),
            info_dropped: self.remarks.dropped,
            moves: JsonMoves(self, budget),
            board: board.lines().collect(),
        };
        serde_json::to_writer(&mut *out, &game)?;
        writeln!(out)
    }

    /// The commands that lead to the position that the bot first saw.
    fn setup(&self) -> Vec<String> {
        let first_step =
            |start: &Option<Cell>| start.map(|cell| format!("{}  # the arena's", Move::Step(cell)));
        match &self.deal {
            Deal::Problem(posed) => vec![format!("position {} rules={}", posed.0, posed.1.rules())],
            Deal::Fixed(board, rules) => vec![format!("load {board} rules={rules}")],
            Deal::Relaid(settings, _, start, board) => {
                let load = format!("load {} rules={}", board.layout(), settings.rules());
                std::iter::once(load).chain(first_step(start)).collect()
            }
            Deal::Seeded(settings, seed, start) => {
                let (size, rules, mines) =
                    (settings.size(), settings.rules(), self.deal.game().mines());
                let new = format!(
                    "new {} {} {mines} rules={rules} seed={seed}",
                    size.rows(),
                    size.cols()
                );
                std::iter::once(new).chain(first_step(start)).collect()
            }
        }
    }

    /// Shows `visit` each move, with the number of earlier ones and the game before it.
    fn walk<E>(
        &self,
        budget: Budget,
        mut visit: impl FnMut(u64, &Game, Move, Option<(&Review, usize)>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut game = self.deal.game();
        let mut reviewer = Reviewer::new(budget);
        if let Deal::Problem(posed) = &self.deal {
            return self.played(&game).into_iter().try_for_each(|chosen| {
                let grade = posed.0.grade(chosen.cell(), &mut reviewer).ok();
                visit(
                    0,
                    &game,
                    chosen,
                    grade.as_ref().map(|grade| (grade.review(), 0)),
                )
            });
        }
        let review = reviewer.review(&self.end());
        let mut steps = self.deal.steps_by_the_arena()..review.steps().len();
        for (earlier, chosen) in (0..).zip(self.played(&game)) {
            let step = game.would_step(chosen).then(|| steps.next()).flatten();
            visit(earlier, &game, chosen, step.map(|step| (&review, step)))?;
            game.play_as_recorded(chosen).expect(TRIED);
        }
        Ok(())
    }
}

/// Writes the board as comments.
fn write_board(game: &Game, look: Look, out: &mut impl Write) -> io::Result<()> {
    let mut picture = Vec::new();
    BoardText::of_game(game, Notation::Dot).write(&mut picture, look)?;
    picture
        .lines()
        .try_for_each(|line| writeln!(out, "# {}", line?))
}
