//! The files in `tests/data/replays-1.1`, which are never edited: one game as every program stores it, and
//! as release 1.1.0 wrote it.

use demine::Status;
use demine::replay::Replay;

use super::script::*;
use crate::support::data;

#[test]
fn stored_replays_give_the_game_that_they_gave() {
    let files: Vec<_> = std::fs::read_dir(data("replays-1.1")).unwrap().collect();
    assert_eq!(files.len(), 15);
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        let replay = Replay::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
        let found = (replay.player(), replay.layout().to_string(), moves(&replay));
        let played = "step 1 1, flag 3 1, flag 4 3, chord 3 2, chord 3 4";
        assert_eq!(
            found,
            ("Ann".into(), BOARD.into(), played.into()),
            "{path:?}"
        );
        let found = (
            replay.status(),
            counts(&replay),
            replay.statistics().time.as_millis(),
        );
        assert_eq!(found, (Status::Won, [1, 2, 2, 5], 70_730), "{path:?}");
    }
}
