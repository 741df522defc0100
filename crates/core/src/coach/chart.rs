//! A history as an SVG picture: the speed of each win, and the time that each topic takes.

use super::history::History;
use crate::drawing::axis::Axis;
use crate::drawing::canvas::{Anchor, Canvas, FIGURES, PLOT, ROW};
use crate::drawing::svg::{ACCENT, FAINT_INK, GREY, INK};
use crate::text::count;

const HEIGHT: f64 = 200.0;
/// Of more wins, only every so many get a dot.
const MOST_DOTS: usize = 1_000;
/// The line is the mean of a run of wins, which is this share of all.
const RUNS: usize = 8;

impl History {
    /// The trend and the time for each topic, as a picture.
    pub fn to_svg(&self) -> String {
        let totals = self.totals();
        let heading = format!(
            "{}: {} won, {} lost",
            count(totals.games, "game"),
            totals.won,
            totals.lost
        );
        let days = self
            .days()
            .map(|(first, last)| format!("{first} to {last}"));
        let mut canvas = Canvas::new("Minesweeper games", &heading, &days.unwrap_or_default());
        self.draw_speeds(&mut canvas);
        self.draw_topics(&mut canvas);
        canvas.finish()
    }

    fn draw_speeds(&self, canvas: &mut Canvas) {
        let (wins, boards) = (self.wins(), self.boards());
        let (Some(first), Some(last)) = (wins.first(), wins.last()) else {
            return;
        };
        canvas.title(&format!(
            "3BV/s of each win on {}, in the order of play",
            boards[0].0
        ));
        let top = canvas.extend(HEIGHT + 2.0 * ROW) + ROW / 2.0;
        let fastest = wins.iter().map(|win| win.1).fold(0.0, f64::max);
        let (up, [left, right]) = (
            Axis::exact([0.0, 1.05 * fastest], 0.01, [top + HEIGHT, top]),
            [3.0 * ROW, FIGURES + 7.0 * ROW],
        );
        for tick in up.ticks() {
            canvas.grid_line((left, up.place(tick)), (right, up.place(tick)));
            canvas.text(
                (left - ROW / 2.0, up.place(tick)),
                Anchor::End,
                FAINT_INK,
                &format!("{tick:.2}"),
            );
        }
        canvas.text(
            (left, top + HEIGHT + ROW),
            Anchor::Start,
            FAINT_INK,
            &first.0.to_string(),
        );
        canvas.text(
            (right, top + HEIGHT + ROW),
            Anchor::End,
            FAINT_INK,
            &last.0.to_string(),
        );
        let across = |place: f64| left + (right - left) * (place + 0.5) / wins.len() as f64;
        let shown = (0..wins.len()).step_by(wins.len().div_ceil(MOST_DOTS));
        for index in shown.clone() {
            let (x, y) = (across(index as f64), up.place(wins[index].1));
            canvas.element(format_args!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{FAINT_INK}" opacity="0.5"/>"#
            ));
        }
        let run = wins.len() / RUNS;
        if run > 1 {
            let point = |start: usize| {
                let mean = wins
                    .get(start..start + run)?
                    .iter()
                    .map(|win| win.1)
                    .sum::<f64>()
                    / run as f64;
                Some(format!(
                    "{:.1},{:.1} ",
                    across(start as f64 + (run - 1) as f64 / 2.0),
                    up.place(mean)
                ))
            };
            let points = String::from_iter(shown.filter_map(point));
            canvas.element(format_args!(
                r#"<polyline points="{points}" fill="none" stroke="{ACCENT}" stroke-width="2"/>"#
            ));
            canvas.legend([
                (GREY, "a win"),
                (ACCENT, &format!("the mean of {run} in a row")),
            ]);
        }
        if let Some(words) = self.trend_in_words() {
            let middle = canvas.extend(ROW) + ROW / 2.0;
            canvas.remark(middle, &words);
        }
    }

    fn draw_topics(&self, canvas: &mut Canvas) {
        let found = self.tally().topics().filter(|(_, tally)| tally.count > 0);
        let found =
            Vec::from_iter(found.map(|(topic, tally)| {
                (topic, tally, tally.time.as_secs_f64() / tally.count as f64)
            }));
        let Some(longest) = found.iter().map(|one| one.2).reduce(f64::max) else {
            return;
        };
        canvas.title("Seconds for each pattern, on average");
        let axis = Axis::exact([0.0, longest], 0.1, PLOT);
        let top = canvas.plot(ROW * found.len() as f64, axis, |tick| format!("{tick:.1}"));
        for (row, (topic, tally, each)) in found.into_iter().enumerate() {
            let middle = top + ROW * (row as f64 + 0.5);
            canvas.name(middle, topic.name());
            canvas.bar([PLOT[0], axis.place(each)], middle, ROW / 2.0, ACCENT);
            canvas.text(
                (FIGURES, middle),
                Anchor::Start,
                INK,
                &format!(
                    "{}, {}",
                    count(tally.count, "time"),
                    count(tally.errors, "error")
                ),
            );
        }
    }
}
