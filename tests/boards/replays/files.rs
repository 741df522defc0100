//! Every format and version, and what their headers hold.

use demine::replay::{PlayMode, Replay};
use demine::{Layout, Rules, Seed, Settings, Size, Status};

use super::makers::{self, Title, edited};
use super::script::*;
use crate::support::{read, utf16};

fn replay(file: impl AsRef<[u8]>) -> Replay {
    Replay::read(file.as_ref()).unwrap()
}

#[test]
fn every_format_gives_the_same_game() {
    for (name, file) in makers::all(&Script::won()) {
        let replay = Replay::from_bytes(&file).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(
            format!("{} {}", replay.format().unwrap(), replay.version()),
            name
        );
        assert_eq!(replay.layout().to_string(), BOARD, "{name}");
        assert_eq!(replay.player(), "Ann", "{name}");
        assert_eq!(
            moves(&replay),
            "step 1 1, flag 3 1, flag 4 3, chord 3 2, chord 3 4",
            "{name}"
        );
        let times: Vec<_> = replay
            .moves()
            .iter()
            .map(|timed| timed.time.as_millis())
            .collect();
        assert_eq!(times, [0, 400, 700, 70_200, 70_730], "{name}");
        assert_eq!(
            (replay.status(), counts(&replay)),
            (Status::Won, [1, 2, 2, 5]),
            "{name}"
        );
        assert_eq!(
            replay.statistics().path,
            5.0 + 5.0 + 32.0 + 30.0 + 20.0 + 30.0,
            "{name}"
        );
        assert_eq!(replay.mismatches(), [], "{name}");
    }
}

#[test]
fn a_board_reader_takes_the_layout_from_any_replay() {
    for (name, file) in makers::all(&Script::won()) {
        assert_eq!(read(file), [BOARD], "{name}");
    }
}

#[test]
fn mbf_boards_that_start_as_a_replay_does_stay_boards() {
    // The second board is where an early MVF has its first sample.
    assert_eq!(
        read([3, 1, 0, 1, 2, 0, 1, 1, 0, 0, 2, 1, 0, 0]),
        ["..x", ".", ".."]
    );
    // A version of Arbiter for the width, and a level for the first mine's row.
    assert_eq!(read([52, 4, 0, 1, 0, 3]).len(), 1);
    // Version 2 of EVF, with 1 row of 5 columns, 1 mine and cells of 1 pixel.
    let mut boards = vec![2, 248, 1, 5];
    boards
        .extend((1..=261).flat_map(|index: u32| [(index % 2) as u8 ^ 1, index.div_ceil(2) as u8]));
    assert_eq!(read(boards).len(), 1);
}

#[test]
fn arbiter_gives_only_a_level_for_the_ranked_boards() {
    for (rows, cols, mines) in [(8, 8, 10), (16, 16, 40), (16, 30, 99)] {
        let size = Size::new(rows, cols).unwrap();
        let settings = Settings::new(size, Some(mines), Rules::Classic).unwrap();
        let layout = Layout::deal(settings, Seed::new(1), size.centre()).unwrap();
        let game = Script::of(layout.clone(), vec![(0, "mv", 1, 1)]);
        assert_eq!(replay(makers::avf(&game)).layout(), &layout);
    }
}

#[test]
fn question_marks_are_on_where_a_file_says_so_but_never_in_evf() {
    let mut game = Script::new(BOARD, "lc lr 1 1; rc rr 3 1; rc rr 3 1; rc rr 3 1");
    game.has_marks = true;
    for (name, file) in makers::all(&game) {
        let flags_again = if name.starts_with("evf") {
            ", flag 3 1"
        } else {
            ""
        };
        let expected = format!("step 1 1, flag 3 1, unflag 3 1{flags_again}");
        assert_eq!(moves(&replay(file)), expected, "{name}");
    }
}

#[test]
fn flags_from_before_the_recording_count() {
    let game = Script::new(BOARD, "pf 3 1; pf 4 4; lc lr 1 1");
    for file in [
        makers::rmv(&game, 1),
        makers::rmv(&game, 2),
        makers::evf(&game, 4),
    ] {
        let replay = replay(file);
        assert_eq!(moves(&replay), "flag 3 1, flag 4 4, step 1 1");
        assert_eq!(counts(&replay), [1, 2, 0, 2]);
    }
}

#[test]
fn three_codes_of_evf_press_a_button_that_is_up_and_release_one_that_is_down() {
    let game = Script::new(BOARD, "l l 1 1; r r 3 1; rc r 4 3; cc l r 3 2; m m 3 4");
    for version in [3, 4] {
        let replay = replay(makers::evf(&game, version));
        assert_eq!(
            (replay.status(), counts(&replay)),
            (Status::Won, [1, 2, 2, 5])
        );
    }
}

#[test]
fn an_evf_of_version_2_may_be_labelled_0() {
    let mut file = makers::evf(&Script::won(), 2);
    file[0] = 0;
    assert_eq!(replay(&file).version(), "2");
    assert_eq!(replay(&file).status(), Status::Won);
}

#[test]
fn a_recursive_mode_is_refused_but_its_layout_is_read() {
    let mut file = makers::evf(&Script::won(), 4);
    file[9] = 5;
    assert_eq!(replay(&file).mode(), PlayMode::NoGuess);
    file[9] = 11;
    assert!(refusal(&file).starts_with("byte 9: in this game's mode a chord or a flag sets off"));
    assert_eq!(read(file), [BOARD]);
}

#[test]
fn cells_may_have_another_size_which_leaves_the_path_alone() {
    let mut game = Script::won();
    game.events
        .iter_mut()
        .for_each(|(_, _, x, y)| (*x, *y) = (2 * *x, 2 * *y));
    let mut evf = makers::evf(&game, 4);
    evf[7] = 32;
    let rmv = edited(&makers::rmv(&game, 2), &[16, 99], &[32, 99]);
    let rawvf = edited(&makers::rawvf(&game), b"Board:", b"squaresize: 32\nBoard:");
    for file in [evf, rmv, rawvf] {
        assert_eq!(
            replay(file).statistics(),
            Script::won().replay().statistics()
        );
    }
}

#[test]
fn a_name_is_utf8_or_else_gb18030_or_else_windows_1252() {
    let names: [(&[u8], &str); 3] = [
        ("王嘉宁".as_bytes(), "王嘉宁"),
        (b"\xcd\xf5\xbc\xce\xc4\xfe", "王嘉宁"),
        (b"Andr\xe9 \x80", "André €"),
    ];
    for (stored, decoded) in names {
        let game = Script {
            player: stored.to_vec(),
            ..Script::won()
        };
        for (name, file) in makers::all(&game) {
            assert_eq!(replay(&file).player_bytes(), stored, "{name}");
            if name != "rmv 1" || stored != decoded.as_bytes() {
                assert_eq!(replay(&file).player(), decoded, "{name}");
            }
        }
    }
}

#[test]
fn version_1_of_rmv_is_utf8_only_if_it_says_so() {
    let game = Script {
        player: "Zoë".into(),
        ..Script::won()
    };
    let file = makers::rmv(&game, 1);
    assert_eq!(replay(&file).player(), "Zo毛");
    let mut told = edited(
        &file,
        &[0, 0, 3, 0, 1, 2, 3, 4],
        &[0, 0, 3, 1, 0, 1, 2, 3, 4],
    );
    told[21] += 1;
    assert_eq!(replay(told).player(), "Zoë");
}

#[test]
fn a_program_is_named_without_its_copyright() {
    let game = Script::won();
    assert_eq!(
        replay(makers::avf(&game)).program(),
        "Minesweeper Arbiter 0.52.3"
    );
    assert_eq!(
        replay(makers::rmv(&game, 2)).program(),
        "Vienna Minesweeper"
    );
}

#[test]
fn a_header_that_disagrees_with_the_events_is_reported() {
    let boast = Script {
        time: 71_730,
        bbbv: 9,
        ..Script::won()
    };
    for (name, file) in makers::all(&boast) {
        let found: Vec<_> = replay(file)
            .mismatches()
            .iter()
            .map(ToString::to_string)
            .collect();
        let says = |start: &str| found.iter().any(|line| line.starts_with(start));
        assert!(
            says("the header says 71.7") && !says("the header says a"),
            "{name}: {found:?}"
        );
        let states_bbbv = !matches!(name, "mvf 0.96" | "mvf 2006/7");
        assert_eq!(
            says("the header says 3BV 9, but the game has 3BV 4"),
            states_bbbv,
            "{name}"
        );
    }
    let loss = Script::new(BOARD, "lc lr 1 1; lc lr 3 1");
    for file in [makers::evf(&loss, 4), makers::rmv(&loss, 2)] {
        let [found] = replay(file).mismatches()[..] else {
            panic!()
        };
        assert_eq!((found.figure, found.stated, found.found), ("won", 1, 0));
    }
}

#[test]
fn the_score_of_an_rmv_and_the_clicks_of_an_mvf_are_checked_too() {
    let file = edited(&makers::rmv(&Script::won(), 1), b"SCORE:71", b"SCORE:51");
    assert_eq!(replay(file).mismatches()[0].stated, 51_730);
    let mut file = makers::mvf(&Script::won(), Title::Of097);
    file[91] = 7;
    let found = replay(file).mismatches()[0].to_string();
    assert_eq!(
        found,
        "the header says 7 left clicks, but the game has 1 left click"
    );
}

#[test]
fn a_game_that_was_given_up_may_state_the_time_of_that() {
    let mut game = Script::new(BOARD, "lc lr 1 1; rc rr 3 1; mv 2 2; mv 2 3");
    assert_eq!(game.replay().statistics().time.as_millis(), 100);
    assert_eq!(game.replay().mismatches(), []);
    game.time = 5000;
    assert_eq!(game.replay().mismatches()[0].figure, "time_ms");
}

#[test]
fn rawvf_times_may_be_negative_and_may_step_back() {
    let video = "# saved from a forum\nWIDTH: 5\nheight: 1\n\nBoard:\n0*0*0\n\
                 -1.50 rc (20 3)\n-1.40 rr (20 3)\n-0.10 lc (-3 -70)\n-0.05 lr (3 3)\n\
                 0.500 lc (40 3)\n0.600 lr (40 3)\n0.598 rc (50 3)\n";
    for file in [video.into(), utf16(video, u16::to_le_bytes)] {
        let replay = replay(file);
        assert_eq!(moves(&replay), "flag 1 2, step 1 1, step 1 3, flag 1 4");
        let times: Vec<_> = replay
            .moves()
            .iter()
            .map(|timed| timed.time.as_millis())
            .collect();
        assert_eq!(times, [0, 0, 650, 650]);
    }
}
