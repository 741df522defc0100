//! Whatever is written is read back the same, and no change to a file makes a reader panic.

use demine::formats::{BoardReader, Format, read_position};
use demine::{Board, Cell, Layout};
use proptest::prelude::*;

use crate::support::*;

fn boards(side: fn() -> BoxedStrategy<u32>) -> impl Strategy<Value = Vec<Board>> {
    let start = prop::option::of((0..255u32, 0..255u32));
    let board = (layouts(side(), side()), start).prop_map(|(layout, start)| {
        let (size, board) = (layout.size(), Board::new(layout));
        let Some((row, col)) = start else {
            return board;
        };
        let start = Cell::new(row % size.rows() + 1, col % size.cols() + 1);
        board.with_start(start).unwrap()
    });
    prop::collection::vec(board, 1..4)
}

fn short() -> BoxedStrategy<u32> {
    (1..7u32).boxed()
}

fn any_length() -> BoxedStrategy<u32> {
    prop_oneof![1..40u32, 126..131u32, 200..=255u32, 254..=255u32].boxed()
}

fn both_ways() -> impl Iterator<Item = Format> {
    let all = Format::ALL.iter().copied();
    all.filter(|format| format.is_readable() && format.is_writable())
}

/// As much of `boards` as `format` holds.
fn held_by(format: Format, boards: &[Board]) -> Vec<Board> {
    let count = if format.holds_many() { boards.len() } else { 1 };
    let held = |board: &Board| match format.keeps_start() {
        true => board.clone(),
        false => Board::new(board.layout().clone()),
    };
    boards[..count].iter().map(held).collect()
}

/// Whether `board`, written in `format`, has a second reading.
fn is_ambiguous(format: Format, board: &Board) -> bool {
    let layout = board.layout();
    let is_all_mines = layout.mines() == layout.size().area();
    let solution = layout.solution();
    // Spaces may be empty lines, or the padding of a narrower board.
    let may_be_padded = solution.contains('0')
        && solution
            .split('/')
            .all(|row| row.contains(|cell| cell != '0'))
        && solution.replace('0', "").parse::<Layout>().is_ok();
    match format {
        Format::Exercism => is_all_mines || layout.mines() == 0 || may_be_padded,
        Format::Solution => is_all_mines,
        _ => false,
    }
}

fn check_round_trips(boards: &[Board]) {
    for format in both_ways() {
        let boards = held_by(format, boards);
        let file = write(format, &boards);
        let told: Result<Vec<_>, _> = BoardReader::with_format(&file[..], format).collect();
        assert_eq!(told.unwrap(), boards, "{format}");

        match try_read(&file) {
            Ok(found) => assert_eq!(found, boards, "{format}"),
            Err(error) => assert!(
                error.to_string().contains("ambiguous")
                    && boards.iter().any(|board| is_ambiguous(format, board)),
                "{format}: {error}"
            ),
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn tiny_boards_come_back_the_same_in_every_format(boards in boards(short)) {
        check_round_trips(&boards);
    }

    #[test]
    fn a_line_means_the_same_at_the_top_of_a_file_and_further_down(
        line in "[x.]{1,3}/[x./]{0,8}( start=[0-3],[0-3])?\n",
    ) {
        let further_down = try_read(format!("x/\n{line}")).map(|mut boards| boards.split_off(1));
        prop_assert_eq!(further_down.ok(), try_read(line).ok());
    }

    #[test]
    fn no_damage_makes_a_reader_panic(
        boards in boards(short),
        format in prop::sample::select(both_ways().collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, "[ \t\r\n,/#:=x*.0-9é\"\0]{0,2}"), 1..4),
    ) {
        let mut file = write(format, &held_by(format, &boards));
        for (at, removed, inserted) in edits {
            let at = at.index(file.len() + 1);
            file.splice(at..file.len().min(at + removed), inserted.bytes());
        }
        let readers = Format::ALL.iter().map(|&format| BoardReader::with_format(&file[..], format));
        let errors = readers.chain([BoardReader::new(&file[..])]).flatten().filter_map(Result::err);
        for error in errors.chain(read_position(&file[..]).err()) {
            let message = error.to_string();
            prop_assert!(message.starts_with("line ") || message.starts_with("byte "));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn large_boards_come_back_the_same_in_every_format(boards in boards(any_length)) {
        check_round_trips(&boards);
    }
}
