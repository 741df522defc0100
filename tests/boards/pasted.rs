//! Grids as people paste them: with labels, frames, and other programs' symbols.

use demine::formats::{BoardReader, PositionReader, ReadError, Remedy};
use demine::solver::{Level, Player};
use demine::{Game, Preset, Rules, Seed};
use predicates::str::contains;

use crate::support::*;

const POSITION: &str = "01.../12.../F21../.....";

fn with_legend(file: &str, legend: &str) -> String {
    let reader = PositionReader::new(file.as_bytes()).with_legend(legend.parse().unwrap());
    reader.only().expect(file).0.to_string()
}

#[test]
fn labels_and_frames_are_no_cells() {
    for file in [
        "  A B C D E\n1 0 1 . . .\n2 1 2 . . .\n3 F 2 1 . .\n4 . . . . .\n",
        "0 1 2 3 4 5\n1 0 1 . . .\n2 1 2 . . .\n3 F 2 1 . .\n4 . . . . .\n",
        "    0  1  2  3  4\n 0  0  1  .  .  . \n 1  1  2  .  .  . \n 2  F  2  1  .  . \n 3  .  .  .  .  . \n",
        "   0 1 2 3 4\n ┌───────────┐\n0│ 0 1 . . . │\n1│ 1 2 . . . │\n2│ F 2 1 . . │\n3│ . . . . . │\n └───────────┘\n",
        "  1 2 3 4 5\nA 0 1 . . .\nB 1 2 . . .\nC F 2 1 . .\nD . . . . .\n",
        "1 2 3 4 5\n0 1 . . .\n1 2 . . .\nF 2 1 . .\n. . . . .\n",
        "1 0 1 . . .\n2 1 2 . . .\n3 F 2 1 . .\n4 . . . . .\n",
        "1: 01...\n2: 12...\n3: F21..\n4: .....\n",
        "  12345\n1 01...\n2 12...\n3 F21..\n4 .....\n",
        "4 0 1 . . .\n3 1 2 . . .\n2 F 2 1 . .\n1 . . . . .\n  a b c d e\n",
        "  1 2 3 4 5\n1 0 1 . . . 1\n2 1 2 . . . 2\n3 F 2 1 . . 3\n4 . . . . . 4\n  1 2 3 4 5\n",
        "    1 2 3 4 5\n    ---------\n1 | 0 1 . . .\n2 | 1 2 . . .\n3 | F 2 1 . .\n4 | . . . . .\n",
        "-------\n|01...|\n|12...|\n|F21..|\n|.....|\n-------\n",
        "+-----+\n|01   |\n|12   |\n|F21  |\n|     |\n+-----+\n",
        "┌───────────┐\n│ 0 1       │\n│ 1 2       │\n│ F 2 1     │\n│           │\n└───────────┘\n",
        "[0][1][ ][ ][ ]\n[1][2][ ][ ][ ]\n[F][2][1][ ][ ]\n[ ][ ][ ][ ][ ]\n",
        "  A B C D E\n1 0 1      \n2 1 2      \n3 F 2 1    \n4          \n",
        "0 1 . . .\n1 2 . . .\nF 2 1 . .\n. . . . .\n1 2 3 4 5\n",
        " |12345|\n-|-----|\n1|01...|\n2|12...|\n3|F21..|\n4|.....|\n",
        "| | | | | |\n|-|-|-|-|-|\n| 0 | 1 | - | - | - |\n| 1 | 2 | - | - | - |\n| F | 2 | 1 | - | - |\n| - | - | - | - | - |\n",
        "> 01...\n> 12...\n> F21..\n> .....\n",
        "[\"01...\", \"12...\", \"F21..\", \".....\"]\n",
        "[[0,1,'.','.','.'],[1,2,'.','.','.'],['F',2,1,'.','.'],['.','.','.','.','.']]\n",
        "[['0', '1', ' ', ' ', ' '],\n ['1', '2', ' ', ' ', ' '],\n ['F', '2', '1', ' ', ' '],\n [' ', ' ', ' ', ' ', ' ']]\n",
        "+-----+\n|01...|\n|12...|\n|F21..|\n|.....|\n+-----+\n",
        "|   | A | B | C | D | E |\n|---|:-:|---|---|---|---|\n| 1 |   | 1 | . | . | . |\n| 2 | 1 | 2 | . | . | . |\n| 3 | F | 2 | 1 | . | . |\n| 4 | . | . | . | . | . |\n",
        "+-+-+-+-+-+\n|0|1|#|#|#|\n+-+-+-+-+-+\n|1|2|#|#|#|\n+-+-+-+-+-+\n|F|2|1|#|#|\n+-+-+-+-+-+\n|#|#|#|#|#|\n+-+-+-+-+-+\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n\"1\",0,1,\".\",\".\",\".\"\n\"2\",1,2,\".\",\".\",\".\"\n\"3\",\"F\",2,1,\".\",\".\"\n\"4\",\".\",\".\",\".\",\".\",\".\"\n",
        "\"0\",\"1\",\"2\",\"3\",\"4\",\"5\"\n\"1\",`.',`1',`?',`?',`?'\n\"2\",`1',`2',`?',`?',`?'\n\"3\",`F',`2',`1',`?',`?'\n\"4\",`?',`?',`?',`?',`?'\n",
        "[['0', '1', '.', '.', '.'],\n ['1', '2', '.', '.', '.'],\n ['F', '2', '1', '.', '.'],\n ['.', '.', '.', '.', '.']]\n",
    ] {
        assert_position(file, POSITION, None);
        assert_position(
            &format!(
                "Stuck here\r\n\r\n{}\r\nAny idea?",
                file.replace('\n', "\r\n")
            ),
            POSITION,
            None,
        );
    }
    assert_eq!(read("  A B C\n1 . . x\n2 . . .\n"), ["..x/..."]);
    assert_eq!(read("+---+\n|  x|\n|   |\n+---+\n"), ["..x/..."]);
    assert_eq!(read("   A B C D\n 1 x 1    \n 2 1 1    \n"), ["x.../...."]);
    assert_eq!(
        read("| | | |\n|---|---|---|\n| | |x|\n| | | |\n"),
        ["..x/..."]
    );
    assert_position("+----+\n|##1 |\n|##1 |\n+----+\n", "..10/..10", None);
    assert_position_refused(
        " 12345\n101...\n212...\n3F21..\n4.....\n",
        "line 2, column 7: the labels name 5 columns",
    );
    assert_refused("Board\n-----\n01x10\n01110\n", "line 3");
    assert_eq!(read(",A,B,C\n1,,,x\n2,,,\n"), ["..x/..."]);
}

#[test]
fn a_short_edge_that_counts_is_a_mistaken_position_and_not_labels() {
    assert_position("1 2\n. .\n", "12/..", None);
    assert_position("01F##\n011##\n", "01F../011..", None);
    assert_position("1 . .\n2 . .\n3 . .\n", "1../2../3..", None);
}

#[test]
fn the_numbers_decide_what_other_symbols_mean() {
    for file in [
        ".1xxx\n12xxx\n*21xx\nxxxxx\n",
        "_1...\n12...\nF21..\n.....\n",
        " 1...\n12...\nF21..\n.....\n",
        "  1 # # #\n1 2 # # #\nF 2 1 # #\n# # # # #\n",
        "  1 2 3 4 5\n1   1 . . .\n2 1 2 . . .\n3 F 2 1 . .\n4 . . . . .\n",
        "[ ][1][■][■][■]\n[1][2][■][■][■]\n[F][2][1][■][■]\n[■][■][■][■][■]\n",
        "01.?.\n12...\nF21..\n.....\n",
        "0️⃣1️⃣⬜⬜⬜\n1️⃣2️⃣⬜⬜⬜\n🚩2️⃣1️⃣⬜⬜\n⬜⬜⬜⬜⬜\n",
        "⬜1️⃣🟦🟦🟦\n1️⃣2️⃣🟦🟦🟦\n🚩2️⃣1️⃣🟦🟦\n🟦🟦🟦🟦🟦\n",
        "_1###/12###/F21##/#####\n",
    ] {
        assert_position(file, POSITION, None);
    }
    assert_position("    \n111 \n..1 \n..1 \n", "111/..1/..1", None);
    assert_position(".1 1.\n.1 1.\n", ".101./.101.", None);
}

#[test]
fn a_chat_s_hidden_emoji_are_a_layout() {
    let file = "||:zero:||||:one:||||:bomb:||||:one:||\n||:one:||||:two:||||:one:||||:one:||\n||:bomb:||||:one:||||:zero:||||:zero:||\n";
    assert_eq!(read(file), ["..x./..../x..."]);
    assert_eq!(read("|| 🟦 || || 1️⃣ || || 💣 ||\n"), ["..x"]);
}

#[test]
fn where_the_numbers_do_not_decide_the_legend_that_is_offered_does() {
    for (file, cause, position) in [
        ("_1-_\n".to_owned(), "no usual meaning of _ and -", None),
        (
            "_1-\n_1-\n".into(),
            "ambiguous: the _ cells may be hidden or zeros",
            Some(".10/.10"),
        ),
        (
            ",1,.\n,1,.\n".into(),
            "ambiguous: the blank cells may be zeros or a margin",
            Some("01./01."),
        ),
        (
            "01o\n01o\n".into(),
            "unknown character 'o'",
            Some("01./01."),
        ),
        (
            "0 1 -1\n0 1 -1\n".into(),
            "this cell touches",
            Some("01./01."),
        ),
    ] {
        let Err(ReadError::Text {
            cause: found,
            remedy: Some(Remedy::Legend(legend)),
            ..
        }) = PositionReader::new(file.as_bytes()).only()
        else {
            panic!("{file:?} was not refused with a legend");
        };
        assert!(found.starts_with(cause), "{found}");
        assert!(
            position.is_none_or(|position| with_legend(&file, &legend) == position),
            "{legend}"
        );
    }
    let refused = demine("analyze -").write_stdin("_1-\n_1-\n").assert();
    refused.code(2).stderr(contains("--legend '_=. -=0'"));
}

#[test]
fn a_legend_names_letters_words_blanks_and_what_is_no_cell() {
    assert_eq!(
        with_legend("z1bab\n12aba\nq21ab\nababa\n", "z=0 a=. b=. q=F"),
        POSITION
    );
    assert_eq!(with_legend("0 1 -1\n0 1 10\n", "-1=. 10=F"), "01./01F");
    assert_eq!(with_legend("  1.\n  1.\n", "space=0"), "001./001.");
    assert_eq!(with_legend(",1,.\n,1,.\n", "blank="), "1./1.");
    assert_eq!(with_legend("0 1 @.\n0 1  .\n", "@="), "01./01.");
    for hidden in ["+", "=", "~"] {
        let file = "+++++\n11+++\n01+++\n".replace('+', hidden);
        assert_eq!(
            with_legend(&file, &format!("{hidden}=.")),
            "...../11.../01..."
        );
    }
    assert_eq!(
        with_legend("+---+\n|01 |\n|01 |\n+---+\n", "blank=."),
        "01./01."
    );
    assert_eq!(with_legend("0,1\n0,0\n1,0\n", "0=. 1=F"), ".F/../F.");
    assert_eq!(with_legend("#ab#\n#11#\n", "#=. a=F b=."), ".F../.11.");
    let mut boards =
        BoardReader::new(&b"0 0 1\n0 0 0\n"[..]).with_legend("0=. 1=x".parse().unwrap());
    assert_eq!(boards.next().unwrap().unwrap().to_string(), "..x/...");
    for (legend, cause) in [
        ("_0", "has no ="),
        ("_=9", "gives no meaning"),
        ("_=0 _=.", "twice"),
        (",=0", "nothing that can be a cell"),
    ] {
        demine("analyze - --legend")
            .arg(legend)
            .assert()
            .code(2)
            .stderr(contains(cause));
    }
}

#[test]
fn real_positions_are_read_right_or_refused_in_every_notation() {
    let (mut player, mut refused, mut all) = (Player::new(Level::Fast), 0, 0);
    for (seed, &preset) in (1..=60).zip(Preset::ALL.iter().cycle()) {
        let mut game = Game::new(preset.settings(Rules::Modern).unwrap(), Seed::new(seed));
        for _ in 0..seed % 3 + 1 {
            let _ = game.play_round(&mut player);
        }
        // With nothing hidden, a dot for a zero is just a position in our notation.
        if game.status().is_over() {
            continue;
        }
        let position = game.position().to_string();
        for (zero, hidden) in [
            ("0", "."),
            (".", "#"),
            (" ", "."),
            ("_", "x"),
            (".", "*"),
            ("-", "?"),
        ] {
            let cell = |found| match found {
                '0' => zero.to_owned(),
                '.' => hidden.to_owned(),
                _ => String::from(found),
            };
            let rows = || {
                (1..)
                    .zip(position.split('/'))
                    .map(|(number, row)| (number, Vec::from_iter(row.chars().map(cell))))
            };
            let columns =
                |each: fn(u32) -> String| String::from_iter((1..=game.size().cols()).map(each));
            let tens = columns(|col| {
                if col < 10 {
                    "  ".into()
                } else {
                    format!(" {}", col / 10)
                }
            });
            for file in [
                String::from_iter(rows().map(|(_, row)| row.concat() + "\n")),
                String::from_iter(rows().map(|(_, row)| row.join(",") + "\r\n")),
                format!(
                    "   {tens}\n   {}\n",
                    columns(|col| format!(" {}", col % 10))
                ) + &String::from_iter(
                    rows().map(|(number, row)| format!("{number:2}  {}\n", row.join(" "))),
                ),
                columns(|col| format!("\t{col}"))
                    + "\n"
                    + &String::from_iter(
                        rows().map(|(number, row)| format!("{number}\t{}\n", row.join("\t"))),
                    ),
            ] {
                all += 1;
                match PositionReader::new(file.as_bytes()).only() {
                    Ok((found, _)) => assert_eq!(found.to_string(), position, "\n{file}"),
                    Err(error) => {
                        assert!(
                            zero != "0" && error.to_string().contains("ambiguous"),
                            "\n{file}{error}"
                        );
                        refused += 1;
                    }
                }
            }
        }
    }
    assert!(refused * 20 < all, "{refused} of {all}");
}

#[test]
fn one_sheet_is_one_board() {
    for gap in ["\n", ",,,\n"] {
        assert_refused(
            format!("x,.,.,.\n.,.,.,.\n{gap}.,.,x,.\n.,.,.,x\n"),
            "line 3, column 1: ambiguous",
        );
    }
    assert_refused("x,1\n1,1\n\n1,1\n1,x\n", "line 3, column 1: ambiguous");
}

const COPY: &str = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nauthor: Ann\nrows: 3\ncolumns: 5\nmines: 2\ngame_mode: classic\n\n";
const REAL: &str = "[real]\n01*10\n01221\n001*1\n\n";
const VIEW: &str = "[view]\n01F#U\n012UU\n001UU\n";

#[test]
fn metasweeper_s_copy_is_a_position_and_with_its_real_grid_a_layout() {
    let emoji = "[view]\n0️⃣1️⃣🚩❌⬜\n0️⃣1️⃣2️⃣❓⬜\n0️⃣0️⃣1️⃣💥⬜\n";
    for grids in [VIEW, emoji, &[REAL, VIEW].concat()] {
        assert_position(&[COPY, grids].concat(), "01FF./012../001..", Some(2));
    }
    assert_eq!(
        read([COPY, REAL, VIEW].concat().repeat(2)),
        ["..x../...../...x."; 2]
    );
    assert_refused(
        [COPY, VIEW].concat(),
        "line 4, column 1: this board has only its [view]",
    );
    assert_position_refused(
        &[COPY, REAL].concat(),
        "line 4, column 1: this board has no [view]",
    );
    assert_refused(
        [&COPY.replace("mines: 2", "mines: 3"), REAL].concat(),
        "line 4, column 1: the header says 3 mines",
    );
    assert_position_refused(
        &[COPY, "[view]\n01UUU\n"].concat(),
        "line 10, column 1: this grid is 1 by 5",
    );
}

#[test]
fn a_layout_with_a_start_gives_its_opening_and_any_other_says_what_it_is() {
    for file in ["..x./.... start=1,1\n", "4x2n1:0,0,u20\n"] {
        assert_position(file, "01../01..", Some(1));
    }
    for file in [
        "..x.\n....\n",
        "..*./....\n",
        "2 3\n..*\n...\n0 0\n",
        "03 02 00 01 02 00\n",
        "\x03\x02\x00\x01\x02\x00",
        "?b=32&m=40\n",
        "3x2n1:u20\n",
    ] {
        assert_position_refused(file, "line 1, column 1: this is a layout");
    }
    let boards = output_of("generate --preset beginner --rules noguess --count 3 --seed 1");
    let answers = demine("analyze - --json --no-best")
        .write_stdin(boards)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(answers.stdout)
            .unwrap()
            .matches(r#""mines":10"#)
            .count(),
        3
    );
}

#[test]
fn a_replay_gives_the_position_before_a_move() {
    for name in ["v0.52.avf", "v6.rawvf"] {
        let run = |flags: &str| {
            demine(&format!("convert --to position {flags}"))
                .arg(data("replays-1.1").join(name))
                .assert()
        };
        run("")
            .code(2)
            .stderr(contains("this is a replay"))
            .stderr(contains("--move N"));
        run("--move 1")
            .success()
            .stdout(predicates::str::is_match(r"^[./]+ mines=\d+\n$").unwrap());
        run("--move 3").success().stdout(contains("F").count(1));
        run("--move 7")
            .code(2)
            .stderr(contains("has 5 moves, and no move 7"));
    }
}
