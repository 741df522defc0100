//! `report --svg`.

use roxmltree::{Document, Node};

use crate::support::{Folder, SMALL, TINY, assert_holds, scripted};

fn elements<'a>(picture: &'a Document<'_>, name: &str) -> Vec<Node<'a, 'a>> {
    let all = picture.descendants();
    all.filter(|node| node.tag_name().name() == name).collect()
}

fn texts(picture: &Document<'_>) -> Vec<String> {
    let all = picture.descendants().filter(Node::is_text);
    all.map(|node| node.text().unwrap().to_owned()).collect()
}

fn draw(folder: &Folder, arguments: &str) -> String {
    let svg = folder.text(&format!("report {arguments} --svg -"));
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    svg
}

#[test]
fn a_picture_shows_the_figures_of_the_tables() {
    let folder = Folder::new();
    folder.text(&format!(
        "arena --bot builtin:fast --bot builtin:strong {SMALL} --games 250 --log log"
    ));
    for (flag, estimates, cause) in [("", 1, "hit a mine"), ("--review", 2, "best guess")] {
        let tables = folder.text(&format!("report log {flag} --svg match.svg"));
        assert_eq!(tables, folder.text(&format!("report log {flag}")));
        let svg = folder.read("match.svg");
        assert_eq!(svg, draw(&folder, &format!("log {flag}")));
        let picture = Document::parse(&svg).unwrap();
        assert_eq!(elements(&picture, "circle").len(), 2 * estimates);
        assert_eq!(elements(&picture, "polyline").len(), estimates);
        let texts = texts(&picture);
        assert!(texts.contains(&cause.to_owned()));
        let figures = texts
            .iter()
            .filter_map(|text| text.strip_suffix(')')?.split_once(" ("));
        assert_eq!(figures.clone().count(), 3 * estimates);
        for (estimate, interval) in figures {
            let row = tables.lines().find(|row| row.contains(interval));
            assert_holds(row.expect(interval), estimate);
        }
    }
}

#[test]
fn a_longer_match_makes_no_larger_picture() {
    let folder = Folder::new();
    folder.text(&format!(
        "arena --bot builtin --bot builtin {TINY} --games 20000 --log log"
    ));
    let svg = draw(&folder, "log");
    assert!(svg.len() < 10_000, "{}", svg.len());
    assert_holds(&svg, "No game was lost");
}

#[test]
fn of_many_bots_all_are_ranked_and_the_top_neighbours_are_followed() {
    let folder = Folder::new();
    let quitter = scripted("echo resign");
    let others = "--bot builtin:fast ".repeat(5);
    folder.text(&format!(
        "arena {quitter} {others} {SMALL} --games 9 --movetime 20000 --log log"
    ));
    let svg = draw(&folder, "log");
    let picture = Document::parse(&svg).unwrap();
    assert_eq!(elements(&picture, "polyline").len(), 3);
    // The first title is the picture's.
    assert_eq!(elements(&picture, "title")[6].text(), Some("scripted"));
}

#[test]
fn any_name_stays_text_and_a_long_one_keeps_both_ends() {
    let folder = Folder::new();
    folder.text(&format!(
        "arena --bot builtin --name NAME {TINY} --games 1 --log log"
    ));
    let name = format!(r"<b>&\u001b\uffff{}]]>", "W".repeat(5000));
    folder.write("log", folder.read("log").replace("NAME", &name));
    let svg = draw(&folder, "log");
    let picture = Document::parse(&svg).unwrap();
    assert!(elements(&picture, "b").is_empty());
    let is_shortened =
        |text: &String| text.len() < 30 && text.starts_with("<b>&") && text.ends_with("W]]>");
    assert!(texts(&picture).iter().any(is_shortened), "{svg}");
}

#[test]
fn logs_with_no_games_or_none_in_common_are_drawn() {
    let folder = Folder::new();
    for shard in 1..=2 {
        folder.text(&format!(
            "arena --bot builtin --name {shard} {TINY} --games 2 --shard {shard}/2 --log {shard}"
        ));
    }
    folder.shell("head -n 1 1 >header").success();
    for (logs, dots) in [("header", 0), ("header --review", 0), ("1 2", 2)] {
        let svg = draw(&folder, logs);
        let picture = Document::parse(&svg).unwrap();
        assert_eq!(elements(&picture, "circle").len(), dots);
        assert!(elements(&picture, "polyline").is_empty());
    }
}

#[test]
fn a_picture_replaces_no_log_and_costs_no_tables() {
    let folder = Folder::new();
    folder.text(&format!("arena --bot builtin {TINY} --games 1 --log log"));
    let before = folder.read("log");
    folder.refuses("report log --svg ./log", "is not an SVG");
    assert_eq!(folder.read("log"), before);
    folder.refuses("report log --svg - --json", "cannot share standard output");
    folder
        .refuses("report log --svg no/such.svg", "cannot write no/such.svg")
        .stdout(predicates::str::contains("1 game: finished"));
}
