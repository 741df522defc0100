//! A replay says what it is: its player, its date and its mode, and what could not be read of it.

use std::time::UNIX_EPOCH;

use demine::replay::{PlayMode, Replay, ReplayFormat};
use demine::{Cell, Game, Preset, Rules, Seed};
use predicates::str::contains;

use super::makers::{self, Title};
use super::script::*;
use crate::support::{data, demine, read};

fn rewritten(replay: &Replay, format: ReplayFormat) -> Replay {
    let mut file = Vec::new();
    replay.write(&mut file, format).unwrap();
    Replay::from_bytes(&file).unwrap()
}

fn video(header: &[u8], events: &str) -> Vec<u8> {
    [
        header,
        b"Width: 3\nHeight: 1\nBoard:\n0*0\nEvents:\n0.0 lc (8 8)\n0.0 lr (8 8)\n",
        events.as_bytes(),
    ]
    .concat()
}

#[test]
fn names_are_read_in_their_code_pages() {
    for (name, bytes) in [
        ("Jürgen Müller", &b"J\xfcrgen M\xfcller"[..]),
        ("François", b"Fran\xe7ois"),
        ("Łukasz", b"\xa3ukasz"),
        ("Иван Петров", b"\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2"),
        ("王嘉宁", b"\xcd\xf5\xbc\xce\xc4\xfe"),
        ("李娜", b"\xc0\xee\xc4\xc8"),
        ("Zoë", "Zoë".as_bytes()),
    ] {
        let replay = Replay::from_bytes(&video(&[b"Player: ", bytes, b"\n"].concat(), "")).unwrap();
        assert_eq!(rewritten(&replay, ReplayFormat::Evf).player(), name);
    }
}

#[test]
fn a_game_keeps_its_date() {
    let date = 1_369_235_539;
    let avf = makers::avf(&Script::won());
    let summary = avf.windows(3).position(|start| start == b"[3|").unwrap();
    let end = avf.windows(4).position(|end| end == b"|HS|").unwrap();
    let avf = [
        &avf[..summary],
        b"[3|W5H4M3|22.5.2013.15:12:19:5503|22.15:13:30:1",
        &avf[end..],
    ]
    .concat();
    for file in [
        avf,
        makers::mvf(&Script::won(), Title::Of2007),
        video(b"Timestamp: 2013-05-22T15:12:19\n", ""),
    ] {
        let replay = rewritten(&Replay::from_bytes(&file).unwrap(), ReplayFormat::Rawvf);
        let found = rewritten(&replay, ReplayFormat::Evf).date().unwrap();
        assert_eq!(found.duration_since(UNIX_EPOCH).unwrap().as_secs(), date);
    }
}

#[test]
fn an_unknown_event_is_refused_and_one_that_the_format_has_is_skipped() {
    for line in [
        "1.2 lx (40 8)",
        "1.2lr (40 8)",
        "l.2 lr (40 8)",
        "lr (40 8)",
        "1.2",
    ] {
        assert!(
            refusal(video(b"", &format!("{line}\n"))).starts_with("line 8, "),
            "{line}"
        );
    }
    let known = video(
        b"",
        "0.0 start\nnumber1 1 1\n0.5 sx 12\n0.6 pressed 3 1\n1.0 won\n",
    );
    assert_eq!(moves(&Replay::from_bytes(&known).unwrap()), "step 1 1");
}

#[test]
fn a_mode_that_is_not_standard_never_becomes_so() {
    let mut funny = makers::mvf(&Script::won(), Title::Of097);
    funny[27] = b'8';
    assert_eq!(
        Replay::from_bytes(&funny).unwrap().mode(),
        PlayMode::KnownBoard
    );
    assert_eq!(
        Replay::from_bytes(&video(b"Mode: Lucky\n", ""))
            .unwrap()
            .mode()
            .name(),
        "other"
    );
    for mode in [
        PlayMode::Standard,
        PlayMode::NoGuess,
        PlayMode::OpeningStart,
        PlayMode::Strict,
        PlayMode::Other(6),
        PlayMode::Cheat,
    ] {
        let replay = rewritten(&Script::won().replay().with_mode(mode), ReplayFormat::Rawvf);
        assert_eq!(rewritten(&replay, ReplayFormat::Evf).mode(), mode);
    }
}

#[test]
fn an_undo_a_known_board_and_a_bot_show_in_the_mode() {
    let mode = |game: &Game| {
        let moves = game
            .history()
            .map(|chosen| demine::replay::TimedMove::new(Default::default(), chosen));
        Replay::from_game(game, &Vec::from_iter(moves))
            .unwrap()
            .mode()
    };
    let mut game = Game::new(
        Preset::Expert.settings(Rules::Classic).unwrap(),
        Seed::new(1),
    );
    game.step(Cell::new(1, 1)).unwrap();
    assert_eq!(mode(&game), PlayMode::Standard);
    assert_eq!(
        mode(&Game::load(game.board().unwrap(), Rules::Classic)),
        PlayMode::KnownBoard
    );
    game.undo().and_then(|_| game.redo()).unwrap();
    assert_eq!(mode(&game), PlayMode::Cheat);

    let log = data("arena/version-1/classic.jsonl");
    let file = demine("replay --game 3 --bot one-clue --to evf")
        .arg(log)
        .output()
        .unwrap()
        .stdout;
    assert_eq!(Replay::from_bytes(&file).unwrap().mode(), PlayMode::Cheat);
}

#[test]
fn a_set_gives_each_of_its_games() {
    let set = std::fs::read(data("replays-1.2/two-games.evfs")).unwrap();
    let review = |flags: &str, file: &[u8]| {
        demine(&format!("review - {flags}"))
            .write_stdin(file)
            .assert()
    };
    review("--json", &set)
        .success()
        .stdout(contains(r#""game":1"#))
        .stdout(contains(r#""time_ms":1200"#))
        .stdout(contains(r#""time_ms":2200"#));
    review("--game 2", &set)
        .success()
        .stdout(contains("lost after 2.200 s"));
    review("--game 3", &set)
        .code(2)
        .stderr(contains("has 2 games, and no game 3"));
    review("--to evf", &set)
        .code(2)
        .stderr(contains("--game N"));
    review("", &set[..set.len() - 9])
        .code(2)
        .stdout(contains("1.200 s"))
        .stderr(contains("game 2"));
    assert_eq!(read(&set), ["..x../...../...x."; 2]);
    assert!(refusal(&set).contains("a set of 2 games"));
}

#[test]
fn a_folder_s_review_names_what_it_skips() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(
        data("replays-1.2/two-games.evfs"),
        folder.path().join("week.EVFS"),
    )
    .unwrap();
    std::fs::write(folder.path().join("old.zip"), "").unwrap();
    let run = demine("review .").current_dir(&folder).assert().success();
    run.stdout(contains("week.EVFS#2"))
        .stderr(contains("skipped 1 file"))
        .stderr(contains("old.zip"));
}
