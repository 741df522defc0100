//! Self-play: playing games with the policy, and recording where the steps in them may lead.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::agent::Agent;
use super::layout::CommonRandom;
use super::record::{Lesson, Outcome, PositionId, Record, Subject, Turn};
use super::simulator::{Simulator, Table};
use crate::Settings;
use crate::solver::budget::Meter;
use crate::solver::count::{Counted, Counter, Reduced};
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Strategy};
use crate::solver::knowledge::Knowledge;
use crate::solver::network::input::FAMILIAR_CELLS;
use crate::solver::network::{Evaluator, Network, Networks, Role, ScoredStep};
use crate::solver::training::batch::PackedGraph;

/// A game ends where the exact search can say what it is worth.
const STRATEGY: Strategy = Strategy {
    exact_layouts: 100,
    ..Strategy::FAST
};
/// A lesson ranks the policy's leading candidates, and some others that are drawn at random.
const LEADERS: usize = 5;
const OUTSIDERS: usize = 3;
/// How often a lesson is for the value network too.
const TEACH_VALUES: f64 = 0.15;
/// How often the game goes on with any of a lesson's steps, and not the first.
const EXPLORATION: f64 = 0.4;
/// Positions with few open cells recur in most games. These shares of the games are recorded from so many on.
const RECORDED_FROM: [(f64, u32); 3] = [(0.07, 0), (0.35, 4), (1.0, 13)];
/// The positions that follow a guess this closely are like a search's leaves, and all become samples.
const STEPS_NEAR_A_GUESS: u32 = 3;
/// The share of the others that do. One is much like the next.
const SAMPLE_SAFE_POSITION: f64 = 0.35;
/// With more safe cells than this that have something to tell, this is how often the record breaks off
/// at a step, and how often it is then taken up again after all the safe cells have been opened.
const FEW_SAFE_CELLS: usize = 2;
const BREAK_OFF: f64 = 0.07;
const TAKE_UP: f64 = 0.12;
/// The chance that the numbers left out of a step may add up to.
const NEGLIGIBLE_CHANCE: f64 = 0.002;
/// A game is given up at a step that needs more work than this.
const WORK_PER_STEP: u64 = 10_000_000;

pub struct SelfPlay<'a> {
    record: Record,
    /// Whether the teacher is still learning, and so needs the positions between the guesses.
    fits_teacher: bool,
    policy: Network<'a>,
    agent: Agent<'a>,
    simulator: Simulator,
    evaluator: Evaluator,
    counter: Counter,
    random: Xoshiro256PlusPlus,
}

/// A step that was looked at, with the number that leads to each of its outcomes.
struct Expansion {
    spot: Spot,
    numbers: Vec<u8>,
    outcomes: Vec<Outcome>,
}

impl<'a> SelfPlay<'a> {
    pub fn new(networks: &'a Networks, fits_teacher: bool, random: Xoshiro256PlusPlus) -> Self {
        Self {
            record: Record::default(),
            fits_teacher,
            policy: networks.get(Role::Policy),
            agent: Agent::new(&STRATEGY, networks),
            simulator: Simulator::default(),
            evaluator: Evaluator::default(),
            counter: Counter::default(),
            random,
        }
    }

    pub fn play(mut self, games: &[Settings]) -> Record {
        let table = &mut Table {
            known: &mut Knowledge::default(),
            counter: &mut Counter::default(),
        };
        for &settings in games {
            self.play_game(table, settings);
        }
        self.record
    }

    /// A guess never ends a game by a mine, but the riskier it is, the likelier the game is dropped there.
    fn play_game(&mut self, table: &mut Table, settings: Settings) -> Option<()> {
        self.simulator
            .start(table, settings, CommonRandom(self.random.random()))?;
        self.skip_opening(table)?;
        // The networks see a larger board cropped, which tells how steps compare but not what they are worth.
        let is_valued = self.fits_teacher && settings.size().area() <= FAMILIAR_CELLS;
        let mut own = None;
        if is_valued {
            let position = self.simulator.count(table.reborrow())?;
            self.evaluator.focus(&position);
            own = self.add(&position);
        }
        loop {
            if is_valued {
                own = Some(self.open_safe_cells(table, own?)?);
            }
            table.known.tidy();
            let mut position = self.simulator.play_safe_cells(table.reborrow())?;
            (position.known().unknown_cells() > 0).then_some(())?;
            let chosen = self.guess(&mut position, own)?;
            let safety = position.safety(chosen.spot);
            self.random
                .random_bool(safety.sqrt().min(1.0))
                .then_some(())?;
            let random = self.draw_layout(&position);
            self.simulator.survive(table, chosen.spot, random)?;
            own = is_valued.then(|| self.arrive(table, &chosen)).flatten();
        }
    }

    fn skip_opening(&mut self, table: &mut Table) -> Option<()> {
        let share: f64 = self.random.random();
        let &(_, first) = RECORDED_FROM.iter().find(|from| share < from.0)?;
        while table.known.open_cells() < first {
            let mut position = self.simulator.play_safe_cells(table.reborrow())?;
            if position.known().open_cells() >= first {
                break;
            }
            (position.known().unknown_cells() > 0).then_some(())?;
            let spot = self.agent.choose(&mut position).spot;
            let random = self.draw_layout(&position);
            self.simulator.survive(table, spot, random)?;
        }
        Some(())
    }

    /// Records the turns from the position `own` up to the next guess, and returns the position of that.
    fn open_safe_cells(&mut self, table: &mut Table, mut own: PositionId) -> Option<PositionId> {
        for steps in 0.. {
            let mut position = self.open_dead_cells(table.reborrow())?;
            let telling: Vec<_> = position.known().safe_cells().collect();
            let Some(&spot) = telling.choose(&mut self.random) else {
                break;
            };
            let is_near = steps < STEPS_NEAR_A_GUESS;
            let step = self.expand(&mut position, spot)?;
            let is_sample = is_near || self.random.random_bool(SAMPLE_SAFE_POSITION);
            self.add_turn(
                Some(Subject {
                    position: own,
                    is_sample,
                }),
                step.outcomes.clone(),
            );
            self.simulator.open(table.known, spot)?;
            let may_break_off = !is_near && telling.len() > FEW_SAFE_CELLS;
            own = if may_break_off && self.random.random_bool(BREAK_OFF) {
                self.skip_safe_cells(table)?
            } else {
                self.arrive(table, &step)?
            };
        }
        Some(own)
    }

    /// Opens the safe cells that have nothing to tell, which leaves the position worth the same.
    fn open_dead_cells<'t>(&self, table: Table<'t>) -> Option<Counted<'t>> {
        let position = self.simulator.count(table)?;
        let known = position.known();
        let is_dead = |&spot: &Spot| known.unknown_around(spot).is_empty();
        let dead: Vec<_> = known.safe_cells().filter(is_dead).collect();
        if dead.is_empty() {
            return Some(position);
        }
        let (known, counter) = position.release();
        for spot in dead {
            self.simulator.open(known, spot)?;
        }
        self.simulator.count(Table { known, counter })
    }

    /// Plays on without a record for a while, but not past a guess. Returns the position, unless it is won.
    fn skip_safe_cells(&mut self, table: &mut Table) -> Option<PositionId> {
        loop {
            let position = self.simulator.count(table.reborrow())?;
            let safe: Vec<_> = position.known().safe_cells().collect();
            if safe.len() <= FEW_SAFE_CELLS || self.random.random_bool(TAKE_UP) {
                return self.add(&position);
            }
            for spot in safe {
                self.simulator.open(table.known, spot)?;
            }
        }
    }

    /// Records a turn that needs a guess, and returns the step to go on with, unless the game ends here.
    fn guess(&mut self, position: &mut Reduced, own: Option<PositionId>) -> Option<Expansion> {
        let subject = own.map(|position| Subject {
            position,
            is_sample: true,
        });
        match self.agent.proved_best(position) {
            Some(Guess {
                win_chance: Some(chance),
                ..
            }) => {
                let won = Outcome {
                    chance: chance as f32,
                    position: None,
                };
                self.add_turn(subject, vec![won]);
                None
            }
            Some(Guess { spot, .. }) if own.is_none() => Some(Expansion::unseen(spot)),
            Some(Guess { spot, .. }) => {
                let step = self.expand(position, spot)?;
                self.add_turn(subject, step.outcomes.clone());
                Some(step)
            }
            None => self.give_lesson(position, subject),
        }
    }

    fn give_lesson(
        &mut self,
        position: &mut Reduced,
        subject: Option<Subject>,
    ) -> Option<Expansion> {
        let mut candidates = Vec::new();
        self.evaluator
            .rank_root(self.policy, position, &mut candidates);
        self.keep_leaders_and_outsiders(&mut candidates);
        let lesson = (candidates.len() > 1).then(|| {
            let (graph, steps) = self.evaluator.policy_input(position, &candidates);
            Lesson {
                graph: PackedGraph::of(graph),
                steps,
                teaches_values: self.random.random_bool(TEACH_VALUES),
            }
        });
        let expand = |candidate: &ScoredStep| self.expand(position, candidate.spot);
        let expansions: Vec<_> = candidates.iter().map(expand).collect::<Option<_>>()?;
        let steps = expansions
            .iter()
            .map(|step| step.outcomes.clone())
            .collect();
        self.record.turns.push(Turn {
            subject,
            steps,
            lesson,
        });
        let explores = self.random.random_bool(EXPLORATION);
        let choices = if explores { expansions.len().max(1) } else { 1 };
        expansions
            .into_iter()
            .nth(self.random.random_range(..choices))
    }

    /// The higher a candidate is ranked, the likelier it is to be kept as an outsider.
    fn keep_leaders_and_outsiders(&mut self, candidates: &mut Vec<ScoredStep>) {
        let kept = candidates.len().min(LEADERS + OUTSIDERS);
        for index in LEADERS..kept {
            let last = self.random.random_range(index..candidates.len());
            candidates.swap(index, self.random.random_range(index..=last));
        }
        candidates.truncate(kept);
    }

    /// Records the position after each number that `spot` may show.
    fn expand(&mut self, position: &mut Counted, spot: Spot) -> Option<Expansion> {
        let mut step = Expansion::unseen(spot);
        let (record, evaluator) = (&mut self.record, &mut self.evaluator);
        let add = |number, chance: f64, next: Counted, _: &mut Meter| {
            step.numbers.push(number);
            step.outcomes.push(Outcome {
                chance: chance as f32,
                position: add_unless_won(record, evaluator, &next),
            });
            Ok(())
        };
        let meter = &mut Meter::new(WORK_PER_STEP);
        let unseen =
            position.for_each_number(spot, NEGLIGIBLE_CHANCE, &mut self.counter, meter, add);
        // As in the search, the rare highest numbers are taken to be as good as the last one seen.
        step.outcomes.last_mut()?.chance += unseen.ok()? as f32;
        Some(step)
    }

    /// The position that `step` has just led to, unless it is won.
    fn arrive(&mut self, table: &mut Table, step: &Expansion) -> Option<PositionId> {
        let shown = self
            .simulator
            .layout
            .number(table.known.grid(), step.spot)?;
        match step.numbers.iter().position(|&number| number == shown) {
            Some(index) => step.outcomes[index].position,
            None => self.add(&self.simulator.count(table.reborrow())?),
        }
    }

    fn add(&mut self, position: &Counted) -> Option<PositionId> {
        add_unless_won(&mut self.record, &mut self.evaluator, position)
    }

    fn add_turn(&mut self, subject: Option<Subject>, step: Vec<Outcome>) {
        self.record.turns.push(Turn {
            subject,
            steps: vec![step],
            lesson: None,
        });
    }

    /// Draws a layout with random numbers of its own, and returns those.
    fn draw_layout(&mut self, position: &Counted) -> CommonRandom {
        let random = CommonRandom(self.random.random());
        self.simulator.layout.draw(position, random, random);
        random
    }
}

impl Expansion {
    fn unseen(spot: Spot) -> Self {
        Self {
            spot,
            numbers: Vec::new(),
            outcomes: Vec::new(),
        }
    }
}

fn add_unless_won(
    record: &mut Record,
    evaluator: &mut Evaluator,
    position: &Counted,
) -> Option<PositionId> {
    let is_open = position.known().unknown_cells() > 0;
    is_open.then(|| record.add(PackedGraph::of(evaluator.value_input(position))))
}
