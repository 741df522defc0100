//! Monte Carlo policy evaluation: positions from every stage of a game, each with how the game went on.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::agent::Agent;
use super::layout::CommonRandom;
use super::simulator::{HOPELESS, Simulator, Table};
use crate::Settings;
use crate::solver::budget::Budget;
use crate::solver::count::{Counter, Reduced};
use crate::solver::grid::Spot;
use crate::solver::guess::Strategy;
use crate::solver::judge::Factoriser;
use crate::solver::knowledge::{Fact, Knowledge};
use crate::solver::network::input::Observation;
use crate::solver::network::{Evaluator, Networks};
use crate::solver::training::batch::PackedGraph;
use crate::solver::training::learn::{Sample, Target};

/// About how many positions with a safe cell are sampled from a whole game. More would share their luck.
const SAFE_POSITIONS_PER_GAME: f64 = 3.0;
/// How often the position right after a guess is sampled, and the one before it.
const SAMPLE_AFTER_GUESS: f64 = 0.3;
const SAMPLE_GUESS: f64 = 0.6;
/// How often a sample is taken before its zeros have opened their neighbours, as a search would see it.
const LEAVE_ZEROS: f64 = 0.25;

/// Plays games for the estimator's samples.
pub struct EstimatorPlay<'a> {
    simulator: Simulator,
    agent: Agent<'a>,
    sampler: PositionSampler,
}

struct PositionSampler {
    /// Those of the game in play.
    positions: Vec<SampledPosition>,
    evaluator: Evaluator,
    factoriser: Factoriser,
    random: Xoshiro256PlusPlus,
    /// The chance of getting as far as the game is now.
    reach: f64,
}

struct SampledPosition {
    graph: PackedGraph,
    ceiling: f32,
    /// The chance of having got that far, and of winning what was taken out of it.
    reach: f32,
}

impl<'a> EstimatorPlay<'a> {
    pub fn new(strategy: &'a Strategy, networks: &'a Networks, random: Xoshiro256PlusPlus) -> Self {
        let sampler = PositionSampler {
            positions: Vec::new(),
            evaluator: Evaluator::default(),
            factoriser: Factoriser::default(),
            random,
            reach: 1.0,
        };
        Self {
            simulator: Simulator::default(),
            agent: Agent::new(strategy, networks),
            sampler,
        }
    }

    /// The samples of `games`. A position is sampled as often as a real game would get that far.
    pub fn play(mut self, games: &[Settings]) -> Vec<Sample> {
        let table = &mut Table {
            known: &mut Knowledge::default(),
            counter: &mut Counter::default(),
        };
        let mut samples = Vec::new();
        for &settings in games {
            let chance = self.play_game(table, settings);
            let sample = |SampledPosition {
                              graph,
                              ceiling,
                              reach,
                          }| {
                let result = chance? / reach;
                Some(Sample::new(graph, Target::Estimate { ceiling, result }))
            };
            samples.extend(self.sampler.positions.drain(..).filter_map(sample));
        }
        samples
    }

    /// Returns the chance of surviving all its guesses.
    fn play_game(&mut self, table: &mut Table, settings: Settings) -> Option<f32> {
        let Self {
            simulator,
            agent,
            sampler,
        } = self;
        let random = CommonRandom(sampler.random.random());
        let per_safe_cell = (SAFE_POSITIONS_PER_GAME / f64::from(settings.size().area())).min(1.0);
        sampler.reach = 1.0;
        simulator.start(table, settings, random)?;
        while sampler.reach > HOPELESS {
            sampler.perhaps_sample(SAMPLE_AFTER_GUESS, simulator, table);
            let watch = |simulator: &Simulator, table: &mut Table| {
                sampler.perhaps_sample(per_safe_cell, simulator, table)
            };
            let mut position = simulator.play_safe_cells_watched(table.reborrow(), watch)?;
            if position.known().unknown_cells() == 0 {
                return Some(sampler.reach as f32);
            }
            if sampler.is_due(SAMPLE_GUESS) {
                sampler.add(&mut position);
            }
            let guess = agent.choose(&mut position);
            sampler.reach *= simulator.take(table, guess, random)?;
        }
        Some(0.0)
    }
}

impl PositionSampler {
    fn is_due(&mut self, share: f64) -> bool {
        self.random.random_bool(share * self.reach)
    }

    #[inline]
    fn perhaps_sample(&mut self, share: f64, simulator: &Simulator, table: &mut Table) {
        if !self.is_due(share) || table.known.propagate().is_err() {
            return;
        }
        let opens_zeros = !self.random.random_bool(LEAVE_ZEROS);
        table.known.suppose(|known| {
            while opens_zeros && open_around_zeros(simulator, known) {}
            if let Some(mut position) = simulator.reduce(Table {
                known,
                counter: table.counter,
            }) {
                self.add(&mut position);
            }
        });
    }

    /// The estimator sees only the open part, whose chance is that of the game over the exact factors.
    fn add(&mut self, position: &mut Reduced) {
        let encode = |open: &mut Reduced, _: &mut _| {
            (open.known().unknown_cells() > 0).then(|| {
                let (graph, ceiling) = self.evaluator.estimator_input(&Observation::of(open));
                (PackedGraph::of(graph), ceiling)
            })
        };
        let found = self
            .factoriser
            .with_open_part(position, &mut Budget::DEFAULT.meter(), encode);
        if let Ok((factor, Some((graph, ceiling)))) = found {
            self.positions.push(SampledPosition {
                graph,
                ceiling,
                reach: (self.reach * factor) as f32,
            });
        }
    }
}

/// Opens the safe cells beside an open zero, as a game would have, and says whether there were any.
fn open_around_zeros(simulator: &Simulator, known: &mut Knowledge) -> bool {
    let grid = *known.grid();
    let is_open_zero =
        |spot| known.fact(spot) == Fact::Open && simulator.layout.number(&grid, spot) == Some(0);
    let is_beside_one =
        |&spot: &Spot| (0..8).any(|direction| is_open_zero(grid.neighbour(spot, direction)));
    let cells: Vec<Spot> = known.safe_cells().filter(is_beside_one).collect();
    let opened = cells
        .iter()
        .filter_map(|&spot| simulator.open(known, spot))
        .count();
    opened > 0 && known.propagate().is_ok()
}
