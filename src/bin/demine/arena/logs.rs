//! The logs that a command reads.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use demine_arena::ArenaError;
use indicatif::ProgressBar;

#[derive(clap::Args)]
pub struct Logs {
    /// Logs with the same settings and seed; - is standard input
    #[arg(value_name = "LOG", required = true)]
    paths: Vec<PathBuf>,
}

impl Logs {
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The bytes of all the logs, unless one is no plain file.
    pub fn length(&self) -> Option<u64> {
        let length = |path: &PathBuf| {
            let metadata = path.metadata().ok().filter(|_| path != Path::new("-"))?;
            metadata.is_file().then_some(metadata.len())
        };
        self.paths.iter().map(length).sum()
    }

    /// Opens one log after the other, and hands it to `read` with its name.
    pub fn each(
        &self,
        read: impl FnMut(&Path, &mut dyn BufRead) -> Result<(), ArenaError>,
    ) -> anyhow::Result<()> {
        self.each_with_bar(&ProgressBar::hidden(), read)
    }

    /// The same, while `bar` counts the bytes that are read.
    pub fn each_with_bar(
        &self,
        bar: &ProgressBar,
        mut read: impl FnMut(&Path, &mut dyn BufRead) -> Result<(), ArenaError>,
    ) -> anyhow::Result<()> {
        for path in &self.paths {
            let (name, source): (_, Box<dyn Read>) = if path == Path::new("-") {
                (Path::new("standard input"), Box::new(io::stdin()))
            } else {
                let file =
                    File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
                (path, Box::new(file))
            };
            read(
                name,
                &mut BufReader::with_capacity(1 << 16, bar.wrap_read(source)),
            )?;
        }
        Ok(())
    }
}
