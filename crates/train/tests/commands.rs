//! The `train` program, on a few games.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use demine_core::solver::training::{Checkpoint, Networks, Role, Shape};
use predicates::str::contains;

/// The command, which `cargo test --workspace` builds beside the trainer.
fn demine() -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_train")).with_file_name(format!("demine{EXE_SUFFIX}"))
}

/// `train` in `folder`, with arguments that are separated by commas.
fn train(folder: &Path, arguments: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_train"));
    command
        .current_dir(folder)
        .args(arguments.split(", "))
        .assert()
}

fn printed(arguments: &str) -> String {
    let finished = train(Path::new("."), arguments).success();
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}

/// The first figure of the form `MEAN ± REACH`.
fn interval(text: &str) -> (f64, f64) {
    let words: Vec<_> = text.split_whitespace().collect();
    let figure = words.windows(3).find(|words| words[1] == "±").unwrap();
    (figure[0].parse().unwrap(), figure[2].parse().unwrap())
}

/// Shapes that train quickly.
const SMALL: &str = "--shape, teacher=32x1, --shape, policy=32x0";
const DENSE: &str = "--rows, 9, --cols, 9, --mines, 20";

#[test]
fn a_network_of_another_shape_is_trained_and_played() {
    let folder = tempfile::tempdir().unwrap();
    train(
        folder.path(),
        "weights, 1, wide, --games, 5, --shape, policy=64x1",
    )
    .success();
    let networks = Networks::from_bytes(&std::fs::read(folder.path().join("wide")).unwrap());
    assert_eq!(
        networks.unwrap().shape(Role::Policy),
        Shape {
            width: 64,
            passes: 1
        }
    );
    assert!(!folder.path().join("wide.checkpoint").exists());
    let compared = train(
        folder.path(),
        &format!("compare, 150, 1, fast, fast network=wide, {DENSE}"),
    );
    let (gain, reach) = interval(&String::from_utf8_lossy(
        &compared.success().get_output().stdout,
    ));
    assert!(
        gain + reach < 0.0,
        "one round cannot match the built-in weights: {gain} ± {reach}"
    );
}

#[test]
fn a_run_goes_on_from_its_checkpoint_and_never_overwrites_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("start"), Networks::built_in().to_bytes()).unwrap();
    // At the usual rate, a single step would be lost in the rounding of the weights.
    let run = |flags| {
        let command = format!("weights, 1, {flags}, --games, 5, --rate, 0.1");
        train(folder.path(), &command).success();
    };
    run("unbroken, --from, start");
    std::fs::write(
        path("resumed.checkpoint"),
        Checkpoint::new(Networks::built_in()).to_bytes(),
    )
    .unwrap();
    train(folder.path(), "weights, 1, resumed")
        .failure()
        .stderr(contains("add --resume"));
    run("resumed, --resume");
    let [start, unbroken, resumed] =
        ["start", "unbroken", "resumed"].map(|name| std::fs::read(path(name)).unwrap());
    assert!(resumed == unbroken && resumed != start);
}

#[test]
fn the_number_of_cores_does_not_change_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    let weights = |threads: &str| {
        Command::new(env!("CARGO_BIN_EXE_train"))
            .current_dir(folder.path())
            .env("RAYON_NUM_THREADS", threads)
            .args(format!("weights, 2, {threads}, --games, 55, {SMALL}").split(", "))
            .assert()
            .success();
        std::fs::read(folder.path().join(threads)).unwrap()
    };
    assert!(weights("1") == weights("3"));
}

#[test]
fn a_new_teacher_learns_from_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("weights, 8, new, --games, 25, --batch, 256, --rate, 0.01, {SMALL}");
    let run = train(folder.path(), &command).success();
    let log = String::from_utf8(run.get_output().stderr.clone()).unwrap();
    let error = |line: &str| line.split_once("teacher ")?.1.parse::<f64>().ok();
    let errors: Vec<f64> = log.lines().filter_map(error).collect();
    assert!(errors.len() == 5 && errors[4] < errors[0] / 2.0, "{log}");
    train(
        folder.path(),
        "play, 5, 1, max network=new, --rows, 9, --cols, 9, --mines, 10",
    )
    .success();
}

#[test]
fn a_run_that_cannot_be_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, cause) in [
        ("--shape, critic=32x1", "the networks are policy"),
        ("--shape, teacher=33x1", "a multiple of 32"),
        ("--shape, estimator=32x1", "does not fit the estimator"),
        ("--rate, 2", "between 0 and 1"),
    ] {
        train(folder.path(), &format!("weights, 1, new, {flags}"))
            .failure()
            .stderr(contains(cause));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn fitting_the_estimator_changes_no_move() {
    let folder = tempfile::tempdir().unwrap();
    train(
        folder.path(),
        "estimator, 1, new, fast, --games, 50, --shape, estimator=64x1",
    )
    .success();
    train(folder.path(), "compare, 10, 1, strong, strong network=new")
        .stdout(contains(": +0.000 ± 0.000 points"));
}

#[test]
fn rollouts_find_the_gain_that_plain_games_find() {
    let players = format!("fast uses_networks=false, fast, {DENSE}");
    let (by_rollouts, reach) = interval(&printed(&format!("compare, 1200, 1, {players}")));
    let (in_games, wider) = interval(&printed(&format!("play, 20000, 2, {players}")));
    assert!(by_rollouts > 3.0 * reach, "{by_rollouts} ± {reach}");
    assert!(
        (by_rollouts - in_games).abs() < reach + wider,
        "{by_rollouts} and {in_games}"
    );
}

#[test]
fn a_bot_is_measured_as_the_same_player_in_the_library_is() {
    let bot = format!("bot '{}' bot --level fast", demine().display());
    let table = printed(&format!(
        "compare, 60, 1, fast uses_networks=false, fast, {bot}, {DENSE}"
    ));
    let gains: Vec<_> = table
        .lines()
        .filter(|line| line.contains(" over "))
        .map(interval)
        .collect();
    assert!(gains[0].1 > 0.0 && gains[1] == gains[0], "{table}");
}

#[cfg(unix)]
#[test]
fn a_bot_that_makes_no_guess_is_refused_with_the_cause() {
    for (answer, cause) in [
        ("echo resign", "has no step"),
        ("echo step 1 1", "is open or a certain mine"),
        ("exit 3", "it ended with"),
    ] {
        let script =
            format!("while read l; do case $l in umi*) echo umiok;; go*) {answer};; esac; done");
        train(
            Path::new("."),
            &format!("compare, 5, 1, fast, bot sh -c '{script}'"),
        )
        .failure()
        .stderr(contains(cause));
    }
}

#[test]
fn a_player_of_the_safest_cell_has_regret() {
    let (regret, reach) = interval(&printed(
        "regret, 150, 1, fast uses_networks=false exact_layouts=0, --rollouts, 15, --rows, 5, --cols, 5, --mines, 6",
    ));
    assert!(regret > reach, "{regret} ± {reach}");
}

#[test]
fn rollouts_confirm_most_guesses_that_a_review_calls_worse() {
    let report = printed("verdicts, 60, 1, --rollouts, 250, --rows, 9, --cols, 9, --mines, 16");
    let line = report
        .lines()
        .find(|line| line.starts_with("called worse"))
        .unwrap();
    let counts = Vec::from_iter(
        line.split([' ', ','])
            .filter_map(|word| word.parse::<u32>().ok()),
    );
    assert!(counts[0] > 5 && 4 * counts[1] > 3 * counts[0], "{report}");
}

#[test]
fn the_estimate_is_as_high_as_the_win_rate_in_each_tenth_of_its_range() {
    let table = printed("calibrate, 700, 1, fast");
    let rows: Vec<_> = table
        .lines()
        .filter(|line| line.contains('±'))
        .map(interval)
        .collect();
    assert!(
        rows.len() > 15
            && rows
                .iter()
                .all(|(error, reach)| error.abs() < 1.0 + 2.0 * reach),
        "{table}"
    );
}

#[test]
fn a_player_that_cannot_be_is_refused_with_the_cause() {
    for (player, cause) in [
        ("fast depth=3", "no setting depth"),
        ("fast exact_layouts=-1", "expected u32"),
        ("fast network=Cargo.toml", "not a network file"),
        ("slow", "fast"),
    ] {
        train(Path::new("."), &format!("play, 1, 1, {player}"))
            .failure()
            .stderr(contains(cause));
    }
}

#[test]
fn each_technique_gets_a_row() {
    assert_eq!(printed("techniques, 10, 1").matches("% ").count(), 7);
}
