//! A player as the command line gives it: a level, and changes to it.

use anyhow::{Context, bail};
use demine_core::solver::training::{Contestant, Networks};

use crate::files;

#[derive(Clone)]
pub struct NamedPlayer {
    pub name: String,
    pub contestant: Contestant,
}

pub fn parse(text: &str) -> Result<NamedPlayer, String> {
    let contestant = contestant(text).map_err(|error| format!("{error:#}"))?;
    Ok(NamedPlayer {
        name: text.to_owned(),
        contestant,
    })
}

fn contestant(text: &str) -> anyhow::Result<Contestant> {
    let mut words = text.split_whitespace();
    let mut contestant = Contestant::new(words.next().unwrap_or_default().parse()?);
    let mut settings = serde_json::to_value(contestant.strategy)?;
    for word in words {
        let (name, value) = word
            .split_once('=')
            .with_context(|| format!("{word} is not NAME=VALUE"))?;
        if name == "network" {
            contestant.networks = files::read(value.as_ref(), Networks::from_bytes)?;
        } else if let Some(setting) = settings.pointer_mut(&format!("/{}", name.replace('.', "/")))
        {
            // A word needs no quotes.
            *setting = serde_json::from_str(value).unwrap_or_else(|_| value.into());
        } else {
            bail!("there is no setting {name} in {settings}");
        }
    }
    contestant.strategy = serde_json::from_value(settings)?;
    Ok(contestant)
}
