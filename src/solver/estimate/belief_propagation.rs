//! Chances for a position that is too hard to count, by loopy belief propagation.
//!
//! Each clue tells each of its cells how likely a mine is there, given what the cell's fellows have
//! heard from their other clues. A common prior is adjusted until the expected mines match the total.

use crate::solver::budget::Meter;
use crate::solver::count::{Chances, Marginals, uncertain};
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::Knowledge;

/// Messages that have not settled by then never do.
const ROUNDS: usize = 40;
/// No single message is allowed to be surer than these odds.
const SUREST: f64 = 1e6;

/// A position with estimated chances, none of which is certain.
#[derive(Debug)]
pub struct Estimate<'a> {
    known: &'a Knowledge,
    chances: Box<Chances>,
}

impl<'a> Estimate<'a> {
    /// Estimates a position on a board with `mines` in all.
    pub fn new(known: &'a Knowledge, mines: u32, meter: &Meter) -> Self {
        let (mut constraints, mut chances) = (Vec::new(), Box::<Chances>::default());
        known.list_constraints(&mut constraints);
        chances.gather(known, &constraints);
        propagate_beliefs(
            known,
            &constraints,
            mines - known.known_mines(),
            &mut chances,
            meter,
        );
        Self { known, chances }
    }

    pub fn marginals(&self) -> Marginals<'_> {
        Marginals::new(self.known, &self.chances)
    }
}

fn propagate_beliefs(
    known: &Knowledge,
    clues: &[Spot],
    mines: u32,
    chances: &mut Chances,
    meter: &Meter,
) {
    let cells = &chances.frontier.cells;
    // The product of the messages to each cell, as odds on a mine.
    let evidence = &mut chances.on_frontier;
    cells.iter().for_each(|&cell| evidence[cell] = 1.0);
    let mut messages = vec![[1.0; 8]; clues.len()];
    let (mines, unknown) = (f64::from(mines), f64::from(known.unknown_cells()));
    let odds_of = |mines: f64| (mines + 0.01) / (unknown - mines + 0.01);
    let chance = |odds: f64| odds / (1.0 + odds);
    let mut prior = odds_of(mines);
    for _ in 0..ROUNDS {
        for (&clue, sent) in clues.iter().zip(&mut messages) {
            send(known, clue, prior, sent, evidence);
        }
        let on_frontier: f64 = cells
            .iter()
            .map(|&cell| chance(prior * evidence[cell]))
            .sum();
        let expected = on_frontier + f64::from(chances.floating_cells) * chance(prior);
        prior = (prior * odds_of(mines) / odds_of(expected)).clamp(1.0 / SUREST, SUREST);
        if meter.is_late() {
            break;
        }
    }
    cells
        .iter()
        .for_each(|&cell| evidence[cell] = uncertain(chance(prior * evidence[cell])));
    chances.floating = uncertain(chance(prior));
}

/// Renews the messages of one clue, moving each only half way so that they settle.
fn send(known: &Knowledge, clue: Spot, prior: f64, sent: &mut [f64; 8], evidence: &mut Map<f64>) {
    let ring = known.unknown_around(clue);
    let (size, need) = (ring.len() as usize, known.mines_needed(clue) as usize);
    let mut heard = [0.0; 8];
    for (index, cell) in known.grid().around(clue, ring).enumerate() {
        heard[index] = prior * evidence[cell] / sent[index];
    }
    // The weights of each number of mines in the cells before a cell, and in those after it.
    let mut after = [[0.0; 9]; 9];
    after[size][0] = 1.0;
    for index in (0..size).rev() {
        after[index] = with_cell(after[index + 1], heard[index]);
    }
    let mut before = after[size];
    for (index, cell) in known.grid().around(clue, ring).enumerate() {
        let others_hold = |mines: usize| {
            (0..=mines)
                .map(|early| before[early] * after[index + 1][mines - early])
                .sum::<f64>()
        };
        let message = (others_hold(need - 1) / others_hold(need)).clamp(1.0 / SUREST, SUREST);
        let message = if message.is_nan() {
            1.0
        } else {
            (message * sent[index]).sqrt()
        };
        evidence[cell] *= message / sent[index];
        sent[index] = message;
        before = with_cell(before, heard[index]);
    }
}

/// Adds a cell with `odds` on a mine to the chances of each number of mines.
fn with_cell(chances: [f64; 9], odds: f64) -> [f64; 9] {
    let safe = 1.0 / (1.0 + odds);
    std::array::from_fn(|mines| {
        safe * (chances[mines]
            + if mines > 0 {
                odds * chances[mines - 1]
            } else {
                0.0
            })
    })
}
