//! Replays, what the coach makes of them, problems and drills. Nothing of these stays here between calls.

use demine_core::coach::{History, Pace, Tally};
use demine_core::play::{LeftGame, Scorecard, judgement, milliseconds};
use demine_core::problems::{Drill, Problem, ProblemSeries};
use demine_core::replay::{Replay, ReplayFormat};
use demine_core::review::Reviewer;
use demine_core::serialization::{ReplayFigures, ReplayMoves};
use demine_core::solver::{Budget, Pattern, Topic};
use demine_core::{Face, Setup};
use serde_json::{Value, json};

use crate::Outcome;
use crate::arguments::{Arguments, malformed, needed, wrong};
use crate::exchange::Reply;
use crate::files::{of_board, replay};

/// Problems are given all at once, so there are no more than this.
const MOST_PROBLEMS: u32 = 10_000;

pub fn answer(call: &str, arguments: &Arguments, reply: &mut Reply) -> Outcome {
    match call {
        "topics" => {
            let topic = |topic: Topic| json!({"name": topic.name(), "words": topic.in_words(), "picture": topic.pattern().and_then(Pattern::picture)});
            reply.with(&Value::from_iter(Topic::all().map(topic)))
        }
        "problems" => {
            let series = ProblemSeries::new(
                arguments.settings()?,
                needed("seed", arguments.named("seed")?)?,
                needed("kind", arguments.named("kind")?)?,
            );
            let count = Some(arguments.count("count")?.unwrap_or(10))
                .filter(|&count| count <= MOST_PROBLEMS);
            let count =
                count.ok_or_else(|| wrong(format_args!("count is at most {MOST_PROBLEMS}")))?;
            reply.with(
                &series
                    .problems()
                    .take(count as usize)
                    .map(|found| found.map(of_problem))
                    .collect::<Result<Value, _>>()?,
            )
        }
        "grade" => {
            let Setup {
                position, mines, ..
            } = arguments.setup()?;
            let cell = needed("cell", arguments.cell("cell", position.size())?)?;
            let grade = Problem::new(position, mines)?.grade(cell, &mut Reviewer::default())?;
            reply.with(&json!({"solved": grade.is_solved(), "step": json!(grade.review())["steps"][0], "remark": grade.remark(), "safeCell": grade.safe_cell()}))
        }
        "drill" => {
            let mut drill: Drill<u32> = match arguments.count("count")? {
                Some(count) => Drill::new(0..count),
                None => serde_json::from_str(arguments.text("order")?)
                    .and_then(serde_json::from_value)
                    .map_err(wrong)?,
            };
            arguments
                .is_on("solved")?
                .into_iter()
                .for_each(|is_solved| drill.go_on(is_solved));
            reply.with(&json!({"order": json!(drill).to_string(), "place": drill.problem(), "solved": drill.solved(), "prompt": drill.prompt()}))
        }
        "split" => {
            let place = |game: &[u8]| {
                json!([
                    game.as_ptr().addr() - arguments.bytes.as_ptr().addr(),
                    game.len()
                ])
            };
            let games = Replay::games_in(arguments.bytes)
                .into_iter()
                .map(|game| game.and_then(|game| Replay::from_bytes(game).map(|_| place(game))));
            reply.with(&games.collect::<Result<Value, _>>().map_err(malformed)?)
        }
        "record" => {
            let left: LeftGame = serde_json::from_slice(arguments.bytes)
                .and_then(serde_json::from_value)
                .map_err(wrong)?;
            let mut file = Vec::new();
            left.into_game()
                .map_err(wrong)?
                .to_replay()
                .and_then(|replay| replay.write(&mut file, ReplayFormat::Evf))
                .map_err(malformed)?;
            reply.with_bytes(file)
        }
        "history" => history(arguments, reply),
        _ => of_replay(call, arguments, &replay(arguments.bytes)?, reply),
    }
}

/// The replays follow one another, with the `lengths` among the values.
fn history(arguments: &Arguments, reply: &mut Reply) -> Outcome {
    let lengths = needed(
        "lengths",
        arguments.get("lengths", "a list", Value::as_array)?,
    )?;
    let (mut history, mut reviewer, mut files) =
        (History::default(), Reviewer::default(), arguments.bytes);
    for length in lengths {
        let replay = replay(needed(
            "a replay",
            length
                .as_u64()
                .and_then(|length| files.split_off(..length as usize)),
        )?)?;
        let tally = match arguments.is_on("review")? {
            Some(false) => Tally::default(),
            _ => Pace::of(&replay, &replay.review(&mut reviewer))
                .tally()
                .clone(),
        };
        history.add(&History::of(&replay, tally));
    }
    let mut found = json!(history);
    found["trendInWords"] = json!(history.trend_in_words());
    reply.with(&found)
}

fn of_replay(call: &str, arguments: &Arguments, replay: &Replay, reply: &mut Reply) -> Outcome {
    let review = || replay.review(&mut Reviewer::default());
    let found = match call {
        "figures" => json!(ReplayFigures::of(replay, Budget::DEFAULT)),
        "outline" => json!({
            "player": demine_core::text::printable(replay.player()),
            "rules": replay.rules(),
            "board": of_board(&replay.layout().clone().into()),
            "givenMoves": replay.given_moves(),
            "score": Scorecard::of(replay).remark(),
            "moves": Value::from_iter(replay.moves().iter().map(|one| json!({"move": one.chosen, "cell": one.chosen.cell(), "timeMs": milliseconds(one.time)}))),
        }),
        "review" => {
            let review = review();
            let mut found = json!(ReplayMoves::of(replay, &review));
            let pace = Pace::of(replay, &review);
            for index in 0..replay.moves().len() {
                found["moves"][index]["comment"] = json!(
                    review
                        .step_of(index)
                        .map(|step| review.review().comment(step))
                );
                found["moves"][index]["blind"] = pace.is_blind(index).into();
            }
            found["judgement"] = json!(judgement(&review));
            found["pace"]["wastedInWords"] = json!(pace.tally().wasted_in_words());
            found
        }
        "mistakes" => Value::from_iter(
            Problem::of_replay(replay, &review())
                .into_iter()
                .map(of_problem),
        ),
        "winChances" => json!(replay.win_chances()),
        "pointer" => {
            return reply.with_bytes(
                replay
                    .pointer()
                    .into_iter()
                    .flat_map(|(time, [x, y])| [milliseconds(time) as f32, x, y])
                    .flat_map(f32::to_le_bytes),
            );
        }
        "write" => {
            let mut file = Vec::new();
            replay
                .write(&mut file, needed("format", arguments.named("format")?)?)
                .map_err(malformed)?;
            return reply.with_bytes(file);
        }
        _ => {
            let (mut playback, layout) = (replay.playback(), replay.layout());
            playback.seek(needed("moves", arguments.count("moves")?)? as usize);
            reply.with_bytes(
                layout
                    .size()
                    .cells()
                    .filter_map(|cell| playback.face(cell))
                    .map(Face::code),
            )?;
            json!({"position": playback.position(), "mines": layout.mines(), "rules": replay.rules(), "status": playback.status()})
        }
    };
    reply.with(&found)
}

fn of_problem(problem: Problem) -> Value {
    let view = problem.view();
    json!({"position": view.position(), "mines": view.mines(), "rules": view.rules(), "comment": problem.comment()})
}
