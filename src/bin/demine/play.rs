//! `demine play`: what the flags ask the full screen to open with.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use demine::{Game, Position, Preset};
use demine_arena::Interrupt;
use demine_core::Setup;
use demine_tui::{Habits, Host, KeptGame, Start};

use crate::arena::Logs;
use crate::boards::{
    DensityFlag, FiledPosition, MineTotalFlags, MoveFlag, PartFlags, PositionFlags, board_to_play,
};
use crate::game_flags::{DifficultyFlag, GameFlags, LevelFlag};
use crate::problems::each_problem;
use crate::review::{is_set_of_games, open_replay};
use crate::{stdout, terminal};

const EXAMPLES: &str = "\
Click or press space to step, and right-click or press f to flag. ? lists the other keys.

Without game flags, it lists the games that you left, or else starts a beginner's game. The
first step opens a zero, unless --rules or --board say otherwise.

Examples:
  demine play --preset expert
  demine play --preset intermediate --difficulty chain
  demine play --preset expert --rules forgiving
  demine play --position game.mine
  demine play --problems drill.txt
  demine play --replay record.avf
  demine play --replay match.jsonl --game 731 --bot my-bot";

/// The flags that mean nothing beside a position or a replay.
const ONLY_FOR_A_GAME: [&str; 5] = ["seed", "board", "from", "start", "difficulty"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("move", |number| number.requires("position")))]
#[command(group = clap::ArgGroup::new("of_a_position").args(["mines_left", "cut", "density"]).multiple(true).requires("position"))]
#[command(group = clap::ArgGroup::new("recorded").args(["replay", "move"]))]
pub struct PlayArgs {
    /// Edit a position and see its chances; without a file, an untouched board
    #[arg(long, value_name = "FILE", conflicts_with_all = ONLY_FOR_A_GAME)]
    position: Option<Option<PathBuf>>,

    #[command(flatten)]
    before: MoveFlag,
    #[command(flatten)]
    part: PartFlags,
    #[command(flatten)]
    density: DensityFlag,
    /// Watch a replay file, or with --game a game of a set or of an arena log
    #[arg(long, value_name = "FILE", conflicts_with_all = ONLY_FOR_A_GAME, conflicts_with_all = ["position", "preset", "rows", "cols", "mines", "rules"])]
    replay: Option<PathBuf>,

    /// Solve the problems of a file one by one, as `demine problems` makes them
    #[arg(long, value_name = "FILE", conflicts_with_all = ONLY_FOR_A_GAME, conflicts_with_all = ["position", "replay", "preset", "rows", "cols", "mines", "rules"])]
    problems: Option<PathBuf>,

    /// Let a flag be turned into a question mark
    #[arg(long)]
    question_marks: bool,

    /// Flag each mine that a single number shows
    #[arg(long)]
    auto_flags: bool,

    /// The number of the game to watch, or to take a position from
    #[arg(long = "game", value_name = "N", requires = "recorded", value_parser = clap::value_parser!(u64).range(1..))]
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
        let (start, interrupt) = (self.start()?, Interrupt::catch()?);
        let host = Host {
            shows_colour: terminal::shows_colour(),
            stop_signal: &|| interrupt.signal(),
            print: stdout::print,
        };
        let habits = Habits {
            level: self.solver.level,
            question_marks: self.question_marks,
            automatic_flags: self.auto_flags,
        };
        demine_tui::run(start, habits, host)
    }

    fn start(&self) -> anyhow::Result<Start> {
        if let Some(path) = &self.problems {
            return Ok(Start::Problems(
                each_problem(path)?.collect::<Result<_, _>>()?,
            ));
        }
        if let Some(path) = &self.replay {
            let is_set = is_set_of_games(path);
            return Ok(Start::Replay(match self.game_number.filter(|_| !is_set) {
                Some(number) => Logs::of(path).replay(number, self.bot.as_deref())?,
                None => open_replay(path, self.game_number)?,
            }));
        }
        if let Some(path) = &self.position {
            let filed = self.position(path.as_deref())?;
            let density = filed.density(self.density.density);
            let setup = Setup {
                rules: self.game.rules(),
                ..Setup::new(filed.position, filed.mines)
            };
            let doubtful = filed.screenshot.map(|read| read.doubtful().to_vec());
            return Ok(Start::Position(
                setup,
                density,
                doubtful.unwrap_or_default(),
            ));
        }
        let game = self.new_game()?;
        Ok(
            match self.game == GameFlags::default() && self.puzzle.difficulty.is_none() {
                true => Start::LeftGameOr(game),
                false => Start::Game(game),
            },
        )
    }

    fn position(&self, path: Option<&Path>) -> anyhow::Result<FiledPosition> {
        let total = MineTotalFlags {
            mines: self.game.mines,
            preset: self.game.preset,
            part: self.part,
        };
        let Some(path) = path else {
            let settings = self.with_defaults()?.settings()?;
            let position = Position::hidden(settings.size()).with_cut(total.cut())?;
            let own = settings
                .mines()
                .filter(|_| total.cut().is_empty() && self.density.density.is_none());
            let mines = MineTotalFlags {
                preset: None,
                ..total
            }
            .total(&position, own)?;
            return Ok(FiledPosition {
                position,
                mines,
                line: 1,
                screenshot: None,
            });
        };
        ensure!(
            self.game.rows.is_none() && self.game.cols.is_none(),
            "a position has its own size; leave out --rows and --cols"
        );
        let reading = PositionFlags {
            legend: self.game.legend.clone(),
            before: self.before,
            game: self.game_number,
        };
        reading.open(path, total, self.density.density)
    }

    fn new_game(&self) -> anyhow::Result<KeptGame> {
        let (flags, difficulty) = (self.with_defaults()?, self.puzzle.difficulty);
        if let Some(path) = &flags.board {
            ensure!(
                difficulty.is_none(),
                "--difficulty deals a board, so it cannot go with --board"
            );
            let game = Game::load(board_to_play(path, &flags)?, flags.rules());
            return Ok(KeptGame::known(game));
        }
        let settings = flags.settings()?.with_difficulty(difficulty)?;
        let mut game = match flags.seed {
            Some(seed) => KeptGame::known(Game::new(settings, seed)),
            None => KeptGame::random(settings)?,
        };
        if let Some(start) = flags.start {
            game.adopt(self.auto_flags);
            game.open_at(start)?;
        }
        Ok(game)
    }

    /// The game flags, with what a person expects where the line protocol has the kata's ways.
    fn with_defaults(&self) -> anyhow::Result<GameFlags> {
        let mut flags = self.puzzle.applied_to(&self.game);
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
