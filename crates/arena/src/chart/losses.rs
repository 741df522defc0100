//! The games that each bot did not win, as a bar that is split by cause.

use demine_core::drawing::axis::Axis;
use demine_core::drawing::canvas::{Anchor, Canvas, FIGURES, PLOT, ROW};
use demine_core::drawing::svg::{Colour, FAINT_INK, GREY, HEAT, INK};
use demine_core::review::Verdict;

use crate::Outcome;
use crate::log::NamedVerdict;
use crate::results::BotSummary;

#[derive(Clone, Copy)]
enum LossCause {
    /// A step with this verdict hit a mine.
    Step(Verdict),
    /// The game ended so, and no verdict says more.
    Other(Outcome),
}

const CAUSES: [(LossCause, Colour, &str); 9] = [
    (LossCause::Step(Verdict::BestGuess), HEAT[1], "best guess"),
    (LossCause::Step(Verdict::WorseGuess), HEAT[2], "worse guess"),
    (
        LossCause::Step(Verdict::NeedlessGuess),
        HEAT[3],
        "needless guess",
    ),
    (LossCause::Step(Verdict::KnownMine), HEAT[4], "known mine"),
    (LossCause::Other(Outcome::Lost), GREY, "hit a mine"),
    (LossCause::Other(Outcome::Resigned), FAINT_INK, "resigned"),
    (
        LossCause::Other(Outcome::Timeout),
        Colour([0x5f, 0xb3, 0xb8]),
        "timeout",
    ),
    (LossCause::Other(Outcome::Crash), INK, "crash"),
    (
        LossCause::Other(Outcome::Illegal),
        Colour([0x8e, 0x6f, 0xd8]),
        "illegal",
    ),
];

impl LossCause {
    fn games_of(self, bot: &BotSummary) -> u64 {
        let review = bot.review.as_ref();
        match self {
            Self::Step(verdict) => review
                .and_then(|found| found.losses.as_ref())
                .map_or(0, |losses| losses[&NamedVerdict(verdict)]),
            Self::Other(outcome) => review
                .and_then(|found| found.unrated_losses)
                .filter(|_| outcome == Outcome::Lost)
                .unwrap_or(bot.results[&outcome]),
        }
    }
}

pub fn draw(canvas: &mut Canvas, bots: &[&BotSummary]) {
    if bots.iter().all(|bot| bot.wins == bot.games) {
        return canvas.title("No game was lost");
    }
    let shares = bots.iter().map(|bot| 1.0 - bot.win_rate);
    let axis = Axis::percent(shares.chain([0.0]), PLOT);
    canvas.title("Losses by cause, as a share of all games");
    let top = canvas.plot(ROW * bots.len() as f64, axis, |tick| {
        axis.points(tick) + "%"
    });
    for (place, bot) in bots.iter().enumerate() {
        let middle = top + ROW * (place as f64 + 0.5);
        canvas.name(middle, &bot.name);
        let mut before = 0;
        for (cause, colour, _) in CAUSES {
            let after = before + cause.games_of(bot);
            if after > before {
                let ends = [before, after].map(|games| axis.place(games as f64 / bot.games as f64));
                canvas.bar(ends, middle, 14.0, colour);
            }
            before = after;
        }
        let figures = format!("{} of {}", bot.games - bot.wins, bot.games);
        canvas.text((FIGURES, middle), Anchor::Start, FAINT_INK, &figures);
    }
    let happened = CAUSES
        .into_iter()
        .filter(|(cause, ..)| bots.iter().any(|bot| cause.games_of(bot) > 0));
    canvas.legend(happened.map(|(_, colour, meaning)| (colour, meaning)));
}
