//! Exact probabilities beside `ms_toollib`, and how their cost grows with the board.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml --bin analysis [FILE.mine]...`
//!
//! Each file is one more hard position to compare on.

use std::hint::black_box;

use demine::formats::read_position;
use demine::solver::{Analysis, Level, Options, Player, analyze};
use demine::{Cell, Game, Position, Rules, Seed, Settings, Size, Tile};
use demine_peers::{cpu_seconds, print_comparison, print_heads, quantile};

const EXPERT_POSITIONS: &str = include_str!("../../data/expert-positions.txt");
const EXPERT_MINES: u32 = 99;
const LATTICE: &str = "1.2.3.3.3.2.2/............./3.5.5.4.6.3.3/............./3.4.5.4.5.6.4/\
    ............./2.2.3.2.2.3.2/............./4.4.2.2.2.1.1/............./3.2.2.4.3.1.1/\
    ............./1.0.1.2.2.2.2";
const LATTICE_MINES: u32 = 48;
/// Passes over all the positions. A position's time is its median, so no pass finds it freshly cached.
const PASSES: usize = 7;
/// The peer estimates a stretch of the frontier that is longer than this.
const PEER_LONGEST: usize = 55;
const PEER_HIDDEN: i32 = 10;
const PEER_MINE: i32 = 11;
const PEER_SAFE: i32 = 12;

type PeerBoard = Vec<Vec<i32>>;

fn main() {
    print_heads();
    compare_on_expert_positions();
    compare_on_hard_position("13×13 lattice", &LATTICE.parse().unwrap(), LATTICE_MINES);
    for path in std::env::args().skip(1) {
        let (position, mines) = read_position(std::fs::File::open(&path).unwrap()).unwrap();
        let name = path.rsplit('/').next().unwrap();
        compare_on_hard_position(name, &position, mines.expect("the file has a mine total"));
    }
    println!("\nPositions at the guesses of games at expert's density:");
    println!("{:<10} {:>12} {:>12}", "board", "median", "p99");
    for (rows, cols, games) in [(16, 30, 1000), (50, 96, 1000)] {
        print_cost(Size::new(rows, cols).unwrap(), games);
    }
}

fn chances(position: &Position, mines: u32) -> Analysis {
    let analysis = analyze(position, Some(mines), &Options::default().best_step(false)).unwrap();
    assert!(analysis.is_exact());
    analysis
}

fn peer_board(position: &Position) -> PeerBoard {
    let code = |row, col| match position.tile(Cell::new(row, col)) {
        Some(Tile::Open(number)) => number.into(),
        _ => PEER_HIDDEN,
    };
    let row = |row| {
        (1..=position.size().cols())
            .map(|col| code(row, col))
            .collect()
    };
    (1..=position.size().rows()).map(row).collect()
}

/// Each position's median time over the passes.
fn medians(passes: Vec<Vec<f64>>) -> Vec<f64> {
    let of_item = |item: usize| {
        quantile(
            &passes.iter().map(|pass| pass[item]).collect::<Vec<_>>(),
            0.5,
        )
    };
    (0..passes[0].len()).map(of_item).collect()
}

fn time_ours(positions: &[Position], mines: u32) -> Vec<f64> {
    positions
        .iter()
        .map(|position| cpu_seconds(|| drop(black_box(chances(position, mines)))))
        .collect()
}

fn compare_on_expert_positions() {
    let positions: Vec<Position> = EXPERT_POSITIONS
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let time_theirs = |position| {
        let mut board = peer_board(position);
        cpu_seconds(|| {
            ms_toollib::mark_board(&mut board, false).unwrap();
            black_box(ms_toollib::cal_probability_enum(&board, EXPERT_MINES.into()).unwrap());
        })
    };
    let pass = |_| {
        (
            time_ours(&positions, EXPERT_MINES),
            positions.iter().map(time_theirs).collect(),
        )
    };
    let (ours, theirs) = (0..PASSES).map(pass).unzip();
    let (ours, theirs) = (medians(ours), medians(theirs));
    for (work, share) in [
        ("expert position, median", 0.5),
        ("expert position, p99", 0.99),
    ] {
        print_comparison(work, quantile(&ours, share), quantile(&theirs, share), 10.0);
    }
    let gaps: Vec<f64> = positions
        .iter()
        .filter_map(gap_on_expert_position)
        .collect();
    let equal = gaps.iter().filter(|&&gap| gap < 1e-9).count();
    println!(
        "  equal to 1e-9 on {equal} of the {} positions that the peer counts exactly",
        gaps.len()
    );
}

/// The largest difference between the answers, unless the peer says that it has estimated.
fn gap_on_expert_position(position: &Position) -> Option<f64> {
    let mut board = peer_board(position);
    ms_toollib::mark_board(&mut board, false).unwrap();
    let (frontier, floating, _, longest) =
        ms_toollib::cal_probability_enum(&board, EXPERT_MINES.into()).unwrap();
    let chance = |&code: &i32| match code {
        PEER_MINE => 1.0,
        PEER_SAFE => 0.0,
        _ => floating,
    };
    let mut theirs: Vec<Vec<f64>> = board
        .iter()
        .map(|row| row.iter().map(chance).collect())
        .collect();
    frontier
        .into_iter()
        .for_each(|((row, col), chance)| theirs[row][col] = chance);
    (longest <= PEER_LONGEST).then(|| largest_gap(&chances(position, EXPERT_MINES), &theirs))
}

fn largest_gap(ours: &Analysis, theirs: &[Vec<f64>]) -> f64 {
    let gap = |cell: Cell| {
        Some(
            (ours.probability(cell)? - theirs[cell.row() as usize - 1][cell.col() as usize - 1])
                .abs(),
        )
    };
    ours.size()
        .cells()
        .filter_map(gap)
        .max_by(f64::total_cmp)
        .unwrap()
}

fn compare_on_hard_position(name: &str, position: &Position, mines: u32) {
    let positions = vec![position.clone(); PASSES];
    let ours = quantile(&time_ours(&positions, mines), 0.5);
    let board = peer_board(position);
    let mut answer = Vec::new();
    let theirs = cpu_seconds(|| {
        answer = ms_toollib::cal_probability_onboard(&board, mines.into())
            .unwrap()
            .0
    });
    print_comparison(name, ours, theirs, 10.0);
    println!(
        "  the answers differ by at most {:.1e}",
        largest_gap(&chances(position, mines), &answer)
    );
}

fn print_cost(size: Size, games: u64) {
    let mines = size.area() * EXPERT_MINES / 480;
    let settings = Settings::new(size, Some(mines), Rules::Modern).unwrap();
    let mut player = Player::new(Level::Fast);
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut game = Game::new(settings, Seed::new(seed));
        while !game.status().is_over() {
            let steps = player.steps(game.view()).unwrap().to_vec();
            if let [step] = steps[..]
                && game.open_cells() > 0
                && chances(game.position(), mines).probability(step) > Some(0.0)
            {
                positions.push(game.position().clone());
            }
            steps.into_iter().for_each(|cell| drop(game.step(cell)));
        }
    }
    let times = medians((0..PASSES).map(|_| time_ours(&positions, mines)).collect());
    let [median, tail] = [0.5, 0.99].map(|share| quantile(&times, share) * 1e6);
    println!("{:<10} {median:>9.1} µs {tail:>9.1} µs", size.to_string());
}
