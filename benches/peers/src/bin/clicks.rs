//! ZiNi beside `ms_toollib`, and the time that the exact fewest clicks take.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml --bin clicks -- [FILE...]`
//!
//! The expert boards in the files, which may be replays, get a row of their own.

use std::collections::HashSet;
use std::fs::File;
use std::hint::black_box;

use demine::clicks::{eight_way_zini, fewest, human_zini, zini};
use demine::formats::BoardReader;
use demine::solver::Budget;
use demine::{Cell, Layout, Preset, Rules, Seed, Settings, Size};
use demine_peers::{cpu_seconds, peer_grid, print_comparison, print_heads, quantile, side_by_side};

const ROUNDS: usize = 11;

fn main() {
    let expert = dealt(16, 30, 99, 1_000);
    print_heads();
    compare("greedy ZiNi", &expert, zini, ms_toollib::cal_zini);
    compare("human ZiNi", &expert, human_zini, ms_toollib::cal_hzini);

    println!("\nThe fewest clicks, in ms, and the mean clicks:");
    println!(
        "{:<20} {:>7} {:>6} {:>8} {:>8} {:>8} {:>8} {:>9} {:>9}",
        "boards", "number", "exact", "median", "90%", "99%", "most", "8-way", "fewest"
    );
    print_fewest("expert, from files", &expert_boards_in_files());
    print_fewest("expert", &expert);
    for (rows, cols, mines, count) in [
        (16, 16, 40, 1_000),
        (30, 30, 250, 30),
        (40, 40, 330, 10),
        (255, 255, 6_000, 3),
        (255, 255, 13_400, 3),
    ] {
        print_fewest(
            &format!("{rows}x{cols}, {mines}"),
            &dealt(rows, cols, mines, count),
        );
    }
}

fn dealt(rows: u32, cols: u32, mines: u32, count: u64) -> Vec<Layout> {
    let size = Size::new(rows, cols).unwrap();
    let settings = Settings::new(size, Some(mines), Rules::Classic).unwrap();
    let deal = |seed| Layout::deal(settings, Seed::new(seed), Cell::new(1, 1)).unwrap();
    (0..count).map(deal).collect()
}

/// Each counts once, however many files hold it.
fn expert_boards_in_files() -> Vec<Layout> {
    let expert = Preset::Expert;
    let layouts: HashSet<Layout> = (std::env::args_os().skip(1))
        .flat_map(|path| BoardReader::new(File::open(path).unwrap()))
        .map(|board| board.unwrap().into_layout())
        .filter(|layout| (layout.size(), layout.mines()) == (expert.size(), expert.mines()))
        .collect();
    layouts.into_iter().collect()
}

/// Both sides start from their own form of a board, and must agree on every one.
fn compare(
    work: &str,
    layouts: &[Layout],
    ours: fn(&Layout) -> u32,
    theirs: fn(&Vec<Vec<i32>>) -> usize,
) {
    let grids: Vec<_> = layouts.iter().map(peer_grid).collect();
    for (layout, grid) in layouts.iter().zip(&grids) {
        assert_eq!(ours(layout) as usize, theirs(grid), "{work} of {layout}");
    }
    let (ours, theirs) = side_by_side(
        ROUNDS,
        || _ = black_box(layouts.iter().map(ours).sum::<u32>()),
        || _ = black_box(grids.iter().map(theirs).sum::<usize>()),
    );
    let count = layouts.len() as f64;
    print_comparison(work, ours / count, theirs / count, 5.0);
}

fn print_fewest(name: &str, layouts: &[Layout]) {
    if layouts.is_empty() {
        return;
    }
    let mut found = Vec::new();
    let solve = |layout| 1e3 * cpu_seconds(|| found.push(fewest(layout, Budget::DEFAULT)));
    let times: Vec<f64> = layouts.iter().map(solve).collect();
    let [median, slow, slower, slowest] =
        [0.5, 0.9, 0.99, 1.0].map(|share| quantile(&times, share));
    let (count, exact) = (
        found.len(),
        found.iter().filter(|one| one.is_exact()).count(),
    );
    let mean = |total: u32| f64::from(total) / count as f64;
    let eight_way = mean(layouts.iter().map(eight_way_zini).sum());
    let clicks = mean(found.iter().map(|one| one.clicks()).sum());
    println!(
        "{name:<20} {count:>7} {exact:>6} {median:>8.2} {slow:>8.2} {slower:>8.2} {slowest:>8.2} \
         {eight_way:>9.1} {clicks:>9.1}"
    );
}
