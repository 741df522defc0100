//! Self-play: playing games for their training samples.
//!
//! At a guess, several positions that expectimax would have to compare are each rolled out, all with
//! common random numbers. The value network learns only how their results differ. What they share is
//! most of the noise, and would take most of its weights to learn.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::agent::Agent;
use super::layout::CommonRandom;
use super::objective::Objective;
use super::samples::{Rollout, Samples};
use super::simulator::{HOPELESS, Simulator, Table};
use super::teacher::Teacher;
use crate::Settings;
use crate::solver::count::{Counted, Counter, Reduced};
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Shortlist, Strategy, most_informative_safe_cell};
use crate::solver::knowledge::Knowledge;
use crate::solver::network::{Network, ScoredStep};

/// Rollouts are played by the policy, with exact endgames.
const ROLLOUT_STRATEGY: Strategy = Strategy {
    beams: &[],
    ..Strategy::FAST
};
/// The positions that are compared in one value sample.
const ROLLOUTS: usize = 8;
/// The policy's favourites, which most rollouts start with.
const FAVOURITES: Shortlist = Shortlist {
    most: 6,
    margin: 0.025,
};
/// A policy sample ranks the favourites, and at least this many leaders.
const LEADERS: usize = 3;
/// The other candidates, drawn at random, that a policy sample ranks too.
const OUTSIDERS: usize = 2;
/// How often the last rollout starts with any candidate, which may be such an outsider.
const TRY_OUTSIDER: f64 = 0.5;
/// How often a rollout that starts a ply or more deep starts another ply deeper.
const GO_DEEPER: f64 = 0.3;
/// How often a position is sampled for the policy, while the value network is fitted too.
const SAMPLE_POLICY: f64 = 0.25;
/// How often the game goes on with any of the favourites, and not the first.
const EXPLORATION: f64 = 0.2;
/// Positions with so few open cells recur in most games, so only a share of them is sampled.
const OPENING_CELLS: u32 = 12;
const SAMPLE_OPENING: f64 = 0.35;
/// Those before the first zero recur still more, and are easy.
const FIRST_CELLS: u32 = 3;
const SAMPLE_FIRST: f64 = 0.07;
/// With so few layouts, beam search decides and the value network is not asked.
const ENDGAME_LAYOUTS: u32 = 3000;
/// With so few, the exact search decides and the policy is not asked either.
const EXACT_LAYOUTS: u32 = Strategy::FAST.exact_layouts;
/// How many layouts are drawn in search of one in which a candidate is safe.
const DRAWS_FOR_A_NUMBER: usize = 3;

pub struct SelfPlay<'a> {
    pub samples: Samples,
    simulator: Simulator,
    agent: Agent<'a>,
    network: &'a Network,
    fits_value: bool,
    teacher: Teacher,
    random: Xoshiro256PlusPlus,
}

impl<'a> SelfPlay<'a> {
    pub fn new(network: &'a Network, objective: Objective, random: Xoshiro256PlusPlus) -> Self {
        Self {
            samples: Samples::default(),
            simulator: Simulator::default(),
            agent: Agent::new(&ROLLOUT_STRATEGY, network),
            network,
            fits_value: matches!(objective, Objective::Player),
            teacher: Teacher::default(),
            random,
        }
    }

    /// Plays a game up to its endgame. A position is sampled as often as a real game would get that far.
    pub fn play(&mut self, settings: Settings) -> Option<()> {
        let table = &mut Table {
            known: &mut Knowledge::default(),
            counter: &mut Counter::default(),
        };
        self.simulator
            .start(table, settings, CommonRandom(self.random.random()))?;
        let mut reach = 1.0;
        while reach > HOPELESS {
            table.known.tidy();
            let mut position = self.simulator.play_safe_cells(table.reborrow())?;
            if position.layouts().is_at_most(EXACT_LAYOUTS) {
                break;
            }
            let guess = self
                .agent
                .proved_best(&position)
                .or_else(|| self.take_turn(&mut position, reach))?;
            reach *= guess.safety;
            let random = self.draw_layout(&position);
            self.simulator.survive(table, guess.spot, random)?;
        }
        Some(())
    }

    /// Chooses a guess, and perhaps takes samples.
    fn take_turn(&mut self, position: &mut Reduced, reach: f64) -> Option<Guess> {
        let mut candidates = self.candidates(position);
        let favourites = FAVOURITES.of(&candidates).len();
        let share = match position.known().open_cells() {
            open if open <= FIRST_CELLS => SAMPLE_FIRST,
            open if open <= OPENING_CELLS => SAMPLE_OPENING,
            _ => 1.0,
        };
        if candidates.len() > 1 && self.random.random_bool(reach * share) {
            self.keep_leaders_and_outsiders(&mut candidates, favourites.max(LEADERS));
            if !self.fits_value || self.random.random_bool(SAMPLE_POLICY) {
                let sample = self
                    .teacher
                    .sample(self.network, position, candidates.clone());
                self.samples.policies.extend(sample);
            }
            if self.fits_value && favourites > 1 && !position.layouts().is_at_most(ENDGAME_LAYOUTS)
            {
                self.sample_value(position, &candidates, favourites);
            }
        }
        let explores = self.random.random_bool(EXPLORATION);
        let choice = if explores {
            self.random.random_range(..favourites.max(1))
        } else {
            0
        };
        Some(Guess::at(
            position.marginals(),
            candidates.get(choice)?.spot,
        ))
    }

    /// The higher a candidate is ranked, the likelier it is to be kept as an outsider.
    fn keep_leaders_and_outsiders(&mut self, candidates: &mut Vec<ScoredStep>, leaders: usize) {
        let kept = candidates.len().min(leaders + OUTSIDERS);
        for index in leaders..kept {
            let last = self.random.random_range(index..candidates.len());
            candidates.swap(index, self.random.random_range(index..=last));
        }
        candidates.truncate(kept);
    }

    fn sample_value(
        &mut self,
        position: &mut Counted,
        candidates: &[ScoredStep],
        favourites: usize,
    ) {
        let mut spots: [Spot; ROLLOUTS] =
            std::array::from_fn(|index| candidates[index % favourites].spot);
        if self.random.random_bool(TRY_OUTSIDER) {
            spots[ROLLOUTS - 1] = candidates[self.random.random_range(..candidates.len())].spot;
        }
        let outcomes: Vec<_> = spots
            .into_iter()
            .filter_map(|spot| Some((spot, self.any_number(position, spot)?)))
            .collect();
        let (common, counter) = (CommonRandom(self.random.random()), &mut Counter::default());
        let mut rollouts = Vec::with_capacity(ROLLOUTS);
        for (index, &(spot, number)) in outcomes.iter().enumerate() {
            let is_repeat = outcomes[..index].contains(&(spot, number));
            rollouts.extend(position.suppose(|known| {
                known.open(spot, number);
                self.roll_out(&mut Table { known, counter }, is_repeat, common)
            }));
        }
        if rollouts.len() > 1 {
            self.samples.values.push(rollouts);
        }
    }

    /// The position's candidates, as the policy ranks them.
    fn candidates(&mut self, position: &Counted) -> Vec<ScoredStep> {
        let mut candidates = Vec::new();
        self.teacher
            .search
            .evaluator
            .rank_root(self.network, position, &mut candidates);
        candidates
    }

    /// Draws a layout with random numbers of its own, and returns those.
    fn draw_layout(&mut self, position: &Counted) -> CommonRandom {
        let random = CommonRandom(self.random.random());
        self.simulator.layout.draw(position, random, random);
        random
    }

    /// A number that `spot` may show, each as often as it would.
    fn any_number(&mut self, position: &Counted, spot: Spot) -> Option<u8> {
        (0..DRAWS_FOR_A_NUMBER).find_map(|_| {
            self.draw_layout(position);
            self.simulator.layout.number(position.known().grid(), spot)
        })
    }

    /// Rolls the position out; or, if it `goes_deeper`, one that a deeper search would come to.
    fn roll_out(
        &mut self,
        table: &mut Table,
        mut goes_deeper: bool,
        common: CommonRandom,
    ) -> Option<Rollout> {
        while goes_deeper {
            let position = self.simulator.count(table.reborrow())?;
            let spot = if position.known().has_safe_cell() {
                most_informative_safe_cell(position.known())?
            } else {
                self.candidates(&position).first()?.spot
            };
            let own = self.draw_layout(&position);
            self.simulator.survive(table, spot, own)?;
            goes_deeper = self.random.random_bool(GO_DEEPER);
        }
        let position = self.simulator.count(table.reborrow())?;
        (position.known().unknown_cells() > 0).then_some(())?;
        let graph = self.teacher.search.evaluator.value_input(&position).clone();
        self.simulator.layout.draw(&position, common, common);
        let result = self.simulator.roll_out(table, &mut self.agent, common)? as f32;
        Some(Rollout {
            position: graph,
            result,
        })
    }
}
