//! The logs that a command reads.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::Context;
use demine::arena::ArenaError;

#[derive(clap::Args)]
pub struct Logs {
    /// Logs with the same settings and seed; - is standard input
    #[arg(value_name = "LOG", required = true)]
    paths: Vec<PathBuf>,
}

impl Logs {
    /// Opens one log after the other, and hands it to `read` with its name.
    pub fn each(
        &self,
        mut read: impl FnMut(&Path, &mut dyn BufRead) -> Result<(), ArenaError>,
    ) -> anyhow::Result<()> {
        for path in &self.paths {
            if path == Path::new("-") {
                read(Path::new("standard input"), &mut io::stdin().lock())?;
            } else {
                let file =
                    File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
                read(path, &mut BufReader::with_capacity(1 << 16, file))?;
            }
        }
        Ok(())
    }
}
