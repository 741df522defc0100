//! How far estimates can be trusted: beside exact counts, and beside the layouts behind them.
//!
//! `cargo bench --bench estimates`, with `-- guesses`, `-- counts` or `-- layouts` for one part.
//! Everything but the times repeats on any machine. The counts may take 4 GiB.

#[path = "../tests/solver/positions.rs"]
mod positions;

use std::time::Instant;

use demine::solver::{Analysis, Budget, Options, analyze};
use positions::{Clues, Sample, expert_guesses};

const GAMES: u64 = 1000;
/// The mines in a hundred cells: about intermediate's, expert's, and far more.
const DENSITIES: [u32; 3] = [15, 21, 35];
/// A board with no larger error than this had all its components counted.
const COUNTED: f64 = 0.005;

fn main() {
    let parts = Vec::from_iter(
        std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-')),
    );
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    if is_wanted("guesses") {
        best_steps_of_expert_games();
    }
    if is_wanted("counts") {
        println!("\nUndecided cells without a budget, beside a count with four times the default");
        println!("clues        side  boards  mean error  worst error  best step 5 points too safe");
        beside_counts(Clues::FullLattice, 19, 10);
        beside_counts(Clues::FullLattice, 21, 10);
        beside_counts(Clues::Lattice, 31, 10);
    }
    if is_wanted("layouts") {
        println!("\nUnproved cells within 2% of certain, with the default budget");
        println!("clues        side  boards   cells   wrong  expected  slowest");
        for clues in [Clues::FullLattice, Clues::Lattice, Clues::Scattered] {
            beside_layouts(clues, 101, 2);
            beside_layouts(clues, 255, 1);
        }
    }
}

fn analysis(sample: &Sample, options: Options) -> Analysis {
    analyze(&sample.position, Some(sample.layout.mines()), &options).unwrap()
}

fn estimate(sample: &Sample) -> Analysis {
    analysis(sample, Options::default().budget(Budget::NONE))
}

fn chances(sample: &Sample, budget: Budget) -> Analysis {
    analysis(sample, Options::default().budget(budget).best_step(false))
}

fn samples(clues: Clues, side: u32, seeds: u64) -> impl Iterator<Item = Sample> {
    let of_seed = move |seed| DENSITIES.map(|percent| clues.sample(side, percent, seed));
    (1..=seeds).flat_map(of_seed)
}

/// Whether the best step of an `estimate` is said to be over 5 points safer than it is.
fn is_too_safe(estimate: &Analysis, exact: &Analysis) -> bool {
    let best = estimate.best().unwrap();
    best.safety > 1.0 - exact.probability(best.cell).unwrap() + 0.05
}

fn best_steps_of_expert_games() {
    let guesses = expert_guesses(GAMES);
    let is_wrong =
        |guess: &&Sample| is_too_safe(&estimate(guess), &chances(guess, Budget::DEFAULT));
    println!(
        "Without a budget, the best step is over 5 points too safe in {} of the {} guesses of {GAMES} expert games",
        guesses.iter().filter(is_wrong).count(),
        guesses.len()
    );
}

fn beside_counts(clues: Clues, side: u32, seeds: u64) {
    let (mut boards, mut too_safe, mut errors) = (0, 0, Vec::new());
    for sample in samples(clues, side, seeds) {
        let exact = chances(&sample, Budget::times(4));
        if !exact.is_exact() {
            continue;
        }
        let estimate = estimate(&sample);
        let error = |cell| {
            let chance = estimate
                .probability(cell)
                .filter(|&chance| is_unproved(chance))?;
            Some((chance - exact.probability(cell)?).abs())
        };
        let found = Vec::from_iter(exact.size().cells().filter_map(error));
        // Even without a budget, a board that is easy enough is counted. That would flatter the mean.
        if found.iter().any(|&error| error > COUNTED) {
            boards += 1;
            too_safe += u32::from(is_too_safe(&estimate, &exact));
            errors.extend(found);
        }
    }
    println!(
        "{:12} {side:4} {boards:7} {:11.4} {:12.3} {too_safe:28}",
        format!("{clues:?}"),
        errors.iter().sum::<f64>() / errors.len() as f64,
        errors.iter().copied().fold(0.0, f64::max)
    );
}

fn beside_layouts(clues: Clues, side: u32, seeds: u64) {
    let (mut boards, mut cells, mut wrong, mut expected, mut slowest) = (0, 0, 0, 0.0, 0.0);
    for sample in samples(clues, side, seeds) {
        let start = Instant::now();
        let estimate = chances(&sample, Budget::DEFAULT);
        slowest = start.elapsed().as_secs_f64().max(slowest);
        if estimate.is_exact() {
            continue;
        }
        boards += 1;
        for cell in estimate.size().cells() {
            let chance = estimate
                .probability(cell)
                .filter(|&chance| is_unproved(chance));
            if let Some(chance) = chance.filter(|chance| chance.min(1.0 - chance) <= 0.02) {
                cells += 1;
                wrong += u32::from(sample.layout.is_mine(cell) != (chance > 0.5));
                expected += chance.min(1.0 - chance);
            }
        }
    }
    let percent = |part: f64| 100.0 * part / f64::from(cells.max(1));
    println!(
        "{:12} {side:4} {boards:7} {cells:7} {:6.2}% {:8.2}% {slowest:6.1} s",
        format!("{clues:?}"),
        percent(wrong.into()),
        percent(expected)
    );
}

fn is_unproved(chance: f64) -> bool {
    0.0 < chance && chance < 1.0
}
