//! The guesses that are called proved or unavoidable, against brute force; and the value network, against exact endgames.

#[path = "../../../../../tests/solver/oracle.rs"]
mod oracle;

use oracle::{Mines, Oracle, chance};

use super::forced::{fifty_fifty, sealed_regions};
use super::guesser::{Guesser, Turn};
use super::level::Level;
use super::strategy::Strategy;
use super::unavoidable::TwinFinder;
use crate::solver::budget::Budget;
use crate::solver::count::{Counted, Counter, Reduced};
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;
use crate::solver::network::{Evaluator, Networks, Role};
use crate::solver::{Options, Player, analyze};
use crate::{Cell, Game, Position, Rules, Seed, Settings, Size, Tile};

/// Brute force takes too long past these.
const MOST_LAYOUTS: u32 = 200;
const MOST_HIDDEN_CELLS: usize = 20;

/// The positions of small, dense games in which no cell is safe, with their mines.
fn guesses() -> impl Iterator<Item = (Position, u32)> {
    let mut player = Player::new(Level::Fast);
    (0..6000).flat_map(move |seed| {
        let (rows, cols, mines) = [(5, 6, 8), (3, 9, 7), (6, 6, 9)][seed as usize % 3];
        let size = Size::new(rows, cols).unwrap();
        let mut game = Game::new(
            Settings::new(size, Some(mines), Rules::Classic).unwrap(),
            Seed::new(seed),
        );
        let mut guesses = Vec::new();
        while !game.status().is_over() {
            let analysis = analyze(
                game.position(),
                Some(mines),
                &Options::default().best_step(false),
            );
            let hidden = size
                .cells()
                .filter(|&cell| game.position().tile(cell) == Some(Tile::Hidden));
            if analysis.unwrap().safe().is_empty() && hidden.count() <= MOST_HIDDEN_CELLS {
                guesses.push((game.position().clone(), mines));
            }
            game.step(player.steps(game.view()).unwrap()[0]).unwrap();
        }
        guesses
    })
}

fn reduce<'a>(
    position: &Position,
    mines: u32,
    known: &'a mut Knowledge,
    counter: &'a mut Counter,
) -> Reduced<'a> {
    known.read(position);
    let meter = &mut Budget::DEFAULT.meter();
    Counted::new(known, counter, mines, meter)
        .unwrap()
        .reduce(meter)
        .unwrap()
}

/// Checks that every step which `forced` finds wins as often as any play. Returns in how many
/// positions that was not the safest step.
fn check(forced: impl Fn(&Reduced) -> Option<Spot>) -> usize {
    let mut riskier = 0;
    for (position, mines) in guesses() {
        let (mut known, mut counter) = Default::default();
        let reduced = reduce(&position, mines, &mut known, &mut counter);
        let Some(spot) = forced(&reduced).filter(|_| reduced.layouts().is_at_most(MOST_LAYOUTS))
        else {
            continue;
        };
        let mut oracle = Oracle::new(&position).taking_safe_cells_first();
        let (layouts, step) = (
            oracle.layouts(Some(mines)),
            oracle.index(reduced.known().grid().cell(spot)),
        );
        assert_eq!(
            oracle.wins_after(&layouts, step),
            Some(oracle.wins(&layouts)),
            "{position}"
        );
        let is_safer = |(other, _)| chance(&layouts, other) < chance(&layouts, step);
        riskier += usize::from(oracle.closed().any(is_safer));
    }
    riskier
}

#[test]
fn a_forced_fifty_fifty_is_a_best_step() {
    assert!(check(fifty_fifty) > 20);
}

#[test]
fn the_best_step_of_a_sealed_region_is_a_best_step_of_the_board() {
    let strategy = Strategy {
        takes_fifty_fifties: false,
        ..Strategy::FAST
    };
    let turn = Turn {
        rules: Rules::Classic,
        strategy: &strategy,
        networks: &Networks::built_in(),
        deadline: None,
    };
    let step = |position: &Reduced| {
        sealed_regions(position, strategy.exact_layouts).next()?;
        Some(
            Guesser::default()
                .proved_best(position, &turn)
                .unwrap()
                .spot,
        )
    };
    assert!(check(step) > 20);
}

#[test]
fn every_layout_with_a_mine_under_an_unavoidable_step_has_a_twin_without() {
    let (mut finder, mut beyond_pairs) = (TwinFinder::default(), 0);
    for (position, mines) in guesses() {
        let (mut known, mut counter) = Default::default();
        let mut reduced = reduce(&position, mines, &mut known, &mut counter);
        let steps = finder.steps(&mut reduced, &mut Budget::DEFAULT.meter());
        let has_pair = fifty_fifty(&reduced).is_some();
        assert!(!has_pair || !steps.is_empty(), "{position}");
        if steps.is_empty() || !reduced.layouts().is_at_most(MOST_LAYOUTS) {
            continue;
        }
        let oracle = Oracle::new(&position);
        let layouts = oracle.layouts(Some(mines));
        let are_twins = |one: Mines, other: Mines| {
            let numbers = |(index, _)| oracle.shown(one, index).zip(oracle.shown(other, index));
            oracle
                .closed()
                .filter_map(numbers)
                .all(|(own, its)| own == its)
        };
        for spot in steps {
            let step = oracle.index(reduced.known().grid().cell(spot));
            let (safe, mined): (Vec<Mines>, Vec<Mines>) = layouts
                .iter()
                .partition(|&&layout| oracle.shown(layout, step).is_some());
            let has_twin = |&layout: &Mines| safe.iter().any(|&other| are_twins(layout, other));
            assert!(mined.iter().all(has_twin), "{position}");
        }
        beyond_pairs += usize::from(!has_pair);
    }
    assert!(beyond_pairs > 20, "{beyond_pairs}");
}

#[test]
fn the_value_network_orders_positions_as_their_exact_chances_do() {
    let (networks, mut evaluator) = (Networks::built_in(), Evaluator::default());
    let evaluate = |(position, mines): (Position, u32)| {
        let (mut known, mut counter) = Default::default();
        let reduced = reduce(&position, mines, &mut known, &mut counter);
        let meter = &mut Budget::DEFAULT.meter();
        let is_open_ended = !reduced.layouts().is_at_most(20) && reduced.layouts().is_at_most(1000);
        let exact = is_open_ended
            .then(|| Guesser::default().solve_endgame(&reduced, Rules::Kata, meter))??;
        Some((
            evaluator.value(networks.get(Role::Value), &reduced),
            exact.win_chance?,
        ))
    };
    let evaluated: Vec<_> = guesses().filter_map(evaluate).take(400).collect();
    let agrees = |pair: &&[(f64, f64)]| (pair[0].0 - pair[1].0) * (pair[0].1 - pair[1].1) > 0.0;
    let agreements = evaluated.windows(2).filter(agrees).count();
    // A network that knows nothing gets half of them.
    assert!(agreements > 300, "{agreements} of {}", evaluated.len() - 1);
}
