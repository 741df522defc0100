//! Files that are cut off, damaged, or no replays at all.

use demine::replay::Replay;

use super::makers::{self, Title, edited};
use super::script::*;

#[test]
fn a_binary_file_that_is_cut_off_anywhere_is_refused_with_a_byte() {
    for (name, file) in makers::all(&Script::won())
        .into_iter()
        .filter(|(name, _)| !name.starts_with("raw"))
    {
        // Nothing tells whether Arbiter's last line is whole, or the last bytes of an early MVF.
        let spare = match name {
            "avf 0.52" => " Arbiter 0.52.3. Copyright c 2005".len(),
            "mvf 0.96" => 2,
            _ => 0,
        };
        for length in 0..file.len() - spare {
            let found = match Replay::from_bytes(&file[..length]) {
                Ok(_) => panic!("{name} was read from {length} of its {} bytes", file.len()),
                Err(error) => error.to_string(),
            };
            let at_the_end = [length, length + 1].map(|byte| format!("byte {byte}: "));
            let is_placed = at_the_end.iter().any(|place| found.starts_with(place));
            assert!(
                is_placed && found.contains("cut off")
                    || length < 16 && found.starts_with("byte 1: "),
                "{name}, {length}: {found}"
            );
        }
    }
}

#[test]
fn a_rawvf_that_is_cut_off_within_an_event_is_refused_with_its_line() {
    let file = String::from_utf8(makers::rawvf(&Script::won())).unwrap();
    let start = file.find("70.730 mr").unwrap();
    for length in 1.."70.730 mr 1 1 (50 42)".len() {
        assert!(
            refusal(&file[..start + length]).starts_with("line 51, column "),
            "{length}"
        );
    }
    let cut_between = Replay::from_bytes(&file.as_bytes()[..start]).unwrap();
    assert_eq!(cut_between.mismatches()[0].figure, "time_ms");
}

#[test]
fn damage_is_named_with_its_byte() {
    let game = Script::won();
    let with = |mut file: Vec<u8>, byte: usize, value: u8| {
        file[byte - 1] = value;
        refusal(file)
    };
    let found = [
        with(makers::avf(&game), 13, 9),
        with(makers::avf(&game), 9, 1),
        with(makers::rmv(&game, 1), 6, 3),
        with(makers::evf(&game, 1), 6, 4),
        with(makers::evf(&game, 1), 48, 77),
        with(makers::mvf(&game, Title::Of097), 28, b'9'),
        refusal(edited(&makers::rmv(&game, 2), &[16, 99], &[0, 99])),
        refusal([makers::early_mvf(&game), b"1".to_vec()].concat()),
    ];
    let expected = [
        "byte 13: in this avf file, a mine is off the board: row 9 is not between 1 and 4",
        "byte 9: in this avf file, 259 mines are too many for a board of 4 by 5",
        "byte 5: in this rmv file, the version is 3; only 1 and 2 are known",
        "byte 45: in this evf file, the header says 4 mines, but the board has 3",
        "byte 48: in this evf file, no event has the code 77",
        "byte 28: in this mvf file, the release of Clone is not known",
        "byte 96: in this rmv file, a cell is 0 pixels wide",
        "byte 298: in this mvf file, the end is that of a Clone before 0.8, which is not read, or is cut off",
    ];
    assert_eq!(found, expected);
}

#[test]
fn damage_in_a_rawvf_is_named_with_its_line_and_column() {
    let file = makers::rawvf(&Script::won());
    let with = |old: &str, new: &str| refusal(edited(&file, old.as_bytes(), new.as_bytes()));
    assert_eq!(
        with("(5 12)", "(5 x)"),
        "line 19, column 17: expected a pixel, found 'x'"
    );
    assert_eq!(
        with("Marks: Off", "Marks: 7"),
        "line 5, column 8: expected on or off, found '7'"
    );
    assert!(with("0.050", "9999999.0").starts_with("line 19, column 1: expected a time"));
    assert!(with("BBBV: 4", "SquareSize: 0").ends_with("a cell is 1 to 255 pixels wide"));
    assert!(
        refusal(file.repeat(2)).ends_with("a second game starts here, but a replay file holds one")
    );
}

#[test]
fn a_forged_count_sets_no_memory_aside() {
    let game = Script::won();
    let mut rmv = makers::rmv(&game, 1);
    rmv[22..26].fill(0xff);
    let samples = [&4321_u16.to_be_bytes()[..], &[0, 0, 19]].concat();
    let mvf = edited(
        &makers::mvf(&game, Title::Of097),
        &samples,
        &[0, 0, 0xff, 0xff, 0xff],
    );
    let mut avf = makers::avf(&game);
    avf[6..10].fill(0xfa);
    avf[8] = 0xf0;
    for file in [rmv, mvf, avf] {
        let used = allocation_counter::measure(|| assert!(refusal(&file).contains("cut off")));
        assert!(used.bytes_max < 20_000, "{used:?}");
    }
}

#[test]
fn what_is_no_replay_is_called_so() {
    assert_eq!(refusal(""), "byte 1: the file is empty");
    assert_eq!(
        refusal([3, 2, 0, 1, 2, 0]),
        "byte 1: the file has a board, but no moves"
    );
    assert!(refusal("Dear Ann,\n").starts_with("byte 1: this is not how an avf, rmv"));
}
