//! Reading and reviewing replays, beside `ms_toollib`, which must also read our EVF back with our figures.
//!
//! Usage: `replays FOLDER`. Every replay in the folder is checked, and the expert games that both read are timed.

use std::hint::black_box;
use std::path::PathBuf;
use std::{env, fs};

use demine::Status;
use demine::clicks::{human_zini, zini};
use demine::replay::{Replay, ReplayFormat};
use demine::review::Reviewer;
use demine_peers::{print_comparison, print_heads, side_by_side};
use ms_toollib::videos::NewSomeVideo2;
use ms_toollib::{AvfVideo, BaseVideo, EvfVideo, MvfVideo, RmvVideo, cal_hzini, cal_zini};

type Video = BaseVideo<Vec<Vec<i32>>>;

const ROUNDS_OF_READING: usize = 31;
const ROUNDS_OF_REVIEWING: usize = 5;
/// `ms_toollib` calls an event that steps on something useful at this level or above.
const STEP_LEVEL: u8 = 2;

struct File {
    name: String,
    bytes: Vec<u8>,
    replay: Replay,
}

fn main() {
    let folder = env::args_os().nth(1).expect("name a folder of replays");
    let entries = fs::read_dir(folder).expect("the folder can be listed");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let files: Vec<File> = paths.into_iter().filter_map(open).collect();
    files.iter().for_each(check_read_back);
    println!(
        "ms_toollib reads our EVF of all {} replays with our figures",
        files.len()
    );

    let games: Vec<&File> = files.iter().filter(|file| is_timed(&file.replay)).collect();
    assert!(
        !games.is_empty(),
        "the folder has no expert game that both read"
    );
    let steps: usize = games.iter().map(|file| check_risks(file)).sum();
    println!(
        "both give the same risk to all {steps} steps of {} expert games\n",
        games.len()
    );
    print_heads();
    time_reading(&games);
    time_reviewing(&games);
}

fn open(path: PathBuf) -> Option<File> {
    path.extension()?.to_str()?.parse::<ReplayFormat>().ok()?;
    let (name, bytes) = (path.display().to_string(), fs::read(path).unwrap());
    let replay = Replay::from_bytes(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
    Some(File {
        name,
        bytes,
        replay,
    })
}

/// `ms_toollib` reads no RAWVF, and only one version of MVF. Its own copies of one EVF are left out too.
fn is_timed(replay: &Replay) -> bool {
    let is_read = match replay.format() {
        Some(ReplayFormat::Mvf) => replay.version() == "0.97",
        Some(ReplayFormat::Evf) => replay.version() >= "3",
        format => format != Some(ReplayFormat::Rawvf),
    };
    is_read && (replay.layout().size().area(), replay.layout().mines()) == (480, 99)
}

/// What `ms_toollib` makes of a file, with its clicks counted.
fn analyse(bytes: &[u8], format: ReplayFormat) -> Video {
    macro_rules! parse {
        ($reader:ident) => {{
            let mut video = $reader::new(bytes.to_vec(), "");
            video.parse().expect("ms_toollib reads the file");
            video.data
        }};
    }
    let mut video = match format {
        ReplayFormat::Avf => parse!(AvfVideo),
        ReplayFormat::Rmv => parse!(RmvVideo),
        ReplayFormat::Mvf => parse!(MvfVideo),
        _ => parse!(EvfVideo),
    };
    video.analyse();
    video
}

fn analyse_file(file: &File) -> Video {
    analyse(&file.bytes, file.replay.format().unwrap())
}

fn check_read_back(File { name, replay, .. }: &File) {
    let mut evf = Vec::new();
    replay.write(&mut evf, ReplayFormat::Evf).unwrap();
    let (ours, theirs) = (replay.statistics(), analyse(&evf, ReplayFormat::Evf));
    let (board, clicks) = (&theirs.static_params, &theirs.game_dynamic_params);
    let figures = [
        (
            "won",
            (replay.status() == Status::Won).into(),
            theirs.is_completed.into(),
        ),
        (
            "time",
            ours.time.as_millis() as u32,
            clicks.rtime_ms as usize,
        ),
        ("3BV", ours.bbbv, board.bbbv),
        (
            "solved 3BV",
            ours.bbbv_solved,
            theirs.video_dynamic_params.bbbv_solved,
        ),
        ("left", ours.left, clicks.left),
        ("right", ours.right, clicks.right),
        ("chords", ours.chord, clicks.double),
        (
            "effective",
            ours.effective_clicks,
            theirs.video_dynamic_params.ce,
        ),
        ("openings", ours.openings, board.op),
        ("islands", ours.islands, board.isl),
        ("ZiNi", zini(replay.layout()), board.zini),
        ("human ZiNi", human_zini(replay.layout()), board.hzini),
    ];
    for (figure, ours, theirs) in figures {
        assert_eq!(ours as usize, theirs, "{figure} of {name}");
    }
    let path = theirs.last_in_board_pos_path;
    assert!(
        (ours.path - path).abs() < 0.05,
        "the path of {name}: {} and {path}",
        ours.path
    );
    assert_eq!(replay.player(), theirs.player_identifier, "{name}");
}

/// Shows `visit` the chances of a mine that `ms_toollib` finds before each step and chord but the first.
fn visit_chances(video: &Video, mut visit: impl FnMut(&[Vec<f64>])) {
    let events = video.video_action_state_recorder.iter();
    for step in events
        .filter(|event| event.useful_level >= STEP_LEVEL)
        .skip(1)
    {
        visit(
            step.prior_game_board
                .as_ref()
                .unwrap()
                .borrow_mut()
                .get_poss(),
        );
    }
}

/// Returns the number of steps.
fn check_risks(file: &File) -> usize {
    let review = file.replay.review(&mut Reviewer::default());
    let mut steps = review.review().steps().iter().skip(1);
    let count = steps.len();
    visit_chances(&analyse_file(file), |chances| {
        let step = steps.next().expect("both see the same steps");
        let (cell, risk) = (step.appraisal.cell, step.appraisal.risk.unwrap());
        let theirs = chances[cell.row() as usize - 1][cell.col() as usize - 1];
        let chosen = step.chosen;
        assert!(step.appraisal.is_risk_exact, "{chosen} of {}", file.name);
        assert!(
            (risk - theirs).abs() < 1e-9,
            "{chosen} of {}: {risk} and {theirs}",
            file.name
        );
    });
    assert_eq!(steps.len(), 0, "both see the same steps");
    count
}

/// `ms_toollib` cannot count clicks without also finding two kinds of ZiNi. So those are timed on both
/// sides, and then taken off both.
fn time_reading(games: &[&File]) {
    let our_zini =
        |replay: &Replay| black_box([zini, human_zini].map(|count| count(replay.layout())));
    let read = |file: &&File| {
        let replay = Replay::from_bytes(&file.bytes).unwrap();
        black_box(replay.statistics());
        our_zini(&replay);
    };
    let (ours, theirs) = side_by_side(
        ROUNDS_OF_READING,
        || games.iter().for_each(read),
        || {
            games
                .iter()
                .for_each(|file| drop(black_box(analyse_file(file))))
        },
    );
    let boards: Vec<_> = games.iter().map(|file| analyse_file(file).board).collect();
    let (our_share, their_share) = side_by_side(
        ROUNDS_OF_READING,
        || games.iter().for_each(|file| _ = our_zini(&file.replay)),
        || {
            boards
                .iter()
                .for_each(|board| _ = black_box((cal_zini(board), cal_hzini(board))))
        },
    );
    let each = games.len() as f64;
    let (ours_alone, theirs_alone) = (ours - our_share, theirs - their_share);
    print_comparison(
        "read, and count clicks and 3BV",
        ours_alone / each,
        theirs_alone / each,
        5.0,
    );
    print_comparison(
        "the same with greedy and human ZiNi",
        ours / each,
        theirs / each,
        5.0,
    );
}

/// Our side also finds each guess's cost and verdict, which the peer has not.
fn time_reviewing(games: &[&File]) {
    let mut reviewer = Reviewer::default();
    let mut review = |file: &&File| {
        let replay = Replay::from_bytes(&file.bytes).unwrap();
        black_box((replay.statistics(), replay.review(&mut reviewer)));
    };
    let weigh = |file: &&File| visit_chances(&analyse_file(file), |chances| _ = black_box(chances));
    let (ours, theirs) = side_by_side(
        ROUNDS_OF_REVIEWING,
        || games.iter().for_each(&mut review),
        || games.iter().for_each(weigh),
    );
    let each = games.len() as f64;
    print_comparison(
        "the same with every move's exact risk",
        ours / each,
        theirs / each,
        20.0,
    );
}
