//! Any bytes as a replay, to be counted, played back, written and read again.

use demine_core::formats::{BoardReader, ReadError};
use demine_core::replay::{Replay, ReplayFormat};
use demine_core::review::Reviewer;
use demine_core::{Status, Tile};

/// A review counts the position before every guess, so it is made only on boards this small.
const MOST_CELLS_TO_REVIEW: u32 = 20;

/// Returns 1 if the replay was accepted.
pub fn check(input: &[u8]) -> usize {
    let Some(replay) = check_reading(input) else {
        return 0;
    };
    if replay.layout().size().area() <= MOST_CELLS_TO_REVIEW {
        let review = replay.review(&mut Reviewer::default());
        let is_lost = replay.status() == Status::Lost;
        assert_eq!(review.was_loss_avoidable().is_some(), is_lost);
    }
    1
}

/// All of that but the review, which takes most of the time.
pub fn check_reading(input: &[u8]) -> Option<Replay> {
    let board = BoardReader::new(input).next();
    match Replay::from_bytes(input) {
        Ok(replay) => {
            // Text above a video may be a board of its own, and sound MBF is MBF.
            let is_binary = replay.format() != Some(ReplayFormat::Rawvf);
            assert!(!is_binary || matches!(board, Some(Ok(_))), "{board:?}");
            check_end(&replay);
            check_written(&replay, ReplayFormat::Evf);
            check_written(&replay, ReplayFormat::Rawvf);
            Some(replay)
        }
        Err(error) => {
            if let ReadError::Binary { byte, .. } = error {
                assert!((1..=input.len() as u64 + 1).contains(&byte), "{error}");
            }
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            None
        }
    }
}

fn check_end(replay: &Replay) {
    let (layout, statistics) = (replay.layout(), replay.statistics());
    let mut playback = replay.playback();
    playback.seek(usize::MAX);
    let mut closed = 0;
    for cell in layout.size().cells() {
        match playback.position().tile(cell) {
            Some(Tile::Open(number)) => assert_eq!(layout.number(cell), Some(number)),
            _ => closed += 1,
        }
    }
    if replay.status() == Status::Won {
        assert_eq!(
            (closed, statistics.bbbv_solved),
            (layout.mines(), statistics.bbbv)
        );
    }
    assert!(statistics.path.is_finite());
    assert!(replay.moves().is_sorted_by_key(|timed| timed.time));
    assert!(
        replay
            .mismatches()
            .iter()
            .all(|found| found.stated != found.found)
    );
}

fn check_written(replay: &Replay, format: ReplayFormat) {
    let mut file = Vec::new();
    if let Err(refusal) = replay.write(&mut file, format) {
        return assert!(refusal.to_string().contains("11 days"), "{refusal}");
    }
    let again = Replay::from_bytes(&file).unwrap();
    assert_eq!(
        (again.layout(), again.status()),
        (replay.layout(), replay.status())
    );
    assert_eq!(again.moves(), replay.moves(), "{format}");
    assert_eq!(again.mismatches(), [], "{format}");
}
