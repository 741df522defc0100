//! Where `--svg` sends a picture.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use demine_files::Kind;

/// No input is one, so none is overwritten either.
const SVG: Kind = Kind {
    name: "an SVG",
    recognises: is_svg,
};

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

    /// Refuses, before any work is done, to print beside JSON or to replace a file of another kind.
    pub fn check(&self, json: bool) -> anyhow::Result<()> {
        if self.is_printed() {
            ensure!(!json, "--json and --svg - cannot share standard output");
            return Ok(());
        }
        SVG.check(&self.0).with_context(|| self.failure())
    }

    /// Writes the file.
    pub fn save(&self, picture: &[u8]) -> anyhow::Result<()> {
        SVG.write(&self.0, picture).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("--svg cannot write {}", self.0.display())
    }
}

/// Whether a file starts with markup, whose first element is `svg`.
fn is_svg(file: File) -> bool {
    let mut head = Vec::new();
    let _ = demine_core::text::decoded(file.take(1 << 14)).read_to_end(&mut head);
    let head = String::from_utf8_lossy(&head);
    let Some(markup) = head
        .trim_start_matches('\u{feff}')
        .trim_start()
        .strip_prefix('<')
    else {
        return false;
    };
    let first = markup.split('<').find(|tag| !tag.starts_with(['?', '!']));
    first.is_some_and(|tag| tag.starts_with("svg"))
}
