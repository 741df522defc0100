//! Frontier dynamic programming: the candidates are decided one by one, and only the states that no other
//! dominates are kept. The model and the first rules are those of qqwref's DOMS.

use super::frontier::{CandidateFrontier, Outlook};
use super::order::narrow_order;
use super::probes::{ProbeScores, Probes};
use super::problem::ChordProblem;
use super::reduce::reduce;
use super::states::StateList;
use super::unit_map::Place;
use crate::solver::{Meter, Spent};

// What the parts take, where comparing the probes of two states is 1. This limits memory too: a state is
// kept only after it is compared with all the others, and it adds at most one chord to the tree.
const WORK_TO_SET_UP_A_CANDIDATE: usize = 2_000;
const WORK_TO_FLOOD_A_PLACE: usize = 20;
const WORK_PER_FRONTIER: usize = 3_000;
const WORK_PER_STATE: usize = 300;
const WORK_TO_COMPARE_IN_FULL: usize = 40;

/// The places of a set of chords that takes the fewest clicks.
pub(super) fn best_chords(
    mut problem: ChordProblem,
    meter: &mut Meter,
) -> Result<Vec<Place>, Spent> {
    meter.spend(
        problem.candidates.len() * WORK_TO_SET_UP_A_CANDIDATE
            + problem.flooded * WORK_TO_FLOOD_A_PLACE,
    )?;
    let candidates = reduce(&mut problem);
    let mut frontier = CandidateFrontier::new(&problem);
    let (mut states, mut branches) = (StateList::at_the_start(), StateList::default());
    let (mut pruner, mut chords) = (Pruner::new(), ChordTree::default());
    for candidate in narrow_order(&problem, &candidates, meter)? {
        meter.spend(WORK_PER_FRONTIER)?;
        branches.branch_from(&states, &frontier.pass(candidate)?);
        pruner.prune(&branches, &mut states, &frontier.outlook(), meter)?;
        for lineage in states
            .lineages_mut()
            .filter(|lineage| lineage.chords_latest_candidate)
        {
            lineage.last_chord =
                Some(chords.add(problem.candidates[candidate].place, lineage.last_chord)?);
        }
    }
    let best = (0..states.len()).min_by_key(|&index| states.prospect(index).clicks);
    Ok(chords.path_to(best.and_then(|best| states.lineage(best).last_chord)))
}

/// The chords of all states, each with the one before it.
#[derive(Default)]
struct ChordTree(Vec<(u32, Option<u32>)>);

impl ChordTree {
    fn add(&mut self, place: Place, earlier: Option<u32>) -> Result<u32, Spent> {
        let chord = u32::try_from(self.0.len()).map_err(|_| Spent)?;
        self.0.push((place as u32, earlier));
        Ok(chord)
    }

    fn path_to(&self, last: Option<u32>) -> Vec<Place> {
        let path = std::iter::successors(last, |&chord| self.0[chord as usize].1);
        path.map(|chord| self.0[chord as usize].0 as Place)
            .collect()
    }
}

/// Memory for dropping dominated states.
struct Pruner {
    probes: Probes,
    scores: Vec<ProbeScores>,
    /// Each state's index below its total score, so that the best sorts last.
    ranking: Vec<u64>,
    kept_scores: Vec<ProbeScores>,
}

impl Pruner {
    fn new() -> Self {
        Self {
            probes: Probes::new(),
            scores: Vec::new(),
            ranking: Vec::new(),
            kept_scores: Vec::new(),
        }
    }

    /// Makes `kept` those of `all` that no better one dominates.
    fn prune(
        &mut self,
        all: &StateList,
        kept: &mut StateList,
        outlook: &Outlook,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        self.rank(all, outlook);
        self.kept_scores.clear();
        kept.clear();
        for index in self.ranking.iter().rev().map(|&rank| rank as u32 as usize) {
            let (prospect, scores) = (all.prospect(index), self.scores[index]);
            let mut work = WORK_PER_STATE;
            // A state is most often dominated by one that is only just better.
            let is_dominated =
                self.kept_scores
                    .iter()
                    .enumerate()
                    .rev()
                    .any(|(rival, rivals_scores)| {
                        work += 1;
                        rivals_scores.are_at_least(&scores) && {
                            work += WORK_TO_COMPARE_IN_FULL;
                            kept.prospect(rival).dominates(&prospect, outlook)
                        }
                    });
            meter.spend(work)?;
            if !is_dominated {
                kept.push(prospect, all.lineage(index));
                self.kept_scores.push(scores);
            }
        }
        Ok(())
    }

    fn rank(&mut self, all: &StateList, outlook: &Outlook) {
        self.probes.aim(outlook);
        let most_clicks = all
            .prospects()
            .map(|prospect| prospect.clicks)
            .fold(i32::MIN, i32::max);
        self.scores.clear();
        self.scores.extend(
            all.prospects()
                .map(|prospect| self.probes.scores(&prospect, most_clicks)),
        );
        self.ranking.clear();
        let ranks = self.scores.iter().zip(0..);
        self.ranking
            .extend(ranks.map(|(scores, index)| u64::from(scores.total()) << 32 | index));
        self.ranking.sort_unstable();
    }
}

#[cfg(test)]
mod tests {
    use super::super::problem::BoardWindow;
    use super::super::unit_map::{ScanOrder, UnitMap};
    use super::*;
    use crate::solver::Budget;
    use crate::{Layout, Size, splitmix};

    /// The clicks that depend on the choice, if the candidates with a bit in `chosen` are chorded.
    fn clicks(problem: &ChordProblem, chosen: u32) -> u32 {
        let set_of = |candidates: &[usize]| {
            candidates
                .iter()
                .map(|candidate| 1 << candidate)
                .sum::<u32>()
        };
        let is_touched = |item: usize| set_of(&problem.items[item]) & chosen != 0;
        let costs_a_click = |&item: &usize| {
            let is_mine = problem.candidates[problem.items[item][0]]
                .mines
                .contains(&item);
            is_touched(item) == is_mine
        };
        let mut chains: Vec<u32> = problem
            .fixed_chains
            .iter()
            .map(|candidates| set_of(candidates) & chosen)
            .collect();
        for (index, candidate) in problem
            .candidates
            .iter()
            .enumerate()
            .filter(|(index, _)| chosen >> index & 1 == 1)
        {
            let mut whole = (1 << index | set_of(&candidate.links)) & chosen;
            let reach = whole;
            chains.retain(|chain| {
                whole |= if chain & reach == 0 { 0 } else { *chain };
                chain & reach == 0
            });
            chains.push(whole);
        }
        chosen.count_ones()
            + (chains.len() + (0..problem.items.len()).filter(costs_a_click).count()) as u32
    }

    #[test]
    fn no_choice_in_a_window_takes_fewer_clicks_whatever_is_fixed_around_it() {
        let window = BoardWindow {
            lines: 2..5,
            along: 2..6,
        };
        for seed in 0..400 {
            let one_in = |count: u64, index: usize| {
                splitmix::output(seed, index as u64).is_multiple_of(count)
            };
            let layout = Layout::from_fn(Size::new(7, 8).unwrap(), |index| {
                one_in(4 + seed % 4, index)
            });
            let map = UnitMap::new(&layout, ScanOrder::ROWS);
            let is_fixed =
                |place| map.role(place).is_number() && one_in(4 + seed % 13, 100 + place);
            let mut fixed: Vec<bool> = (0..map.roles().len()).map(is_fixed).collect();
            window.places(&map).for_each(|place| fixed[place] = false);

            let problem = || ChordProblem::new(&map, &window, &fixed);
            let best = best_chords(problem(), &mut Budget::DEFAULT.meter()).unwrap();
            let problem = problem();
            let candidates = problem.candidates.iter().enumerate();
            let chosen = candidates
                .map(|(index, candidate)| u32::from(best.contains(&candidate.place)) << index)
                .sum();
            let least = (0..1 << problem.candidates.len())
                .map(|chosen| clicks(&problem, chosen))
                .min();
            assert_eq!(Some(clicks(&problem, chosen)), least, "seed {seed}");
        }
    }
}
