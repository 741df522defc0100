//! How common each difficulty is, and how many puzzles of it are dealt in a second of CPU time.
//!
//! `cargo bench --bench difficulty` takes about half a minute.

use std::time::Duration;

use cpu_time::ProcessTime;
use demine::{Board, Difficulty, Layout, Rules, Seed, Settings, Size};

/// Rows, columns and mines: the presets, and two boards so dense that layouts are repaired.
const BOARDS: [(u32, u32, u32); 5] = [
    (9, 9, 10),
    (16, 16, 40),
    (16, 30, 99),
    (16, 30, 170),
    (50, 50, 600),
];
const RANDOM_BOARDS: u64 = 20_000;
const TIME_PER_RATE: Duration = Duration::from_secs(1);

fn main() {
    println!("board        difficulty  of random boards  puzzles a second");
    for (rows, cols, mines) in BOARDS {
        let size = Size::new(rows, cols).unwrap();
        let grades = grades_of_random_boards(size, mines);
        for &difficulty in Difficulty::ALL {
            let count = grades.iter().filter(|&&grade| grade == Some(difficulty));
            let share = 100.0 * count.count() as f64 / grades.len() as f64;
            let rate = puzzles_a_second(size, mines, difficulty);
            let board = format!("{rows}x{cols}, {mines}");
            println!("{board:<12} {difficulty:<10} {share:>16.2}% {rate:>17.0}");
        }
    }
}

/// Of boards whose first step, in the centre, opens a zero.
fn grades_of_random_boards(size: Size, mines: u32) -> Vec<Option<Difficulty>> {
    let settings = Settings::new(size, Some(mines), Rules::Modern).unwrap();
    let grade = |seed| {
        let layout = Layout::deal(settings, Seed::new(seed), size.centre()).unwrap();
        let board = Board::new(layout).with_start(size.centre()).unwrap();
        board.difficulty()
    };
    (0..RANDOM_BOARDS).map(grade).collect()
}

fn puzzles_a_second(size: Size, mines: u32, difficulty: Difficulty) -> f64 {
    let (began, mut dealt) = (ProcessTime::now(), 0);
    while began.elapsed() < TIME_PER_RATE {
        Layout::deal_puzzle(size, mines, difficulty, Seed::new(dealt), size.centre()).unwrap();
        dealt += 1;
    }
    dealt as f64 / began.elapsed().as_secs_f64()
}
