//! Following a game as a person would, to tell what each step needed.
//!
//! It knows what single clues prove, and the mines of the patterns that earlier steps have used. So a pattern is
//! named for the first step that leans on it, whether or not its mine got a flag.

use std::collections::BTreeSet;

use super::shapes::{Fit, Sight, fits_at};
use super::{Pattern, Topic};
use crate::solver::budget::{Budget, Meter};
use crate::solver::count::{Counted, Counter};
use crate::solver::knowledge::{Cause, Change, Fact, Knowledge, View};
use crate::{Cell, Size};

/// How far from a step a pattern's first clue is looked for.
const REACH: u32 = 4;
/// The work of one count, which is plenty for a real game.
const WORK_PER_COUNT: u64 = 2_000_000;

const REAL_POSITION: &str = "a game's own layout fits its position";

#[derive(Clone, Debug, Default)]
pub(crate) struct Spotter {
    known: Knowledge,
    counter: Counter,
    mines: u32,
    work_left: u64,
    /// The cells that a deduction which was used has proved safe besides.
    also_safe: BTreeSet<Cell>,
}

/// What was needed to decide a cell, and all that this decided.
struct Finding {
    topic: Topic,
    decided: Vec<(Cell, Fact)>,
}

impl Spotter {
    pub(crate) fn start(&mut self, view: View) {
        self.known.read(view.position());
        (self.mines, self.work_left) = (view.mines(), Budget::DEFAULT.work() / 4);
        self.also_safe.clear();
    }

    pub(crate) fn open(&mut self, cell: Cell, number: u8) {
        self.known.open(self.known.grid().spot(cell), number);
    }

    pub(crate) fn reveal(&mut self, mine: Cell) {
        self.known.learn_mines(&[mine]).expect(REAL_POSITION);
    }

    /// The mines that it knows of.
    pub(crate) fn mines(&self) -> impl Iterator<Item = Cell> {
        self.known
            .cells(Fact::Mine)
            .map(|spot| self.known.grid().cell(spot))
    }

    /// What it takes to decide a closed `cell`.
    pub(crate) fn topic_of(&mut self, cell: Cell) -> Topic {
        self.find(cell).topic
    }

    /// What a safe move on `cells` needed, and whether an earlier step had found that already.
    pub(crate) fn follow(&mut self, cells: &[Cell]) -> (Topic, bool) {
        let (mut hardest, mut is_new) = (Topic::BASIC, false);
        for &cell in cells {
            let Finding { topic, decided } = self.find(cell);
            is_new |= topic != Topic::BASIC && !self.also_safe.contains(&cell);
            hardest = hardest.max(topic);
            for (cell, fact) in decided {
                match fact {
                    Fact::Mine => self.reveal(cell),
                    _ => _ = self.also_safe.insert(cell),
                }
            }
        }
        (hardest, hardest != Topic::BASIC && !is_new)
    }

    /// The cells that single clues prove safe, or else those of the simplest pattern that leads to any.
    pub(crate) fn simplest(&mut self) -> Option<(Pattern, Vec<Cell>)> {
        let known = &mut self.known;
        known.propagate().expect(REAL_POSITION);
        known.tidy();
        let safe = |known: &Knowledge| {
            Vec::from_iter(known.safe_cells().map(|spot| known.grid().cell(spot)))
        };
        if known.has_safe_cell() {
            return Some((Pattern::Basic, safe(known)));
        }
        let mut clues = Vec::new();
        known.list_constraints(&mut clues);
        let mut fits = fits_at(clues.iter().map(|&clue| known.grid().cell(clue)), &|cell| {
            sight(known, cell)
        });
        fits.sort_by_key(|fit| fit.pattern);
        fits.iter().find_map(|fit| {
            let safe = known.suppose(|known| safe(apply(fit, known)));
            (!safe.is_empty()).then_some((fit.pattern, safe))
        })
    }

    fn find(&mut self, cell: Cell) -> Finding {
        let Self {
            known,
            counter,
            mines,
            work_left,
            ..
        } = self;
        known.propagate().expect(REAL_POSITION);
        known.commit();
        let spot = known.grid().spot(cell);
        let finding = |topic, known: &Knowledge| {
            let settled = known.changes().iter().filter_map(|change| match *change {
                Change::Settled(spot, _) => Some((known.grid().cell(spot), known.fact(spot))),
                Change::Opened(..) => None,
            });
            (known.fact(spot) != Fact::Unknown).then(|| Finding {
                topic,
                decided: settled.collect(),
            })
        };
        if let Some(plain) = finding(Topic::BASIC, known) {
            return plain;
        }
        let near = near(cell, known.grid().size());
        let fits = |known: &Knowledge| {
            let mut fits = fits_at(near.clone(), &|cell| sight(known, cell));
            fits.sort_by_key(|fit| {
                (
                    !(fit.safe.contains(&cell) || fit.mines.contains(&cell)),
                    fit.pattern,
                )
            });
            fits
        };
        let by_one = |known: &mut Knowledge, fits: &[Fit], after: Pattern| {
            let try_out = |fit: &Fit| {
                known.suppose(|known| {
                    finding(Topic::Pattern(fit.pattern.max(after)), apply(fit, known))
                })
            };
            fits.iter().find_map(try_out)
        };
        let first = fits(known);
        let by_two = |known: &mut Knowledge| {
            first.iter().find_map(|fit| {
                known.suppose(|known| {
                    let second = fits(apply(fit, known));
                    by_one(known, &second, fit.pattern)
                })
            })
        };
        let mut by_counting = |known: &mut Knowledge| {
            let (mut clues, meter) = (Vec::new(), &mut Meter::new(WORK_PER_COUNT.min(*work_left)));
            known.list_constraints(&mut clues);
            let by_clues = known.suppose(|known| {
                counter
                    .settle(known, &clues, meter)
                    .map(|()| finding(Topic::Chain, known))
            });
            let found = by_clues.and_then(|found| match found {
                Some(found) => Ok(Some(found)),
                None => known.suppose(|known| {
                    Counted::new(known, counter, *mines, meter)?;
                    Ok(finding(Topic::Pattern(Pattern::Total), known))
                }),
            });
            *work_left -= meter.granted() - meter.left();
            let mut found = found.unwrap_or(Some(Finding {
                topic: Topic::Chain,
                decided: Vec::new(),
            }))?;
            // A count decides cells all over the board, which the player need not have looked at.
            found.decided.retain(|&(other, _)| {
                found.topic != Topic::Chain || near.clone().any(|near| near == other)
            });
            Some(found)
        };
        let found = by_one(known, &first, Pattern::Basic)
            .or_else(|| by_two(known))
            .or_else(|| by_counting(known));
        found.unwrap_or(Finding {
            topic: Topic::Guess,
            decided: Vec::new(),
        })
    }
}

fn near(cell: Cell, size: Size) -> impl Iterator<Item = Cell> + Clone {
    let around =
        |line: u32, lines: u32| line.saturating_sub(REACH).max(1)..=lines.min(line + REACH);
    let cols = around(cell.col(), size.cols());
    around(cell.row(), size.rows())
        .flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
}

fn sight(known: &Knowledge, cell: Cell) -> Sight {
    let spot = known
        .grid()
        .size()
        .contains(cell)
        .then(|| known.grid().spot(cell));
    match spot.map(|spot| (spot, known.fact(spot))) {
        Some((clue, Fact::Open)) => Sight::Clue(known.mines_needed(clue) as u8),
        Some((_, Fact::Unknown)) => Sight::Hidden,
        _ => Sight::Nothing,
    }
}

/// Learns what `fit` decides, and what single clues make of that.
fn apply<'a>(fit: &Fit, known: &'a mut Knowledge) -> &'a Knowledge {
    for (cells, fact) in [(&fit.mines, Fact::Mine), (&fit.safe, Fact::Safe)] {
        cells
            .iter()
            .for_each(|&cell| known.settle(known.grid().spot(cell), fact, Cause::Seen));
    }
    known.propagate().expect(REAL_POSITION);
    known
}
