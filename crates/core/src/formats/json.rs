//! One JSON object for each board. Its strings are rows of cells, so nothing needs escaping.

use std::io::{self, Write};

use crate::Board;

pub(super) fn starts(text: &str) -> bool {
    let text = text.trim_start_matches(['[', ' ']);
    text.starts_with("{\"") || text == "{"
}

pub(super) fn write(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let layout = board.layout();
    let (size, mines, effort) = (layout.size(), layout.mines(), layout.effort());
    let array = |rows: String| rows.replace('/', r#"",""#);
    write!(
        out,
        r#"{{"rows":{},"cols":{},"mines":{mines},"layout":["{}"],"solution":["{}"],"bbbv":{},"openings":{}"#,
        size.rows(),
        size.cols(),
        array(layout.to_string()),
        array(layout.solution()),
        effort.bbbv,
        effort.openings,
    )?;
    if let Some(start) = board.start() {
        write!(out, r#","start":[{},{}]"#, start.row(), start.col())?;
        match board.difficulty() {
            Some(difficulty) => write!(out, r#","difficulty":"{difficulty}""#)?,
            None => write!(out, r#","difficulty":null"#)?,
        }
    }
    writeln!(out, "}}")
}
