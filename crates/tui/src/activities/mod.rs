//! The three things to do on the screen, and the parts that they are made of.

mod analysis_board;
mod analyst;
mod drills;
mod end_screen;
mod game_list;
mod hinter;
mod playing;
mod viewer;

pub use analysis_board::AnalysisBoard;
pub use drills::Drills;
pub use playing::Playing;
pub use viewer::Viewer;
