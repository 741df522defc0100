//! Other people's files, which are not part of the project. `DEMINE_PUBLIC_DATA` names their folder.

use std::path::PathBuf;

use demine::formats::{Format, read_position};

use crate::support::*;

pub fn folder() -> PathBuf {
    std::env::var_os("DEMINE_PUBLIC_DATA")
        .expect("DEMINE_PUBLIC_DATA is set")
        .into()
}

pub fn file(name: &str) -> Vec<u8> {
    std::fs::read(folder().join(name)).unwrap()
}

fn names_ending(ending: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder()).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.ends_with(ending)).collect();
    assert!(!names.is_empty());
    names
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn recorded_games_have_the_size_and_3bv_in_their_names() {
    for name in names_ending(".mbf") {
        let boards = try_read(file(&name)).unwrap();
        let (layout, size) = (boards[0].layout(), boards[0].layout().size());
        assert_eq!(
            format!(
                "avf-{}x{}-3bv{}.mbf",
                size.cols(),
                size.rows(),
                layout.bbbv()
            ),
            name
        );
    }
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn exercisms_cases_give_their_answers() {
    let data: serde_json::Value =
        serde_json::from_slice(&file("exercism-minesweeper.json")).unwrap();
    let text = |rows: &serde_json::Value| -> String {
        let rows = rows.as_array().unwrap().iter();
        rows.map(|row| format!("{}\n", row.as_str().unwrap()))
            .collect()
    };
    let mut answered = 0;
    for case in data["cases"].as_array().unwrap() {
        let input = text(&case["input"]["minefield"]);
        if input.len() <= 1 {
            assert!(try_read(input).is_err());
            continue;
        }
        assert_eq!(read_as(Format::Exercism, &input), read(&input));
        let answer = write(Format::Exercism, &try_read(input).unwrap());
        assert_eq!(String::from_utf8(answer).unwrap(), text(&case["expected"]));
        answered += 1;
    }
    assert_eq!(answered, 10);
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn pttacg_urls_are_written_back_with_the_same_mines() {
    let bitmaps = |urls: Vec<u8>| -> Vec<String> {
        let urls = String::from_utf8(urls).unwrap();
        urls.lines()
            .map(|url| url.split_once("m=").unwrap().1.to_owned())
            .collect()
    };
    let urls = file("pttacg-urls.txt");
    let written = write(Format::Pttacg, &try_read(&urls).unwrap());
    assert_eq!(bitmaps(written), bitmaps(urls));
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn rawvf_videos_give_their_boards() {
    let boards = try_read(file("custom.rawvf")).unwrap();
    assert_eq!(
        (boards[0].layout().size().area(), boards[0].layout().mines()),
        (64, 10)
    );
    assert_eq!(read(file("Cus_1x1_0mines.rawvf")), ["."]);
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn mine_files_have_the_size_and_total_of_their_first_line() {
    for name in names_ending(".mine") {
        let text = file(&name);
        let (position, mines) = read_position(&text[..]).unwrap();
        let size = position.size();
        let header = format!("{}x{}x{}\n", size.cols(), size.rows(), mines.unwrap());
        assert!(text.starts_with(header.as_bytes()), "{name}");
    }
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn replays_have_their_recorded_zini_and_fewest_clicks() {
    let table = String::from_utf8(file("replays/replays.tsv")).unwrap();
    let mut rows = table
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let heads = rows.next().unwrap();
    let column = |name| heads.iter().position(|&head| head == name).unwrap();
    let columns = ["zini", "human_zini", "eight_way_zini", "min_clicks"].map(column);
    assert!(rows.clone().count() > 0);
    for row in rows {
        let name = row[column("file")];
        let boards = try_read(file(&format!("replays/{name}"))).unwrap();
        let recorded = columns.map(|column| row[column].parse::<u32>().unwrap());
        assert_eq!(
            crate::clicks::all_four(boards[0].layout()),
            recorded,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn the_board_of_ms_toollibs_own_tests_has_their_zini() {
    let boards = try_read(file("avf-30x16-3bv127.mbf")).unwrap();
    assert_eq!(crate::clicks::all_four(boards[0].layout())[..2], [96, 103]);
}
