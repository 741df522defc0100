//! Replay files, which these tests make themselves, and the games in them.

mod clicks;
mod coach;
mod command;
mod damage;
mod files;
mod honesty;
mod limits;
mod makers;
mod own_games;
mod public_data;
mod reviews;
mod script;
mod stored;
mod writing;
