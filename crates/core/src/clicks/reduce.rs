//! Reduction rules: candidates that some best choice does without.

use super::problem::{Candidate, ChordProblem};

/// Drops candidates until no rule applies, and returns those that are left. A dropped candidate stays in the
/// problem, but no list names it.
pub(super) fn reduce(problem: &mut ChordProblem) -> Vec<usize> {
    let count = problem.candidates.len();
    let (mut is_kept, mut is_pending) = (vec![true; count], vec![true; count]);
    let mut pending: Vec<usize> = (0..count).rev().collect();
    while let Some(index) = pending.pop() {
        is_pending[index] = false;
        if !never_pays(problem, index) && !has_a_substitute(problem, index) {
            continue;
        }
        is_kept[index] = false;
        let candidate = std::mem::take(&mut problem.candidates[index]);
        for &other in &candidate.links {
            problem.candidates[other]
                .links
                .retain(|&link| link != index);
        }
        for item in candidate.items() {
            problem.items[item].retain(|&other| other != index);
        }
        let left_alone = candidate.items().map(|item| &problem.items[item]);
        let left_alone = left_alone
            .filter(|candidates| candidates.len() <= 2)
            .flatten();
        for &other in candidate.links.iter().chain(left_alone) {
            if !std::mem::replace(&mut is_pending[other], true) {
                pending.push(other);
            }
        }
    }
    for candidates in &mut problem.fixed_chains {
        candidates.retain(|&index| is_kept[index]);
    }
    (0..count).filter(|&index| is_kept[index]).collect()
}

/// Whether leaving out the chord never costs more than it saves, whichever others are made.
///
/// It saves the chord and the flags that no other can use. Its chain falls into pieces, of which all
/// but one need a step, and so do the lone cells that no other chord opens.
fn never_pays(problem: &ChordProblem, index: usize) -> bool {
    let candidate = &problem.candidates[index];
    let own_mines = candidate
        .mines
        .iter()
        .filter(|&&mine| problem.items[mine].len() == 1);
    let Some(affordable) = (2 + own_mines.count()).checked_sub(candidate.fixed_chains.len()) else {
        return false;
    };
    !can_need_more(
        problem,
        candidate,
        &candidate.links,
        &mut Vec::new(),
        affordable,
    )
}

/// Whether `pieces` and some of `links`, as chords in separate chains, can leave more than
/// `affordable` steps to be made around `candidate`.
fn can_need_more(
    problem: &ChordProblem,
    candidate: &Candidate,
    links: &[usize],
    pieces: &mut Vec<usize>,
    affordable: usize,
) -> bool {
    let is_missed = |cell: &&usize| {
        !pieces
            .iter()
            .any(|&piece| problem.candidates[piece].lone.contains(cell))
    };
    if pieces.len() + candidate.lone.iter().filter(is_missed).count() > affordable {
        return true;
    }
    links.iter().enumerate().any(|(position, &link)| {
        let other = &problem.candidates[link];
        let is_chained = |&piece: &usize| other.is_chained_to(piece, &problem.candidates[piece]);
        if other.shares_a_fixed_chain_with(candidate) || pieces.iter().any(is_chained) {
            return false;
        }
        pieces.push(link);
        let needs_more = can_need_more(
            problem,
            candidate,
            &links[position + 1..],
            pieces,
            affordable,
        );
        pieces.pop();
        needs_more
    })
}

/// Whether a chord on a neighbour can always take this one's place at no cost.
fn has_a_substitute(problem: &ChordProblem, index: usize) -> bool {
    let candidate = &problem.candidates[index];
    let is_own = |item: &&usize| problem.items[**item].len() == 1;
    let own_mines = candidate.mines.iter().filter(is_own).count();
    candidate.links.iter().any(|&substitute| {
        let other = &problem.candidates[substitute];
        let lacking =
            |all: &[usize], some: &[usize]| all.iter().filter(|item| !some.contains(item)).count();
        let mut loss = lacking(&candidate.lone, &other.lone)
            + lacking(&candidate.fixed_chains, &other.fixed_chains);
        let extra_mines = lacking(&other.mines, &candidate.mines);
        let own_lone = other.lone.iter().filter(is_own).count();
        // If the substitute is chorded already, a chord is saved, and nothing else changes for it.
        let affordable = (own_mines + own_lone)
            .saturating_sub(extra_mines)
            .min(own_mines + 1);
        if extra_mines > own_mines + own_lone || loss > affordable {
            return false;
        }
        loss += (candidate.links.iter())
            .filter(|&&link| link != substitute)
            .map(|&link| (link, &problem.candidates[link]))
            .filter(|(link, linked)| {
                !other.is_chained_to(*link, linked) && !candidate.shares_a_fixed_chain_with(linked)
            })
            .count();
        loss <= affordable
    })
}
