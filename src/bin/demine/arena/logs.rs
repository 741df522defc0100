//! The logs that a command reads.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use demine::replay::Replay;
use demine_arena::{ArenaError, GameSearch, LoggedGame};
use indicatif::ProgressBar;

use crate::boards::open_input;

#[derive(clap::Args)]
pub struct Logs {
    /// The logs of one match, or of several for a leaderboard; - is standard input
    #[arg(value_name = "LOG", required = true)]
    paths: Vec<PathBuf>,
}

impl Logs {
    pub fn of(path: &Path) -> Self {
        Self {
            paths: vec![path.into()],
        }
    }

    /// The bytes of all the logs, unless one is no plain file.
    pub fn length(&self) -> Option<u64> {
        let length = |path: &PathBuf| {
            let metadata = path.metadata().ok().filter(|_| path != Path::new("-"))?;
            metadata.is_file().then_some(metadata.len())
        };
        self.paths.iter().map(length).sum()
    }

    /// Opens one log after the other, and hands it to `read` with its name, while `bar` counts the bytes.
    pub fn each(
        &self,
        bar: &ProgressBar,
        mut read: impl FnMut(&Path, &mut dyn BufRead) -> Result<(), ArenaError>,
    ) -> anyhow::Result<()> {
        for path in &self.paths {
            let (source, name) = open_input(path)?;
            let mut source = BufReader::with_capacity(1 << 16, bar.wrap_read(source));
            read(Path::new(&name), &mut source)?;
        }
        Ok(())
    }

    /// Game `number` as `bot` played it, or else as each bot did.
    pub fn games(&self, number: u64, bot: Option<&str>) -> anyhow::Result<Vec<LoggedGame>> {
        let mut search = GameSearch::new(number, bot);
        self.each(&ProgressBar::hidden(), |path, log| search.read(path, log))?;
        Ok(search.games()?)
    }

    /// The same for one bot, as a replay.
    pub fn replay(&self, number: u64, bot: Option<&str>) -> anyhow::Result<Replay> {
        let games = self.games(number, bot)?;
        let [game] = &games[..] else {
            let names = Vec::from_iter(games.iter().map(LoggedGame::bot)).join("' or '");
            bail!("several bots played game {number}; pass --bot with '{names}'");
        };
        let context = || format!("game {number} of '{}' makes no replay", game.bot());
        game.to_replay().with_context(context)
    }
}
