//! A game: its moves, its status and its history.

mod autoplay;
mod face;
mod forgiving;
mod history;
mod known_mines;
mod load;
mod minefield;
mod moves;
mod play;
mod recorded;
mod save;
mod stack;
mod stats;
mod status;
mod undo;

use std::fmt;
use std::sync::Arc;

pub use autoplay::Hint;
pub use face::Face;
use history::History;
use known_mines::KnownMines;
use minefield::Minefield;
pub use moves::{Move, NotAMove, Verb};
pub use recorded::Recorded;
pub use stats::Stats;
pub use status::Status;

use crate::deal::{deal_into, mine_count};
use crate::solver::Arbiter;
use crate::{Cell, Error, Layout, Position, Rules, Seed, Settings, Size};

/// One game of Minesweeper. Once its mines are laid, no move allocates, unless its rules
/// [judge guesses](Rules::forgives_forced_guesses).
///
/// ```
/// use demine::{Cell, Game, Layout, Rules, Status};
///
/// let mut game = Game::load("x.../..../...x/....".parse::<Layout>()?, Rules::Kata);
/// game.step(Cell::new(3, 1))?;
/// game.flag(Cell::new(1, 1))?;
/// assert_eq!(game.flag(Cell::new(3, 4))?, Status::Won);
/// assert_eq!(game.to_string(), "F...\n111.\n001F\n001.\n");
/// # Ok::<(), demine::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    origin: Origin,
    /// The position at which it begins, if that is not an untouched board.
    given: Option<Arc<Position>>,
    /// Means nothing while the origin is [`Origin::Promised`].
    layout: Layout,
    mines: u32,
    field: Minefield,
    flagged_mines: u32,
    status: Status,
    losing_move: Option<Move>,
    /// In reading order, whether a played round has proved the cell a mine. Empty before the first round,
    /// and after an undo, which may take back what the proof rested on.
    proved_mines: Vec<bool>,
    known_mines: KnownMines,
    /// Made for the first move that needs one.
    arbiter: Option<Box<Arbiter>>,
    history: History,
    clicks: u64,
    undos: u64,
}

/// Where a game's layout comes from.
#[derive(Clone, Copy, Debug)]
enum Origin {
    /// It will be dealt around the first step.
    Promised(Settings, Seed),
    /// It was dealt, and around this first step if the rules protect one and the mines still lie so.
    Dealt(Settings, Seed, Option<Cell>),
    /// It was drawn to fit the given position.
    Drawn(Seed),
    Loaded {
        start: Option<Cell>,
    },
}

impl Game {
    /// The game that `seed` deals under `settings`.
    ///
    /// ```
    /// use demine::{Cell, Game, Preset, Rules, Seed, Tile};
    ///
    /// let mut game = Game::new(Preset::Expert.settings(Rules::Modern)?, Seed::new(7));
    /// game.step(Cell::new(4, 4))?;
    /// assert_eq!(game.position().tile(Cell::new(4, 4)), Some(Tile::Open(0)));
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn new(settings: Settings, seed: Seed) -> Self {
        let layout = Layout::empty(settings.size());
        let mut game = Self::untouched(layout, settings.rules(), Origin::Promised(settings, seed));
        game.deal(settings, seed);
        game
    }

    /// Becomes [`Game::new`] of the same arguments, without allocating if the size is the same.
    pub fn deal(&mut self, settings: Settings, seed: Seed) {
        if settings.size() != self.size() {
            self.layout = Layout::empty(settings.size());
            self.field = Minefield::new(settings.size());
            self.history = History::new(settings.size());
        }
        self.clear_the_board();
        (self.rules, self.given) = (settings.rules(), None);
        self.origin = Origin::Promised(settings, seed);
        self.mines = mine_count(settings, seed);
        if !self.rules.protects_first_step() {
            self.lay_mines(Cell::new(1, 1))
                .expect("only the search for a noguess layout gives up");
        }
    }

    fn clear_the_board(&mut self) {
        self.field.hide_all();
        self.history.clear();
        (self.known_mines, self.arbiter) = Default::default();
        (self.flagged_mines, self.clicks, self.undos) = (0, 0, 0);
        self.resume();
    }

    /// Makes the game one that goes on, after its board has been set back.
    fn resume(&mut self) {
        (self.status, self.losing_move) = (Status::Playing, None);
        self.proved_mines.clear();
    }

    fn untouched(layout: Layout, rules: Rules, origin: Origin) -> Self {
        Self {
            rules,
            origin,
            given: None,
            known_mines: KnownMines::default(),
            arbiter: None,
            mines: layout.mines(),
            field: Minefield::new(layout.size()),
            history: History::new(layout.size()),
            layout,
            flagged_mines: 0,
            status: Status::Playing,
            losing_move: None,
            proved_mines: Vec::new(),
            clicks: 0,
            undos: 0,
        }
    }

    /// Lays the mines around `first_step`, unless they lie already.
    #[inline]
    fn lay_mines(&mut self, first_step: Cell) -> Result<(), Error> {
        match self.origin {
            Origin::Promised(settings, seed) => self.keep_promise(settings, seed, first_step),
            _ => Ok(()),
        }
    }

    fn keep_promise(&mut self, settings: Settings, seed: Seed, step: Cell) -> Result<(), Error> {
        deal_into(&mut self.layout, settings, seed, step)?;
        self.field.survey(&self.layout);
        let protected = self.rules.protects_first_step().then_some(step);
        self.origin = Origin::Dealt(settings, seed, protected);
        Ok(())
    }

    /// Whether the game goes on, or how it ended.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.field.size()
    }

    /// The number of mines.
    pub fn mines(&self) -> u32 {
        self.mines
    }

    /// The number of flags.
    pub fn flags(&self) -> u32 {
        self.field.flags()
    }

    /// The number of open cells.
    pub fn open_cells(&self) -> u32 {
        self.field.open_cells()
    }

    /// The settings of a game that was dealt rather than loaded.
    pub fn settings(&self) -> Option<Settings> {
        match self.origin {
            Origin::Promised(settings, _) | Origin::Dealt(settings, ..) => Some(settings),
            Origin::Drawn(_) | Origin::Loaded { .. } => None,
        }
    }

    /// The seed of a game that was dealt, or [drawn for a position](Game::from_position).
    pub fn seed(&self) -> Option<Seed> {
        match self.origin {
            Origin::Promised(_, seed) | Origin::Dealt(_, seed, _) | Origin::Drawn(seed) => {
                Some(seed)
            }
            Origin::Loaded { .. } => None,
        }
    }

    /// The start cell of a loaded board that has one.
    pub fn start(&self) -> Option<Cell> {
        match self.origin {
            Origin::Loaded { start } => start,
            _ => None,
        }
    }

    /// The cell that the mines were laid around, under rules that protect the first step. After
    /// [`Game::undo`] or [`Game::restart`] it is the only first step that is sure to be safe.
    pub fn first_step(&self) -> Option<Cell> {
        match self.origin {
            Origin::Dealt(_, _, first_step) => first_step,
            _ => None,
        }
    }

    /// What the player sees, apart from the mines that a loss shows.
    #[inline]
    pub fn position(&self) -> &Position {
        self.field.position()
    }

    /// Where the mines are, which rules that protect the first step decide only at that step. Under rules that
    /// [forgive forced guesses](Rules::forgives_forced_guesses), it is where they are now.
    pub fn layout(&self) -> Result<&Layout, Error> {
        match self.origin {
            Origin::Promised(..) => Err(Error::NotDealt),
            _ => Ok(&self.layout),
        }
    }

    /// The cells whose character differs since the latest move, undo or redo began, each once, in no set order.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = Cell> {
        let changed = self.changed_faces();
        let count = changed.len() - self.field.wrong_flags();
        changed.take(count)
    }

    /// The moves so far.
    pub(crate) fn record(&self) -> &History {
        &self.history
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules)
            .field("origin", &self.origin)
            .field("status", &self.status)
            .field("position", &format_args!("{}", self.position()))
            .finish_non_exhaustive()
    }
}
