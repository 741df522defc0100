//! A proof in words, on one line.
//!
//! Each deduction but the last finds mines, and gets a clause. In a long proof, which is nearly always
//! one that adds up all the mines of a board, the routine ones are counted instead.

use std::fmt::{self, Display, Formatter};

use super::deduction::Deduction;
use super::inference::number_of;
use crate::Cell;
use crate::solver::knowledge::View;
use crate::text::count;

/// The most clauses before the last. A clue has at most seven mines around a safe cell, so a proof by
/// single clues is always told in full.
const MOST_CLAUSES: usize = 7;
/// In a longer proof, the most deductions from several clues that keep a clause of their own.
const MOST_HARD_CLAUSES: usize = 3;
/// The most clues, or mines, that a clause names.
const MOST_NAMED: usize = 12;

/// What a proof says of the move's cell.
#[derive(Clone, Copy)]
pub enum ProvedAs {
    Safe,
    Mine,
}

/// Displays as the words for a proof.
pub struct Telling<'a> {
    lead_up: &'a [Deduction],
    last: &'a Deduction,
    outcome: ProvedAs,
    view: View<'a>,
}

impl<'a> Telling<'a> {
    pub fn new(proof: &'a [Deduction], outcome: ProvedAs, view: View<'a>) -> Self {
        let (last, lead_up) = proof.split_last().expect("a proof has a deduction");
        Self {
            lead_up,
            last,
            outcome,
            view,
        }
    }

    fn clauses(&self) -> Vec<String> {
        if self.lead_up.len() <= MOST_CLAUSES {
            return Vec::from_iter(self.lead_up.iter().map(|one| self.clause(one)));
        }
        // One clue finds mines without knowing of any others, so these may come first.
        let (plain, hard): (Vec<_>, Vec<_>) =
            (self.lead_up.iter()).partition(|one| one.single_clue().is_some());
        let (counted, told) = match hard.len() {
            0..=MOST_HARD_CLAUSES => (&[][..], &hard[..]),
            _ => (&hard[..], &[][..]),
        };
        let mines_of = |all: &[&Deduction]| all.iter().map(|one| one.mines.len()).sum::<usize>();
        let mut clauses = Vec::new();
        match plain[..] {
            [] => {}
            [one] => clauses.push(self.clause(one)),
            _ => clauses.push(format!(
                "{} numbers, each on its own, force {} mines",
                plain.len(),
                mines_of(&plain)
            )),
        }
        if !counted.is_empty() {
            clauses.push(format!(
                "{} groups of numbers force {} {}",
                counted.len(),
                mines_of(counted),
                if plain.is_empty() { "mines" } else { "more" }
            ));
        }
        clauses.extend(told.iter().map(|one| self.clause(one)));
        clauses
    }

    fn clause(&self, deduction: &Deduction) -> String {
        let subject = self.subject(deduction);
        let object = match deduction.mines.len() {
            1 => "a mine",
            _ => "mines",
        };
        let size = self.view.position().size();
        let (seen, beyond): (Vec<Cell>, Vec<Cell>) = deduction
            .mines
            .iter()
            .partition(|&&mine| size.contains(mine));
        let mut places = named(&seen, "more", ToString::to_string);
        places.extend(
            (!beyond.is_empty()).then(|| format!("{} beyond the cut", count(beyond.len(), "cell"))),
        );
        let places = listed(places);
        format!("{subject} force{} {object} at {places}", ending(deduction))
    }

    /// The clues of a deduction, and the total if it uses that.
    fn subject(&self, deduction: &Deduction) -> String {
        let mut parts = named(&deduction.clues, "more numbers", |&clue| {
            format!("the {} at {clue}", number_of(clue, self.view))
        });
        if deduction.total {
            parts.push(format!("the mine total of {}", self.view.mines()));
        }
        listed(parts)
    }
}

impl Display for Telling<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.clauses()[..] {
            [] => {}
            [clause] => write!(f, "{clause}, so ")?,
            clauses => write!(f, "{}; so ", clauses.join("; "))?,
        }
        f.write_str(&self.subject(self.last))?;
        let ending = ending(self.last);
        match (self.last.single_clue(), self.outcome) {
            (Some(_), ProvedAs::Safe) => f.write_str(" has all its mines"),
            (Some(_), ProvedAs::Mine) => f.write_str(" has no other place for its mines"),
            (None, ProvedAs::Safe) => write!(f, " leave{ending} no room for a mine here"),
            (None, ProvedAs::Mine) => write!(f, " force{ending} a mine here"),
        }
    }
}

/// The ending of a verb whose subject is what `deduction` uses.
fn ending(deduction: &Deduction) -> &'static str {
    match deduction.clues.len() + usize::from(deduction.total) {
        1 => "s",
        _ => "",
    }
}

/// The names of `items`, or if they are too many the first names and the number of `others`.
fn named<T>(items: &[T], others: &str, name: impl Fn(&T) -> String) -> Vec<String> {
    if items.len() <= MOST_NAMED {
        return items.iter().map(name).collect();
    }
    let (first, rest) = items.split_at(MOST_NAMED / 2);
    let rest = format!("{} {others}", rest.len());
    first.iter().map(name).chain([rest]).collect()
}

/// As in "this, that and the other".
fn listed(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() {
        return last;
    }
    format!("{} and {last}", parts.join(", "))
}
