//! `demine bot`.

use std::io::{self, BufWriter};

use demine::protocol::umi;
use demine::solver::Level;

use crate::game_flags::one_of;

const EXAMPLES: &str = "\
Examples:
  demine arena --bot ./my-bot --bot 'demine bot --level fast'
  printf 'newgame 1 3 1 classic 1\\nposition 1../\\ngo\\n' | demine bot";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How hard to think
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(Level::ALL, Level::name))]
    level: Level,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        Ok(umi::serve(
            self.level,
            io::stdin().lock(),
            BufWriter::new(io::stdout().lock()),
        )?)
    }
}
