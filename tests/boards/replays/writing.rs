//! A replay that is written reads back as the same game.

use demine::replay::{Replay, ReplayFormat};
use proptest::prelude::*;

use super::makers::{self, edited};
use super::script::*;
use crate::support::{layouts, seeded};

pub const WRITTEN: [ReplayFormat; 2] = [ReplayFormat::Evf, ReplayFormat::Rawvf];

pub fn file(replay: &Replay, format: ReplayFormat) -> Vec<u8> {
    let mut file = Vec::new();
    replay.write(&mut file, format).unwrap();
    file
}

pub fn read_back(replay: &Replay, format: ReplayFormat) -> Replay {
    Replay::from_bytes(&file(replay, format)).unwrap()
}

#[test]
fn every_format_converts_with_the_same_figures_and_a_true_header() {
    let game = Script {
        player: b"\xcd\xf5".to_vec(),
        time: 80_000,
        ..Script::won()
    };
    for (name, stored) in makers::all(&game) {
        let replay = Replay::from_bytes(&stored).unwrap();
        for format in WRITTEN {
            let again = read_back(&replay, format);
            assert_eq!(
                (again.format(), again.player()),
                (Some(format), "王".into()),
                "{name}"
            );
            assert_eq!(
                (again.moves(), again.statistics()),
                (replay.moves(), replay.statistics())
            );
            assert_eq!(
                (again.program(), again.mismatches()),
                (replay.program(), vec![])
            );
        }
    }
}

#[test]
fn rawvf_is_written_in_plain_clicks_with_the_first_step_at_0() {
    let replay = Script::new("..x.", "pf 1 3; lc lr 1 1; cc lr 1 2")
        .replay()
        .with_player("A\nB");
    let expected = "RawVF_Version: Rev6\nProgram: \nPlayer: A B\nLevel: Custom\nWidth: 4\nHeight: 1\n\
        Mines: 1\nMarks: Off\nTime: 0.000\nBBBV: 2\nMode: Classic\nBoard:\n00*0\nEvents:\n\
        -0.100 rc 3 1 (40 8)\n-0.100 rr 3 1 (40 8)\n0.000 lc 1 1 (8 8)\n0.000 lr 1 1 (8 8)\n\
        0.100 lc 2 1 (24 8)\n0.100 rc 2 1 (24 8)\n0.100 lr 2 1 (24 8)\n";
    assert_eq!(
        String::from_utf8(file(&replay, ReplayFormat::Rawvf)).unwrap(),
        expected
    );
}

#[test]
fn evf_is_written_as_neither_official_nor_fair() {
    let events = vec![(0, "mr", -5, 3), (0, "lc", 8, 8), (300, "lr", 8, 8)];
    let replay = Script::of("..x".parse().unwrap(), events).replay();
    let version = env!("CARGO_PKG_VERSION");
    let expected = [
        &[
            4, 0x98, 0x80, 1, 3, 0, 1, 16, 0, 0, 0, 1, 0, 0, 0, 0, b'X', b'X',
        ][..],
        &[0; 16],
        format!("\0demine {version}\0utf-8\0Ann\0\0\0").as_bytes(),
        &[0, 0, 0b0010_0000, 0, 0],
        &[
            1, 0, 0, 48, 0, 16, 2, 0, 0xff, 216, 0xff, 248, 255, 1, 44, 3, 0, 0, 0, 0, 0,
        ],
        &[0, 0, 0],
    ]
    .concat();
    assert_eq!(file(&replay, ReplayFormat::Evf), expected);
}

#[test]
fn the_other_formats_are_not_written() {
    let refusal = Script::won()
        .replay()
        .write(Vec::new(), ReplayFormat::Avf)
        .unwrap_err();
    assert_eq!(refusal.to_string(), "avf can be read but not written");
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let kinds = [
        "mv", "lc", "lr", "lc", "lr", "rc", "rr", "rc", "rr", "mr", "pf", "cc", "sc", "mt",
    ];
    let event = (
        -40..400,
        prop::sample::select(kinds.to_vec()),
        -2..66,
        -2..50,
    );
    prop::collection::vec(event, 0..120).prop_map(|mut events| {
        (1..events.len()).for_each(|index| events[index].0 += events[index - 1].0);
        events
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_events_keep_their_moves_without_marks_shift_or_super_click(
        layout in layouts(Just(3), Just(4)), events in events(), has_marks: bool, has_super_click: bool,
    ) {
        let stored = makers::rawvf(&Script { has_marks, ..Script::of(layout, events) });
        let setting: &[u8] = if has_super_click { b"SuperClick: On\nBoard" } else { b"Board" };
        let replay = Replay::from_bytes(&edited(&stored, b"Board", setting)).unwrap();
        for format in WRITTEN {
            let again = read_back(&replay, format);
            prop_assert_eq!((again.moves(), again.status()), (replay.moves(), replay.status()));
            prop_assert_eq!(again.mismatches(), []);
        }
        prop_assert_eq!(read_back(&replay, ReplayFormat::Rawvf).statistics(), replay.statistics());
    }
}
