//! Reading and writing networks and checkpoints.

use std::io::Write;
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
    let write = || {
        let mut draft = path.as_os_str().to_owned();
        draft.push(".part");
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        std::fs::rename(draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
