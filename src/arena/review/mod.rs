//! Reviews the games of a match with the library's reviewer.

mod game;
mod panel;

pub(super) use game::review_game;
pub(super) use panel::Panel;
