//! Rollouts: playing a position on over sampled layouts.
//!
//! A guess that hits a mine does not end a rollout. Its safety is multiplied into the result and
//! another layout is drawn, which has the same mean and far less variance.

use super::agent::Agent;
use super::layout::{CommonRandom, SampledLayout};
use crate::solver::budget::Meter;
use crate::solver::count::{Counted, Counter, PLAIN_CELLS, Reduced};
use crate::solver::deduce::apply_local_rules;
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, opening};
use crate::solver::knowledge::{Cause, Fact, Knowledge};
use crate::{Position, Settings, Tile};

/// A game is given up when a count needs more work than this. Hardly one in a million does.
const WORK_PER_COUNT: u64 = 50_000_000;
/// A game with a lower chance than this counts as lost.
pub const HOPELESS: f64 = 1e-4;

/// Plays on a hidden layout. Its methods give `None` when the game is given up.
#[derive(Default)]
pub struct Simulator {
    pub layout: SampledLayout,
    mines: u32,
    safe: Vec<Spot>,
}

/// A board in play, and the memory to count it with.
pub struct Table<'a> {
    pub known: &'a mut Knowledge,
    pub counter: &'a mut Counter,
}

impl Table<'_> {
    pub fn reborrow(&mut self) -> Table<'_> {
        Table {
            known: self.known,
            counter: self.counter,
        }
    }
}

impl Simulator {
    /// Starts a game with a safe first step.
    pub fn start(
        &mut self,
        table: &mut Table,
        settings: Settings,
        random: CommonRandom,
    ) -> Option<()> {
        self.mines = settings.mines()?;
        let known = &mut *table.known;
        known.reset(settings.size());
        let first = known
            .grid()
            .spot(opening::first_step(settings.size(), settings.rules()));
        let around = known.grid().around(first, known.unknown_around(first));
        let protected = around
            .filter(|_| settings.rules().opens_a_zero())
            .chain([first]);
        for spot in Vec::from_iter(protected) {
            known.settle(spot, Fact::Safe, Cause::Seen);
        }
        self.layout
            .draw(&self.count(table.reborrow())?, random, random);
        self.open(table.known, first)
    }

    pub fn count<'a>(&self, table: Table<'a>) -> Option<Counted<'a>> {
        Counted::new(
            table.known,
            table.counter,
            self.mines,
            &mut Meter::new(WORK_PER_COUNT),
        )
        .ok()
    }

    pub fn reduce<'a>(&self, table: Table<'a>) -> Option<Reduced<'a>> {
        self.count(table)?
            .reduce(&mut Meter::new(WORK_PER_COUNT))
            .ok()
    }

    /// What a player would see.
    pub fn shown(&self, known: &Knowledge) -> Position {
        let (grid, size) = (known.grid(), known.grid().size());
        let mut position = Position::hidden(size);
        for spot in known.cells(Fact::Open) {
            let tile = self
                .layout
                .number(grid, spot)
                .map_or(Tile::Hidden, Tile::Open);
            position.symbols_mut()[size.index(grid.cell(spot))] = tile.symbol();
        }
        position
    }

    /// Opens a cell, unless it is a mine.
    pub fn open(&self, known: &mut Knowledge, spot: Spot) -> Option<()> {
        known.open(spot, self.layout.number(known.grid(), spot)?);
        Some(())
    }

    /// Opens a cell. If the layout, which was drawn with `random`, has a mine there, another is drawn.
    ///
    /// Nothing has been seen of the order of the floating cells' variates, so those serve again.
    pub fn survive(&mut self, table: &mut Table, spot: Spot, random: CommonRandom) -> Option<()> {
        if self.layout.number(table.known.grid(), spot).is_none() {
            table.known.settle(spot, Fact::Safe, Cause::Seen);
            self.layout
                .draw(&self.count(table.reborrow())?, random.at(spot), random);
        }
        self.open(table.known, spot)
    }

    /// Makes a guess, and returns what the game's chance is to be multiplied by. Where no other layout
    /// can be drawn, that is 1 or 0 as in a real game.
    pub fn take(&mut self, table: &mut Table, guess: Guess, random: CommonRandom) -> Option<f64> {
        if table.known.unknown_cells() as usize > PLAIN_CELLS {
            return Some(self.open(table.known, guess.spot).map_or(0.0, |()| 1.0));
        }
        self.survive(table, guess.spot, random)
            .map(|()| guess.safety)
    }

    /// Opens safe cells until there are none.
    pub fn play_safe_cells<'a>(&mut self, table: Table<'a>) -> Option<Reduced<'a>> {
        self.play_safe_cells_watched(table, |_, _| {})
    }

    /// The same, with a call of `watch` before each one.
    pub fn play_safe_cells_watched<'a>(
        &mut self,
        mut table: Table<'a>,
        mut watch: impl FnMut(&Self, &mut Table),
    ) -> Option<Reduced<'a>> {
        loop {
            apply_local_rules(table.known).ok()?;
            if !table.known.has_safe_cell() {
                let position = self.count(table)?;
                if !position.known().has_safe_cell() {
                    return position.reduce(&mut Meter::new(WORK_PER_COUNT)).ok();
                }
                let (known, counter) = position.release();
                table = Table { known, counter };
            }
            self.safe.clear();
            self.safe.extend(table.known.safe_cells());
            for &spot in &self.safe {
                watch(self, &mut table);
                self.open(table.known, spot)?;
            }
        }
    }

    /// Plays the game out as `agent` would, and returns the chance of surviving all its guesses.
    pub fn roll_out(
        &mut self,
        table: &mut Table,
        agent: &mut Agent,
        random: CommonRandom,
    ) -> Option<f64> {
        let mut chance = 1.0;
        while chance > HOPELESS {
            let mut position = self.play_safe_cells(table.reborrow())?;
            if position.known().unknown_cells() == 0 {
                return Some(chance);
            }
            let guess = agent.choose(&mut position);
            if let Some(rest) = guess.win_chance {
                return Some(chance * rest);
            }
            chance *= self.take(table, guess, random)?;
        }
        Some(0.0)
    }

    /// One rollout's chance of winning with each of `guesses`. They share the layout wherever it has no
    /// mine under the guess, so most of their luck is the same.
    pub fn roll_out_each(
        &mut self,
        position: &mut Counted,
        counter: &mut Counter,
        guesses: &[Guess],
        agent: &mut Agent,
        random: CommonRandom,
    ) -> Option<Vec<f64>> {
        self.layout.draw(position, random, random);
        let shared = self.layout.mines().to_vec();
        let roll_out = |&guess: &Guess| {
            self.layout.restore(position.known().grid(), &shared);
            position.suppose(|known| {
                let table = &mut Table { known, counter };
                Some(self.take(table, guess, random)? * self.roll_out(table, agent, random)?)
            })
        };
        guesses.iter().map(roll_out).collect()
    }
}
