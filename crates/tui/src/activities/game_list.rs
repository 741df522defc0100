//! The games that were left, to choose one from.

use std::time::{Duration, SystemTime};

use anyhow::ensure;
use demine_core::text::{Table, count};

use crate::kept_game::KeptGame;
use crate::keys::Intent;
use crate::scene::Menu;
use crate::store::{GameFile, Store};

/// How many games past the chosen one are read. There may be thousands.
const READ_AHEAD: usize = 60;

pub struct GameList {
    /// The latest first, each with the time of its latest move.
    games: Vec<(KeptGame, SystemTime)>,
    /// Those that come after them, the latest last.
    unopened: Vec<GameFile>,
    selected: usize,
    thrown_away: Vec<(KeptGame, SystemTime)>,
}

impl GameList {
    /// The list, and the fault of any file that cannot be read. It selects the `current` game.
    pub fn open(store: &Store, current: &KeptGame) -> (Self, anyhow::Result<()>) {
        let mut list = Self {
            games: Vec::new(),
            unopened: store.left_games(),
            selected: 0,
            thrown_away: Vec::new(),
        };
        let outcome = list.read_ahead();
        list.selected = list
            .games
            .iter()
            .position(|(game, _)| game.file == current.file)
            .unwrap_or(0);
        (list, outcome)
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    fn read_ahead(&mut self) -> anyhow::Result<()> {
        let mut faults = Vec::new();
        while self.games.len() <= self.selected + READ_AHEAD
            && let Some(file) = self.unopened.pop()
        {
            match file.open() {
                Ok(game) => self.games.extend(game.map(|game| (game, file.played))),
                Err(fault) => faults.push(format!("{fault:#}")),
            }
        }
        self.selected = self.selected.min(self.games.len().saturating_sub(1));
        ensure!(faults.is_empty(), faults.join("; "));
        Ok(())
    }

    /// Moves through the list, throws a game away or brings it back.
    pub fn react(&mut self, intent: Intent, store: &Store) -> anyhow::Result<()> {
        match intent {
            Intent::Backward => self.selected = self.selected.saturating_sub(1),
            Intent::Forward => self.selected += 1,
            Intent::Choose(line) => self.selected = line,
            Intent::ThrowAway if !self.is_empty() => {
                store.throw_away(&mut self.games[self.selected].0)?;
                self.thrown_away.push(self.games.remove(self.selected));
            }
            Intent::Undo => {
                if let Some((game, _)) = self.thrown_away.last_mut() {
                    store.keep(game)?;
                    self.games
                        .splice(self.selected..self.selected, self.thrown_away.pop());
                }
            }
            _ => {}
        }
        self.read_ahead()
    }

    pub fn into_selected(self) -> Option<KeptGame> {
        Some(self.games.into_iter().nth(self.selected)?.0)
    }

    pub fn menu(&self) -> Menu {
        let row = |(timed, played): &(KeptGame, SystemTime)| {
            let game = timed.game();
            let share = 100 * game.open_cells() / (game.size().area() - game.mines()).max(1);
            let seconds = timed.clock.elapsed().as_secs();
            vec![
                timed.name(),
                format!("{share}%"),
                format!("{seconds} s"),
                age(played.elapsed().unwrap_or_default()),
            ]
        };
        let table = Table::new(1, ["game", "open", "time", "left"])
            .of(&Vec::from_iter(self.games.iter().map(row)));
        Menu {
            title: "The games that you left",
            table,
            selected: self.selected,
        }
    }
}

fn age(since: Duration) -> String {
    match since.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => count(minutes, "minute") + " ago",
        minutes @ ..2880 => count(minutes / 60, "hour") + " ago",
        minutes => count(minutes / 1440, "day") + " ago",
    }
}
