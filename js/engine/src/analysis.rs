//! Positions: their analysis, the player's steps, and proofs.

use std::cell::RefCell;
use std::time::Duration;

use demine_core::drawing::{CellFinding, Findings};
use demine_core::play::{NOGUESS_CHANCES, deduction_in_words, hint_in_words, sentence};
use demine_core::serialization::AnalysisJson;
use demine_core::solver::{Budget, Density, Impossible, Level, Options, Pattern, Player};
use demine_core::text::percent;
use demine_core::{Hint, Rules};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Outcome;
use crate::arguments::{Arguments, needed, wrong};
use crate::exchange::{Failure, Reply};
use crate::positions::view_of;

thread_local! {
    /// A player keeps its memory from call to call.
    static PLAYER: RefCell<Option<(Level, Player)>> = const { RefCell::new(None) };
}

pub fn answer(call: &str, arguments: &Arguments, reply: &mut Reply) -> Outcome {
    let setup = arguments.setup()?;
    match call {
        "steps" => with_player(arguments, |player| {
            reply.with(&json!(player.steps(view_of(&setup)?)?))
        }),
        "advise" => {
            let advice = with_player(arguments, |player| Ok(player.advise(view_of(&setup)?)?))?;
            reply.with(&Value::from_iter(
                advice
                    .into_iter()
                    .map(|advice| of_hint(&Hint::new(advice, &setup.position))),
            ))
        }
        "explain" => {
            let cell = needed("cell", arguments.cell("cell", setup.position.size())?)?;
            let advice = setup.explain(cell)?;
            reply.with(&json!(
                advice.map(|advice| of_hint(&Hint::new(advice, &setup.position)))
            ))
        }
        _ => analyze(setup, arguments, reply),
    }
}

pub fn with_player<T>(
    arguments: &Arguments,
    job: impl FnOnce(&mut Player) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let (level, limit) = (
        arguments.named("level")?.unwrap_or_default(),
        time_limit(arguments)?,
    );
    PLAYER.with_borrow_mut(|kept| {
        kept.take_if(|(own, _)| *own != level);
        let (_, player) = kept.get_or_insert_with(|| (level, Player::new(level)));
        player.set_time_limit(limit);
        job(player)
    })
}

pub fn of_hint(hint: &Hint) -> Value {
    let (reason, proof) = (hint.reason(), hint.reason().proof());
    let deduction = |(place, deduction)| {
        let mut deduction = json!(deduction);
        deduction["words"] = deduction_in_words(proof, place).into();
        deduction
    };
    json!({
        "move": hint.chosen(),
        "cell": hint.chosen().cell(),
        "unflagsFirst": hint.unflags_first(),
        "guess": reason.is_guess(),
        "reason": reason.to_string(),
        "words": hint_in_words(hint),
        "pattern": reason.pattern().map(Pattern::name),
        "proof": Value::from_iter(proof.iter().enumerate().map(deduction)),
        "firstTold": proof.len() - reason.told().len(),
    })
}

fn time_limit(arguments: &Arguments) -> Result<Option<Duration>, Failure> {
    let duration = |milliseconds: f64| {
        Duration::try_from_secs_f64(milliseconds / 1e3)
            .map_err(|why| wrong(format_args!("timeLimit: {why}")))
    };
    arguments.number("timeLimit")?.map(duration).transpose()
}

/// What concerns cells follows the JSON, which is far quicker: three lists of rows and columns that each end in a zero,
/// and then the chances as doubles.
fn analyze(mut setup: demine_core::Setup, arguments: &Arguments, reply: &mut Reply) -> Outcome {
    #[derive(Serialize)]
    struct Described<'a> {
        #[serde(flatten)]
        analysis: AnalysisJson<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        words: Option<Value>,
    }
    let density = match arguments.values["density"].as_str() {
        Some("usual") => setup
            .mines
            .is_none()
            .then(|| Density::usual(&setup.position)),
        _ => arguments
            .number("density")?
            .map(Density::new)
            .transpose()
            .map_err(wrong)?,
    };
    setup.mines.take_if(|_| density.is_some());
    let options = Options::default()
        .level(arguments.named("level")?.unwrap_or_default())
        .density(density)
        .time_limit(time_limit(arguments)?)
        .best_step(arguments.is_on("best")?.unwrap_or(true))
        .trust_flags(arguments.is_on("trustFlags")?.unwrap_or(false))
        .candidates(arguments.count("candidates")?.unwrap_or(0))
        // More than this would not fit into the memory of wasm32.
        .budget(Budget::times(
            arguments.count("budget")?.unwrap_or(1).min(2),
        ));
    let analysis = &setup.analyze(options).map_err(|impossible| {
        let mut failure = Failure::from(impossible);
        if let Impossible::Clue { cell, .. } = impossible {
            failure.0["cell"] = json!(cell);
        }
        failure
    })?;
    for cells in [
        analysis.safe(),
        analysis.certain_mines(),
        analysis.wrong_flags(),
    ] {
        let lines = cells
            .iter()
            .flat_map(|cell| [cell.row() as u8, cell.col() as u8]);
        reply.with_bytes(lines.chain([0]))?;
    }
    let chances = analysis.probabilities().unwrap_or_default();
    reply.with_bytes(bytemuck::cast_slice(chances).iter().copied())?;
    let words = (arguments.is_on("words")? == Some(true)).then(|| {
        in_words(
            Findings {
                position: &setup.position,
                analysis,
            },
            setup.rules,
        )
    });
    reply.with(&Described {
        analysis: AnalysisJson::without_cells(analysis),
        words,
    })
}

fn in_words(findings: Findings, rules: Rules) -> Value {
    let label = |cell| match findings.about(cell) {
        CellFinding::Risky(chance) => percent(chance, 0),
        _ => String::new(),
    };
    json!({
        "summary": sentence(findings.summary()),
        "best": findings.advice().map(|advice| format!("Best: {advice}.")),
        "winning": findings.chance_of_winning().map(|(_, words)| words),
        "candidates": Value::from_iter(findings.candidates().map(sentence)),
        "caveat": (rules == Rules::NoGuess).then_some(NOGUESS_CHANCES),
        "labels": Value::from_iter(findings.position.size().cells().map(label)),
    })
}
