//! The `train` program, on a few games.

use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use demine::solver::training::{Checkpoint, Network};
use predicates::str::contains;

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

const DENSE: &str = "--rows, 9, --cols, 9, --mines, 20";

#[test]
fn a_network_of_another_shape_is_trained_and_played() {
    let folder = tempfile::tempdir().unwrap();
    train(
        folder.path(),
        "weights, 1, wide, --games, 20, --policy-width, 64, --message-passes, 2",
    )
    .success();
    let file = std::fs::read(folder.path().join("wide")).unwrap();
    assert!(
        Network::from_bytes(&file).is_ok() && file.len() > Network::built_in().to_bytes().len()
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
    std::fs::write(path("start"), Network::built_in().to_bytes()).unwrap();
    train(
        folder.path(),
        "weights, 1, unbroken, --games, 20, --from, start",
    )
    .success();
    std::fs::write(
        path("resumed.checkpoint"),
        Checkpoint::new(Network::built_in()).to_bytes(),
    )
    .unwrap();
    train(folder.path(), "weights, 1, resumed")
        .failure()
        .stderr(contains("add --resume"));
    train(folder.path(), "weights, 1, resumed, --games, 20, --resume").success();
    let [start, unbroken, resumed] =
        ["start", "unbroken", "resumed"].map(|name| std::fs::read(path(name)).unwrap());
    assert!(resumed == unbroken && resumed != start);
}

#[test]
fn a_new_graph_policy_learns_from_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let run = train(
        folder.path(),
        "policy, 8, new, --games, 250, --width, 32, --passes, 1",
    )
    .success();
    let log = String::from_utf8(run.get_output().stderr.clone()).unwrap();
    let regret = |line: &str| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
    let regrets: Vec<f64> = log.lines().map(regret).collect();
    assert!(regrets[7] < regrets[0], "{log}");
    train(folder.path(), "play, 20, 1, strong network=new").success();
}

#[test]
fn fitting_the_estimator_changes_no_move() {
    let folder = tempfile::tempdir().unwrap();
    train(
        folder.path(),
        "estimator, 1, new, fast, --games, 50, --width, 64",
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
fn a_player_of_the_safest_cell_has_regret() {
    let (regret, reach) = interval(&printed(
        "regret, 150, 1, fast uses_networks=false exact_layouts=0, --rollouts, 15, --rows, 5, --cols, 5, --mines, 6",
    ));
    assert!(regret > reach, "{regret} ± {reach}");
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
    assert_eq!(
        printed("techniques, 10, 1")
            .matches("games a CPU second")
            .count(),
        6
    );
}
