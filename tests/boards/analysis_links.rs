//! The links by which JSMinesweeper and LlamaSweeper share a position.

use demine::formats::{PositionFormat, write_position};
use predicates::str::{contains, ends_with, starts_with};
use proptest::prelude::*;

use crate::support::*;

const LINK: &str = "https://example.com/index.html?analysis=aeacaaacOSOSdS";
const HELD: &str = "..../121.";

fn link_of(position: &str, mines: u32) -> String {
    let (mut link, position) = (Vec::new(), position.parse().unwrap());
    write_position(
        &mut link,
        &position,
        Some(mines),
        PositionFormat::AnalysisLink,
    )
    .unwrap();
    String::from_utf8(link).unwrap()
}

#[test]
fn a_link_may_have_other_parameters_and_stand_in_a_sentence() {
    for file in [
        format!("{LINK}&tab=1#top"),
        format!("Stuck here: {LINK}. Any ideas?"),
        format!("#####\nMy game\n\n[look]({LINK})\n\nThanks\n"),
        LINK.replace('?', "?board=4x2x2&amp;"),
        "?analysis=aeacaaacOSOSdS".to_owned(),
    ] {
        assert_position(&file, HELD, Some(2));
    }
}

#[test]
fn a_link_beside_rows_is_their_title() {
    assert_position(&format!("{LINK}\n.1.\n\n{LINK}\n"), ".1.", None);
    assert_eq!(read(format!("{LINK}\n..x\n...\n")), ["..x/..."]);
}

#[test]
fn a_link_that_is_cut_off_anywhere_is_refused_with_the_cause() {
    for length in "https://".len()..LINK.len() {
        let file = format!("Have a look at {} please", &LINK[..length]);
        let error = demine::formats::read_position(file.as_bytes()).unwrap_err();
        assert!(error.to_string().contains("cut off"), "{file}: {error}");
    }
}

#[test]
fn damage_to_a_link_is_named() {
    for (digits, start) in [
        ("abacaaabT-", "line 1, column 20: unknown character '-'"),
        (
            "abacaaabU",
            "line 1, column 19: the link has too many cells",
        ),
        (
            "abacaaab0000000000000000000000000",
            "line 1, column 19: the link has too many",
        ),
        (
            "abacaaabaT",
            "line 1, column 19: this run of the link has no cells",
        ),
        ("abacaaadT", "line 1, column 15: the link says 3 mines"),
        (
            "abacaaabM2",
            "line 1, column 19: with the mines around it, cell 1 1 is a 9",
        ),
        ("eiabaaabS", "line 1, column 11: a board has 1 to 255 rows"),
    ] {
        assert_position_refused(&format!("?analysis={digits}"), start);
    }
    assert_position_refused(&format!("{LINK}\n{LINK}"), "line 2, column 1: another link");
}

#[test]
fn a_link_is_not_taken_for_a_layout() {
    for (link, _) in stored_pairs("analysis-links.tsv") {
        let message = try_read(link).unwrap_err().to_string();
        assert!(message.contains("holds a position"), "{message}");
    }
}

#[test]
fn a_link_without_known_mines_is_written_as_jsminesweeper_wrote_it() {
    let links = stored_pairs("analysis-links.tsv");
    for (link, held) in [&links[0], &links[2], &links[4]] {
        let (position, mines) = held.split_once(" mines=").unwrap();
        assert_eq!(link_of(position, mines.parse().unwrap()).trim_end(), link);
    }
}

#[test]
fn flags_that_outnumber_a_number_are_written_plain() {
    assert!(link_of("F1F.F1", 2).ends_with("=agabaaac9l9S2b\n"));
}

#[test]
fn analyze_takes_its_total_from_a_link() {
    let run = demine("analyze -").write_stdin(LINK).assert();
    run.success().stdout(starts_with("2 by 4, 2 mines"));
}

#[test]
fn convert_takes_the_total_from_its_flags_or_else_from_the_file() {
    let convert = |flags: &str, file: &str| {
        let mut command = demine(&format!("convert - --to {flags}"));
        command.write_stdin(file).assert()
    };
    convert("position", LINK)
        .success()
        .stdout("..../121. mines=2\n");
    convert("POSITION --mines 3", LINK)
        .success()
        .stdout("..../121. mines=3\n");
    convert("position", "-1-\n").success().stdout(".1.\n");
    convert("analysis-link --preset beginner", &".........\n".repeat(9))
        .success()
        .stdout(ends_with("=ajajaaakZS\n"));
    for (flags, cause) in [
        (
            "analysis-link",
            "needs the mine total; pass --mines or --preset",
        ),
        (
            "analysis-link --mines 4",
            "4 mines do not fit on a board of 1 by 3",
        ),
        ("position --from layout", "--from is for layouts"),
        ("layout --mines 1", "--cut and --move are for a position"),
    ] {
        convert(flags, ".1.\n")
            .code(2)
            .stdout("")
            .stderr(contains(cause));
    }
}

/// Any tiles at all, in runs both short and long.
fn positions() -> impl Strategy<Value = String> {
    let side = || prop_oneof![4 => 1..12usize, 1 => 250..=255usize];
    let run = ("[.F0-8.F]", prop_oneof![1..3usize, 1..200usize]);
    (side(), side(), prop::collection::vec(run, 1..30)).prop_map(|(rows, cols, runs)| {
        let cells: String = runs
            .iter()
            .map(|(tile, count)| tile.repeat(*count))
            .collect();
        let mut cells = cells.chars().cycle();
        let rows = (0..rows).map(|_| cells.by_ref().take(cols).collect());
        rows.collect::<Vec<String>>().join("/")
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_position_comes_back_the_same(position in positions()) {
        let mines = position.matches('F').count() as u32;
        assert_position(&link_of(&position, mines), &position, Some(mines));
    }
}
