//! Finds a game in logs, and plays it again move by move.

mod remarks;
mod script;

use std::io::BufRead;
use std::path::Path;
use std::time::Duration;

use demine_core::replay::{PlayMode, Replay, ReplayError, TimedMove};
use demine_core::text::printable;
use demine_core::{Board, Cell, Game, Move, Recorded};
use remarks::Remarks;
pub use script::ShowBoards;

use super::deal::Deal;
use super::log::{Answer, Entry, Header, PackedMoves, Reader, Record, play_back, unpack_moves};
use super::{ArenaError, LineError, Outcome};

/// A log has no time for each move, so in a replay they come at a pace that can be watched.
const TIME_PER_MOVE: Duration = Duration::from_millis(250);

const TRIED: &str = "the moves were tried when the game was found";

/// Looks through logs for the records of one game.
pub struct GameSearch {
    game: u64,
    bot: Option<String>,
    header: Option<Header>,
    /// The bots that played the game, whether or not they were asked for.
    names: Vec<String>,
    found: Vec<Record<'static>>,
}

/// One bot's game, checked to end as its record says.
pub struct LoggedGame {
    game: u64,
    bot: String,
    result: Outcome,
    why: Option<String>,
    deal: Deal,
    /// The moves stay packed, in a twelfth of the memory, until they are shown.
    played: String,
    moves: u64,
    remarks: Remarks,
}

impl GameSearch {
    /// A search for game number `game` of the bot with this name, or of every bot.
    pub fn new(game: u64, bot: Option<&str>) -> Self {
        Self {
            game,
            bot: bot.map(printable),
            header: None,
            names: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Looks through the log that `source` holds, and that messages call `path`.
    pub fn read(&mut self, path: &Path, source: impl BufRead) -> Result<(), ArenaError> {
        let visit = |entry: Entry<'_>| match entry {
            Entry::Header(header) => self
                .header
                .get_or_insert_with(|| *header.clone())
                .check_same_match(&header)
                .map_err(LineError::from),
            Entry::Record(record) if record.game == self.game => self.note(record),
            Entry::Record(_) => Ok(()),
        };
        Reader::new(path, source).read(visit).map(drop)
    }

    fn note(&mut self, mut record: Record<'_>) -> Result<(), LineError> {
        record.bot = printable(&*record.bot).into();
        if !self.names.iter().any(|name| *name == record.bot) {
            super::check_bot_count(self.names.len() + 1)?;
            self.names.push(record.bot.to_string());
        }
        match self.found.iter_mut().find(|known| known.bot == record.bot) {
            _ if self.bot.as_ref().is_some_and(|name| *name != record.bot) => {}
            Some(known) if known.result.is_fault() && record.redo > known.redo => {
                *known = record.into_owned()
            }
            Some(known) if record.result.is_fault() && record.redo < known.redo => {}
            Some(known) => {
                record.check_agrees(known.result)?;
                let detail = |record: &Record<'_>| (record.played.is_some(), record.info.len());
                if detail(&record) > detail(known) {
                    *known = record.into_owned();
                }
            }
            None => self.found.push(record.into_owned()),
        }
        Ok(())
    }

    /// The game as each bot played it. Those whose moves were not kept are left out, unless all are.
    pub fn games(self) -> Result<Vec<LoggedGame>, ArenaError> {
        let game = self.game;
        let refuse = |why: String| Err(ArenaError::Request(why));
        let Some(header) = self.header.as_ref().filter(|_| !self.names.is_empty()) else {
            return refuse(format!("the log has no game {game}"));
        };
        if self.found.is_empty() {
            let (name, names) = (self.bot.unwrap_or_default(), self.names.join("', '"));
            return refuse(format!(
                "the log has no game {game} of '{name}', only of '{names}'"
            ));
        }
        let kept = self
            .found
            .into_iter()
            .filter(|record| record.played.is_some() || record.answer.is_some());
        let games: Vec<_> = kept
            .map(|record| LoggedGame::new(header, record).map_err(ArenaError::Request))
            .collect::<Result<_, _>>()?;
        if games.is_empty() {
            let seed = header.seed.map(|seed| seed.0);
            return Err(ArenaError::MovesNotKept { game, seed });
        }
        Ok(games)
    }
}

/// The problem of an `answer`, a game at it, and the step as packed moves.
fn illustrate(answer: &Answer) -> Result<(Deal, Game, String), Box<dyn std::error::Error>> {
    let (deal, mut packed) = (Deal::problem(&answer.problem)?, PackedMoves::default());
    let game = deal.game();
    if let Some([row, col]) = answer.cell {
        packed.push(
            game.size(),
            Move::Step(game.size().check(Cell::new(row, col))?),
        );
    }
    Ok((deal, game, packed.text().unwrap_or_default().to_owned()))
}

impl LoggedGame {
    fn new(header: &Header, record: Record<'_>) -> Result<Self, String> {
        let (deal, game, played) = match &record.answer {
            Some(answer) => illustrate(answer).map_err(|why| {
                format!("the record of problem {} is damaged: {why}", record.game)
            })?,
            None => {
                let (deal, game) = play_back(header, &record)?;
                (deal, game, record.played.unwrap_or_default().into_owned())
            }
        };
        let moves = unpack_moves(game.size(), &played)?.len() as u64;
        let why = record.why.as_deref().map(printable);
        Ok(Self {
            game: record.game,
            bot: record.bot.to_string(),
            result: record.result,
            why,
            deal,
            played,
            moves,
            remarks: Remarks::new(&record.info, record.info_dropped, moves),
        })
    }

    /// The name of the bot that played it.
    pub fn bot(&self) -> &str {
        &self.bot
    }

    /// The game as a replay, with the bot for its player, in a mode that no ranking takes.
    pub fn to_replay(&self) -> Result<Replay, ReplayError> {
        if matches!(self.deal, Deal::Problem(_)) {
            return Err(ReplayError::NotDealt);
        }
        let end = self.end();
        let mut board = Board::new(end.layout().map_err(|_| ReplayError::NotDealt)?.clone());
        if let Some(start) = self.deal.start() {
            board = board.with_start(start).expect("the game began there");
        }
        let timed = (1..).zip(self.played(&end));
        let moves = timed.map(|(number, chosen)| TimedMove::new(number * TIME_PER_MOVE, chosen));
        Ok(Replay::from_moves(board, end.rules(), moves)?
            .with_player(&self.bot)
            .with_mode(PlayMode::Cheat))
    }

    /// The bot's moves, on the board of `game`.
    fn played(&self, game: &Game) -> Vec<Move> {
        unpack_moves(game.size(), &self.played).expect(TRIED)
    }

    /// The game after its last move. A problem has no mines, so its answer is not played.
    fn end(&self) -> Game {
        let mut game = self.deal.game();
        if matches!(self.deal, Deal::Problem(_)) {
            return game;
        }
        for chosen in self.played(&game) {
            game.play_as_recorded(chosen).expect(TRIED);
        }
        game
    }
}
