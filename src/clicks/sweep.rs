//! Frontier dynamic programming: the sites are decided one by one, and only the states that no other
//! dominates are kept.

use super::dominance::Prospect;
use super::frontier::{Decision, Outlook, SiteFrontier, Slots, slots_of};
use super::order::narrow_order;
use super::problem::ChordProblem;
use super::reduce::reduce;
use super::units::Place;
use crate::solver::{Meter, Spent};

pub(super) fn best_chords(
    mut problem: ChordProblem,
    meter: &mut Meter,
) -> Result<Vec<Place>, Spent> {
    meter.spend(problem.sites.len() * 1000 + problem.visited * 20)?;
    let sites = reduce(&mut problem);
    let mut frontier = SiteFrontier::new(&problem);
    let mut history: Vec<(u32, u32)> = vec![(0, 0)];
    let (mut layer, mut next) = (StateList::default(), StateList::default());
    layer.states.push(ChordState::default());
    for site in narrow_order(&problem, &sites) {
        let decision = frontier.pass(site)?;
        next.expand(&layer, &decision);
        layer.keep_best(&mut next, &frontier.outlook(), meter)?;
        for state in layer.states.iter_mut().filter(|state| state.is_chorded) {
            history.push((state.history, problem.sites[site].place as u32));
            state.history = history.len() as u32 - 1;
        }
        meter.hold(history.len() * 8)?;
    }
    let mut chords = Vec::new();
    let mut at = layer.states[0].history;
    while at != 0 {
        let (earlier, place) = history[at as usize];
        chords.push(place as Place);
        at = earlier;
    }
    Ok(chords)
}

#[derive(Clone, Copy, Default)]
struct ChordState {
    clicks: i32,
    assets: Slots,
    reach: Slots,
    first_chain: u32,
    chains: u8,
    is_chorded: bool,
    history: u32,
}

#[derive(Default)]
struct StateList {
    states: Vec<ChordState>,
    chains: Vec<Slots>,
}

impl StateList {
    fn prospect(&self, state: &ChordState) -> Prospect<'_> {
        let chains = &self.chains[state.first_chain as usize..][..state.chains.into()];
        Prospect {
            clicks: state.clicks,
            assets: state.assets,
            chains,
        }
    }

    fn push(&mut self, state: ChordState, chains: impl Iterator<Item = Slots>) {
        let first = self.chains.len();
        self.chains.extend(chains.filter(|&chain| chain != 0));
        let reach = self.chains[first..]
            .iter()
            .fold(0, |all, chain| all | chain);
        self.states.push(ChordState {
            first_chain: first as u32,
            chains: (self.chains.len() - first) as u8,
            reach,
            ..state
        });
    }

    fn expand(&mut self, layer: &Self, decision: &Decision) {
        self.states.clear();
        self.chains.clear();
        let mut chains = Vec::new();
        for state in &layer.states {
            chains.clear();
            chains.extend_from_slice(layer.prospect(state).chains);
            for &(hub, ports) in &decision.hub_growth {
                chains
                    .iter_mut()
                    .filter(|chain| **chain & hub != 0)
                    .for_each(|chain| *chain |= ports);
            }
            chains.extend_from_slice(&decision.new_chains);
            let assets = state.assets | decision.new_lone;
            let kept = |chain: &Slots| chain & decision.kept_ports;
            self.push(
                ChordState {
                    assets: assets & decision.kept_stakes,
                    is_chorded: false,
                    ..*state
                },
                chains.iter().map(kept),
            );

            let mut clicks = state.clicks + 2 + (decision.mines & !assets).count_ones() as i32
                - (decision.lone & assets).count_ones() as i32;
            let mut joined = decision.links;
            for chain in chains
                .iter_mut()
                .filter(|chain| **chain & decision.port != 0)
            {
                joined |= std::mem::take(chain);
                clicks -= 1;
            }
            chains.push(joined);
            let assets = (assets | decision.mines) & !decision.lone & decision.kept_stakes;
            self.push(
                ChordState {
                    clicks,
                    assets,
                    is_chorded: true,
                    ..*state
                },
                chains.iter().map(kept),
            );
        }
    }

    fn keep_best(
        &mut self,
        all: &mut Self,
        outlook: &Outlook,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        self.states.clear();
        self.chains.clear();
        all.states.sort_by_key(|state| {
            (
                state.clicks,
                !(state.assets.count_ones() + state.reach.count_ones() + u32::from(state.chains)),
            )
        });
        let mut closures: Vec<Slots> = Vec::new();
        for state in &all.states {
            meter.spend(100 + 3 * self.states.len())?;
            let prospect = all.prospect(state);
            let beaten = self.states.iter().zip(&closures).any(|(kept, closure)| {
                kept.clicks + (state.assets & !closure).count_ones() as i32 <= state.clicks
                    && self.prospect(kept).dominates(&prospect, outlook)
            });
            if !beaten {
                self.push(*state, prospect.chains.iter().copied());
                closures.push(
                    slots_of(outlook.stakes)
                        .filter(|&s| outlook.implied[s] & state.assets != 0)
                        .fold(0, |all, s| all | 1 << s),
                );
            }
        }
        Ok(())
    }
}
