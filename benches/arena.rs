//! The arena's own costs: a turn beside a round trip through `cat`, a game of the built-in player
//! beside a bare loop, two cores beside one, and time and memory at ten times the length.
//!
//! `cargo bench --bench arena`. Most times are by the wall clock, so run it on an idle machine.
//! It runs bot processes, and so needs a Unix-like system.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use demine::solver::{Level, Player};
use demine::{Game, Position, Preset, Rules, Seed};
use serde_json::Value;

const DEMINE: &str = env!("CARGO_BIN_EXE_demine");
/// The argument with which this program is the bot that answers at once.
const BE_A_BOT: &str = "be-a-bot";
const GO: &str = "go movetime 1000\n";

fn main() {
    if env::args().any(|argument| argument == BE_A_BOT) {
        return answer_at_once().unwrap();
    }
    compare_turns();
    compare_with_a_bare_loop();
    compare_cores();
    compare_lengths();
}

/// Flags one cell after another, which makes an expert game 480 turns long, and then resigns.
fn answer_at_once() -> io::Result<()> {
    let flags = Preset::Expert
        .size()
        .cells()
        .map(|cell| format!("flag {cell}\n"));
    let answers: Vec<_> = flags.chain(["resign\n".to_owned()]).collect();
    let mut answers = answers.iter().cycle();
    // Like `cat`, it takes whatever has come in one read, and holds no line back.
    let mut input = io::stdin().lock();
    let mut output = io::stdout().lock();
    let mut request = [0; 4096];
    loop {
        match input.read(&mut request).map(|length| &request[..length])? {
            [] => return Ok(()),
            b"umi 1\n" => output.write_all(b"umiok\n")?,
            lines if lines.ends_with(GO.as_bytes()) => {
                output.write_all(answers.next().unwrap().as_bytes())?;
            }
            _ => {}
        }
    }
}

fn compare_turns() {
    let bot = format!("'{}' {BE_A_BOT}", env::current_exe().unwrap().display());
    let turn = || {
        let summary = arena(&bot, "--games 25 --jobs 1");
        assert_eq!(summary["bots"][0]["results"]["resigned"], 25);
        number(&summary["run"]["seconds"]) * 1e6 / number(&summary["bots"][0]["turns"])
    };
    let (ours, cat, ratio) = take_turns(21, turn, round_trip_through_cat);
    println!(
        "a turn:     {ours:.2} µs on an expert board, and its request {cat:.2} µs through cat"
    );
    print_ratio(ratio, "the time of cat", "at most 1.5", ratio <= 1.5);
}

/// The microseconds for a turn's request to go through `cat` and come back.
fn round_trip_through_cat() -> f64 {
    const TRIPS: u32 = 12_000;
    let request = format!("position {}\n{GO}", Position::hidden(Preset::Expert.size()));
    let mut cat = Command::new("cat")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (cat.stdin.take().unwrap(), cat.stdout.take().unwrap());
    let mut echo = vec![0; request.len()];
    let mut trip = || {
        input.write_all(request.as_bytes()).unwrap();
        output.read_exact(&mut echo).unwrap();
    };
    trip();
    let start = Instant::now();
    (0..TRIPS).for_each(|_| trip());
    let microseconds = start.elapsed().as_secs_f64() * 1e6 / f64::from(TRIPS);
    drop(input);
    cat.wait().unwrap();
    microseconds
}

fn compare_with_a_bare_loop() {
    const GAMES: u64 = 2000;
    let in_the_arena = || {
        let summary = arena(
            "builtin:fast",
            &format!("--games {GAMES} --jobs 1 --log /dev/null"),
        );
        number(&summary["run"]["cpu_seconds"]) * 1e6 / GAMES as f64
    };
    let in_a_loop = || {
        let (settings, before) = (
            Preset::Expert.settings(Rules::Classic).unwrap(),
            cpu_nanoseconds(),
        );
        let (mut game, mut player) = (Game::new(settings, Seed::new(1)), Player::new(Level::Fast));
        for number in 1..=GAMES {
            game.deal(settings, Seed::new(1).for_board(number));
            game.play_out(&mut player).unwrap();
        }
        (cpu_nanoseconds() - before) / 1e3 / GAMES as f64
    };
    let (ours, bare, ratio) = take_turns(7, in_the_arena, in_a_loop);
    println!(
        "a game:     {ours:.1} µs of CPU time as builtin:fast with a log, and {bare:.1} µs in a bare loop"
    );
    println!("            {ratio:.2} times the time of the loop");
}

/// This thread's time on a processor, as Linux reports it.
fn cpu_nanoseconds() -> f64 {
    let figures = fs::read_to_string("/proc/thread-self/schedstat").expect("Linux's /proc");
    figures.split(' ').next().unwrap().parse().unwrap()
}

fn compare_cores() {
    let rate = |jobs: u32| {
        let summary = arena(
            "builtin",
            &format!("--games 2000 --jobs {jobs} --log /dev/null"),
        );
        2000.0 / number(&summary["run"]["seconds"])
    };
    let (two, one, ratio) = take_turns(5, || rate(2), || rate(1));
    println!("two cores:  {two:.0} games a second for builtin, and {one:.0} on one");
    print_ratio(ratio, "as fast", "at least 1.8", ratio >= 1.8);
}

fn compare_lengths() {
    let folder = tempfile::tempdir().unwrap();
    println!(
        "\nBeginner games of builtin:fast:\n{:>10}  {:<8} {:>8} {:>12}",
        "games", "command", "seconds", "peak memory"
    );
    let [short, long] = [100_000, 1_000_000].map(|games| {
        let log = folder.path().join(games.to_string());
        let run =
            format!("arena --bot builtin:fast --preset beginner --seed 1 --games {games} --log");
        let commands = [
            ("arena", run.clone()),
            ("resume", run.replace("--log", "--resume --log")),
            ("report", "report".to_owned()),
            ("replay", format!("replay --game {games}")),
        ];
        let peaks = commands.map(|(name, arguments)| {
            let (seconds, peak) =
                measure(Command::new(DEMINE).args(arguments.split(' ')).arg(&log));
            println!("{games:>10}  {name:<8} {seconds:>8.2} {peak:>8} KiB");
            peak
        });
        peaks[0] as f64
    });
    print_ratio(
        long / short,
        "the arena's memory",
        "the same, within 5%",
        long / short <= 1.05,
    );
}

/// The seconds that `command` takes, and the most memory that it holds, as Linux reports it.
fn measure(command: &mut Command) -> (f64, u64) {
    let (start, mut peak) = (Instant::now(), 0);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let kib = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = kib.map_or(peak, |kib| kib.trim().parse().unwrap());
        thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    (start.elapsed().as_secs_f64(), peak)
}

fn arena(bot: &str, flags: &str) -> Value {
    let mut command = Command::new(DEMINE);
    command
        .args(["arena", "--seed", "1", "--json", "--bot", bot])
        .args(flags.split(' '));
    serde_json::from_slice(&command.stderr(Stdio::inherit()).output().unwrap().stdout).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Measures two things by turns, and gives the median of each and the median of their ratio.
fn take_turns(rounds: usize, one: impl Fn() -> f64, other: impl Fn() -> f64) -> (f64, f64, f64) {
    let pairs: Vec<_> = (0..rounds).map(|_| (one(), other())).collect();
    let median = |figure: fn(&(f64, f64)) -> f64| {
        let mut figures: Vec<_> = pairs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[rounds / 2]
    };
    (
        median(|pair| pair.0),
        median(|pair| pair.1),
        median(|pair| pair.0 / pair.1),
    )
}

fn print_ratio(ratio: f64, of: &str, target: &str, is_met: bool) {
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("            {ratio:.2} times {of}; the target is {target}: {verdict}");
}
