//! What the benchmarks share: a clock of CPU time, and a table of ratios beside their targets.

use std::time::Duration;

use demine::{Cell, Layout};

/// The CPU time that this thread has used, which other load on the machine hardly changes.
pub fn cpu_time() -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the pointer is to a live `timespec`, which is all that the call writes.
    let outcome = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    assert_eq!(outcome, 0, "this system has no clock of CPU time");
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The CPU seconds that `work` takes.
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = cpu_time();
    work();
    (cpu_time() - start).as_secs_f64()
}

/// The value that `share` of `samples` do not exceed: 0.5 gives the median.
pub fn quantile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

/// The median CPU seconds of `ours` and of `theirs`, which take turns so that both meet the same load.
pub fn side_by_side(rounds: usize, mut ours: impl FnMut(), mut theirs: impl FnMut()) -> (f64, f64) {
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..rounds)
        .map(|_| (cpu_seconds(&mut ours), cpu_seconds(&mut theirs)))
        .unzip();
    (quantile(&ours, 0.5), quantile(&theirs, 0.5))
}

/// Prints the heads of the columns that [`print_comparison`] fills.
pub fn print_heads() {
    println!(
        "{:<40} {:>13} {:>13} {:>9} {:>7}",
        "work", "demine", "peer", "faster", "target"
    );
}

/// Prints the seconds that one piece of work takes on each side, and whether the ratio meets `target`.
pub fn print_comparison(work: &str, ours: f64, theirs: f64, target: f64) {
    let ratio = theirs / ours;
    let verdict = if ratio >= target { "met" } else { "MISSED" };
    let (ours, theirs) = (ours * 1e6, theirs * 1e6);
    println!("{work:<40} {ours:>10.2} µs {theirs:>10.2} µs {ratio:>8.1}x {target:>6}x  {verdict}");
}

/// A layout as `ms_toollib` takes it: rows of numbers, with -1 for a mine.
pub fn peer_grid(layout: &Layout) -> Vec<Vec<i32>> {
    let number = |row, col| layout.number(Cell::new(row, col)).map_or(-1, i32::from);
    let row = |row| {
        (1..=layout.size().cols())
            .map(|col| number(row, col))
            .collect()
    };
    (1..=layout.size().rows()).map(row).collect()
}
