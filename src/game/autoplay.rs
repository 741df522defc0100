//! The built-in player at the board. It is shown a [`View`], and nothing else.

use std::fmt;

use super::minefield::FLAG;
use super::{Game, Move, Origin, Status};
use crate::solver::{Action, Advice, Player, Reason, View};
use crate::{Cell, Error, Rules, Tile};

const REAL_POSITION: &str = "a game's own layout fits its position";

/// A move of the built-in player, and the reason for it.
///
/// It displays as a line of the protocol, such as `step 1 3  # the 1 at 2 2 has all its mines`.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    chosen: Move,
    unflags_first: bool,
    reason: Reason,
}

impl Hint {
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
    /// All that a player may know. Nothing protects the first step on a loaded layout, so the view
    /// of one has the kata's rules.
    pub fn view(&self) -> View<'_> {
        let rules = match self.origin {
            Origin::Loaded { .. } => Rules::Kata,
            Origin::Promised(..) | Origin::Dealt(..) => self.rules,
        };
        View::new(self.position(), self.mines, rules)
    }

    /// The next step that `player` would make, or a flag if only mines are left. Nothing is played.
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
        let round = player.advise(self.view()).expect(REAL_POSITION);
        let first_step = round
            .into_iter()
            .min_by_key(|advice| advice.action != Action::Step);
        first_step
            .and_then(|advice| self.hint_from(advice))
            .ok_or(Error::GameOver)
    }

    /// Makes the moves that `player` can prove now, or else its guess, and returns them.
    pub fn play_round(&mut self, player: &mut Player) -> Result<Vec<Hint>, Error> {
        self.check_playing()?;
        let mut played = Vec::new();
        for advice in player.advise(self.view()).expect(REAL_POSITION) {
            let Some(hint) = self.hint_from(advice) else {
                continue;
            };
            let status = match hint.chosen {
                Move::Step(cell) => self.step_through_flag(cell)?,
                flag => self.play(flag)?,
            };
            played.push(hint);
            if status.is_over() {
                break;
            }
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
        while !self.status.is_over() {
            let steps = player.steps(self.view()).expect(REAL_POSITION);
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

    /// The advice as a move on the board as it now stands, unless an earlier move has made it idle.
    fn hint_from(&self, advice: Advice) -> Option<Hint> {
        let (chosen, unflags_first) = match (advice.action, self.position().tile(advice.cell)?) {
            (Action::Step, Tile::Hidden) => (Move::Step(advice.cell), false),
            (Action::Step, Tile::Flag) => (Move::Step(advice.cell), true),
            (Action::Flag, Tile::Hidden) => (Move::Flag(advice.cell), false),
            _ => return None,
        };
        Some(Hint {
            chosen,
            unflags_first,
            reason: advice.reason,
        })
    }

    #[inline]
    fn step_through_flag(&mut self, cell: Cell) -> Result<Status, Error> {
        if self.field.symbol(cell) == FLAG {
            return self.play_all(&[Move::Unflag(cell), Move::Step(cell)]);
        }
        self.step(cell)
    }
}
