//! No-guess boards on one core, beside `ms_toollib` and Simon Tatham's Mines.
//!
//! `sgt-mines` comes from Debian's `sgt-puzzles`; `SGT_MINES` names another path to it. It takes
//! about 20 seconds for the one board of the last row, which `--quick` leaves out.

use std::hint::black_box;
use std::process::{Command, Stdio};

use demine::{Cell, Layout, Rules, Seed, Settings, Size};
use demine_peers::{cpu_seconds, print_comparison, print_heads};

struct Row {
    rows: u32,
    cols: u32,
    mines: u32,
    target: f64,
    /// How many boards each peer makes in a round; demine makes ten times as many.
    boards: u32,
    rounds: u32,
}

const fn expert_size(mines: u32, target: f64, boards: u32) -> Row {
    Row {
        rows: 16,
        cols: 30,
        mines,
        target,
        boards,
        rounds: 5,
    }
}

const QUICK_ROWS: [Row; 3] = [
    expert_size(99, 10.0, 60),
    expert_size(130, 3.0, 30),
    expert_size(170, 3.0, 10),
];

const SLOW_ROW: Row = Row {
    rows: 50,
    cols: 50,
    mines: 1000,
    target: 10.0,
    boards: 1,
    rounds: 1,
};

fn main() {
    print_heads();
    for row in &QUICK_ROWS {
        let [ours, toollib, tatham] = take_turns(row, [demine, ms_toollib, sgt_mines]);
        let (peer, theirs) = if toollib < tatham {
            ("ms_toollib", toollib)
        } else {
            ("sgt-mines", tatham)
        };
        print_row(row, peer, ours, theirs);
    }
    if !std::env::args().any(|argument| argument == "--quick") {
        let [ours, theirs] = take_turns(&SLOW_ROW, [demine, sgt_mines]);
        print_row(&SLOW_ROW, "sgt-mines", ours, theirs);
    }
}

fn print_row(row: &Row, peer: &str, ours: f64, theirs: f64) {
    let work = format!("{}x{}, {} mines; {peer}", row.rows, row.cols, row.mines);
    print_comparison(&work, ours, theirs, row.target);
}

/// Each maker's mean CPU seconds a board, over rounds in which they take turns.
fn take_turns<const N: usize>(row: &Row, makers: [fn(&Row, u32) -> f64; N]) -> [f64; N] {
    let mut means = [0.0; N];
    for round in 0..row.rounds {
        for (mean, maker) in means.iter_mut().zip(makers) {
            *mean += maker(row, round) / f64::from(row.rounds);
        }
    }
    means
}

fn demine(row: &Row, round: u32) -> f64 {
    let size = Size::new(row.rows, row.cols).unwrap();
    let settings = Settings::new(size, Some(row.mines), Rules::NoGuess).unwrap();
    let (centre, boards) = (Cell::new(row.rows / 2, row.cols / 2), 10 * row.boards);
    let seconds = cpu_seconds(|| {
        for number in 1..=boards {
            let seed = Seed::new(round.into()).for_board(number.into());
            black_box(Layout::deal(settings, seed, centre).unwrap());
        }
    });
    seconds / f64::from(boards)
}

/// Uses its drawing generator at expert's density and its adjusting one above, as each is the
/// faster there. Only boards that it reports as solvable count.
fn ms_toollib(row: &Row, _round: u32) -> f64 {
    let [rows, cols, mines] = [row.rows, row.cols, row.mines].map(|number| number as usize);
    let (down, right) = (rows / 2 - 1, cols / 2 - 1);
    let mut made = 0;
    let seconds = cpu_seconds(|| {
        while made < row.boards {
            let (_, is_solvable) = black_box(if mines <= 99 {
                ms_toollib::laymine_solvable(rows, cols, mines, down, right, 1_000_000)
            } else {
                ms_toollib::laymine_solvable_adjust(rows, cols, mines, down, right)
            });
            made += u32::from(is_solvable);
        }
    });
    seconds / f64::from(made)
}

/// The time that the program takes to start is not counted.
fn sgt_mines(row: &Row, _round: u32) -> f64 {
    let game = format!("{}x{}n{}", row.cols, row.rows, row.mines);
    let starting = run_sgt_mines(1, "4x4n1");
    (run_sgt_mines(row.boards, &game) - starting) / f64::from(row.boards)
}

fn run_sgt_mines(boards: u32, game: &str) -> f64 {
    let program = std::env::var_os("SGT_MINES").unwrap_or("/usr/games/sgt-mines".into());
    let before = cpu_seconds_of_children();
    let status = Command::new(program)
        .args(["--generate", &boards.to_string(), game])
        .stdout(Stdio::null())
        .status()
        .expect("sgt-mines starts; install sgt-puzzles, or set SGT_MINES");
    assert!(status.success(), "sgt-mines failed on {game}");
    cpu_seconds_of_children() - before
}

fn cpu_seconds_of_children() -> f64 {
    // SAFETY: all zeros is a valid `rusage`, and the call writes nothing but that struct.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage), 0);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}
