//! Where `--svg` sends a picture.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

/// A file, or `-` for standard output in place of the command's usual text.
#[derive(Clone)]
pub struct SvgTarget(PathBuf);

impl From<std::ffi::OsString> for SvgTarget {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl SvgTarget {
    pub fn is_printed(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// Refuses to print beside JSON, or to overwrite one of the `inputs`, which each hold `contents`.
    pub fn check(&self, json: bool, inputs: &[PathBuf], contents: &str) -> anyhow::Result<()> {
        ensure!(
            !(json && self.is_printed()),
            "--json and --svg - cannot share standard output"
        );
        let real_path = |path: &PathBuf| fs::canonicalize(path).ok().filter(|path| path.is_file());
        let target = real_path(&self.0);
        for input in inputs {
            ensure!(
                target.is_none() || target != real_path(input),
                "--svg would overwrite {contents} in {}; name another file",
                input.display()
            );
        }
        Ok(())
    }

    /// Has `draw` write the file, unless the picture is printed.
    pub fn save(
        &self,
        draw: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        if self.is_printed() {
            return Ok(());
        }
        let saved = File::create(&self.0)
            .map(BufWriter::new)
            .and_then(|mut file| {
                draw(&mut file)?;
                file.flush()
            });
        saved.with_context(|| format!("cannot write {}", self.0.display()))
    }
}
