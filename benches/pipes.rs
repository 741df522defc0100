//! The line protocol over real pipes: a round trip beside one through `cat`, and long scripts.
//!
//! `cargo bench --bench pipes`. Times are by the wall clock, so run it on an idle machine.

use std::io::{Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use demine::{Cell, Game, Preset, Rules, Seed, Settings, Size, Tile};

const DEMINE: &str = env!("CARGO_BIN_EXE_demine");
const ROUNDS: usize = 15;
const ROUND_TRIPS: usize = 4_000;
const MILLION: usize = 1_000_000;

fn main() {
    let expert = Preset::Expert.settings(Rules::Classic).unwrap();
    let script = winning_script(expert, MILLION);
    println!("Expert games, each `new` and then steps to a win; every reply holds the board.\n");

    let (ours, cat, ratio) = compare_round_trips(&script);
    println!("lock step:  {ours:.2} µs a command, and {cat:.2} µs through cat");
    print_ratio("the time of cat", ratio, "at most 1.5", ratio <= 1.5);

    let text = script.concat();
    let runs = [(); 5].map(|()| stream("", &text, 1));
    let at_once = median(runs.map(|run| run.seconds).to_vec()) * 1e6 / MILLION as f64;
    println!("at once:    {at_once:.3} µs a command");
    print_ratio(
        "the lock-step rate",
        ours / at_once,
        "at least 10",
        ours / at_once >= 10.0,
    );

    println!(
        "\n{:>12} {:>9} {:>12}",
        "commands", "seconds", "peak memory"
    );
    for (millions, run) in [(1, runs[0]), (10, stream("", &text, 10))] {
        println!(
            "{:>12} {:>9.2} {:>8} KiB",
            millions * MILLION,
            run.seconds,
            run.peak_kib
        );
    }

    println!("\nAt once after `set reply changes`, at expert's density:");
    for size in [expert.size(), Size::new(255, 255).unwrap()] {
        let settings = Settings::new(size, Some(size.area() * 99 / 480), Rules::Classic).unwrap();
        let run = stream(
            "set reply changes\n",
            &winning_script(settings, MILLION).concat(),
            1,
        );
        println!(
            "{:>12} {:>9.3} µs a command",
            size.to_string(),
            run.seconds * 1e6 / MILLION as f64
        );
    }
}

fn print_ratio(of: &str, ratio: f64, target: &str, is_met: bool) {
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("            {ratio:.2} times {of}; the target is {target}: {verdict}");
}

/// `length` lines that win one game after another, each step on a cell that is still hidden.
fn winning_script(settings: Settings, length: usize) -> Vec<String> {
    let (size, mines) = (settings.size(), settings.mines().unwrap());
    let game_lines = |seed| {
        let mut game = Game::new(settings, Seed::new(seed));
        let mut lines = vec![format!(
            "new {} {} {mines} rules=classic seed={seed}\n",
            size.rows(),
            size.cols()
        )];
        for cell in size.cells() {
            if is_hidden_and_safe(&game, cell) {
                game.step(cell).unwrap();
                lines.push(format!("step {cell}\n"));
            }
        }
        lines
    };
    (0..).flat_map(game_lines).take(length).collect()
}

fn is_hidden_and_safe(game: &Game, cell: Cell) -> bool {
    game.position().tile(cell) == Some(Tile::Hidden)
        && !game.layout().is_ok_and(|layout| layout.is_mine(cell))
}

struct Process {
    child: Child,
    input: ChildStdin,
    output: ChildStdout,
}

impl Process {
    fn spawn(program: &str) -> Self {
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        Self {
            child,
            input,
            output,
        }
    }

    /// The microseconds from sending a line to having all of its reply, which ends with `end`.
    fn round_trip(&mut self, lines: &[String], end: &[u8]) -> f64 {
        let mut reply = [0; 4096];
        let start = Instant::now();
        for line in lines {
            self.input.write_all(line.as_bytes()).unwrap();
            let mut length = 0;
            while !reply[..length].ends_with(end) {
                let count = self.output.read(&mut reply[length..]).unwrap();
                assert!(count > 0, "the reply was cut off");
                length += count;
            }
        }
        start.elapsed().as_secs_f64() * 1e6 / lines.len() as f64
    }

    fn finish(mut self) {
        drop(self.input);
        assert!(
            self.child.wait().unwrap().success(),
            "a command was refused"
        );
    }
}

/// The median round trip through demine and through `cat`, which take turns, and the median ratio.
fn compare_round_trips(script: &[String]) -> (f64, f64, f64) {
    let (mut demine, mut cat) = (Process::spawn(DEMINE), Process::spawn("cat"));
    let time_both = |lines| {
        (
            demine.round_trip(lines, b"\n\n"),
            cat.round_trip(lines, b"\n"),
        )
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = script
        .chunks(ROUND_TRIPS)
        .take(ROUNDS)
        .map(time_both)
        .unzip();
    demine.finish();
    cat.finish();
    let ratios = ours
        .iter()
        .zip(&theirs)
        .map(|(ours, theirs)| ours / theirs)
        .collect();
    (median(ours), median(theirs), median(ratios))
}

#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    peak_kib: u64,
}

/// Pipes in `preamble` and then `script`, `times` over, while reading all the replies.
fn stream(preamble: &str, script: &str, times: usize) -> Run {
    let Process {
        mut child,
        mut input,
        mut output,
    } = Process::spawn(DEMINE);
    let (id, start) = (child.id(), Instant::now());
    let peak_kib = std::thread::scope(|scope| {
        let writer = scope.spawn(move || {
            input.write_all(preamble.as_bytes()).unwrap();
            (0..times).for_each(|_| input.write_all(script.as_bytes()).unwrap());
            peak_kib(id)
        });
        let mut replies = vec![0; 1 << 16];
        while output.read(&mut replies).unwrap() > 0 {}
        writer.join().unwrap()
    });
    assert!(child.wait().unwrap().success(), "a command was refused");
    Run {
        seconds: start.elapsed().as_secs_f64(),
        peak_kib,
    }
}

/// The most memory that a running process has held, as Linux reports it.
fn peak_kib(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).expect("Linux's /proc");
    let figure = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    figure.trim_end_matches("kB").trim().parse().unwrap()
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
