//! How demine writes a file: whole or not at all, and never over something else.
//!
//! The contents go to a draft beside the file, which takes its name once they are on the disk.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A kind of file, one of which may replace another.
#[derive(Clone, Copy)]
pub struct Kind {
    /// What it is called, with its article.
    pub name: &'static str,
    /// Whether a file is one.
    pub recognises: fn(File) -> bool,
}

impl Kind {
    /// Any file, for a path that is demine's own.
    pub const ANY: Self = Self {
        name: "a file",
        recognises: |_| true,
    };

    /// Refuses a `path` whose file holds something else, or may not be written.
    pub fn check(self, path: &Path) -> io::Result<()> {
        if path
            .metadata()
            .is_ok_and(|old| old.is_file() && old.len() > 0)
        {
            let old = OpenOptions::new().read(true).write(true).open(path)?;
            if !(self.recognises)(old) {
                let cause = format!(
                    "it exists, and is not {}; name another file, or remove it",
                    self.name
                );
                return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
            }
        }
        Ok(())
    }

    /// Makes `contents` the file at `path`, or that a link there leads to. A pipe or a device is just
    /// written to.
    pub fn write(self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.check(path)?;
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return OpenOptions::new()
                .write(true)
                .open(path)?
                .write_all(contents);
        }
        let path = behind_links(std::path::absolute(path)?)?;
        let folder = path.parent().unwrap_or(&path);
        draft(folder, old.map(|old| old.permissions()), contents)?.persist(&path)?;
        sync(folder);
        Ok(())
    }
}

/// Writes `contents` under the first of `name(1)`, `name(2)` and so on that is free in `folder`.
pub fn write_new(
    folder: &Path,
    name: impl Fn(u64) -> String,
    contents: &[u8],
) -> io::Result<PathBuf> {
    let mut file = draft(folder, None, contents)?;
    for path in (1..).map(|number| folder.join(name(number))) {
        match file.persist_noclobber(&path) {
            Ok(_) => {
                sync(folder);
                return Ok(path);
            }
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => file = taken.file,
            Err(failed) => return Err(failed.error),
        }
    }
    unreachable!("no folder holds that many files")
}

/// A hidden file that is removed unless it is given a name.
fn draft(
    folder: &Path,
    permissions: Option<fs::Permissions>,
    contents: &[u8],
) -> io::Result<NamedTempFile> {
    let mut draft = tempfile::Builder::new()
        .prefix(".demine-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        // Some file systems have none.
        let _ = draft.as_file().set_permissions(permissions);
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Where `path` leads, even if nothing is there yet.
fn behind_links(mut path: PathBuf) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path.set_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Puts a new name on the disk, on the systems where a folder can be opened.
fn sync(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
