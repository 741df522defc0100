//! Supervised data by self-play: the positions of the built-in player's games, with their labels.

use crate::interrupt::checkpoint;
use crate::solver::{ChanceTracker, Level, Player, View};
use crate::{Cell, Error, ErrorKind, Game, HasKind, Seed, Settings};

const REAL_POSITION: &str = "a game's own layout fits its position";

///  An endless series gives up after this many games in a row without a position, as where every
/// first step wins, or where guesses are wanted and none is ever needed.
const MOST_BARREN_GAMES: u64 = 20_000;

/// One position, and what is known of it besides its chances.
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// What the player saw.
    pub view: View<'a>,
    /// The step that it took, as the cell's place in reading order, from 0.
    pub best: usize,
    /// Whether that was a guess.
    pub is_guess: bool,
    /// Whether the chances were counted, and not estimated.
    pub is_exact: bool,
    /// The board's number in the series, from 1.
    pub game: u64,
}

/// Why a series of positions cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabelError {
    /// A board could not be dealt.
    #[error(transparent)]
    Deal(#[from] Error),
    /// The games have no such positions.
    #[error(
        "{MOST_BARREN_GAMES} games in a row had no such position; try more mines or other rules"
    )]
    Barren,
}

impl HasKind for LabelError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Deal(error) => error.kind(),
            Self::Barren => ErrorKind::GaveUp,
        }
    }
}

/// Plays the boards of a seed's series, and labels the position before each turn but the first. A
/// turn is a guess, or all the steps that the player's simplest sufficient means prove safe.
#[derive(Debug)]
pub struct Labeller {
    settings: Settings,
    series: Seed,
    last_game: Option<u64>,
    guesses_only: bool,
    player: Player,
    tracker: ChanceTracker,
    game: Game,
    number: u64,
    /// The turn that is still to be played.
    steps: Vec<Cell>,
}

impl Labeller {
    /// An endless series, played at `level`.
    pub fn new(settings: Settings, series: Seed, level: Level) -> Self {
        Self {
            settings,
            series,
            last_game: None,
            guesses_only: false,
            player: Player::new(level),
            tracker: ChanceTracker::default(),
            game: Game::new(settings, series),
            number: 1,
            steps: Vec::new(),
        }
    }

    /// The same, ending after this many games if there is a number.
    pub fn games(self, last_game: Option<u64>) -> Self {
        Self { last_game, ..self }
    }

    /// The same, perhaps without the positions in which a cell is safe.
    pub fn guesses_only(self, guesses_only: bool) -> Self {
        Self {
            guesses_only,
            ..self
        }
    }

    /// The next position. Its cells' chances of a mine are appended to `chances`, with NaN where open.
    pub fn label_next(&mut self, chances: &mut Vec<f32>) -> Result<Option<Label<'_>>, LabelError> {
        let first_game = self.number;
        while self.last_game.is_none_or(|last| self.number <= last) {
            if self.last_game.is_none() && self.number - first_game > MOST_BARREN_GAMES {
                return Err(LabelError::Barren);
            }
            self.play_turn()?;
            if self.game.status().is_over() {
                self.deal_next();
                continue;
            }
            let view = self.game.view();
            self.steps
                .extend(self.player.steps(view).expect(REAL_POSITION));
            checkpoint().map_err(Error::from)?;
            let is_guess = self.player.is_guessing();
            if self.game.open_cells() > 0 && (is_guess || !self.guesses_only) {
                let is_exact = self.tracker.push_chances(view, f32::NAN, chances);
                return Ok(Some(Label {
                    view: self.game.view(),
                    best: self.settings.size().index(self.steps[0]),
                    is_guess,
                    is_exact: is_exact.expect(REAL_POSITION),
                    game: self.number,
                }));
            }
        }
        Ok(None)
    }

    fn play_turn(&mut self) -> Result<(), Error> {
        for cell in self.steps.drain(..) {
            if self.game.step(cell)?.is_over() {
                break;
            }
        }
        Ok(())
    }

    fn deal_next(&mut self) {
        self.number += 1;
        let seed = self.series.for_board(self.number);
        self.game.deal(self.settings, seed);
    }
}
