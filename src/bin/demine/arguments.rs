//! Reading the command line, and what is shown in place of a command: help, or a refusal.

use std::{env, io};

use clap::builder::{StyledStr, Styles};
use clap::error::ContextValue;
use demine_core::text::printable;

use crate::{stdout, terminal};

/// The arguments, or else what to [`show`].
pub fn parse<Arguments: clap::Parser>() -> Result<Arguments, clap::Error> {
    let mut definitions = Arguments::command();
    if has_unprintable_argument() {
        // In a styled refusal, the argument's escape codes could not be told from the style's.
        definitions = definitions.styles(Styles::plain());
    }
    let matches = definitions.try_get_matches_from_mut(env::args_os())?;
    Arguments::from_arg_matches(&matches).map_err(|refusal| refusal.format(&mut definitions))
}

fn has_unprintable_argument() -> bool {
    env::args_os().skip(1).any(|argument| {
        let bytes = argument.as_encoded_bytes();
        printable(bytes).as_bytes() != bytes
    })
}

/// Writes help or the version to standard output, or a refusal to standard error.
pub fn show(answer: clap::Error) -> io::Result<()> {
    if answer.use_stderr() {
        refuse(answer);
        return Ok(());
    }
    let text = answer.render();
    stdout::print(match terminal::shows_colour() {
        true => text.ansi().to_string(),
        false => text.to_string(),
    })
}

/// If standard error cannot be written, nobody is left to tell.
fn refuse(mut refusal: clap::Error) {
    if !has_unprintable_argument() {
        let _ = refusal.print();
        return;
    }
    let quotations: Vec<_> = refusal
        .context()
        .map(|(kind, value)| (kind, spelled_out(value)))
        .collect();
    for (kind, value) in quotations {
        refusal.insert(kind, value);
    }
    // A value's own parser may quote it once more.
    let text = refusal.render().ansi().to_string();
    let text: String = text.lines().map(|line| printable(line) + "\n").collect();
    let _ = io::Write::write_all(&mut io::stderr(), text.as_bytes());
}

fn spelled_out(value: &ContextValue) -> ContextValue {
    let tip = |tip: &StyledStr| printable(tip.ansi().to_string()).into();
    match value {
        ContextValue::String(argument) => ContextValue::String(printable(argument)),
        ContextValue::StyledStrs(tips) => ContextValue::StyledStrs(tips.iter().map(tip).collect()),
        other => other.clone(),
    }
}
