//! `demine play`: the full-screen game, the replay viewer and the analysis board.
//!
//! Each of the three is an [`Activity`](activity::Activity), which turns intents into a scene. `app`
//! runs them: it turns keys and clicks into intents, and has `display` draw the scene.

mod activities;
mod activity;
mod app;
mod background;
mod display;
mod keys;
mod replay_files;
mod scene;
mod screen;
mod signals;
mod stopwatch;
mod store;
mod timed_game;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use demine::{Game, Position, Preset};

use crate::boards::{MineTotalFlags, board_to_play, open_position};
use crate::game_flags::{DifficultyFlag, GameFlags, LevelFlag};
use activities::{AnalysisBoard, Playing, Viewer};
use activity::Activity;
use store::Store;
use timed_game::TimedGame;

const EXAMPLES: &str = "\
Click or press space to step, and right-click or press f to flag. ? lists the other keys.

Without game flags, the game that was left last goes on, or else a beginner's game starts. The
first step opens a zero, unless --rules or --board say otherwise.

Examples:
  demine play --preset expert
  demine play --preset intermediate --difficulty chain
  demine play --position game.mine
  demine play --replay record.avf
  demine play --replay match.jsonl --game 731 --bot my-bot";

/// The flags that mean nothing beside a position or a replay.
const ONLY_FOR_A_GAME: [&str; 5] = ["seed", "board", "from", "start", "difficulty"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PlayArgs {
    /// Edit a position and see its chances; without a file, an untouched board
    #[arg(long, value_name = "FILE", conflicts_with_all = ONLY_FOR_A_GAME)]
    position: Option<Option<PathBuf>>,

    /// Watch a replay file, or with --game a game of an arena log
    #[arg(long, value_name = "FILE", conflicts_with_all = ONLY_FOR_A_GAME, conflicts_with_all = ["position", "preset", "rows", "cols", "mines", "rules"])]
    replay: Option<PathBuf>,

    /// The number of the arena game to watch
    #[arg(long = "game", value_name = "N", requires = "replay", value_parser = clap::value_parser!(u64).range(1..))]
    game_number: Option<u64>,

    /// The name of the bot to watch, if several played that game
    #[arg(long, value_name = "NAME", requires = "game_number")]
    bot: Option<String>,

    #[command(flatten)]
    solver: LevelFlag,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    puzzle: DifficultyFlag,
}

impl PlayArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        app::run(self.activity()?)
    }

    fn activity(&self) -> anyhow::Result<Box<dyn Activity>> {
        let level = self.solver.level;
        if let Some(path) = &self.replay {
            let replay = match self.game_number {
                Some(number) => replay_files::open_arena_game(path, number, self.bot.as_deref())?,
                None => replay_files::open(path)?,
            };
            return Ok(Box::new(Viewer::watching(replay, level)));
        }
        if let Some(path) = &self.position {
            let (position, mines) = self.position(path.as_deref())?;
            let board = AnalysisBoard::new(position, mines, self.game.rules(), level);
            return Ok(Box::new(board));
        }
        let game = self.new_game()?;
        // Nothing that was stored is touched by a run that cannot start.
        screen::require_a_terminal()?;
        let mut playing = Playing::new(game, level, Store::of_this_user());
        if self.game == GameFlags::default() && self.puzzle.difficulty.is_none() {
            playing.resume();
        }
        Ok(Box::new(playing))
    }

    fn position(&self, path: Option<&Path>) -> anyhow::Result<(Position, Option<u32>)> {
        let Some(path) = path else {
            let settings = self.with_defaults()?.settings()?;
            return Ok((Position::hidden(settings.size()), settings.mines()));
        };
        anyhow::ensure!(
            self.game.rows.is_none() && self.game.cols.is_none(),
            "a position has its own size; leave out --rows and --cols"
        );
        open_position(path, MineTotalFlags::new(self.game.mines, self.game.preset))
    }

    fn new_game(&self) -> anyhow::Result<TimedGame> {
        let (flags, difficulty) = (self.with_defaults()?, self.puzzle.difficulty);
        if let Some(path) = &flags.board {
            anyhow::ensure!(
                difficulty.is_none(),
                "--difficulty deals a board, so it cannot go with --board"
            );
            let game = Game::load(board_to_play(path, &flags)?, flags.rules());
            return Ok(TimedGame::known(game, None));
        }
        let mut game = match flags.seed {
            Some(seed) => TimedGame::known(Game::new(flags.settings()?, seed), difficulty),
            None => TimedGame::random(flags.settings()?, difficulty)?,
        };
        if let Some(start) = flags.start {
            game.open_at(start)?;
        }
        Ok(game)
    }

    /// The game flags, with what a person expects where the line protocol has the kata's ways.
    fn with_defaults(&self) -> anyhow::Result<GameFlags> {
        let mut flags = self.puzzle.applied_to(&self.game)?;
        let rules = *flags.rules.get_or_insert(Preset::DEFAULT_RULES);
        match (flags.preset, flags.rows, flags.cols) {
            (None, None, None) if rules.protects_first_step() => {
                flags.preset = Some(Preset::Beginner);
            }
            (None, Some(rows), Some(cols)) if flags.mines.is_none() => {
                flags.mines = rules.usual_mines(rules.size(rows, cols)?);
            }
            _ => {}
        }
        Ok(flags)
    }
}
