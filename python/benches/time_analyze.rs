//! The Rust side of `speed.py`. For each line of its input, `time_analyze FILE MINES` analyses every
//! position of the file without a best step, and then prints `done`.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;

use demine_core::formats::PositionReader;
use demine_core::solver::{Options, analyze};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, mines] = &arguments[..] else {
        return Err("usage: time_analyze FILE MINES".into());
    };
    let (mines, options) = (Some(mines.parse()?), Options::default().best_step(false));
    let positions = PositionReader::new(File::open(path)?).collect::<Result<Vec<_>, _>>()?;
    for request in std::io::stdin().lines() {
        request?;
        for (position, _) in &positions {
            black_box(analyze(position, mines, &options)?.probabilities());
        }
        println!("done");
    }
    Ok(())
}
