//! `demine bot`.

use std::io::{self, BufWriter};

use demine_protocol::umi;

use crate::game_flags::LevelFlag;
use crate::stdout::Stdout;

const EXAMPLES: &str = "\
Examples:
  demine arena --bot ./my-bot --bot 'demine bot --level fast'
  printf 'newgame 1 3 1 classic 1\\nposition 1../\\ngo\\n' | demine bot";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct BotArgs {
    #[command(flatten)]
    player: LevelFlag,
}

impl BotArgs {
    pub fn run(self) -> anyhow::Result<()> {
        Ok(umi::serve(
            self.player.level,
            io::stdin().lock(),
            BufWriter::new(Stdout::open()),
        )?)
    }
}
