//! What is kept from one run to the next: the game that was left, and the best times.
//!
//! Both files are stored data. Keys may be added, and what an earlier release wrote must still be read.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use demine_core::replay::TimedMove;
use demine_core::{Difficulty, Game};
use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::timed_game::TimedGame;

const GAME: &str = "game.json";
const BEST_TIMES: &str = "best-times.json";

/// Far more than the longest game on the largest board takes.
const MOST_BYTES: u64 = 64 << 20;

/// `game.json`. Times are in milliseconds.
#[derive(Serialize, Deserialize)]
struct LeftGame {
    /// The word of [`Game::save`], which carries the version.
    saved: String,
    difficulty: Option<String>,
    time: u64,
    ranked: bool,
    moves: Vec<(u64, String)>,
}

/// `best-times.json`: milliseconds for each kind of game.
type BestTimes = BTreeMap<String, u64>;

/// A folder of demine's own, if the user has a home.
pub struct Store(Option<PathBuf>);

impl Store {
    pub fn of_this_user() -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        let state = folders.map(|all| all.state_dir().unwrap_or_else(|| all.data_dir()));
        Self(state.map(|state| state.join("demine")))
    }

    pub fn left_game(&self) -> anyhow::Result<Option<TimedGame>> {
        self.read(GAME, LeftGame::into_game)
    }

    pub fn keep_game(&self, game: &TimedGame) -> anyhow::Result<()> {
        self.write(GAME, &LeftGame::of(game))
    }

    pub fn drop_game(&self) -> anyhow::Result<()> {
        let path = self.path(GAME)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {}", path.display())),
        }
    }

    /// Enters the time of a won game, and gives the best of its kind before it.
    pub fn enter_time(&self, won: &TimedGame) -> anyhow::Result<Option<Duration>> {
        let (game, time) = (won.game(), milliseconds(won.clock.elapsed()));
        let (size, mines) = (game.size(), game.mines());
        let rules = won
            .difficulty()
            .map_or(game.rules().name(), |one| one.name());
        let kind = format!("{}x{} {mines} {rules}", size.rows(), size.cols());
        let mut times: BestTimes = self.read(BEST_TIMES, Ok)?.unwrap_or_default();
        let best = times.get(&kind).copied();
        if best.is_none_or(|best| time < best) {
            times.insert(kind, time);
            self.write(BEST_TIMES, &times)?;
        }
        Ok(best.map(Duration::from_millis))
    }

    fn path(&self, name: &str) -> anyhow::Result<PathBuf> {
        let folder = self.0.as_ref().context("there is no home folder")?;
        Ok(folder.join(name))
    }

    /// A file that makes no sense is put aside, so that it is not written over.
    fn read<Stored: DeserializeOwned, T>(
        &self,
        name: &str,
        understand: fn(Stored) -> anyhow::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        let Some(path) = self.path(name).ok().filter(|path| path.is_file()) else {
            return Ok(None);
        };
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let stored = serde_json::from_reader(BufReader::new(file.take(MOST_BYTES)));
        let understood = stored.map_err(Into::into).and_then(understand);
        understood.map(Some).map_err(|fault| {
            let aside = path.with_extension("unread");
            match fs::rename(&path, &aside) {
                Ok(()) => anyhow!(
                    "cannot read {name}, which is now {}: {fault}",
                    aside.display()
                ),
                Err(_) => anyhow!("cannot read {}: {fault}", path.display()),
            }
        })
    }

    /// The file is replaced whole, or not at all.
    fn write(&self, name: &str, contents: &impl Serialize) -> anyhow::Result<()> {
        let path = self.path(name)?;
        let write = || -> io::Result<()> {
            let folder = path.parent().expect("a name was joined to it");
            fs::create_dir_all(folder)?;
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all((serde_json::to_string(contents)? + "\n").as_bytes())?;
            file.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

impl LeftGame {
    fn of(game: &TimedGame) -> Self {
        let written = |timed: &TimedMove| (milliseconds(timed.time), timed.chosen.to_string());
        Self {
            saved: game.game().save(),
            difficulty: game.difficulty().map(|one| one.to_string()),
            time: milliseconds(game.clock.elapsed()),
            ranked: game.is_ranked,
            moves: game.moves().iter().map(written).collect(),
        }
    }

    fn into_game(self) -> anyhow::Result<TimedGame> {
        let read = |(time, chosen): (u64, String)| {
            anyhow::Ok(TimedMove::new(Duration::from_millis(time), chosen.parse()?))
        };
        let difficulty = self.difficulty.map(|name| name.parse()).transpose()?;
        let mut game = TimedGame::resumed(
            as_puzzle(Game::restore(&self.saved)?, difficulty)?,
            difficulty,
            self.moves.into_iter().map(read).collect::<Result<_, _>>()?,
            Duration::from_millis(self.time),
        );
        game.is_ranked = self.ranked;
        Ok(game)
    }
}

/// A stored puzzle that has no mines yet may have its `difficulty` only beside its save.
fn as_puzzle(mut game: Game, difficulty: Option<Difficulty>) -> anyhow::Result<Game> {
    let (Err(_), Some(settings), Some(seed)) = (game.layout(), game.settings(), game.seed()) else {
        return Ok(game);
    };
    let undone = std::iter::from_fn(|| game.redo().ok()).count();
    let mut puzzle = Game::new(settings.with_difficulty(difficulty)?, seed);
    puzzle.play_all(&Vec::from_iter(game.history()))?;
    (0..undone).try_for_each(|_| puzzle.undo().map(drop))?;
    Ok(puzzle)
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
