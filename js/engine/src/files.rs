//! Boards and positions: dealt, read and written. And the bytes of replays.

use demine_core::clicks::{fewest, zini};
use demine_core::formats::{BoardReader, BoardWriter, PositionReader, board_in_text};
use demine_core::replay::Replay;
use demine_core::solver::Budget;
use demine_core::{Board, BoardSeries, Setup};
use serde_json::{Value, json};

use crate::Outcome;
use crate::arguments::{Arguments, malformed, needed, wrong};
use crate::exchange::{Failure, Reply};

/// What a file holds is given all at once, so it may have no more cells than this.
const MOST_CELLS: u32 = 20_000_000;
/// A board or a position takes about as much memory as this many more cells.
const CELLS_BESIDES: u32 = 200;

pub fn answer(call: &str, arguments: &Arguments, reply: &mut Reply) -> Outcome {
    let (file, legend) = (
        arguments.bytes,
        arguments.named("legend")?.unwrap_or_default(),
    );
    let mut room = MOST_CELLS;
    let mut take_room = |cells: u32| {
        room = room
            .checked_sub(cells + CELLS_BESIDES)
            .ok_or_else(|| malformed("the file holds too much to be read at once; split it"))?;
        Ok::<_, Failure>(())
    };
    match call {
        "deal" => {
            let settings = arguments.settings()?;
            let series = BoardSeries {
                settings,
                seed: needed("seed", arguments.named("seed")?)?,
                start: arguments.cell("start", settings.size())?,
            };
            reply.with(&of_board(
                &series.deal(needed("number", arguments.count("number")?)?.into())?,
            ))
        }
        "readBoards" => {
            let reader = arguments.named("format")?.map_or_else(
                || BoardReader::new(file),
                |format| BoardReader::with_format(file, format),
            );
            let boards = reader.with_legend(legend).map(|board| {
                board.map_err(malformed).and_then(|board| {
                    take_room(board.layout().size().area()).map(|()| of_board(&board))
                })
            });
            reply.with(&boards.collect::<Result<Value, _>>()?)
        }
        "readPositions" => {
            let positions = PositionReader::new(file)
                .with_legend(legend)
                .with_cut(arguments.named("cut")?.unwrap_or_default())
                .map(|read| {
                    let (position, mines) = read.map_err(malformed)?;
                    take_room(position.size().area())
                        .map(|()| json!({"position": position, "mines": mines}))
                });
            reply.with(&positions.collect::<Result<Value, _>>()?)
        }
        "writeBoards" => {
            let mut written = Vec::new();
            let mut writer =
                BoardWriter::new(&mut written, needed("format", arguments.named("format")?)?);
            for board in arguments.bytes_as_text()?.split_terminator('\0') {
                writer
                    .write(&board_in_text(board).map_err(malformed)?)
                    .map_err(malformed)?;
            }
            reply.with_bytes(written)
        }
        "writePosition" => {
            let text = Setup::to_text(
                &arguments.setup()?,
                needed("format", arguments.named("format")?)?,
            );
            reply.with(&json!(text.map_err(malformed)?))
        }
        "measure" => {
            let board = board_in_text(arguments.bytes_as_text()?).map_err(malformed)?;
            let (layout, difficulty) = (board.layout(), board.difficulty());
            reply.with(&json!({"zini": zini(layout), "minClicks": fewest(layout, Budget::DEFAULT).minimum(), "difficulty": difficulty}))
        }
        _ => Err(wrong("there is no such call")),
    }
}

pub fn of_board(board: &Board) -> Value {
    let layout = board.layout();
    json!({
        "text": board.to_string(),
        "layout": layout,
        "start": board.start(),
        "rows": layout.size().rows(),
        "cols": layout.size().cols(),
        "mines": layout.mines(),
        "bbbv": layout.bbbv(),
    })
}

pub fn replay(file: &[u8]) -> Result<Replay, Failure> {
    Replay::from_bytes(file).map_err(malformed)
}
