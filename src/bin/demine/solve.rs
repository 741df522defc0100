//! `demine solve`: the built-in player plays alone, and explains each move.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use demine::solver::Player;
use demine::{Cell, Game, Move};
use demine_protocol::{BoardText, Look};

use crate::game_flags::{GameFlags, LevelFlag, NotationFlag};
use crate::stdout::Stdout;
use crate::{boards, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  demine solve --preset expert --seed 7        watch one game
  demine solve --board my.txt --start 1,1      play the boards of a file from a corner
  demine solve --quiet | tail -n 1             print only won or lost")]
pub struct SolveArgs {
    #[command(flatten)]
    board: NotationFlag,

    /// Print the moves and the result, but no boards
    #[arg(long, short)]
    quiet: bool,

    #[command(flatten)]
    solver: LevelFlag,

    #[command(flatten)]
    game: GameFlags,
}

impl SolveArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let flags = &self.game;
        let mut narrator = Narrator {
            out: BufWriter::new(Stdout::open()),
            player: Player::new(self.solver.level),
            look: terminal::look(),
            args: &self,
        };
        if let Some(path) = &flags.board {
            for board in boards::boards_to_play(path, flags)? {
                let board = board?;
                let start = board.start();
                narrator.play(Game::load(board.into_layout(), flags.rules()), start)?;
            }
        } else {
            narrator.play(Game::new(flags.settings()?, flags.seed()?), flags.start)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

struct Narrator<'a, W> {
    out: W,
    player: Player,
    look: Look,
    args: &'a SolveArgs,
}

impl<W: Write> Narrator<'_, W> {
    fn play(&mut self, mut game: Game, start: Option<Cell>) -> anyhow::Result<()> {
        self.write_settings(&game)?;
        if let Some(start) = start {
            game.step(start)?;
            writeln!(self.out, "{}  # the start cell", Move::Step(start))?;
            self.write_board(&game)?;
        }
        while !game.status().is_over() {
            for hint in game.play_round(&mut self.player)? {
                writeln!(self.out, "{hint}")?;
            }
            self.write_board(&game)?;
        }
        writeln!(self.out, "{}", game.status())?;
        Ok(self.out.flush()?)
    }

    fn write_settings(&mut self, game: &Game) -> io::Result<()> {
        let (size, level) = (game.size(), self.args.solver.level);
        write!(
            self.out,
            "# rows={} cols={} mines={} rules={}",
            size.rows(),
            size.cols(),
            game.mines(),
            game.rules()
        )?;
        if let Some(seed) = game.seed() {
            write!(self.out, " seed={seed}")?;
        }
        writeln!(self.out, " level={level}")
    }

    fn write_board(&mut self, game: &Game) -> io::Result<()> {
        if !self.args.quiet {
            BoardText::of_game(game, self.args.board.notation).write(&mut self.out, self.look)?;
            writeln!(self.out)?;
        }
        if self.look != Look::Plain {
            self.out.flush()?;
        }
        Ok(())
    }
}
