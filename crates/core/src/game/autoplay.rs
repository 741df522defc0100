//! The built-in player at the board. It is shown a [`View`], and nothing else.

use std::fmt;

use super::minefield::FLAG;
use super::{Game, Move, Origin, Status};
use crate::interrupt::checkpoint;
use crate::solver::{Action, Advice, Player, Reason, View};
use crate::{Cell, Error, Position, Rules, Tile};

const REAL_POSITION: &str = "a game's own layout fits its position";

/// A move of the built-in player, and the reason for it.
///
/// It displays as a line of the protocol, such as
/// `step 1 4  # the 1 at 1 1 forces a mine at 1 2, so the 1 at 1 3 has all its mines`.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    chosen: Move,
    unflags_first: bool,
    reason: Reason,
}

impl Hint {
    /// The `advice` as a move in `position`, where a flag may be in its way.
    pub fn new(advice: Advice, position: &Position) -> Self {
        let is_flagged = position.tile(advice.cell) == Some(Tile::Flag);
        let (chosen, unflags_first) = match advice.action {
            Action::Step => (Move::Step(advice.cell), is_flagged),
            Action::Flag => (Move::Flag(advice.cell), false),
        };
        Self {
            chosen,
            unflags_first,
            reason: advice.reason,
        }
    }

    /// The step or the flag.
    pub fn chosen(&self) -> Move {
        self.chosen
    }

    /// Whether a flag has to be taken away before the step.
    pub fn unflags_first(&self) -> bool {
        self.unflags_first
    }

    /// What proves the move, or that it is a guess.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// The mines that this move of a round names: those that lead up to it, and the one that it flags.
    fn mines_proved(&self) -> impl Iterator<Item = Cell> {
        let lead_up = self.reason.proof().iter().rev().skip(1);
        let flagged = matches!(self.chosen, Move::Flag(_)).then(|| self.chosen.cell());
        (lead_up.flat_map(|deduction| deduction.mines.iter().copied())).chain(flagged)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unflags_first {
            write!(f, "{}; ", Move::Unflag(self.chosen.cell()))?;
        }
        write!(f, "{}  # {}", self.chosen, self.reason)
    }
}

impl Game {
    /// All that a player may know. Nothing protects the first step on a layout that was loaded or
    /// is begun again, so the view of one has the kata's rules, unless its own forgive forced guesses.
    pub fn view(&self) -> View<'_> {
        let is_open = |cell| matches!(self.position().tile(cell), Some(Tile::Open(_)));
        let rules = match self.origin {
            Origin::Promised(..) => self.rules,
            Origin::Drawn(_) if self.open_cells() > 0 => self.rules,
            _ if self.rules.forgives_forced_guesses() => self.rules,
            Origin::Dealt(_, _, first_step)
                if first_step.map_or(self.open_cells() > 0, is_open) =>
            {
                self.rules
            }
            _ => Rules::Kata,
        };
        View::new(self.position(), self.mines, rules).with_known_mines(self.known_mines())
    }

    /// The safe step with the shortest [proof](Reason::proof) that `player` finds, or else its guess, or
    /// a flag if only mines are left. Nothing is played.
    ///
    /// ```
    /// use demine::solver::{Level, Player};
    /// use demine::{Cell, Game, Layout, Move, Rules};
    ///
    /// let mut game = Game::load("..x.".parse::<Layout>()?, Rules::Classic);
    /// game.step(Cell::new(1, 1))?;
    /// let hint = game.hint(&mut Player::new(Level::Strong))?;
    /// assert_eq!(hint.chosen(), Move::Step(Cell::new(1, 4)));
    /// assert!(!hint.reason().is_guess());
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn hint(&self, player: &mut Player) -> Result<Hint, Error> {
        self.check_playing()?;
        if let Some(first_step) = self.first_step_again() {
            return Ok(first_step);
        }
        let advice = player.hint(self.view()).expect(REAL_POSITION);
        checkpoint()?;
        Ok(Hint::new(advice.ok_or(Error::GameOver)?, self.position()))
    }

    /// The cells on which `player` would step next: some that are proved safe, or else one guess, and
    /// none if only mines are left. Nothing is played.
    pub fn next_steps<'a>(&'a self, player: &'a mut Player) -> Result<&'a [Cell], Error> {
        self.check_playing()?;
        Ok(match &self.origin {
            Origin::Dealt(_, _, first_step @ Some(_)) if self.open_cells() == 0 => {
                first_step.as_slice()
            }
            _ => player.steps(self.view()).expect(REAL_POSITION),
        })
    }

    /// Makes the moves that `player` can prove now, or else its guess, and returns them.
    ///
    /// Each [proof](Reason::proof) goes on from those before it, in this round and in earlier ones. Any
    /// other flag proves nothing, so its mine is proved by the first move that leans on it.
    pub fn play_round(&mut self, player: &mut Player) -> Result<Vec<Hint>, Error> {
        self.check_playing()?;
        if let Some(first_step) = self.first_step_again() {
            self.step_through_flag(first_step.chosen.cell())?;
            return Ok(vec![first_step]);
        }
        let size = self.size();
        self.proved_mines.resize(size.area() as usize, false);
        let was_proved = |cell| self.proved_mines[size.index(cell)];
        let mut round = player.round(self.view(), &was_proved).expect(REAL_POSITION);
        checkpoint()?;
        let mut played = Vec::new();
        while !self.status.is_over()
            && let Some(advice) = round.next_move(self.view())
        {
            checkpoint()?;
            let hint = Hint::new(advice, self.position());
            match hint.chosen {
                Move::Step(cell) => self.step_through_flag(cell)?,
                flag => self.play(flag)?,
            };
            for mine in hint.mines_proved() {
                self.proved_mines[size.index(mine)] = true;
            }
            played.push(hint);
        }
        Ok(played)
    }

    /// Lets `player` step until the game ends, without the cost of flags and reasons.
    ///
    /// ```
    /// use demine::solver::{Level, Player};
    /// use demine::{Game, Preset, Rules, Seed, Status};
    ///
    /// let mut game = Game::new(Preset::Beginner.settings(Rules::NoGuess)?, Seed::new(1));
    /// assert_eq!(game.play_out(&mut Player::new(Level::Fast))?, Status::Won);
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn play_out(&mut self, player: &mut Player) -> Result<Status, Error> {
        if let Some(first_step) = self.first_step_again() {
            self.step_through_flag(first_step.chosen.cell())?;
        }
        while !self.status.is_over() {
            let steps = player.steps(self.view()).expect(REAL_POSITION);
            checkpoint()?;
            if steps.is_empty() {
                // The layout has no safe cell at all, so only flags can end the game.
                self.play_round(player)?;
                break;
            }
            for &cell in steps {
                if self.step_through_flag(cell)?.is_over() {
                    break;
                }
            }
        }
        Ok(self.status)
    }

    /// The step that the mines were laid around, if the game has been set back to before it. The player
    /// has seen it, and a `noguess` layout needs no guess only from there.
    fn first_step_again(&self) -> Option<Hint> {
        let is_untouched = self.open_cells() == 0 && !self.status.is_over();
        let first_step = self.first_step().filter(|_| is_untouched)?;
        Some(Hint::new(Advice::first_step(first_step), self.position()))
    }

    #[inline]
    fn is_flagged(&self, cell: Cell) -> bool {
        self.field.symbol(cell) == FLAG
    }

    #[inline]
    fn step_through_flag(&mut self, cell: Cell) -> Result<Status, Error> {
        if self.is_flagged(cell) {
            return self.play_all(&[Move::Unflag(cell), Move::Step(cell)]);
        }
        self.step(cell)
    }
}
