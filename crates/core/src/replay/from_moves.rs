//! Making a replay of one of our own games, whose rules are not quite a replay's.

use std::time::Duration;

use super::course::TimedMove;
use super::error::ReplayError;
use super::recorded::{FROM_A_POSITION, Replay, note_of};
use crate::formats::recording::{
    EventKind, LONGEST_GAME, Millis, MouseEvent, PlayMode, Point, RawName, Recording,
};
use crate::solver::{Level, Player};
use crate::{Board, Cell, Game, Move, Position, Recorded, Rules, Status, Tile};

const PROGRAM: &str = concat!("demine ", env!("CARGO_PKG_VERSION"));

/// How often the player is left without a safe cell before the rest of a board is opened in reading
/// order. On a large board each time may take seconds.
const MOST_FINISHING_GUESSES: usize = 8;

/// The moves of a game from a position come no sooner than this, which tells them from those that set it up.
const AFTER_THE_SETUP: Millis = 10;

impl Replay {
    /// The replay of `game`, whose mines must be laid, from the `moves` that led to its board.
    ///
    /// It is [`Replay::from_moves`], but knows whether the first step was protected: it was not on a
    /// loaded board, or on another cell after a [restart](Game::restart). Its [mode](Self::mode) is then
    /// that of a known board, and after an undo or from a position that of cheating.
    pub fn from_game(game: &Game, moves: &[TimedMove]) -> Result<Self, ReplayError> {
        let layout = game.layout().map_err(|_| ReplayError::NotDealt)?;
        let board = Board::started(layout.clone(), game.start());
        let mut replay = Self::record(
            board,
            game.start_position(),
            game.rules(),
            moves.iter().copied(),
        )?;
        let first_step = moves.iter().find(|one| matches!(one.chosen, Move::Step(_)));
        let was_moved = first_step.map(|one| one.chosen.cell()) != game.first_step();
        if game.start().is_none() && was_moved && !game.rules().forgives_forced_guesses() {
            replay.rules = Rules::Kata;
        }
        Ok(match game.undos() {
            _ if game.start_position().is_some() => replay.with_mode(PlayMode::Cheat),
            0 if game.settings().is_some() && !was_moved => replay,
            0 => replay.with_mode(PlayMode::KnownBoard),
            _ => replay.with_mode(PlayMode::Cheat),
        })
    }

    /// The replay of a [`Game`] under `rules`, which ends as that game does.
    ///
    /// A board's start cell is stepped on at time zero, and moves that do nothing are left out. In a
    /// replay a zero leaves flags standing and flags do not win. So a flag is taken away just before a
    /// zero would open it, and a game that flags have won is finished with steps, which take no time.
    ///
    /// ```
    /// use std::time::Duration;
    /// use demine::replay::{Replay, TimedMove};
    /// use demine::{Cell, Layout, Move, Rules, Status};
    ///
    /// let moves = [(0, Move::Step(Cell::new(1, 1))), (900, Move::Flag(Cell::new(1, 3)))];
    /// let moves = moves.map(|(time, chosen)| TimedMove::new(Duration::from_millis(time), chosen));
    /// let replay = Replay::from_moves("..x.".parse::<Layout>()?, Rules::Kata, moves)?;
    /// assert_eq!(replay.status(), Status::Won);
    /// assert_eq!(replay.moves()[2].chosen, Move::Step(Cell::new(1, 4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_moves(
        board: impl Into<Board>,
        rules: Rules,
        moves: impl IntoIterator<Item = TimedMove>,
    ) -> Result<Self, ReplayError> {
        Self::record(board.into(), None, rules, moves)
    }

    fn record(
        board: Board,
        given: Option<&Position>,
        rules: Rules,
        moves: impl IntoIterator<Item = TimedMove>,
    ) -> Result<Self, ReplayError> {
        let mut recorder = ClickRecorder::new(Game::load(board.layout().clone(), rules));
        let mut program = PROGRAM.to_owned();
        if rules.forgives_forced_guesses() {
            program += &note_of(rules);
        }
        if let Some(given) = given {
            recorder.set_up(given, &board);
            program += FROM_A_POSITION;
        }
        if let Some(start) = board.start() {
            recorder
                .play(Move::Step(start))
                .expect("a board's start cell is on it");
        }
        for (number, TimedMove { time, chosen }) in (1..).zip(moves) {
            recorder.wait_until(time)?;
            (recorder.play(chosen)).map_err(|refusal| ReplayError::Refused { number, refusal })?;
        }
        if recorder.game.status() == Status::Won {
            recorder.open_the_rest(&board)?;
        }
        let is_protected = rules.protects_first_step() || board.start().is_some();
        let recording = Recording {
            program: RawName::new(&program),
            mode: match rules {
                Rules::NoGuess => PlayMode::NoGuess,
                Rules::Strict => PlayMode::Strict,
                Rules::Forgiving => PlayMode::Forgiving,
                _ if rules.opens_a_zero() => PlayMode::OpeningStart,
                _ => PlayMode::Standard,
            },
            events: recorder.events,
            ..Recording::new(board.into_layout())
        };
        let judged_by = match (rules.forgives_forced_guesses(), is_protected) {
            (true, _) => rules,
            (false, true) => Rules::Classic,
            (false, false) => Rules::Kata,
        };
        Ok(Self::of(recording, judged_by))
    }
}

/// Plays moves, and notes the clicks that would make them in a replay.
struct ClickRecorder {
    game: Game,
    /// In reading order.
    is_flagged: Vec<bool>,
    time: Millis,
    events: Vec<MouseEvent>,
}

impl ClickRecorder {
    fn new(game: Game) -> Self {
        Self {
            is_flagged: vec![false; game.size().area() as usize],
            game,
            time: 0,
            events: Vec::new(),
        }
    }

    /// Clicks the `given` position into being. Flags keep a zero from opening what that has closed.
    fn set_up(&mut self, given: &Position, board: &Board) {
        let (size, tile) = (given.size(), |cell| {
            given.tile(cell).unwrap_or(Tile::Hidden)
        });
        let is_by_a_zero = |cell| {
            size.neighbours(cell)
                .any(|other| tile(other) == Tile::Open(0))
        };
        let fence = Vec::from_iter(
            size.cells()
                .filter(|&cell| tile(cell) == Tile::Hidden && is_by_a_zero(cell)),
        );
        let flags = given.flags();
        let is_fenced = !fence.is_empty() || flags.iter().any(|&flag| is_by_a_zero(flag));
        fence.iter().for_each(|&cell| self.click(Move::Flag(cell)));
        for flag in flags {
            self.is_flagged[size.index(flag)] = true;
            self.click(Move::Flag(flag));
        }
        let mut open = Vec::from_iter(
            size.cells()
                .filter(|&cell| matches!(tile(cell), Tile::Open(_))),
        );
        open.sort_by_key(|&cell| tile(cell) != Tile::Open(0));
        for cell in open {
            if is_fenced || self.game.position().tile(cell) == Some(Tile::Hidden) {
                let _ = self.game.play_as_recorded(Move::Step(cell));
                self.click(Move::Step(cell));
            }
        }
        fence
            .iter()
            .for_each(|&cell| self.click(Move::Unflag(cell)));
        self.game = Game::load_at(board.layout().clone(), given.clone(), self.game.rules());
        self.time = AFTER_THE_SETUP;
    }

    fn wait_until(&mut self, time: Duration) -> Result<(), ReplayError> {
        match Millis::try_from(time.as_millis()) {
            Ok(time) if time <= LONGEST_GAME => self.time = self.time.max(time),
            _ => return Err(ReplayError::TooLong),
        }
        Ok(())
    }

    fn play(&mut self, chosen: Move) -> Result<(), crate::Error> {
        let status = self.game.play_as_recorded(chosen)?;
        let changes: Vec<Cell> = self.game.changes().collect();
        for &cell in &changes {
            let tile = self.game.position().tile(cell);
            let is_flagged = &mut self.is_flagged[self.game.size().index(cell)];
            let was_flagged = std::mem::replace(is_flagged, tile == Some(Tile::Flag));
            // A fatal chord needs the wrong flag that it may also open.
            if was_flagged && matches!(tile, Some(Tile::Open(_))) && status != Status::Lost {
                self.click(Move::Unflag(cell));
            }
        }
        if !changes.is_empty() {
            self.click(chosen);
        }
        Ok(())
    }

    fn click(&mut self, chosen: Move) {
        use EventKind::{LeftPress, LeftRelease, RightPress, RightRelease};
        let kinds: &[_] = match chosen {
            Move::Step(_) => &[LeftPress, LeftRelease],
            Move::Flag(_) | Move::Unflag(_) => &[RightPress, RightRelease],
            Move::Chord(_) => &[LeftPress, RightPress, LeftRelease, RightRelease],
        };
        let at = Point::middle_of(chosen.cell(), Recording::USUAL_SQUARE);
        let arrival = MouseEvent::new(self.time, EventKind::Move, at);
        self.events.push(arrival);
        (self.events).extend(kinds.iter().map(|&kind| arrival.with_kind(kind)));
    }

    /// Steps on the safe cells that a won game has left, proved ones first so that a review finds no
    /// fault with them.
    fn open_the_rest(&mut self, board: &Board) -> Result<(), ReplayError> {
        let (layout, won) = (board.layout(), self.game.position().clone());
        let safe_cells = || layout.size().cells().filter(|&cell| !layout.is_mine(cell));
        safe_cells().next().ok_or(ReplayError::NoSafeCell)?;
        self.game = Game::load(layout.clone(), Rules::Classic);
        for cell in safe_cells().filter(|&cell| won.tile(cell) != Some(Tile::Hidden)) {
            // This is refused only once the game is won again.
            let _ = self.game.step(cell);
        }
        let (mut player, mut guesses) = (Player::new(Level::Fast), 0);
        while !self.game.status().is_over() {
            let advised = player.steps(self.game.view());
            let mut steps = advised
                .expect("a game's own layout fits its position")
                .to_vec();
            steps.retain(|&cell| !layout.is_mine(cell));
            guesses += usize::from(player.is_guessing() || steps.is_empty());
            if steps.is_empty() || guesses > MOST_FINISHING_GUESSES {
                let is_hidden =
                    |&cell: &Cell| self.game.position().tile(cell) == Some(Tile::Hidden);
                let wanted = if guesses > MOST_FINISHING_GUESSES {
                    usize::MAX
                } else {
                    1
                };
                steps = safe_cells().filter(is_hidden).take(wanted).collect();
            }
            for cell in steps {
                let _ = self.play(Move::Step(cell));
            }
        }
        Ok(())
    }
}
