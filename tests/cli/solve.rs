//! `demine solve`.

use crate::common::{demine, stdout};
use crate::{CAMPO_MINADO, replies};

fn solve(arguments: &str, boards: &str) -> String {
    stdout(
        demine(&format!("solve {arguments}"))
            .write_stdin(boards)
            .assert()
            .success()
            .stderr(""),
    )
}

#[test]
fn campo_minado_is_won_from_the_corner_without_a_guess() {
    for rules in ["kata", "modern"] {
        let output = solve(
            &format!("--board - --start 1,1 --rules {rules}"),
            CAMPO_MINADO,
        );
        assert!(
            output.ends_with("\nwon\n") && !output.contains("guess"),
            "{output}"
        );
    }
}

#[test]
fn the_settings_come_first_then_each_round_with_its_board_and_last_the_result() {
    let expected = "\
# rows=1 cols=4 mines=1 rules=classic level=strong
step 1 1  # the start cell
01--

flag 1 3  # the 1 at 1 2 has no other place for its mines
step 1 4  # the mine total of 1 leaves no room for a mine here
01F1

won
";
    assert_eq!(
        solve(
            "--board - --rules classic --notation dash",
            "..x./ start=1,1"
        ),
        expected
    );
}

#[test]
fn quiet_output_is_a_script_that_replays_the_game() {
    for seed in 0..10 {
        let flags = format!("--preset intermediate --rules classic --seed {seed}");
        let output = solve(&format!("{flags} --quiet"), "");
        let (script, result) = output.trim_end().rsplit_once('\n').unwrap();
        let replies = replies(&flags, script);
        let (last, others) = replies.split_last().unwrap();
        assert!(last.starts_with(&format!("ok {result}\n")));
        assert!(others.iter().all(|reply| reply.starts_with("ok playing")));
    }
}

#[test]
fn only_a_guess_ever_loses_and_the_exit_status_is_0_all_the_same() {
    let games = (0..30).map(|seed| solve(&format!("--seed {seed} --quiet"), ""));
    let lost: Vec<_> = games.filter(|game| game.ends_with("lost\n")).collect();
    assert!(!lost.is_empty());
    for game in lost {
        assert!(
            game.lines().nth_back(1).unwrap().contains("  # guess"),
            "{game}"
        );
    }
}

#[test]
fn a_random_seed_is_printed_and_repeats_the_game() {
    let output = solve("--preset beginner", "");
    let seed = output
        .split_whitespace()
        .find_map(|word| word.strip_prefix("seed="))
        .unwrap();
    assert_eq!(
        solve(&format!("--preset beginner --seed {seed}"), ""),
        output
    );
}

#[test]
fn every_level_wins_a_noguess_game_without_a_guess() {
    for level in ["fast", "strong", "max"] {
        let output = solve(
            &format!("--preset expert --rules noguess --seed 3 --level {level} -q"),
            "",
        );
        assert!(
            output.ends_with("\nwon\n") && !output.contains("# guess"),
            "{output}"
        );
    }
}

#[test]
fn each_board_of_a_file_is_played_in_turn() {
    let output = solve("--board - --quiet", "..x./ start=1,1\nx./ start=1,1\n");
    let results: Vec<_> = output.lines().filter(|line| !line.contains('#')).collect();
    assert_eq!(results, ["won", "lost"]);
}
