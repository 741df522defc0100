//! `demine._native`: the compiled part of the Python package, a thin layer over the `demine` crate.
//!
//! `demine/_native.pyi` states its types, and a test holds the two together.

mod analysis;
mod arena;
mod arguments;
mod arrays;
mod board;
mod bot;
mod callbacks;
mod coach;
mod environments;
mod errors;
mod files;
mod game;
mod interrupts;
mod labels;
mod moves;
mod player;
mod position;
mod records;
mod replay;
mod screenshots;
mod streams;

use pyo3::prelude::*;

/// The compiled part of demine. Import its names from `demine`.
#[pymodule]
mod _native {
    use demine_core::learning::encoding;

    #[pymodule_export]
    use crate::analysis::{PyAnalysis, analyze};
    #[pymodule_export]
    use crate::arena::{log_records, play_match, report};
    #[pymodule_export]
    use crate::board::{PyBoard, PyBoardSeries};
    #[pymodule_export]
    use crate::bot::{converse, time_left};
    #[pymodule_export]
    use crate::coach::{PyProblem, PyProblemSeries, history};
    #[pymodule_export]
    use crate::environments::PyEnvironments;
    #[pymodule_export]
    use crate::files::{PyBoardReader, PyPositionReader, encode_boards, write_board_file};
    #[pymodule_export]
    use crate::game::PyGame;
    #[pymodule_export]
    use crate::labels::PyLabeller;
    #[pymodule_export]
    use crate::player::PyPlayer;
    #[pymodule_export]
    use crate::position::PyPosition;
    #[pymodule_export]
    use crate::replay::{PyReplay, replay_content, split_replays};

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::callbacks::guard_the_exit(module.py())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const HIDDEN: i8 = encoding::HIDDEN;
    #[pymodule_export]
    const FLAG: i8 = encoding::FLAG;
    #[pymodule_export]
    const MINE: i8 = encoding::MINE;
    #[pymodule_export]
    const PLANES: usize = encoding::PLANES;
}
