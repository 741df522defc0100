//! Reduction rules: sites that some best choice does without.

use super::problem::{ChordProblem, Site};

/// Drops sites until no rule applies, and returns those that are left. A dropped site stays in the
/// problem, but no list names it.
pub(super) fn reduce(problem: &mut ChordProblem) -> Vec<usize> {
    let count = problem.sites.len();
    let (mut is_kept, mut is_pending) = (vec![true; count], vec![true; count]);
    let mut pending: Vec<usize> = (0..count).rev().collect();
    while let Some(index) = pending.pop() {
        is_pending[index] = false;
        if !never_pays(problem, index) && !has_a_substitute(problem, index) {
            continue;
        }
        is_kept[index] = false;
        let site = std::mem::take(&mut problem.sites[index]);
        for &other in &site.links {
            problem.sites[other].links.retain(|&link| link != index);
        }
        for stake in site.stakes() {
            problem.stakes[stake].retain(|&other| other != index);
        }
        let left_alone = site.stakes().map(|stake| &problem.stakes[stake]);
        let left_alone = left_alone.filter(|sites| sites.len() <= 2).flatten();
        for &other in site.links.iter().chain(left_alone) {
            if !std::mem::replace(&mut is_pending[other], true) {
                pending.push(other);
            }
        }
    }
    for sites in &mut problem.hubs {
        sites.retain(|&index| is_kept[index]);
    }
    (0..count).filter(|&index| is_kept[index]).collect()
}

/// Whether leaving out the chord never costs more than it saves, whichever others are made.
///
/// It saves the chord and the flags that no other can use. Its chain falls into pieces, of which all
/// but one need a step, and so do the lone cells that no other chord opens.
fn never_pays(problem: &ChordProblem, index: usize) -> bool {
    let site = &problem.sites[index];
    let own_mines = site
        .mines
        .iter()
        .filter(|&&mine| problem.stakes[mine].len() == 1);
    let Some(affordable) = (2 + own_mines.count()).checked_sub(site.hubs.len()) else {
        return false;
    };
    !can_need_more(problem, site, &site.links, &mut Vec::new(), affordable)
}

/// Whether `pieces` and some of `links`, as chords in separate chains, can leave more than
/// `affordable` steps to be made around `site`.
fn can_need_more(
    problem: &ChordProblem,
    site: &Site,
    links: &[usize],
    pieces: &mut Vec<usize>,
    affordable: usize,
) -> bool {
    let is_missed = |cell: &&usize| {
        !pieces
            .iter()
            .any(|&piece| problem.sites[piece].lone.contains(cell))
    };
    if pieces.len() + site.lone.iter().filter(is_missed).count() > affordable {
        return true;
    }
    links.iter().enumerate().any(|(position, &link)| {
        let other = &problem.sites[link];
        let is_chained = |&piece: &usize| other.is_chained_to(piece, &problem.sites[piece]);
        if other.shares_a_hub_with(site) || pieces.iter().any(is_chained) {
            return false;
        }
        pieces.push(link);
        let needs_more = can_need_more(problem, site, &links[position + 1..], pieces, affordable);
        pieces.pop();
        needs_more
    })
}

/// Whether a chord on a neighbour can always take this one's place at no cost.
fn has_a_substitute(problem: &ChordProblem, index: usize) -> bool {
    let site = &problem.sites[index];
    let is_own = |stake: &&usize| problem.stakes[**stake].len() == 1;
    let own_mines = site.mines.iter().filter(is_own).count();
    site.links.iter().any(|&substitute| {
        let other = &problem.sites[substitute];
        let lacking =
            |all: &[usize], some: &[usize]| all.iter().filter(|item| !some.contains(item)).count();
        let mut loss = lacking(&site.lone, &other.lone) + lacking(&site.hubs, &other.hubs);
        let extra_mines = lacking(&other.mines, &site.mines);
        let own_lone = other.lone.iter().filter(is_own).count();
        // If the substitute is chorded already, a chord is saved, and nothing else changes for it.
        let affordable = (own_mines + own_lone)
            .saturating_sub(extra_mines)
            .min(own_mines + 1);
        if extra_mines > own_mines + own_lone || loss > affordable {
            return false;
        }
        loss += (site.links.iter())
            .filter(|&&link| link != substitute)
            .map(|&link| (link, &problem.sites[link]))
            .filter(|(link, linked)| {
                !other.is_chained_to(*link, linked) && !site.shares_a_hub_with(linked)
            })
            .count();
        loss <= affordable
    })
}
