//! The arena's errors in the terms of the command line.

use anyhow::anyhow;
use demine_arena::{ArenaError, LineError, TimeLimit};

pub const FOR_A_WHOLE_REVIEW: &str =
    "for a whole review, play the match again into a new log, with --review or --keep-moves all";

/// Makes an error of the arena name the flags that are at fault, or that help.
pub fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref().and_then(in_terms_of_flags) {
        Some(message) => anyhow!(message),
        None => error,
    }
}

/// Makes a `message` that advises more time for a bot name the flag that gives it.
pub fn naming_time_flags(message: &str) -> String {
    message
        .replace(TimeLimit::LONGER_MOVETIME, "a longer --movetime")
        .replace(TimeLimit::LONGER_STARTUP, "a longer --startup")
}

fn in_terms_of_flags(error: &ArenaError) -> Option<String> {
    let needs_seed =
        |flag| format!("{flag} needs --seed, since it plays a part of the match that a seed deals");
    Some(match error {
        ArenaError::SprtBotCount(bots) => format!("--sprt compares two bots, not {bots}"),
        ArenaError::GameWithoutSeed => needs_seed("--game"),
        ArenaError::ShardWithoutSeed => needs_seed("--shard"),
        ArenaError::BotStart { .. } => naming_time_flags(&error.to_string()),
        ArenaError::LogExists(_) => {
            format!("{error}; add --resume to go on with it, or name another file")
        }
        ArenaError::MovesNotKept { game, seed } => {
            let seed = seed.map_or_else(String::new, |seed| format!(" --seed {seed}"));
            format!(
                "{error}; play it again with the match's flags and{seed} --game {game} --log FILE"
            )
        }
        ArenaError::NothingToReview => format!("{error}; {FOR_A_WHOLE_REVIEW}"),
        ArenaError::Log {
            why: LineError::Other(why),
            ..
        } if why.starts_with("this is another match") => {
            format!("{error}; `report --leaderboard` ranks bots over several")
        }
        ArenaError::Log {
            why: LineError::TwoResults { .. },
            ..
        } => format!("{error}; if these are two bots, give each its own --name"),
        _ => return None,
    })
}
