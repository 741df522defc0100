//! Ranked players' games, which are not part of the project, and the figures that other programs give them.

use std::collections::BTreeMap;

use demine::Status;
use demine::replay::Replay;

use super::writing::{WRITTEN, read_back};
use crate::public_data::{file, folder};
use crate::support::{demine, read};

/// Each row of the table, by the heads of its columns.
fn table() -> Vec<BTreeMap<String, String>> {
    let text = String::from_utf8(file("replays/replays.tsv")).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let heads = lines.next().unwrap();
    let rows: Vec<_> = lines
        .map(|cells| heads.clone().zip(cells).collect())
        .collect();
    assert_eq!(rows.len(), 19);
    rows
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn real_games_have_their_figures_as_read_and_as_written() {
    for row in table() {
        let (name, bytes) = (&row["file"], file(&format!("replays/{}", row["file"])));
        let replay = Replay::from_bytes(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        let format = format!("{} {}", replay.format().unwrap(), replay.version());
        assert!(format.starts_with(&row["format"]), "{name}: {format}");
        assert_eq!(read(bytes), [replay.layout().to_string()], "{name}");
        for found in [
            &replay,
            &read_back(&replay, WRITTEN[0]),
            &read_back(&replay, WRITTEN[1]),
        ] {
            let (size, statistics) = (found.layout().size(), found.statistics());
            let figures = [
                ("rows", size.rows()),
                ("cols", size.cols()),
                ("mines", found.layout().mines()),
                ("won", (found.status() == Status::Won).into()),
                ("time_ms", statistics.time.as_millis() as u32),
                ("bbbv", statistics.bbbv),
                ("bbbv_solved", statistics.bbbv_solved),
                ("left", statistics.left),
                ("right", statistics.right),
                ("chord", statistics.chord),
                ("effective_clicks", statistics.effective_clicks),
                ("openings", statistics.openings),
                ("islands", statistics.islands),
            ];
            for (key, figure) in figures {
                assert_eq!(
                    figure.to_string(),
                    row[key],
                    "{key} of {name} as {:?}",
                    found.format()
                );
            }
            assert_eq!(
                (found.moves(), found.player()),
                (replay.moves(), replay.player())
            );
            assert_eq!(found.mismatches(), [], "{name}");
        }
        assert_eq!(
            format!("{:.1}", replay.statistics().path),
            row["path"],
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn review_gives_every_figure_of_the_real_games() {
    let mut review = demine("review replays --json");
    let run = review.current_dir(folder()).assert().success();
    let run = run.stderr(predicates::str::is_match("^demine: note: skipped 2 files.*\n$").unwrap());
    let lines = serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter();
    let games: Vec<serde_json::Value> = lines.map(Result::unwrap).collect();
    for mut row in table() {
        let is_it =
            |game: &&serde_json::Value| game["file"].as_str().unwrap().ends_with(&row["file"]);
        let game = games.iter().find(is_it).unwrap();
        let name = row["file"].clone();
        for credit in [
            "file",
            "format",
            "repo",
            "commit",
            "licence",
            "values_from",
            "note",
        ] {
            row.remove(credit);
        }
        assert_eq!(row.len(), 18);
        for (key, expected) in row {
            let found = game[&key]
                .to_string()
                .replace("true", "1")
                .replace("false", "0");
            assert_eq!(found, expected, "{key} of {name}");
        }
        assert_eq!(game["avoidable"].is_null(), game["won"], "{name}");
        assert!(
            !name.contains("gbk") || game["player"] == "王嘉宁",
            "{name}"
        );
    }
}
