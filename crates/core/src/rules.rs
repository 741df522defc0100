//! The rule sets, the presets, and which settings they allow.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Difficulty, Size, names};

/// Which boards are dealt, how the first step is protected, and how a game is won.
///
/// ```
/// assert_eq!("classic".parse(), Ok(demine::Rules::Classic));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// The first step may hit a mine, and flagging exactly the mines wins too.
    #[default]
    Kata,
    /// The first step is safe.
    Classic,
    /// The first step opens a zero.
    Modern,
    /// The first step opens a zero, and logic alone clears the board.
    NoGuess,
    /// The first step opens a zero, and a forced guess is safe. Any other guess is left to chance.
    Forgiving,
    /// The first step opens a zero, and a forced guess is safe. Any other guess is a mine.
    Strict,
}

/// The rows, and the columns, that a kata board may have.
const KATA_SIDES: RangeInclusive<u32> = 3..=50;

names! {
    Rules, "rules":
    Kata => "kata", Classic => "classic", Modern => "modern", NoGuess => "noguess",
    Forgiving => "forgiving", Strict => "strict",
}

impl Rules {
    /// Whether the first step of a dealt game is always safe.
    pub const fn protects_first_step(self) -> bool {
        !matches!(self, Self::Kata)
    }

    /// Whether the first step of a dealt game always opens a zero.
    pub const fn opens_a_zero(self) -> bool {
        !matches!(self, Self::Kata | Self::Classic)
    }

    /// Whether a forced guess is always safe, for which the mines may be laid again during a game.
    ///
    /// A guess is forced if no cell is proved safe, or if its risk must be run anyway, as in a 50/50.
    ///
    /// ```
    /// use demine::{Cell, Game, Layout, Rules, Status};
    ///
    /// let mut game = Game::load("x..".parse::<Layout>()?, Rules::Forgiving);
    /// game.step(Cell::new(1, 2))?;
    /// assert_eq!(game.step(Cell::new(1, 1))?, Status::Won);
    /// assert_eq!(game.layout()?.to_string(), "..x");
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub const fn forgives_forced_guesses(self) -> bool {
        matches!(self, Self::Forgiving | Self::Strict)
    }

    /// Whether a board keeps these rules' promise only from the cell that it was dealt for, so that
    /// no player can be left to choose the first step on a loaded one.
    pub const fn needs_start_cell(self) -> bool {
        matches!(self, Self::NoGuess)
    }

    /// Whether flagging exactly the mines wins.
    pub const fn flags_can_win(self) -> bool {
        matches!(self, Self::Kata)
    }

    /// The size with `rows` rows and `cols` columns, if these rules deal it.
    pub fn size(self, rows: u32, cols: u32) -> Result<Size, SettingsError> {
        if self == Self::Kata && !(KATA_SIDES.contains(&rows) && KATA_SIDES.contains(&cols)) {
            return Err(SettingsError::KataSize { rows, cols });
        }
        Ok(Size::new(rows, cols)?)
    }

    /// The numbers of mines that these rules deal on `size`, which may be none at all.
    pub fn mine_counts(self, size: Size) -> RangeInclusive<u32> {
        let area = size.area();
        match self {
            Self::Kata => area.div_ceil(5)..=area * 3 / 5,
            Self::Classic => 1..=area - 1,
            _ => 1..=area - size.rows().min(3) * size.cols().min(3),
        }
    }

    /// The mines for a board of `size` where none are named: the kata draws its count, and the other
    /// rules take the kata's fewest.
    pub fn usual_mines(self, size: Size) -> Option<u32> {
        (self != Self::Kata).then(|| *Self::Kata.mine_counts(size).start())
    }
}

impl Difficulty {
    /// The rules whose promise a board of this difficulty keeps.
    pub const fn rules(self) -> Rules {
        match self {
            Self::Guess => Rules::Modern,
            _ => Rules::NoGuess,
        }
    }
}

/// A size and a number of mines that people know by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// 9 rows, 9 columns and 10 mines.
    Beginner,
    /// 16 rows, 16 columns and 40 mines.
    Intermediate,
    /// 16 rows, 30 columns and 99 mines.
    Expert,
}

names! {
    Preset, "presets":
    Beginner => "beginner", Intermediate => "intermediate", Expert => "expert",
}

impl Preset {
    /// The rules of a preset for which none are named.
    pub const DEFAULT_RULES: Rules = Rules::Modern;

    /// The board's size.
    pub fn size(self) -> Size {
        let (rows, cols) = match self {
            Self::Beginner => (9, 9),
            Self::Intermediate => (16, 16),
            Self::Expert => (16, 30),
        };
        Size::new(rows, cols).expect("a preset's sides are in range")
    }

    /// The number of mines.
    pub const fn mines(self) -> u32 {
        match self {
            Self::Beginner => 10,
            Self::Intermediate => 40,
            Self::Expert => 99,
        }
    }

    /// The one with this size and this number of mines, if any.
    pub fn of(size: Size, mines: u32) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|preset| (preset.size(), preset.mines()) == (size, mines))
    }

    /// The preset under `rules`, if they allow it: only expert is dense enough for the kata.
    pub fn settings(self, rules: Rules) -> Result<Settings, SettingsError> {
        Settings::new(self.size(), Some(self.mines()), rules)
    }
}

/// A size and a number of mines that a rule set deals.
///
/// ```
/// use demine::{Rules, Settings, Size};
///
/// let size = Size::new(9, 9)?;
/// assert!(Settings::new(size, Some(10), Rules::Classic).is_ok());
/// assert!(Settings::new(size, Some(10), Rules::Kata).is_err());
/// # Ok::<(), demine::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    size: Size,
    mines: Option<u32>,
    rules: Rules,
    difficulty: Option<Difficulty>,
}

impl Settings {
    /// Checks `size` and `mines` against `rules`; only the kata draws a count for `None`.
    pub fn new(size: Size, mines: Option<u32>, rules: Rules) -> Result<Self, SettingsError> {
        rules.size(size.rows(), size.cols())?;
        let allowed = match mines {
            Some(mines) => rules.mine_counts(size).contains(&mines),
            None => rules == Rules::Kata,
        };
        if !allowed {
            return Err(SettingsError::MineCount { size, mines, rules });
        }
        Ok(Self {
            size,
            mines,
            rules,
            difficulty: None,
        })
    }

    /// The same for puzzles: from its first step, every layout then has exactly this `difficulty`.
    /// The rules must be [the difficulty's own](Difficulty::rules).
    ///
    /// ```
    /// use demine::{Cell, Difficulty, Game, Preset, Seed};
    ///
    /// let beginner = Preset::Beginner.settings(Difficulty::Chain.rules())?;
    /// let mut game = Game::new(beginner.with_difficulty(Some(Difficulty::Chain))?, Seed::new(7));
    /// game.step(Cell::new(2, 3))?;
    /// assert_eq!(game.board()?.difficulty(), Some(Difficulty::Chain));
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn with_difficulty(self, difficulty: Option<Difficulty>) -> Result<Self, SettingsError> {
        match difficulty {
            Some(difficulty) if difficulty.rules() != self.rules => {
                Err(SettingsError::PuzzleRules {
                    difficulty,
                    rules: self.rules,
                })
            }
            _ => Ok(Self { difficulty, ..self }),
        }
    }

    /// The difficulty of every layout, if they are puzzles.
    pub const fn difficulty(self) -> Option<Difficulty> {
        self.difficulty
    }

    /// Whether a layout is searched for, so that some are likelier than others and none may be found.
    pub(crate) fn needs_a_search(self) -> bool {
        self.rules == Rules::NoGuess || self.difficulty.is_some()
    }

    /// The board's size.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The number of mines, or `None` if the seed draws it.
    pub const fn mines(self) -> Option<u32> {
        self.mines
    }

    /// The rule set.
    pub const fn rules(self) -> Rules {
        self.rules
    }
}

/// A size or a number of mines that a rule set does not deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// No board has this size.
    #[error(transparent)]
    Size(#[from] crate::SizeError),
    /// The kata does not deal this size.
    #[error(
        "a kata board has 3 to 50 rows and 3 to 50 columns, not {rows} by {cols}; \
         rules=classic lifts that to 1 to 255"
    )]
    #[non_exhaustive]
    KataSize {
        /// The rows asked for.
        rows: u32,
        /// The columns asked for.
        cols: u32,
    },
    /// The number of mines is out of range, or missing.
    #[error(fmt = explain_mine_count)]
    #[non_exhaustive]
    MineCount {
        /// The size asked for.
        size: Size,
        /// The mines asked for.
        mines: Option<u32>,
        /// The rules that refuse them.
        rules: Rules,
    },
    /// Puzzles of this difficulty are dealt under other rules.
    #[error("difficulty {difficulty} deals {} boards, not {rules} ones; leave out the rules", .difficulty.rules())]
    #[non_exhaustive]
    PuzzleRules {
        /// The difficulty asked for.
        difficulty: Difficulty,
        /// The rules asked for.
        rules: Rules,
    },
}

fn explain_mine_count(
    size: &Size,
    mines: &Option<u32>,
    rules: &Rules,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let (fewest, most) = rules.mine_counts(*size).into_inner();
    write!(f, "a {rules} board of {size} ")?;
    match mines {
        _ if most < fewest => write!(f, "has no room for a mine beside its first step")?,
        Some(mines) => write!(f, "takes {fewest} to {most} mines, not {mines}")?,
        None => return write!(f, "needs a number of mines, from {fewest} to {most}"),
    }
    let classic = Rules::Classic.mine_counts(*size);
    if *classic.end() > most {
        write!(f, "; rules=classic lifts that to 1 to {}", classic.end())?;
    }
    Ok(())
}
