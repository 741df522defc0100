//! What the coach says of one game, and of many.

use std::io::{self, Write};

use demine::coach::{History, Pace, Tally, Totals};
use demine::replay::Replay;
use demine_core::text::{Table, TableStyle, count};

/// Beyond these, the rarer kinds of board are left out.
const MOST_BOARDS: usize = 6;

pub fn write_pace(replay: &Replay, pace: &Pace, out: &mut impl Write) -> io::Result<()> {
    if !pace.pauses().is_empty() {
        writeln!(out, "\nThe longest pauses:")?;
    }
    for pause in pace.pauses() {
        let (seconds, number, chosen) = (
            pause.time.as_secs_f64(),
            pause.index + 1,
            replay.moves()[pause.index].chosen,
        );
        writeln!(
            out,
            "{seconds:>7.2} s before move {number}, {chosen}: {} was waiting",
            pause.topic.in_words()
        )?;
    }
    write_tally(pace.tally(), "this game", out)
}

pub fn write_history(history: &History, style: TableStyle, out: &mut impl Write) -> io::Result<()> {
    let (
        Totals {
            games,
            won,
            aided,
            lost,
            ..
        },
        streaks,
    ) = (history.totals(), history.streaks());
    let days = history
        .days()
        .map(|(first, last)| format!(" from {first} to {last}"));
    let aided = (aided > 0).then(|| format!(", {aided} of them with help or on a known board"));
    writeln!(
        out,
        "\n{}{}: {won} won{}, and {lost} lost.",
        count(games, "game"),
        days.unwrap_or_default(),
        aided.unwrap_or_default()
    )?;
    history
        .notes()
        .iter()
        .try_for_each(|note| writeln!(out, "{note}"))?;
    if history.days().is_some() {
        writeln!(
            out,
            "The longest streak of wins is {}, and the current one {}.",
            streaks.longest, streaks.current
        )?;
    }
    let (boards, trend) = (history.boards(), history.trend());
    write!(
        out,
        "\n{}",
        totals_table("board", boards.iter().take(MOST_BOARDS).cloned(), style)
    )?;
    if trend.len() > 1 {
        let periods = trend
            .iter()
            .map(|period| (period.first_day.to_string(), period.totals));
        write!(
            out,
            "\n{}",
            totals_table(&format!("{}, from", boards[0].0), periods, style)
        )?;
    }
    history
        .trend_in_words()
        .iter()
        .try_for_each(|words| writeln!(out, "\n{words}"))?;
    match style {
        TableStyle::Text => write_tally(history.tally(), "these games", out),
        _ => history
            .tally()
            .advice()
            .iter()
            .try_for_each(|advice| writeln!(out, "\n{advice}")),
    }
}

fn totals_table(
    title: &str,
    rows: impl Iterator<Item = (String, Totals)>,
    style: TableStyle,
) -> String {
    let figure =
        |figure: Option<f64>| figure.map_or("-".to_owned(), |figure| format!("{figure:.2}"));
    let row = |(name, totals): (String, Totals)| {
        let counts = [totals.games, totals.won, totals.lost].map(|count| count.to_string());
        let figures = [
            totals.best_time.map(|time| time.as_secs_f64()),
            totals.speed,
        ]
        .map(figure);
        Vec::from_iter([name].into_iter().chain(counts).chain(figures))
    };
    Table::new(1, [title, "games", "won", "lost", "best time", "3BV/s"])
        .styled(style)
        .of(&Vec::from_iter(rows.map(row)))
}

fn write_tally(tally: &Tally, games: &str, out: &mut impl Write) -> io::Result<()> {
    if tally.topics().next().is_none() {
        return Ok(());
    }
    write!(out, "\n{}", tally.table())?;
    let wasted = tally.wasted_in_words();
    writeln!(
        out,
        "\nWasted clicks:{}",
        if wasted.is_empty() { " none" } else { "" }
    )?;
    wasted
        .iter()
        .try_for_each(|kind| writeln!(out, "  {kind}"))?;
    writeln!(out)?;
    match &tally.advice()[..] {
        [] => writeln!(
            out,
            "Nothing in {games} stands out clearly enough to say what to practise."
        ),
        advice => advice
            .iter()
            .try_for_each(|advice| writeln!(out, "{advice}")),
    }
}
