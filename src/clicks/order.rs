//! The order in which the sites are decided, which should keep the frontier narrow.

use super::problem::ChordProblem;

/// The best of a few orders of `sites`.
pub(super) fn narrow_order(problem: &ChordProblem, sites: &[usize]) -> Vec<usize> {
    let by = |key: &dyn Fn(usize, usize) -> (usize, usize)| {
        let mut order = sites.to_vec();
        order.sort_by_cached_key(|&site| {
            let place = problem.sites[site].place - 1;
            key(place / problem.stride, place % problem.stride)
        });
        order
    };
    [
        by(&|line, along| (line, along)),
        by(&|line, along| (along, line)),
        by(&|line, along| (!line, along)),
        by(&|line, along| (!along, line)),
    ]
    .into_iter()
    .min_by_key(|order| expected_states(problem, order))
    .expect("there are orders")
}

fn expected_states(problem: &ChordProblem, order: &[usize]) -> u64 {
    let mut turn = vec![0; problem.sites.len()];
    for (position, &site) in order.iter().enumerate() {
        turn[site] = position;
    }
    let mut changes = vec![0_i32; order.len() + 1];
    for sites in problem.stakes.iter().chain(&problem.hubs) {
        let turns = sites.iter().map(|&site| turn[site]);
        if let (Some(first), Some(last)) = (turns.clone().min(), turns.max()) {
            changes[first] += 1;
            changes[last] -= 1;
        }
    }
    for &site in order {
        let links = problem.sites[site].links.iter();
        changes[links.map(|&link| turn[link]).fold(turn[site], usize::min)] += 1;
        changes[turn[site]] -= 1;
    }
    let mut width = 0;
    let states = changes.iter().map(|change| {
        width += change;
        (4 + width as u64 % 4) << (width / 4).min(40)
    });
    states.sum()
}
