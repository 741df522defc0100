//! Usage: score FOLDER [PREFIX]. Reads the pictures that the folder's `screenshots.tsv` lists, and compares each with its position.

use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use demine_core::{Position, Sides, Tile};
use demine_screenshot::Screenshot;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(env::args().nth(1).ok_or("name a folder")?);
    let (list, only) = (
        fs::read_to_string(folder.join("screenshots.tsv"))?,
        Vec::from_iter(env::args().skip(2)),
    );
    for line in list
        .lines()
        .skip(1)
        .filter(|line| only.is_empty() || only.iter().any(|prefix| line.starts_with(prefix)))
    {
        let [name, kind, sure, cut, counter, .., position] = Vec::from_iter(line.split('\t'))[..]
        else {
            return Err(format!("too few columns: {line}").into());
        };
        let expected = position
            .replace(['x', '?'], ".")
            .parse::<Position>()?
            .with_cut(cut.parse().unwrap_or(Sides::NONE))?;
        let (file, began) = (fs::read(folder.join(name))?, Instant::now());
        let (read, time) = (Screenshot::read(&file), began.elapsed().as_millis());
        let verdict = match &read {
            Ok(read) => format!(
                "{}; total {:?} for {counter}",
                verdict(read.position(), &expected),
                read.mines()
            ),
            Err(refusal) => format!("refused: {refusal}"),
        };
        println!("{name:40.40} {kind:10} {sure:3} {time:4} ms  {verdict}");
    }
    Ok(())
}

fn verdict(read: &Position, expected: &Position) -> String {
    let differences = Vec::from_iter(
        read.size()
            .cells()
            .zip(read.tiles().zip(expected.tiles()))
            .filter(|(_, (read, expected))| read != expected),
    );
    let wrong = Vec::from_iter(
        differences
            .iter()
            .filter(|(_, (read, _))| matches!(read, Tile::Open(_))),
    );
    if read.size() != expected.size() {
        format!(
            "MISLEADING: {} for {}, cut={}",
            read.size(),
            expected.size(),
            read.cut()
        )
    } else if let Some(first) = wrong.first() {
        format!("MISLEADING: {} wrong numbers, {first:?}", wrong.len())
    } else if !read.cut().contains(expected.cut()) {
        format!("MISLEADING: cut={} for {}", read.cut(), expected.cut())
    } else if read == expected {
        "right".to_owned()
    } else {
        format!(
            "less: {} cells {:?}, cut={}",
            differences.len(),
            differences.first(),
            read.cut()
        )
    }
}
