//! `demine play`, on a pseudo-terminal.

mod analysis_board;
mod coaching;
mod game;
mod picture;
mod resuming;
mod seat;
mod viewer;
mod window;
