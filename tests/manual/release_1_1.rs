//! The Rust examples of the manual of release 1.1.0, which must keep working. Never edit them.

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn analysis() -> Outcome {
    use demine::Cell;
    use demine::solver::{Options, analyze};

    let analysis = analyze(&"1.1...".parse()?, Some(2), &Options::default())?;
    assert_eq!(analysis.safe(), [Cell::new(1, 4)]);
    assert_eq!(analysis.probability(Cell::new(1, 5)), Some(0.5));
    Ok(())
}

#[test]
fn clicks() -> Outcome {
    use demine::solver::Budget;
    use demine::{Game, Layout, Rules, Status, clicks};

    let layout: Layout = ".../.x./...".parse()?;
    assert_eq!((clicks::zini(&layout), clicks::human_zini(&layout)), (5, 6));

    let fewest = clicks::fewest(&layout, Budget::DEFAULT);
    assert_eq!(fewest.minimum(), Some(5));
    assert_eq!(
        Game::load(layout, Rules::Classic).play_all(fewest.moves())?,
        Status::Won
    );
    Ok(())
}

#[test]
fn formats() -> Outcome {
    use demine::formats::{BoardReader, BoardWriter, Format};

    let mut file = Vec::new();
    let mut writer = BoardWriter::new(&mut file, Format::Tatham);
    for board in BoardReader::new("..x/... start=2,1".as_bytes()) {
        let board = board?;
        assert_eq!((board.layout().bbbv(), board.layout().openings()), (2, 1));
        writer.write(&board)?;
    }
    assert_eq!(file, b"3x2n1:0,1,u20\n");
    Ok(())
}

#[test]
fn replays() -> Outcome {
    use demine::replay::{Replay, ReplayFormat, TimedMove};
    use demine::review::Reviewer;
    use demine::{Cell, Layout, Move, Rules};
    use std::time::Duration;

    let step =
        |seconds, col| TimedMove::new(Duration::from_secs(seconds), Move::Step(Cell::new(1, col)));
    let made = Replay::from_moves(
        "..x.x.".parse::<Layout>()?,
        Rules::Classic,
        [step(0, 1), step(2, 3)],
    )?;
    let mut file = Vec::new();
    made.with_player("Ann")
        .write(&mut file, ReplayFormat::Evf)?;

    let replay = Replay::read(&file[..])?;
    assert_eq!(replay.statistics().bbbv_per_second(), Some(0.5));
    let review = replay.review(&mut Reviewer::default());
    let mut playback = replay.playback();
    playback.seek(review.mistakes()[0]);
    assert_eq!(playback.position().to_string(), "01....");
    Ok(())
}

#[test]
fn review() -> Outcome {
    use demine::review::{Reviewer, Verdict};
    use demine::solver::{Level, Player};
    use demine::{Game, Preset, Rules, Seed};

    let mut game = Game::new(Preset::Expert.settings(Rules::Classic)?, Seed::new(7));
    game.play_out(&mut Player::new(Level::Strong))?;
    let review = Reviewer::default().review(&game);
    assert_eq!(review.count(Some(Verdict::NeedlessGuess)), 0);
    if let Some(step) = review.fatal_step() {
        println!("lost by {step}");
    }
    Ok(())
}

#[test]
fn rules() -> Outcome {
    use demine::{Cell, Game, Preset, Rules, Seed, Status};

    let mut game = Game::new(Preset::Beginner.settings(Rules::Classic)?, Seed::new(7));
    assert_eq!(game.step(Cell::new(1, 1))?, Status::Playing);
    print!("{game}");
    Ok(())
}
