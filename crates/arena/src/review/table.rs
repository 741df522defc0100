//! What reviews add to a summary, as people read it.

use std::fmt::{self, Formatter};

use demine_core::review::Verdict;
use demine_core::text::{count, percent};

use super::summary::{BotReview, ByVerdict};
use crate::results::Summary;
use crate::results::figures::{lead, lead_interval, or_dash, rate_interval, write_table};

impl Summary {
    pub(crate) fn write_review(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.reviews().next().is_none() {
            return Ok(());
        }
        let steps = self.verdict_rows(|review| review.steps.as_ref().zip(review.unrated_steps));
        write_verdicts(f, "steps of", steps)?;
        let losses = self.verdict_rows(|review| review.losses.as_ref().zip(review.unrated_losses));
        write_verdicts(f, "losses of", losses)?;
        let titles = [
            "bot",
            "adjusted",
            "95% interval",
            "gain",
            "cleared",
            "costliest mistakes in games",
        ];
        write_table(f, 1, titles, self.reviews().map(bot_row))?;
        self.write_adjusted_pairs(f)?;
        let missed = self.reviews().flat_map(|(name, review)| {
            review
                .mistakes_by_pattern
                .iter()
                .flatten()
                .map(|(topic, mistakes)| {
                    vec![name.to_owned(), topic.0.to_string(), mistakes.to_string()]
                })
        });
        write_table(f, 2, ["bot", "overlooked", "mistakes"], missed)?;
        self.write_gaps(f)
    }

    fn verdict_rows<'a>(
        &'a self,
        counts: fn(&BotReview) -> Option<(&ByVerdict, u64)>,
    ) -> Vec<VerdictRow<'a>> {
        let row = |(name, review): (&'a str, &'a BotReview)| {
            counts(review).map(|(rated, unrated)| VerdictRow {
                name,
                rated,
                unrated,
            })
        };
        self.reviews().filter_map(row).collect()
    }

    fn write_adjusted_pairs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.pairs.iter().filter_map(|pair| {
            let review = pair.review.as_ref()?;
            Some(vec![
                pair.a.clone(),
                pair.b.clone(),
                lead(review.adjusted_difference?),
                lead_interval(review.adjusted_ci95?),
                gain(review.adjusted_gain?),
            ])
        });
        let titles = ["a", "b", "adjusted a - b", "95% interval", "gain"];
        write_table(f, 2, titles, rows)
    }

    /// Says why figures are missing.
    fn write_gaps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut notes: Vec<_> = self.reviews().filter_map(note_on_moves).collect();
        if !self.settings.deals_evenly() {
            let why = "Luck cannot be taken out of noguess boards or a file's, \
                       where some layouts are likelier than others.";
            notes.push(why.to_owned());
        }
        if notes.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n{}", notes.join("\n"))
    }
}

struct VerdictRow<'a> {
    name: &'a str,
    rated: &'a ByVerdict,
    unrated: u64,
}

fn write_verdicts(f: &mut Formatter<'_>, title: &str, rows: Vec<VerdictRow<'_>>) -> fmt::Result {
    let any_unrated = rows.iter().any(|row| row.unrated > 0);
    let titles = std::iter::once(title.to_owned())
        .chain(Verdict::ALL.iter().copied().map(in_words))
        .chain(any_unrated.then(|| "unrated".to_owned()));
    let texts = rows.iter().map(|row| {
        let counts = row
            .rated
            .values()
            .chain(any_unrated.then_some(&row.unrated));
        std::iter::once(row.name.to_owned())
            .chain(counts.map(u64::to_string))
            .collect()
    });
    write_table(f, 1, titles, texts)
}

fn in_words(verdict: Verdict) -> String {
    verdict.name().replace('_', " ")
}

fn bot_row((name, review): (&str, &BotReview)) -> Vec<String> {
    let games = review.costliest_mistakes.as_ref().map(|mistakes| {
        let games: Vec<_> = mistakes.iter().map(|one| one.game.to_string()).collect();
        if games.is_empty() {
            "none".to_owned()
        } else {
            games.join(", ")
        }
    });
    vec![
        name.to_owned(),
        or_dash(review.adjusted_win_rate.map(|rate| percent(rate, 2))),
        or_dash(review.adjusted_ci95.map(rate_interval)),
        or_dash(review.adjusted_gain.map(gain)),
        or_dash(review.cleared.map(|share| percent(share, 2))),
        or_dash(games),
    ]
}

fn gain(factor: f64) -> String {
    format!("{factor:.1}x")
}

fn note_on_moves((name, review): (&str, &BotReview)) -> Option<String> {
    let games = review.unreviewed_games;
    (games > 0).then(|| match review.losses {
        Some(_) => format!(
            "{name}: the moves of {} were not kept, so only the games that it did not win are reviewed.",
            count(games, "win")
        ),
        None => format!(
            "{name}: the moves of {} were not kept, so it has no review.",
            count(games, "game")
        ),
    })
}
