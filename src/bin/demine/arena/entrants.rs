//! `--bot` and `--name`, whose order on the command line says which name is whose.

use clap::error::ErrorKind;
use clap::{ArgMatches, Command, FromArgMatches};
use demine_arena::Bot;

#[derive(clap::Args)]
struct Flags {
    /// A bot: builtin[:LEVEL], or a command that is split into words as a shell would; repeatable
    #[arg(long, value_name = "CMD", required = true)]
    bot: Vec<Bot>,

    /// The name of the bot before it, or one name for each bot in order [default: its id name]
    #[arg(long, value_name = "NAME")]
    name: Vec<String>,
}

/// The bots, each with its name if it was given one.
pub struct Entrants(pub Vec<(Bot, Option<String>)>);

impl FromArgMatches for Entrants {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags {
            bot: bots,
            name: names,
        } = Flags::from_arg_matches(matches)?;
        let places = |flag| matches.indices_of(flag).into_iter().flatten();
        let one_each = names.len() == bots.len();
        let mut entrants: Vec<_> = bots.into_iter().map(|bot| (bot, None)).collect();
        for (earlier, (name, place)) in names.into_iter().zip(places("name")).enumerate() {
            let bots_before = places("bot").filter(|&bot| bot < place).count();
            let owner = if one_each {
                earlier
            } else {
                bots_before.saturating_sub(1)
            };
            if entrants[owner].1.replace(name).is_some() {
                let message = "a bot is given two names; put each --name after its --bot";
                return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
            }
        }
        Ok(Self(entrants))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl clap::Args for Entrants {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}
