//! `demine` without a subcommand: the line protocol on standard input and output.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::ensure;
use demine::Game;
use demine_protocol::{Defaults, Presentation, Session, Soundness, serve};

use crate::game_flags::{GameFlags, LevelFlag, NotationFlag};
use crate::stdout::{self, Stdout};
use crate::{boards, terminal};

const GREETING: &str = "\
This is the line protocol. For a full-screen game, run: demine play
Type a row and a column to step there, help for more, or quit.
";

#[derive(clap::Args)]
pub struct ProtocolArgs {
    /// Reply with one line of JSON a command
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: NotationFlag,

    #[command(flatten)]
    solver: LevelFlag,

    #[command(flatten)]
    game: GameFlags,
}

impl ProtocolArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut session = self.session()?;
        let is_typed = io::stdin().is_terminal();
        let presentation = Presentation {
            json: self.json,
            look: terminal::look(),
            interactive: is_typed && io::stdout().is_terminal(),
        };
        if presentation.interactive {
            stdout::print(GREETING)?;
        }
        let soundness = serve(
            &mut session,
            io::stdin().lock(),
            Stdout::open(),
            presentation,
        )?;
        Ok(if soundness == Soundness::Faulty && !is_typed {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }

    fn session(&self) -> anyhow::Result<Session> {
        let flags = &self.game;
        let defaults = Defaults {
            settings: flags.settings()?,
            rules: flags.rules,
            seed: flags.seed()?,
            level: self.solver.level,
            notation: self.board.notation,
        };
        let game = match &flags.board {
            Some(path) => {
                ensure!(
                    path.as_os_str() != "-",
                    "standard input carries the commands, so it cannot be --board too; \
                     name a file, or send the layout with load"
                );
                Game::load(boards::board_to_play(path, flags)?, flags.rules())
            }
            None => {
                let mut game = Game::new(defaults.settings, defaults.seed);
                flags.start.map(|start| game.step(start)).transpose()?;
                game
            }
        };
        Ok(Session::new(game, defaults))
    }
}
