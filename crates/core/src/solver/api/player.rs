//! The player: certain steps while there are any, and otherwise the best guess that its level finds.

use std::time::{Duration, Instant};

use crate::interrupt::Deadline;
use crate::solver::count::Counter;
use crate::solver::deduce::{apply_local_rules, check_total_cheaply};
use crate::solver::estimate::{Precision, assess};
use crate::solver::guess::{Guess, Guesser, Level, Strategy, Turn};
use crate::solver::knowledge::{Impossible, Knowledge, Tracker, View};
use crate::solver::network::Networks;
use crate::solver::pattern::Topic;
use crate::solver::proof::{Advice, Round, shortest_proof};
use crate::{Cell, Setup};

/// Plays Minesweeper from the position alone.
///
/// Its answer depends only on the view and the level, unless time cuts it short. It remembers the last position so that the next
/// one of the same game costs less, so keep one player for many turns and games.
///
/// ```
/// use demine::solver::{Level, Player, View};
/// use demine::{Cell, Rules};
///
/// let position = "1.../1.../....".parse()?;
/// let mut player = Player::new(Level::Strong);
/// let steps = player.steps(View::new(&position, 3, Rules::Classic))?;
/// assert_eq!(steps, [Cell::new(3, 1), Cell::new(3, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    strategy: Strategy,
    networks: Networks,
    tracker: Tracker,
    counter: Counter,
    guesser: Guesser,
    steps: Vec<Cell>,
    is_guessing: bool,
    time_limit: Option<Duration>,
}

impl Player {
    /// A player of `level`.
    pub fn new(level: Level) -> Self {
        Self::with(Strategy::of(level), Networks::built_in())
    }

    pub(in crate::solver) fn with(strategy: Strategy, networks: Networks) -> Self {
        Self {
            strategy,
            networks,
            tracker: Tracker::default(),
            counter: Counter::default(),
            guesser: Guesser::default(),
            steps: Vec::new(),
            is_guessing: false,
            time_limit: None,
        }
    }

    /// Cuts the counting and the search for each answer short after `limit`, as [`Player::steps_before`]
    /// does. The answer is then the best so far, which may be a guess although a cell is safe.
    ///
    /// The proofs that come with hints and rounds are not cut short.
    pub fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.time_limit = limit;
    }

    /// Some cells that are proved safe, in reading order, or else one guess; none if no safe cell is left.
    ///
    /// Flags count as hidden cells, so a step may be on a flagged one. While simple rules prove a
    /// cell safe, only plain contradictions are errors; [`analyze`](crate::solver::analyze) looks for all.
    pub fn steps(&mut self, view: View) -> Result<&[Cell], Impossible> {
        self.is_guessing = self.take_turn(view, None)?.is_some();
        Ok(&self.steps)
    }

    /// The same as [`Player::steps`], but a search that reaches `deadline` is cut short.
    pub fn steps_before(&mut self, view: View, deadline: Instant) -> Result<&[Cell], Impossible> {
        let limit = deadline.saturating_duration_since(Instant::now());
        self.is_guessing = self.take_turn(view, Some(limit))?.is_some();
        Ok(&self.steps)
    }

    /// Whether the latest steps were one that no deduction gave: a guess, or the first of a game.
    pub fn is_guessing(&self) -> bool {
        self.is_guessing
    }

    /// One round of moves with their reasons: proved flags and steps in the order of proof, and last
    /// a guess if no cell is safe. It is empty when there is nothing left to flag or open.
    ///
    /// Each [proof](crate::solver::Reason::proof) goes on from those before it. A mine that has its flag
    /// gets no move, so it is proved by the first move that leans on it.
    pub fn advise(&mut self, view: View) -> Result<Vec<Advice>, Impossible> {
        let mut round = self.round(view, &|_| false)?;
        Ok(std::iter::from_fn(|| round.next_move(view)).collect())
    }

    /// What the simplest safe step needs, if there is one.
    pub(crate) fn topic(&mut self, view: View) -> Option<Topic> {
        Some(
            shortest_proof(&mut self.counter, view)
                .ok()??
                .reason
                .topic(),
        )
    }

    /// Why `cell` is safe, if it is: a short proof that stands alone.
    pub fn explain(&mut self, view: View, cell: Cell) -> Result<Option<Advice>, Impossible> {
        Setup::from(view).explain(cell)
    }

    /// The moves of [`Player::advise`], whose proofs leave out any flagged mine that `was_proved` before.
    pub(crate) fn round(
        &mut self,
        view: View,
        was_proved: &dyn Fn(Cell) -> bool,
    ) -> Result<Round, Impossible> {
        view.check_whole()?;
        let known = self.tracker.start_afresh(view.position());
        let mut round = Round::of_certain_moves(known, &mut self.counter, view, was_proved)?;
        if !round.has_safe_cell() {
            round.end_with(self.advise_guess(view)?);
        }
        Ok(round)
    }

    /// For the view of a real game: the step with the shortest proof, or else a guess, or else a flag.
    pub(crate) fn hint(&mut self, view: View) -> Result<Option<Advice>, Impossible> {
        // The search for a proof keeps no time, so it is begun only if there is one to find.
        if self.time_limit.is_some()
            && let Some(guess) = self.advise_guess(view)?
        {
            return Ok(Some(guess));
        }
        if let Some(step) = shortest_proof(&mut self.counter, view)? {
            return Ok(Some(step));
        }
        match self.advise_guess(view)? {
            Some(guess) => Ok(Some(guess)),
            None => Ok(self.round(view, &|_| false)?.next_move(view)),
        }
    }

    fn advise_guess(&mut self, view: View) -> Result<Option<Advice>, Impossible> {
        Ok(self.take_turn(view, None)?.map(|(guess, precision)| {
            let known = self.tracker.known();
            let cell = known.grid().cell(guess.spot);
            if known.open_cells() == 0 && view.rules().protects_first_step() {
                Advice::first_step(cell)
            } else if view.rules().forgives_forced_guesses() && precision == Precision::Exact {
                Advice::forgiven_guess(cell)
            } else {
                Advice::guess(cell, guess.safety, precision == Precision::Estimated)
            }
        }))
    }

    /// Fills in the steps, and returns the guess if they are one.
    fn take_turn(
        &mut self,
        view: View,
        limit: Option<Duration>,
    ) -> Result<Option<(Guess, Precision)>, Impossible> {
        let limit = limit.into_iter().chain(self.time_limit).min();
        let deadline = limit.map(Deadline::after);
        let Self {
            strategy,
            networks,
            tracker,
            counter,
            guesser,
            steps,
            ..
        } = self;
        steps.clear();
        view.check_whole()?;
        let known = tracker.follow(view.position())?;
        if known.has_safe_cell() && view.known_mines().is_empty() {
            check_total_cheaply(known, view.mines())?;
            list_safe_cells(known, steps);
            return Ok(None);
        }
        let turn = Turn {
            rules: view.rules(),
            strategy,
            networks,
            deadline,
        };
        known.tidy();
        // What more is proved depends on the known mines, the total and the deadline, so it is not kept.
        known.suppose(|known| {
            known.learn_mines(view.known_mines())?;
            let guess = deduce_or_guess(known, counter, guesser, view.mines(), &turn)?;
            match guess {
                Some((guess, _)) => steps.push(known.grid().cell(guess.spot)),
                None => list_safe_cells(known, steps),
            }
            Ok(guess)
        })
    }
}

/// Proves a cell safe by the cheapest means that does, and else returns a guess if a cell is left.
fn deduce_or_guess(
    known: &mut Knowledge,
    counter: &mut Counter,
    guesser: &mut Guesser,
    mines: u32,
    turn: &Turn,
) -> Result<Option<(Guess, Precision)>, Impossible> {
    apply_local_rules(known)?;
    if known.has_safe_cell() {
        return check_total_cheaply(known, mines).map(|()| None);
    }
    let assessment = assess(known, counter, mines, &mut turn.counting_meter())?;
    let known = assessment.marginals().known();
    if known.has_safe_cell() || known.unknown_cells() == 0 {
        return Ok(None);
    }
    Ok(Some(match assessment.reduce(&mut turn.counting_meter()) {
        Ok(position) if turn.rules.forgives_forced_guesses() => (
            Guess::unsearched(position.marginals(), turn.rules),
            Precision::Exact,
        ),
        Ok(mut position) => (guesser.choose(&mut position, turn), Precision::Exact),
        Err(estimate) => (
            Guess::by_estimate(&estimate, turn.rules),
            Precision::Estimated,
        ),
    }))
}

fn list_safe_cells(known: &Knowledge, steps: &mut Vec<Cell>) {
    steps.extend(known.safe_cells().map(|spot| known.grid().cell(spot)));
    steps.sort_unstable_by_key(|cell| cell.row() << u8::BITS | cell.col());
}
