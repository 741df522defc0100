//! The reader of screenshots behind `readScreenshot`. It is a module of its own, so that it is loaded only when needed.

#[path = "../../common/exchange.rs"]
mod exchange;

use demine_core::solver::Density;
use demine_screenshot::Screenshot;
use exchange::{Failure, Reply};
use serde_json::{Value, json};

/// `picture` is a file, or else rows of RGBA pixels of the `width` among the `arguments`.
fn answer(arguments: Value, picture: &[u8], reply: &mut Reply) -> Result<(), Failure> {
    let read = match arguments["width"].as_u64() {
        Some(width) => Screenshot::of_pixels(
            width as u32,
            picture
                .as_chunks::<4>()
                .0
                .iter()
                .flat_map(|pixel| &pixel[..3])
                .copied()
                .collect(),
        )?,
        None => Screenshot::read(picture)?,
    };
    reply.with_bytes(read.board_png())?;
    reply.with(&json!({
        "position": read.position(),
        "mines": read.mines(),
        "density": read.mines().is_none().then(|| Density::usual(read.position()).get()),
        "doubtful": read.doubtful(),
        "notes": read.notes(),
    }))
}
