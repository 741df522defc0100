//! One conversation in the line protocol: a game, and what has been set around it.

use demine_core::review::Reviewer;
use demine_core::solver::{Level, Options, Player, View};
use demine_core::{
    Cell, Error, ErrorKind, Face, Game, Hint, Move, Preset, Rules, Seed, Settings, Status,
};

use super::command::{BoardRequest, Command, MoveReply, Setting};
use super::reply::{Body, Reply};
use super::{Code, Notation, Refusal, parse_moves};

/// What the command line fixes for a whole session.
#[derive(Clone, Copy, Debug)]
pub struct Defaults {
    /// What a bare `new` deals until other settings have been dealt.
    pub settings: Settings,
    /// The rules of every `new` and `load` that names none, if the command line named any.
    pub rules: Option<Rules>,
    /// The seed of the first game. Each `new` or `position` without a seed takes the next in its series.
    pub seed: Seed,
    /// The solver's level until `set level`.
    pub level: Level,
    /// The notation until `set notation`.
    pub notation: Notation,
}

/// The state behind the line protocol. `serve` feeds it.
pub struct Session {
    game: Game,
    latest_settings: Settings,
    default_rules: Option<Rules>,
    first_seed: Seed,
    seeds_drawn: u64,
    level: Level,
    player: Player,
    notation: Notation,
    move_reply: MoveReply,
    /// Kept from line to line, so that a line of moves allocates nothing.
    moves: Vec<Move>,
    changes: Vec<Cell>,
}

impl Session {
    /// A session in which `game` is already on the table.
    pub fn new(game: Game, defaults: Defaults) -> Self {
        Self {
            game,
            latest_settings: defaults.settings,
            default_rules: defaults.rules,
            first_seed: defaults.seed,
            seeds_drawn: 1,
            level: defaults.level,
            player: Player::new(defaults.level),
            notation: defaults.notation,
            move_reply: MoveReply::default(),
            moves: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// Carries out a command, or refuses it and changes nothing.
    pub(crate) fn execute(&mut self, command: Command) -> Result<Reply<'_>, Refusal> {
        let body = match command {
            Command::Move(chosen) => {
                self.moves.clear();
                self.moves.push(chosen);
                return Ok(self.play_moves()?);
            }
            Command::Moves(text) => {
                parse_moves(text, self.game.size(), &mut self.moves)?;
                return Ok(self.play_moves()?);
            }
            Command::New { board, rules, seed } => {
                self.deal(self.settings_for(board, rules)?, seed);
                Body::Board
            }
            Command::Load { board, rules } => {
                self.game = Game::load(board, rules.or(self.default_rules).unwrap_or_default());
                Body::Board
            }
            Command::Position {
                position,
                mines,
                rules,
                seed,
            } => {
                let view = View::new(
                    &position,
                    mines,
                    rules.or(self.default_rules).unwrap_or_default(),
                );
                self.game = Game::from_position(view, seed.unwrap_or(self.next_seed()))?;
                self.seeds_drawn += u64::from(seed.is_none());
                Body::Board
            }
            Command::Reveal(mine) => {
                self.game.reveal_mine(mine)?;
                Body::Nothing
            }
            Command::Undo => return Ok(self.retrace(Game::undo)?),
            Command::Redo => return Ok(self.retrace(Game::redo)?),
            Command::Restart => {
                self.game.restart();
                Body::Board
            }
            Command::Save => Body::Saved(self.game.save()),
            Command::Restore(word) => {
                self.game = Game::restore(word)?;
                self.latest_settings = self.game.settings().unwrap_or(self.latest_settings);
                Body::Board
            }
            Command::Stats => Body::Stats(self.game.stats()?),
            Command::Board => Body::Board,
            Command::Solution => Body::Solution(self.game.layout()?),
            Command::Status => Body::Status,
            Command::Hint => {
                self.check_started()?;
                Body::Hint(self.game.hint(&mut self.player)?)
            }
            Command::Auto => {
                self.check_started()?;
                Body::Played(self.play_to_the_end()?)
            }
            Command::Analyze {
                position,
                density,
                candidates,
            } => {
                let options = Options::default()
                    .level(self.level)
                    .density(density)
                    .candidates(candidates);
                let setup = position.map_or_else(|| self.game.view().into(), |setup| *setup);
                let analysis = setup.analyze(options)?;
                Body::Analysis(setup.position, analysis)
            }
            Command::Review => Body::Review(Reviewer::default().review(&self.game)),
            Command::Set(setting) => {
                self.set(setting);
                Body::Nothing
            }
            Command::Help => Body::Help,
            Command::Quit => Body::Nothing,
        };
        Ok(self.reply(body))
    }

    fn reply<'a>(&'a self, body: Body<'a>) -> Reply<'a> {
        Reply {
            game: &self.game,
            notation: self.notation,
            body,
        }
    }

    fn play_moves(&mut self) -> Result<Reply<'_>, Error> {
        let lists_changes = self.move_reply == MoveReply::Changes;
        self.changes.clear();
        self.game.play_watched(self.moves.iter().copied(), |game| {
            if lists_changes {
                self.changes.extend(game.changes());
            }
        })?;
        Ok(self.reply_to_moves())
    }

    /// Goes one move back or forward in the game's history.
    fn retrace(&mut self, go: fn(&mut Game) -> Result<Status, Error>) -> Result<Reply<'_>, Error> {
        go(&mut self.game)?;
        self.changes.clear();
        if self.move_reply == MoveReply::Changes {
            self.changes.extend(self.game.changes());
        }
        Ok(self.reply_to_moves())
    }

    fn reply_to_moves(&mut self) -> Reply<'_> {
        keep_net_changes(&mut self.changes, &self.game);
        self.reply(match self.move_reply {
            MoveReply::Board => Body::Board,
            MoveReply::Changes => Body::Changes(&self.changes),
            MoveReply::Nothing => Body::Nothing,
        })
    }

    fn settings_for(
        &self,
        board: BoardRequest,
        named_rules: Option<Rules>,
    ) -> Result<Settings, Error> {
        let rules = named_rules.or(self.default_rules);
        Ok(match board {
            BoardRequest::AsBefore => {
                let latest = self.latest_settings;
                let rules = named_rules.unwrap_or(latest.rules());
                let mines = latest.mines().or(rules.usual_mines(latest.size()));
                Settings::new(latest.size(), mines, rules)?
            }
            BoardRequest::Preset(preset) => {
                preset.settings(rules.unwrap_or(Preset::DEFAULT_RULES))?
            }
            BoardRequest::Custom { rows, cols, mines } => {
                let rules = rules.unwrap_or_default();
                Settings::new(rules.size(rows, cols)?, mines, rules)?
            }
        })
    }

    fn deal(&mut self, settings: Settings, seed: Option<Seed>) {
        self.game.deal(settings, seed.unwrap_or(self.next_seed()));
        self.seeds_drawn += u64::from(seed.is_none());
        self.latest_settings = settings;
    }

    fn next_seed(&self) -> Seed {
        self.first_seed.for_board(self.seeds_drawn + 1)
    }

    /// The client may know the start cell of a layout that it loaded without one. The solver cannot.
    fn check_started(&self) -> Result<(), Refusal> {
        let (game, rules) = (&self.game, self.game.rules());
        let is_untouched = game.open_cells() == 0 && !game.status().is_over();
        if is_untouched && game.settings().is_none() && rules.needs_start_cell() {
            let message = format!(
                "the board has no start cell, which {rules} rules need; \
                 step there first, or load it with start=R,C"
            );
            return Err(Refusal::new(Code::Engine(ErrorKind::BadBoard), message));
        }
        Ok(())
    }

    fn play_to_the_end(&mut self) -> Result<Vec<Hint>, Error> {
        let mut played = Vec::new();
        loop {
            let round = self.game.play_round(&mut self.player)?;
            let is_last = round.is_empty() || self.game.status().is_over();
            played.extend(round);
            if is_last {
                return Ok(played);
            }
        }
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Notation(notation) => self.notation = notation,
            Setting::Reply(move_reply) => self.move_reply = move_reply,
            Setting::Level(level) => (self.level, self.player) = (level, Player::new(level)),
        }
    }
}

/// Reduces the cells that a line's moves changed, one after another, to those that now look
/// different from before the line: a flag that was set and taken away again is no change.
fn keep_net_changes(changes: &mut Vec<Cell>, game: &Game) {
    changes.sort_unstable();
    let mut kept = 0;
    let mut next = 0;
    while let Some(&cell) = changes.get(next) {
        let times = changes[next..]
            .iter()
            .take_while(|&&other| other == cell)
            .count();
        let shown = game.face(cell).map(Face::symbol);
        let is_for_good = !matches!(shown, Some('.' | 'F'));
        if is_for_good || times % 2 == 1 {
            changes[kept] = cell;
            kept += 1;
        }
        next += times;
    }
    changes.truncate(kept);
}
