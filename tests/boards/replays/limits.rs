//! The largest file, the longest game and the most jobs, each just inside and just outside.

use std::io::{Read, repeat};
use std::time::Duration;

use demine::replay::{Replay, ReplayError, TimedMove};
use demine::{Cell, Move, Rules};

use super::makers;
use super::script::*;
use super::writing::{WRITTEN, read_back};
use crate::support::{demine, layout};

#[test]
fn a_file_has_at_most_64_mebibytes() {
    let file = makers::rmv(&Script::won(), 2);
    let endless = || file.chain(repeat(0));
    assert_eq!(
        Replay::read(endless().take(64 << 20))
            .unwrap()
            .moves()
            .len(),
        5
    );
    let found = Replay::read(endless()).unwrap_err().to_string();
    assert_eq!(found, "byte 67108865: a replay file has at most 64 MiB");
}

#[test]
fn a_game_lasts_at_most_a_million_seconds() {
    let lasting = |millis| {
        let step =
            |time, col| TimedMove::new(Duration::from_millis(time), Move::Step(Cell::new(1, col)));
        Replay::from_moves(layout(".x."), Rules::Classic, [step(0, 1), step(millis, 3)])
    };
    for format in WRITTEN {
        let longest = read_back(&lasting(1_000_000_000).unwrap(), format);
        assert_eq!(longest.statistics().time.as_secs(), 1_000_000);
    }
    assert!(matches!(lasting(1_000_000_001), Err(ReplayError::TooLong)));

    let mut game = Script::new(".x.", "lc lr 1 1; lc lr 1 3");
    game.events[3].0 = 1_000_000_001;
    assert!(refusal(makers::evf(&game, 4)).ends_with("the game goes on for over 11 days"));
    assert!(refusal(makers::rawvf(&game)).ends_with("of at most 11 days"));
}

#[test]
fn a_review_has_at_most_256_jobs() {
    for (jobs, status) in [(1024, 0), (1025, 2)] {
        let mut review = demine(&format!("review - --jobs {jobs}"));
        review
            .write_stdin(makers::avf(&Script::won()))
            .assert()
            .code(status);
    }
}
