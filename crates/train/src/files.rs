//! Reading and writing networks and checkpoints.

use std::path::Path;

use anyhow::Context;

/// What `parse` makes of a file.
pub fn read<T, E>(path: &Path, parse: impl Fn(&[u8]) -> Result<T, E>) -> anyhow::Result<T>
where
    anyhow::Error: From<E>,
{
    let read = || anyhow::Ok(parse(&std::fs::read(path).map_err(anyhow::Error::new)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file in one step, so that a run that is stopped leaves the old one whole.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    demine_files::Kind::ANY
        .write(path, bytes)
        .with_context(|| format!("cannot write {}", path.display()))
}
