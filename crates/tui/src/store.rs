//! What is kept from one run to the next: the games that were left, those that were finished, and the best times.
//!
//! These files are stored data. Keys may be added, and what an earlier release wrote must still be read.
//!
//! Several windows share the folder. A game that has new moves goes to a new file, and only the one that
//! it came from is removed. So two windows that go on with one game end up with a game each.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, anyhow};
use demine_core::play::{Aid, LeftGame};
use demine_core::replay::ReplayFormat;
use demine_files::{Kind, write_new};
use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;

use super::best_times;
use super::kept_game::KeptGame;

/// A folder with a file for each game, whose name starts with the microsecond of its latest move.
const GAMES: &str = "games";
/// A folder with a replay of each finished game, named by when it ended.
const FINISHED: &str = "finished";
/// The one game that release 1.1.0 kept.
const LONE_GAME: &str = "game.json";

/// Far more than the longest game on the largest board takes.
const MOST_BYTES: u64 = 64 << 20;

/// A folder of demine's own, if the user has a home.
pub struct Store(Option<PathBuf>);

/// A game's file, and when its latest move was made.
pub struct GameFile {
    pub path: PathBuf,
    pub played: SystemTime,
}

/// The folder of the replays of this user's finished games, if there are any.
pub fn finished_games() -> Option<PathBuf> {
    Store::of_this_user()
        .path(FINISHED)
        .ok()
        .filter(|folder| folder.is_dir())
}

impl Store {
    pub fn of_this_user() -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        let state = folders.map(|all| all.state_dir().unwrap_or_else(|| all.data_dir()));
        Self(state.map(|state| state.join("demine")))
    }

    /// The games that were left, the latest last.
    pub fn left_games(&self) -> Vec<GameFile> {
        let Some(folder) = &self.0 else {
            return Vec::new();
        };
        let entries = fs::read_dir(folder.join(GAMES))
            .into_iter()
            .flatten()
            .flatten();
        let dated = |path: PathBuf| {
            let modified = path.metadata().ok()?.modified().ok()?;
            let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
            let since = name
                .split('-')
                .next()?
                .parse()
                .map(Duration::from_micros)
                .ok();
            let played = since.and_then(|since| SystemTime::UNIX_EPOCH.checked_add(since));
            Some(GameFile {
                played: played.unwrap_or(modified),
                path,
            })
        };
        let paths = entries
            .map(|entry| entry.path())
            .chain([folder.join(LONE_GAME)]);
        let mut files = Vec::from_iter(paths.filter_map(dated));
        files.sort_by_key(|file| file.played);
        files
    }

    /// Keeps `game` if it is under way, and else forgets it. Tells whether it is kept here.
    pub fn keep(&self, game: &mut KeptGame) -> anyhow::Result<bool> {
        let stored = game.file.as_deref().map(left_game_in);
        game.aid = game.aid.max(match &stored {
            Some(Some(stored)) => stored.aid(),
            // Another window has played on, and may have shown the mines.
            Some(None) => Aid::KnownBoard,
            None => Aid::None,
        });
        if !game.is_under_way() {
            return self.throw_away(game).map(|()| false);
        }
        let left = LeftGame::of(game);
        let contents = |left| serde_json::to_string(&left).map(|text| text + "\n");
        match (
            game.file.as_deref().filter(|_| !game.has_new_moves),
            stored.flatten(),
        ) {
            (Some(path), Some(stored)) => {
                let written =
                    Kind::ANY.write(path, contents(left.with_time_of(&stored))?.as_bytes());
                return written.map(|()| true).with_context(|| cannot_write(path));
            }
            (Some(_), None) if self.has_sequel(&left) => return Ok(false),
            _ => {}
        }
        let contents = contents(left)?;
        let (folder, now) = (
            self.path(GAMES)?,
            SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
        );
        let name = |number| format!("{}-{number}.json", now.as_micros());
        let path = fs::create_dir_all(&folder)
            .and_then(|()| write_new(&folder, name, contents.as_bytes()));
        let path = path.with_context(|| cannot_write(&folder))?;
        let removed = self.throw_away(game);
        (game.file, game.has_new_moves) = (Some(path), false);
        removed.map(|()| true)
    }

    /// Keeps the replay of a game that has ended, unless it has just ended in the same way.
    pub fn keep_finished(&self, game: &mut KeptGame) -> anyhow::Result<()> {
        let (ending, mut contents) = (
            Vec::from_iter(game.moves().iter().map(|one| one.chosen)),
            Vec::new(),
        );
        // A game that has no replay says so on its end screen.
        let Some(replay) = (ending != game.ending)
            .then(|| game.to_replay().ok())
            .flatten()
        else {
            return Ok(());
        };
        replay.write(&mut contents, ReplayFormat::Evf)?;
        let (folder, now) = (
            self.path(FINISHED)?,
            SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
        );
        let name = |number| format!("{}-{number}.evf", now.as_millis());
        let written =
            fs::create_dir_all(&folder).and_then(|()| write_new(&folder, name, &contents));
        game.ending = ending;
        written.map(drop).with_context(|| cannot_write(&folder))
    }

    /// Whether another window has lately gone on with the game that was `left`.
    fn has_sequel(&self, left: &LeftGame) -> bool {
        const LATEST: usize = 50;
        let files = self.left_games().into_iter().rev().take(LATEST);
        files
            .filter_map(|file| left_game_in(&file.path))
            .any(|later| later.goes_on_from(left))
    }

    pub fn throw_away(&self, game: &mut KeptGame) -> anyhow::Result<()> {
        match game.file.take().map(|path| (fs::remove_file(&path), path)) {
            Some((Err(error), path)) if error.kind() != io::ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot remove {}", path.display()))
            }
            _ => Ok(()),
        }
    }

    /// Enters the time of a won game, and gives the best of its kind before.
    pub fn enter_time(&self, kind: String, time: Duration) -> anyhow::Result<Option<Duration>> {
        best_times::enter(&self.path("")?, kind, time)
    }

    fn path(&self, name: &str) -> anyhow::Result<PathBuf> {
        let folder = self.0.as_ref().context("there is no home folder")?;
        Ok(folder.join(name))
    }
}

impl GameFile {
    /// The game, unless another window has taken it meanwhile.
    pub fn open(&self) -> anyhow::Result<Option<KeptGame>> {
        let mut game = read(&self.path, |left: LeftGame| {
            left.into_game()
                .map(KeptGame::from)
                .map_err(anyhow::Error::from_boxed)
        })?;
        game.iter_mut()
            .for_each(|game| game.file = Some(self.path.clone()));
        Ok(game)
    }
}

fn left_game_in(path: &Path) -> Option<LeftGame> {
    read(path, anyhow::Ok).ok().flatten()
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file that makes no sense is put aside, under a name that no other has.
pub fn read<Stored: DeserializeOwned, T>(
    path: &Path,
    understand: fn(Stored) -> anyhow::Result<T>,
) -> anyhow::Result<Option<T>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let stored = serde_json::from_reader(BufReader::new(file.take(MOST_BYTES)));
    let understood = stored.map_err(Into::into).and_then(understand);
    understood.map(Some).map_err(|fault| {
        let numbered = (2..).map(|number| path.with_extension(format!("{number}.unread")));
        let aside = std::iter::once(path.with_extension("unread"))
            .chain(numbered)
            .find(|aside| !aside.exists());
        let name = path.file_name().unwrap_or_default().display();
        match aside.filter(|aside| fs::rename(path, aside).is_ok()) {
            Some(aside) => anyhow!(
                "cannot read {name}, which is now {}: {fault}",
                aside.display()
            ),
            None => anyhow!("cannot read {}: {fault}", path.display()),
        }
    })
}
