//! What taking the luck out gains on expert boards, and whether intervals and sequential tests stay
//! as sound as they claim, in matches that are drawn from pools of reviewed games.
//!
//! `cargo bench --bench luck` takes a few minutes. Its figures do not depend on the machine.

#[path = "../tests/luck/bots.rs"]
mod bots;
#[path = "../tests/luck/pool.rs"]
mod pool;

use bots::Habit;
use demine::{Preset, Rules};
use demine_arena::{Sprt, SprtVerdict};
use pool::{Pool, Rivals};

const BOARDS: u32 = 10_000;
const LENGTHS: [usize; 4] = [20, 100, 1000, 5000];
const MATCHES: u32 = 2000;
/// That of the sequential test, in points.
const MARGIN: f64 = 2.0;

fn main() {
    let settings = Preset::Expert.settings(Rules::Classic).unwrap();
    let pools = Habit::ALL.map(|habit| Pool::play(habit, settings, BOARDS));
    println!("Pools of {BOARDS} games. Drift is the mean luck in standard errors, and coverage");
    println!("is of {MATCHES} matches each, of {LENGTHS:?} games.\n");
    println!("bot         win rate  drift  gain  coverage");
    for (habit, pool) in Habit::ALL.iter().zip(&pools) {
        let (name, rate) = (format!("{habit:?}"), 100.0 * pool.win_rate());
        let coverage = percentages(LENGTHS.map(|games| pool.coverage(games, MATCHES)));
        let (drift, gain) = (pool.drift, pool.gain());
        println!("{name:<11} {rate:>7.2}% {drift:>6.1} {gain:>5.2} {coverage}");
    }

    let others = Habit::ALL.into_iter().filter(|&habit| habit != Habit::Fast);
    let fast = &pools[Habit::Fast as usize];
    let matchups = others.map(|habit| {
        (
            format!("{habit:?}"),
            Rivals::new(fast, &pools[habit as usize]),
        )
    });
    println!("\nFast less   gain  coverage");
    for (name, rivals) in matchups.clone() {
        let coverage = percentages(LENGTHS.map(|games| rivals.coverage(games, MATCHES)));
        println!("{name:<10} {:>5.2} {coverage}", rivals.gain());
    }

    println!(
        "\nAn SPRT with a {MARGIN}-point margin. One bot crashes just so often that the lead is as given.\n"
    );
    println!("Fast less   lead   wrong  games  games unadjusted");
    for (name, rivals) in matchups {
        for (points, right) in [(0.0, SprtVerdict::Neither), (MARGIN, SprtVerdict::A)] {
            let (rivals, test) = (
                rivals.with_lead(points / 100.0),
                Sprt::try_from(MARGIN).unwrap(),
            );
            let adjusted = rivals.trials(test, true, right, MATCHES);
            let plain = rivals.trials(test, false, right, MATCHES / 4);
            println!(
                "{name:<10} {points:>5} {} {:>6.0} {:>17.0}",
                percentages([adjusted.wrong]),
                adjusted.mean_games,
                plain.mean_games
            );
        }
    }
}

fn percentages<const N: usize>(shares: [f64; N]) -> String {
    shares
        .map(|share| format!("{:>6.1}%", 100.0 * share))
        .concat()
}
