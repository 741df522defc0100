//! One game in full, for a person.

use std::io::{self, Write};

use demine::coach::Pace;
use demine::replay::{PlayMode, Replay, ReplayReview};
use demine::review::{ReviewedStep, Verdict};
use demine::solver::Budget;
use demine_core::serialization::ReplayFigures;
use demine_core::text::{Table, count};
use demine_protocol::{BoardText, Look};

use super::coaching::write_pace;
use super::game::{ReviewedGame, file_name};

pub fn write(
    game: &ReviewedGame,
    budget: Budget,
    has_all_moves: bool,
    look: Look,
    out: &mut impl Write,
) -> io::Result<()> {
    let figures = &ReplayFigures::of(&game.replay, budget);
    write_title(game, figures, out)?;
    write_statistics(figures, out)?;
    let Some((review, pace)) = &game.review else {
        return Ok(());
    };
    write_verdicts(game.replay.mode(), review, pace, out)?;
    let (title, indices) = match has_all_moves {
        true => ("The moves:", (0..game.replay.moves().len()).collect()),
        false => (
            "The steps that were not proved safe, the costliest first:",
            unproved(&game.replay, review, pace),
        ),
    };
    let table = Table::new(0, [" move", "seconds"]);
    if !indices.is_empty() {
        write!(out, "\n{title}\n{}", table.head())?;
    }
    for index in indices {
        out.write_all(
            table
                .line(&move_row(&game.replay, review, index))
                .as_bytes(),
        )?;
    }
    write_loss(&game.replay, review, look, out)?;
    write_pace(&game.replay, pace, out)
}

fn write_title(
    game: &ReviewedGame,
    figures: &ReplayFigures,
    out: &mut impl Write,
) -> io::Result<()> {
    let format = format!("{} {}", figures.format.unwrap_or_default(), figures.version);
    let mut sources = vec![
        figures.player.as_str(),
        &figures.program,
        format.trim_end(),
        figures.date.as_deref().unwrap_or_default(),
    ];
    sources.retain(|source| !source.is_empty());
    writeln!(
        out,
        "{}: {}",
        file_name(&game.path, game.number),
        sources.join(", ")
    )?;
    let (size, mines) = (game.replay.layout().size(), count(figures.mines, "mine"));
    writeln!(
        out,
        "{size}, {mines}: {} after {:.3} s",
        game.result(),
        game.seconds()
    )?;
    let mut mismatches = figures.mismatches.iter();
    mismatches.try_for_each(|mismatch| writeln!(out, "warning: {mismatch}"))
}

fn write_statistics(figures: &ReplayFigures, out: &mut impl Write) -> io::Result<()> {
    let stats = &figures.statistics;
    let decimals = |ratio: Option<f64>| ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.3}"));
    let (openings, islands) = (
        count(stats.openings, "opening"),
        count(stats.islands, "island"),
    );
    let (solved, bbbv) = (stats.bbbv_solved, stats.bbbv);
    writeln!(
        out,
        "\n3BV         {solved} of {bbbv} solved; {openings}, {islands}"
    )?;

    let [speed, stnb, qg, rqp] = [
        stats.bbbv_per_second(),
        stats.stnb(),
        stats.qg(),
        stats.rqp(),
    ]
    .map(decimals);
    writeln!(
        out,
        "speed       3BV/s {speed}, STNB {stnb}, QG {qg}, RQP {rqp}"
    )?;

    let (clicks, effective) = (stats.clicks(), stats.effective_clicks);
    let (left, right, chords) = (stats.left, stats.right, count(stats.chord, "chord"));
    writeln!(
        out,
        "clicks      {clicks}: {left} left, {right} right, {chords}; {effective} effective"
    )?;

    let [ioe, correctness, throughput] =
        [stats.ioe(), stats.correctness(), stats.throughput()].map(decimals);
    writeln!(
        out,
        "efficiency  IOE {ioe}, correctness {correctness}, throughput {throughput}"
    )?;

    let fewest = (figures.min_clicks).map_or("past the budget".to_owned(), |clicks| {
        count(clicks, "click")
    });
    let (greedy, human, eight_way) = (figures.zini, figures.human_zini, figures.eight_way_zini);
    writeln!(
        out,
        "fewest      {fewest}; ZiNi {greedy}, human {human}, 8-way {eight_way}"
    )?;
    writeln!(out, "path        {:.1} pixels", stats.path)
}

fn write_verdicts(
    mode: PlayMode,
    review: &ReplayReview,
    pace: &Pace,
    out: &mut impl Write,
) -> io::Result<()> {
    let tell = |verdict: Option<Verdict>| match (review.review().count(verdict), verdict) {
        (0, _) => None,
        (steps, None) => Some(format!("{steps} past the budget")),
        (steps, Some(Verdict::Safe)) => Some(format!("{steps} safe")),
        (steps, Some(verdict)) => Some(count(steps, &verdict.name().replace('_', " "))),
    };
    let verdicts = Verdict::ALL.iter().copied().map(Some).chain([None]);
    match verdicts.filter_map(tell).collect::<Vec<_>>().join(", ") {
        counts if counts.is_empty() => writeln!(out, "steps       none")?,
        counts => writeln!(out, "steps       {counts}")?,
    }
    if let (clicks @ 2.., time) = pace.blind_clicks() {
        writeln!(
            out,
            "opening     {clicks} blind clicks in {:.2} s, which are left out below",
            time.as_secs_f64()
        )?;
    }
    let doubt = match mode {
        PlayMode::KnownBoard => "the player had seen this board before",
        PlayMode::Cheat => "a program or an undo helped the player",
        PlayMode::NoGuess => "the board was made to need no guess",
        PlayMode::Other(_) => "the program had rules of its own for guesses",
        _ => return Ok(()),
    };
    writeln!(out, "note: {doubt}, which the risks leave out of account")
}

/// After the blind clicks: the mistakes by their cost, and then the other steps that were not proved safe.
fn unproved(replay: &Replay, review: &ReplayReview, pace: &Pace) -> Vec<usize> {
    let is_other = |step: &ReviewedStep| {
        step.appraisal.verdict != Some(Verdict::Safe) && !step.appraisal.is_mistake()
    };
    let others =
        (0..replay.moves().len()).filter(|&index| review.of_move(index).is_some_and(is_other));
    review
        .mistakes()
        .into_iter()
        .chain(others)
        .filter(|&index| !pace.is_blind(index))
        .collect()
}

fn move_row(replay: &Replay, review: &ReplayReview, index: usize) -> [String; 3] {
    let (timed, step) = (replay.moves()[index], review.step_of(index));
    [
        (index + 1).to_string(),
        format!("{:.3}", timed.time.as_secs_f64()),
        step.map_or(timed.chosen.to_string(), |step| {
            format!("{}  # {}", timed.chosen, review.review().comment(step))
        }),
    ]
}

/// The board before the fatal move, and whether that had to be made.
fn write_loss(
    replay: &Replay,
    review: &ReplayReview,
    look: Look,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some((fatal, words)) = review
        .review()
        .fatal_step()
        .zip(review.review().loss_in_words())
    else {
        return Ok(());
    };
    let (number, mut playback) = (replay.moves().len(), replay.playback());
    playback.seek(number - 1);
    writeln!(
        out,
        "\nBefore move {number}, {}, which hit a mine:",
        fatal.chosen
    )?;
    BoardText::of_position(playback.position()).write(out, look)?;
    writeln!(out, "{words}")
}
