//! A summary as people read it.

use std::fmt::{self, Display, Formatter};

use demine_core::text::{Table, TableStyle, count};

use super::limits::differences;
use super::summary::{BotSummary, Missing, PairSummary, SprtSummary};
use super::{Cost, Summary};
use crate::results::figures::{
    estimate_cells, estimate_titles, lead, lead_interval, or_dash, p_value, write_table,
};
use crate::stats::SprtVerdict;
use crate::{Outcome, with_quoted_lines};

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.conditions(), self.subheading())?;
        write!(f, "\n{}", self.ranking(TableStyle::Text))?;
        let has_redone = self.bots.iter().any(|bot| bot.redone > 0);
        let has_retries = self.settings.retries != Some(0);
        let titles = std::iter::once("bot".to_owned())
            .chain(Outcome::ALL.map(|outcome| match outcome {
                Outcome::Won if self.settings.problems => "solved".to_owned(),
                Outcome::Lost if self.settings.problems => "missed".to_owned(),
                _ => outcome.to_string(),
            }))
            .chain(has_retries.then(|| "retries".to_owned()))
            .chain(has_redone.then(|| "redone".to_owned()));
        write_table(
            f,
            1,
            titles,
            self.ranked().map(|bot| bot.counts(has_retries, has_redone)),
        )?;
        let titles = [
            "a",
            "b",
            "games",
            "only a",
            "only b",
            "a - b",
            "95% interval",
            "p",
        ];
        match self.settings.problems {
            true => self.write_exam(f)?,
            false => write_table(f, 2, titles, self.pairs.iter().map(PairSummary::row))?,
        }
        self.write_review(f)?;
        if let Some((test, pair)) = self.sprt.as_ref().zip(self.pairs.first()) {
            test.write(f, pair)?;
        }
        match &self.run {
            Some(cost) => write!(f, "\n{cost}\n"),
            // A run tells of faults as they happen.
            None => self.bots.iter().try_for_each(|bot| bot.write_notes(f)),
        }
    }
}

impl Summary {
    /// The first table: the bots, the best first.
    pub fn ranking(&self, style: TableStyle) -> String {
        let [games, wins, score, speed] = match self.settings.problems {
            true => ["problems", "solved", "mean cost", "problems/s"],
            false => ["games", "wins", "win rate", "games/s"],
        };
        let time = if style == TableStyle::Csv {
            "ms/move"
        } else {
            "time/move"
        };
        let titles = [
            ["bot", games, wins].map(String::from).to_vec(),
            estimate_titles(score, style),
            [time, speed, "rank"].map(String::from).to_vec(),
            self.caveats(style)
                .iter()
                .map(|&title| title.to_owned())
                .collect(),
        ];
        let row = |bot: &BotSummary| {
            let counts = [
                bot.faults(),
                bot.problems.as_ref().map_or(0, |exam| exam.estimated),
            ];
            let counts = counts
                .iter()
                .take(self.caveats(style).len())
                .map(u64::to_string);
            Vec::from_iter(bot.rates(style).into_iter().chain(counts))
        };
        Table::new(1, titles.concat())
            .styled(style)
            .of(&Vec::from_iter(self.ranked().map(row)))
    }

    /// The columns for what only a report in text tells below its ranking.
    fn caveats(&self, style: TableStyle) -> &'static [&'static str] {
        match style {
            TableStyle::Text => &[],
            _ if self.settings.problems => &["faults", "estimated costs"],
            _ => &["faults"],
        }
    }

    /// The lines under the settings: how many games there are, and any limits in which the logs differ.
    pub(crate) fn subheading(&self) -> String {
        let limits = (self.bots.iter()).filter_map(|bot| Some((&*bot.name, bot.limits.as_ref()?)));
        format!("{}\n{}", self.extent(), differences(&self.settings, limits))
    }
}

impl BotSummary {
    fn rates(&self, style: TableStyle) -> Vec<String> {
        let in_exam = self
            .problems
            .as_ref()
            .map(|exam| (exam.all.mean_cost, exam.all.ci95));
        let score = (self.games > 0).then(|| in_exam.unwrap_or((self.win_rate, self.ci95)));
        let speed = match style {
            TableStyle::Csv => [self.ms_per_move, self.games_per_second].map(|figure| {
                figure
                    .map(|figure| format!("{figure:.6}"))
                    .unwrap_or_default()
            }),
            _ => [
                self.ms_per_move.map(duration),
                self.games_per_second.map(three_digits),
            ]
            .map(or_dash),
        };
        let counts = vec![
            self.name.clone(),
            self.games.to_string(),
            self.wins.to_string(),
        ];
        [
            counts,
            estimate_cells(score, style),
            speed.to_vec(),
            vec![self.rank.to_string()],
        ]
        .concat()
    }

    fn counts(&self, with_retries: bool, with_redone: bool) -> Vec<String> {
        let retries = with_retries.then_some(&self.retries);
        let counts = self
            .results
            .values()
            .chain(retries)
            .chain(with_redone.then_some(&self.redone))
            .map(u64::to_string);
        std::iter::once(self.name.clone()).chain(counts).collect()
    }

    fn write_notes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let missing = self
            .missing
            .as_ref()
            .filter(|missing| !missing.is_nothing());
        if missing.is_some() || !self.first_faults.is_empty() {
            writeln!(f)?;
        }
        if let Some(missing) = missing {
            writeln!(f, "{}: {missing}", self.name)?;
        }
        self.first_faults.iter().try_for_each(|fault| {
            writeln!(
                f,
                "{}, {}",
                self.name,
                with_quoted_lines(&fault.to_string(), "    ")
            )
        })
    }
}

impl Display for Missing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let stretch = |&[first, last]: &[u64; 2]| {
            if first == last {
                first.to_string()
            } else {
                format!("{first}-{last}")
            }
        };
        let stretches: Vec<_> = self.ranges.iter().map(stretch).collect();
        write!(
            f,
            "{} missing: {}",
            count(self.games, "game"),
            stretches.join(", ")
        )?;
        f.write_str(if self.is_abridged() { ", ..." } else { "" })
    }
}

impl PairSummary {
    fn row(&self) -> Vec<String> {
        vec![
            self.a.clone(),
            self.b.clone(),
            self.games.to_string(),
            self.only_a.to_string(),
            self.only_b.to_string(),
            lead(self.difference),
            lead_interval(self.ci95),
            p_value(self.p_value),
        ]
    }
}

impl SprtSummary {
    fn write(&self, f: &mut Formatter<'_>, pair: &PairSummary) -> fmt::Result {
        let scores = if self.adjusted {
            ", on adjusted scores"
        } else {
            ""
        };
        write!(f, "\nSPRT with a {}-point margin{scores}: ", self.margin)?;
        match self.better {
            Some(SprtVerdict::A) => write!(f, "{} is better", pair.a)?,
            Some(SprtVerdict::B) => write!(f, "{} is better", pair.b)?,
            Some(SprtVerdict::Neither) => write!(f, "neither bot leads by the margin")?,
            None => write!(f, "undecided")?,
        }
        let ([for_a, for_b], [low, high]) = (self.llr, self.bounds);
        writeln!(
            f,
            " (LLR {for_a:.2} for a, {for_b:.2} for b; bounds {low:.2}, {high:.2})"
        )
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (games, jobs) = (count(self.games, "game"), count(self.jobs as u64, "job"));
        write!(
            f,
            "This run played {games} on {jobs} in {:.2} s, ",
            self.seconds
        )?;
        write!(f, "with {:.2} s of CPU time.", self.cpu_seconds)
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

fn duration(milliseconds: f64) -> String {
    match milliseconds {
        ..1.0 => format!("{} us", three_digits(milliseconds * 1e3)),
        _ => format!("{} ms", three_digits(milliseconds)),
    }
}
