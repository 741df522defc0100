//! The limits that each bot played under, in logs that do not all have the same.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::log::Conditions;

/// The limits of all the logs that name one bot.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LimitsMet {
    movetime_ms: BTreeSet<u64>,
    retries: BTreeSet<u32>,
}

impl LimitsMet {
    pub fn add(&mut self, conditions: &Conditions) {
        self.movetime_ms.extend(conditions.movetime_ms);
        self.retries.extend(conditions.retries);
    }
}

/// A line for each limit in which the logs differ, as `shared` tells, with what each bot had.
pub fn differences<'a>(
    shared: &Conditions,
    bots: impl Iterator<Item = (&'a str, &'a LimitsMet)> + Clone,
) -> String {
    let line = |limits: &str, had: fn(&LimitsMet) -> String| {
        let each = bots
            .clone()
            .map(|(name, met)| format!("{name} had {}", had(met)));
        let each = each.collect::<Vec<_>>().join("; ");
        format!("The logs' {limits} differ: {each}\n")
    };
    let mut lines = String::new();
    if shared.movetime_ms.is_none() {
        lines += &line("movetimes", |met| list(&met.movetime_ms) + " ms");
    }
    if shared.retries.is_none() {
        lines += &line("retries", |met| list(&met.retries));
    }
    lines
}

fn list(values: &BTreeSet<impl ToString>) -> String {
    let values: Vec<_> = values.iter().map(ToString::to_string).collect();
    values.join(" and ")
}
