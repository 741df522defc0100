//! Values that people name with a word, such as rule sets and formats.

/// A word that names no rule set, preset, level, difficulty or format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {kind} are {}", .names.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    names: Vec<&'static str>,
}

/// The one of `all` whose name is `word`, in any letter case.
pub fn find_by_name<T: Copy>(
    word: &str,
    kind: &'static str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let all = || all.iter().copied();
    let found = all().find(|&one| name(one).eq_ignore_ascii_case(word));
    found.ok_or_else(|| UnknownName {
        kind,
        names: all().map(name).collect(),
    })
}
