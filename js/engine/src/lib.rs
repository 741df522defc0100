//! The engine behind the JavaScript package: a thin layer that turns requests into calls of the library.

mod analysis;
#[path = "../../common/arguments.rs"]
mod arguments;
mod coach;
#[path = "../../common/exchange.rs"]
mod exchange;
mod files;
#[path = "../../common/game_state.rs"]
mod game_state;
mod games;
mod positions;

use arguments::Arguments;
use exchange::{Failure, Reply};
use serde_json::Value;

type Outcome = Result<(), Failure>;

fn answer(values: Value, bytes: &[u8], reply: &mut Reply) -> Outcome {
    let arguments = &Arguments::new(values, bytes)?;
    let (area, call) = arguments.text("call")?.split_once('.').unwrap_or_default();
    match area {
        "analysis" => analysis::answer(call, arguments, reply),
        "coach" => coach::answer(call, arguments, reply),
        "files" => files::answer(call, arguments, reply),
        _ => games::answer(call, arguments, reply),
    }
}
