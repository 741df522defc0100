//! Gives each bot of a match a name of its own.

use demine_core::text::printable;

use crate::Bot;

/// The most characters in a name, before any number that tells it from an equal one.
const MAX_NAME: usize = 100;

fn given(bots: &[(Bot, Option<String>)]) -> impl Iterator<Item = Option<String>> {
    bots.iter()
        .map(|(_, name)| name.as_deref().map(str::trim).map(printable))
}

/// Refuses given names that are empty, too long or the same.
pub fn check(bots: &[(Bot, Option<String>)]) -> Result<(), String> {
    let names: Vec<_> = given(bots).flatten().collect();
    for (place, name) in names.iter().enumerate() {
        let length = name.chars().count();
        if !(1..=MAX_NAME).contains(&length) {
            return Err(format!(
                "a name has 1 to {MAX_NAME} characters, not {length}"
            ));
        }
        if names[..place].contains(name) {
            return Err(format!("two bots are given the name '{name}'"));
        }
    }
    Ok(())
}

/// Each bot's given name, or else what it calls itself, or else its command; numbered if taken.
pub fn assign(bots: &[(Bot, Option<String>)], own_names: Vec<Option<String>>) -> Vec<String> {
    let mut names: Vec<_> = given(bots).collect();
    for (place, own_name) in own_names.into_iter().enumerate() {
        let whole = own_name.unwrap_or_else(|| bots[place].0.to_string());
        let stem: String = whole.chars().take(MAX_NAME).collect();
        let numbered = (2..).map(|number| format!("{stem} ({number})"));
        let mut candidates = std::iter::once(stem.clone()).chain(numbered).map(Some);
        if names[place].is_none() {
            names[place] = candidates.find(|name| !names.contains(name)).flatten();
        }
    }
    names.into_iter().flatten().collect()
}
