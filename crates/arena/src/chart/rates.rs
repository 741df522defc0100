//! Each bot's win rate, as a dot on its interval.

use demine_core::drawing::axis::Axis;
use demine_core::drawing::canvas::{Anchor, Canvas, FIGURES, PLOT, ROW};
use demine_core::drawing::svg::{ACCENT, Colour, FAINT_INK};
use demine_core::text::percent;

use crate::results::BotSummary;
use crate::results::figures::rate_interval;

/// The colours and the meanings of plain results and of adjusted ones.
pub const KEY: [(Colour, &str); 2] = [
    (FAINT_INK, "as played"),
    (ACCENT, "with the luck taken out"),
];
/// The height of each estimate, of which a bot has one or two.
const LINE: f64 = 14.0;

struct RateMark {
    rate: f64,
    interval: [f64; 2],
    colour: Colour,
}

/// A figure, and its interval.
type Estimate = (f64, [f64; 2]);

pub fn draw_bots(canvas: &mut Canvas, bots: &[&BotSummary]) {
    let title = match bots[0].problems {
        Some(_)
            if bots
                .iter()
                .flat_map(|bot| &bot.problems)
                .any(|exam| exam.estimated > 0) =>
        {
            "Mean cost, partly estimated, with its 95% interval"
        }
        Some(_) => "Mean cost, with its 95% interval",
        None => "Win rate, with its 95% interval",
    };
    draw(
        canvas,
        title,
        &Vec::from_iter(bots.iter().map(|bot| (bot.name.as_str(), estimates(bot)))),
    );
}

/// Draws a row for each of `bots`, with its plain estimate and any adjusted one.
pub fn draw(canvas: &mut Canvas, title: &str, bots: &[(&str, Vec<Estimate>)]) {
    let mark = |(&(rate, interval), (colour, _))| RateMark {
        rate,
        interval,
        colour,
    };
    let rows = Vec::from_iter(
        bots.iter()
            .map(|(_, estimates)| Vec::from_iter(estimates.iter().zip(KEY).map(mark))),
    );
    let lines = rows.iter().map(Vec::len).max().unwrap_or(1);
    let row_height = ROW + LINE * (lines - 1) as f64;
    let axis = Axis::percent(rows.iter().flatten().flat_map(|mark| mark.interval), PLOT);
    canvas.title(title);
    let height = row_height * bots.len() as f64;
    let top = canvas.plot(height, axis, |tick| axis.points(tick) + "%");
    for (place, ((name, _), marks)) in bots.iter().zip(&rows).enumerate() {
        let middle = top + row_height * (place as f64 + 0.5);
        canvas.name(middle, name);
        for (line, mark) in marks.iter().enumerate() {
            let offset = LINE * (line as f64 - (marks.len() - 1) as f64 / 2.0);
            mark.draw(canvas, axis, middle + offset);
        }
    }
    if lines > 1 {
        canvas.legend(KEY);
    }
}

fn estimates(bot: &BotSummary) -> Vec<Estimate> {
    let review = bot.review.as_ref();
    let adjusted = review.and_then(|found| found.adjusted_win_rate.zip(found.adjusted_ci95));
    let in_exam = bot
        .problems
        .as_ref()
        .map(|exam| (exam.all.mean_cost, exam.all.ci95));
    std::iter::once(in_exam.unwrap_or((bot.win_rate, bot.ci95)))
        .chain(adjusted)
        .collect()
}

impl RateMark {
    fn draw(&self, canvas: &mut Canvas, axis: Axis, middle: f64) {
        let colour = self.colour;
        canvas.bar(
            self.interval.map(|end| axis.place(end)),
            middle,
            3.0,
            colour,
        );
        canvas.element(format_args!(
            r#"<circle cx="{:.1}" cy="{middle:.1}" r="3.5" fill="{colour}"/>"#,
            axis.place(self.rate)
        ));
        let figures = format!(
            "{} ({})",
            percent(self.rate, 2),
            rate_interval(self.interval)
        );
        canvas.text((FIGURES, middle), Anchor::Start, colour, &figures);
    }
}
