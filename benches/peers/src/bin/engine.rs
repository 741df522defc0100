//! Dealing and stepping beside `ms_toollib`, and what a step costs as the board grows.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml --bin engine`

use std::hint::black_box;

use demine::{Cell, Game, Layout, Preset, Rules, Seed, Settings, Size, Status, Tile};
use demine_peers::{cpu_seconds, peer_grid, print_comparison, print_heads, quantile, side_by_side};
use ms_toollib::{GameBoardState, MinesweeperBoard};

const ROUNDS: usize = 21;
/// Enough different boards that no branch predictor learns them.
const BOARDS: u64 = 1_000;
const CORNER: Cell = Cell::new(1, 1);

fn main() {
    let expert = Preset::Expert.settings(Rules::Classic).unwrap();
    print_heads();
    compare_dealing(expert);
    compare_playing(expert);
    println!("\nA whole game at expert's density, one step at a time:");
    println!("{:<12} {:>12} {:>20}", "board", "a step", "a cell opened");
    for (rows, cols) in [(16, 30), (80, 80), (255, 255)] {
        print_step_cost(Size::new(rows, cols).unwrap());
    }
}

/// Both sides allocate a new board, and work out all its numbers.
fn compare_dealing(expert: Settings) {
    let mut seeds = (0..).map(Seed::new);
    let (ours, theirs) = side_by_side(
        ROUNDS,
        || {
            for seed in seeds.by_ref().take(BOARDS as usize) {
                black_box(Layout::deal(black_box(expert), seed, CORNER).unwrap());
            }
        },
        || {
            for _ in 0..BOARDS {
                black_box(ms_toollib::laymine(16, 30, 99, 0, 0));
            }
        },
    );
    print_comparison(
        "deal an expert board",
        ours / BOARDS as f64,
        theirs / BOARDS as f64,
        10.0,
    );
}

/// Both sides set a game up from a known layout, and make the same steps until it is won.
fn compare_playing(expert: Settings) {
    let boards = known_boards(expert, BOARDS);
    let grids: Vec<_> = boards.iter().map(|(layout, _)| peer_grid(layout)).collect();
    let (ours, theirs) = side_by_side(
        ROUNDS,
        || {
            for (layout, steps) in &boards {
                win(&mut Game::load(layout.clone(), Rules::Classic), steps);
            }
        },
        || {
            for (grid, (_, steps)) in grids.iter().zip(&boards) {
                let mut game = MinesweeperBoard::<Vec<Vec<i32>>>::new(grid.clone());
                for step in steps {
                    let place = (step.row() as usize - 1, step.col() as usize - 1);
                    game.step("lc", place).unwrap();
                    game.step("lr", place).unwrap();
                }
                assert_eq!(game.game_board_state, GameBoardState::Win);
            }
        },
    );
    print_comparison(
        "play a known expert board",
        ours / BOARDS as f64,
        theirs / BOARDS as f64,
        5.0,
    );
}

fn print_step_cost(size: Size) {
    let settings = Settings::new(size, Some(size.area() * 99 / 480), Rules::Classic).unwrap();
    let boards = known_boards(settings, 480 * BOARDS / u64::from(size.area()));
    let time_all = |_| {
        let load = |(layout, _): &KnownBoard| Game::load(layout.clone(), Rules::Classic);
        let mut games: Vec<_> = boards.iter().map(load).collect();
        cpu_seconds(|| {
            games
                .iter_mut()
                .zip(&boards)
                .for_each(|(game, (_, steps))| win(game, steps))
        })
    };
    let nanoseconds = 1e9 * quantile(&(0..ROUNDS).map(time_all).collect::<Vec<_>>(), 0.5);
    let steps: usize = boards.iter().map(|(_, steps)| steps.len()).sum();
    let cells: u32 = boards
        .iter()
        .map(|(layout, _)| size.area() - layout.mines())
        .sum();
    let (per_step, per_cell) = (nanoseconds / steps as f64, nanoseconds / f64::from(cells));
    println!(
        "{:<12} {per_step:>9.1} ns {per_cell:>17.1} ns",
        size.to_string()
    );
}

/// A layout, and steps that clear it: each safe cell in reading order that is not yet open.
type KnownBoard = (Layout, Vec<Cell>);

fn known_boards(settings: Settings, count: u64) -> Vec<KnownBoard> {
    let known_board = |seed| {
        let layout = Layout::deal(settings, Seed::new(seed), CORNER).unwrap();
        let (mut game, mut steps) = (Game::load(layout.clone(), Rules::Classic), Vec::new());
        for cell in settings
            .size()
            .cells()
            .filter(|&cell| !layout.is_mine(cell))
        {
            if game.position().tile(cell) == Some(Tile::Hidden) {
                game.step(cell).unwrap();
                steps.push(cell);
            }
        }
        (layout, steps)
    };
    (0..count).map(known_board).collect()
}

fn win(game: &mut Game, steps: &[Cell]) {
    for &step in steps {
        game.step(step).unwrap();
    }
    assert_eq!(game.status(), Status::Won);
}
