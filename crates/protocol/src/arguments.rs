//! The words after a command: plain ones, and options of the form `KEY=VALUE`.

use demine_core::Sides;

use super::words::{look_up, words};
use super::{Quoted, Refusal};

/// The options that some command takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Rules,
    Seed,
    Start,
    Mines,
    MinesLeft,
    Cut,
    Density,
    Candidates,
}

const KEYS: [(&str, Key); 8] = [
    ("rules", Key::Rules),
    ("seed", Key::Seed),
    ("start", Key::Start),
    ("mines", Key::Mines),
    ("mines-left", Key::MinesLeft),
    ("cut", Key::Cut),
    ("density", Key::Density),
    ("candidates", Key::Candidates),
];

/// What a command takes, and how to say so.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub synopsis: &'static str,
    pub keys: &'static [Key],
}

impl Usage {
    pub(crate) fn refuse(self, fault: impl std::fmt::Display) -> Refusal {
        Refusal::syntax(format!("{fault}; the form is: {}", self.synopsis))
    }
}

pub(crate) struct Arguments<'a> {
    pub plain: Vec<&'a str>,
    /// Each value is one word, but for the two of `start=R,C` and the sides of `cut=`.
    options: Vec<(Key, Vec<&'a str>)>,
}

impl<'a> Arguments<'a> {
    pub(crate) fn parse(text: &'a str, usage: Usage) -> Result<Self, Refusal> {
        let mut arguments = Self {
            plain: Vec::new(),
            options: Vec::new(),
        };
        let mut tokens = words(text).flat_map(split_at_equals_signs).peekable();
        while let Some(word) = tokens.next() {
            if tokens.next_if_eq(&"=").is_none() {
                arguments.plain.push(word);
                continue;
            }
            let key = look_up(word, &KEYS).filter(|key| usage.keys.contains(key));
            let key = key.ok_or_else(|| {
                usage.refuse(format_args!("{} is not an option here", Quoted(word)))
            })?;
            if arguments.value(key).is_some() {
                return Err(usage.refuse(format_args!("{word}= is given twice")));
            }
            let length = if key == Key::Start { 2 } else { 1 };
            let mut value: Vec<_> = tokens.by_ref().take(length).collect();
            let is_a_side = |word: &&str| key == Key::Cut && word.parse::<Sides>().is_ok();
            value.extend(std::iter::from_fn(|| tokens.next_if(is_a_side)));
            if value.len() < length {
                return Err(usage.refuse(format_args!(
                    "the value of {word}= is missing or incomplete"
                )));
            }
            arguments.options.push((key, value));
        }
        Ok(arguments)
    }

    pub(crate) fn value(&self, wanted: Key) -> Option<&[&'a str]> {
        let option = self.options.iter().find(|(key, _)| *key == wanted);
        option.map(|(_, value)| value.as_slice())
    }

    /// The one-word value of an option, if it is given, as `parse` reads it.
    pub(crate) fn parsed<T>(
        &self,
        key: Key,
        parse: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.value(key).map(|value| parse(value[0])).transpose()
    }
}

/// Makes each `=` a token of its own, so that spaces around it do not matter.
fn split_at_equals_signs(word: &str) -> impl Iterator<Item = &str> {
    let pieces = word.split('=').flat_map(|piece| ["=", piece]).skip(1);
    pieces.filter(|piece| !piece.is_empty())
}
