//! A hint proves its move, and so does each move of a round.

use demine::solver::{Action, Deduction, Level, Options, Player, analyze};
use demine::{Cell, Game, Hint, Layout, Move, Preset, Rules, Seed, Size, Status, Tile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::referee::Referee;
use crate::settings;

/// A game on a picture: `x` is a mine, `o` a cell to step on, `F` a right flag and `f` a wrong one.
fn game(picture: &str) -> Game {
    let layout = picture.replace('F', "x").replace(['o', 'f'], ".");
    let mut game = Game::load(layout.parse::<Layout>().unwrap(), Rules::Classic);
    let symbols = picture.chars().filter(|&symbol| symbol != '/');
    let cells = Vec::from_iter(game.size().cells().zip(symbols));
    for (symbols, play) in [("Ff", Move::Flag as fn(Cell) -> Move), ("o", Move::Step)] {
        for &(cell, symbol) in &cells {
            if symbols.contains(symbol) && !game.status().is_over() {
                game.play(play(cell)).unwrap();
            }
        }
    }
    game
}

fn hint(game: &Game) -> Hint {
    game.hint(&mut Player::new(Level::Fast)).unwrap()
}

/// Has the referee accept a move's proof, which must end with the move's cell.
#[track_caller]
fn check_move(referee: &mut Referee, hint: &Hint, game: &Game) {
    let proof = hint.reason().proof();
    for deduction in proof {
        referee.accept(deduction, game.view());
    }
    match (proof.last(), hint.chosen()) {
        (Some(last), Move::Flag(cell)) => assert!(last.mines.contains(&cell), "{hint}"),
        (Some(last), step) => assert!(last.safe.contains(&step.cell()), "{hint}"),
        (None, _) => assert!(hint.reason().is_guess() || game.open_cells() == 0, "{hint}"),
    }
}

/// Checks that a hint's proof stands alone, has no idle clue, and is told by its words.
#[track_caller]
fn check_hint(hint: &Hint, game: &Game) {
    check_move(&mut Referee::default(), hint, game);
    let (proof, words) = (hint.reason().proof(), hint.reason().to_string());
    let Some((last, lead_up)) = proof.split_last() else {
        return;
    };
    let mut referee = Referee::default();
    for deduction in lead_up {
        referee.accept(deduction, game.view());
    }
    for index in 0..last.clues.len() {
        let mut fewer = last.clone();
        fewer.clues.remove(index);
        assert!(!referee.follows(&fewer, game.view()), "{hint}\n{game}");
    }
    let proof = hint.reason().told();
    let lead_up = &proof[..proof.len() - 1];
    let uses_total = proof.iter().any(|deduction| deduction.total);
    assert_eq!(uses_total, words.contains("total"), "{hint}");
    if proof.len() <= 8 && proof.iter().all(|one| one.clues.len() <= 12) {
        let mines = lead_up.iter().flat_map(|deduction| &deduction.mines);
        let clues = proof.iter().flat_map(|deduction| &deduction.clues);
        for cell in mines.chain(clues) {
            assert!(words.contains(&format!(" {cell}")), "{cell}: {hint}");
        }
    }
}

/// Plays to the end by rounds, under one referee who sees only their proofs.
#[track_caller]
fn check_rounds(mut game: Game) {
    let (mut player, mut referee) = (Player::new(Level::Fast), Referee::default());
    while !game.status().is_over() {
        let mut replayed = game.clone();
        let round = game.play_round(&mut player).unwrap();
        assert!(!round.is_empty());
        for hint in round {
            check_move(&mut referee, &hint, &replayed);
            let cell = hint.chosen().cell();
            let expected = [Tile::Hidden, Tile::Flag][usize::from(hint.unflags_first())];
            assert_eq!(replayed.position().tile(cell), Some(expected), "{hint}");
            replayed.unflag(cell).unwrap();
            replayed.play(hint.chosen()).unwrap();
        }
    }
}

/// Games in progress on up to 6×7 cells, opened and flagged at random.
fn games() -> impl Strategy<Value = Game> {
    let symbol = prop_oneof![
        5 => Just('.'), 6 => Just('o'), 3 => Just('x'), 1 => Just('F'), 1 => Just('f')
    ];
    (1..=6usize, 2..=7usize, prop::collection::vec(symbol, 42))
        .prop_map(|(rows, cols, symbols)| {
            let rows = symbols.chunks(cols).take(rows).map(String::from_iter);
            game(&Vec::from_iter(rows).join("/"))
        })
        .prop_filter("the game goes on", |game| !game.status().is_over())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_deduction_of_a_hint_follows_from_its_own_clues(game in games()) {
        check_hint(&hint(&game), &game);
    }

    #[test]
    fn a_hint_guesses_or_uses_the_total_only_where_it_must(game in games()) {
        let has_safe_cell = |total| {
            let options = Options::default().best_step(false);
            !analyze(game.position(), total, &options).unwrap().safe().is_empty()
        };
        let hint = hint(&game);
        if let Move::Step(_) = hint.chosen() {
            let proof = hint.reason().proof();
            let by_clues_alone = !proof.is_empty() && proof.iter().all(|one| !one.total);
            prop_assert_eq!(!proof.is_empty(), has_safe_cell(Some(game.mines())));
            prop_assert_eq!(by_clues_alone, has_safe_cell(None));
        }
    }

    #[test]
    fn flags_that_nothing_proves_never_change_a_hinted_step_or_its_proof(game in games()) {
        let mut bare = game.clone();
        let found = analyze(game.position(), Some(game.mines()), &Options::default()).unwrap();
        for cell in game.size().cells().filter(|cell| !found.certain_mines().contains(cell)) {
            bare.unflag(cell).unwrap();
        }
        let (flagged, bare) = (hint(&game), hint(&bare));
        if let Move::Step(_) = bare.chosen() {
            prop_assert_eq!((flagged.chosen(), flagged.reason()), (bare.chosen(), bare.reason()));
        }
    }

    #[test]
    fn each_proof_of_a_round_of_advice_follows_from_those_before_it(game in games()) {
        let mut referee = Referee::default();
        for advice in Player::new(Level::Fast).advise(game.view()).unwrap() {
            for deduction in advice.reason.proof() {
                referee.accept(deduction, game.view());
            }
            let claim = (!advice.reason.is_guess()).then_some(advice.action == Action::Flag);
            prop_assert_eq!(referee.knows(advice.cell), claim);
        }
    }

    #[test]
    fn each_move_to_the_end_of_a_game_follows_from_those_before_it(game in games()) {
        check_rounds(game);
    }
}

#[test]
fn every_hint_and_every_round_of_real_games_is_proved() {
    let mut player = Player::new(Level::Fast);
    let (mut by_many_clues, mut by_total) = (0, 0);
    for seed in 0..100 {
        let settings = match seed {
            0..4 => Preset::Expert.settings(Rules::NoGuess).unwrap(),
            _ => settings(9, 9, 20, Rules::NoGuess),
        };
        let mut game = Game::new(settings, Seed::new(seed));
        check_rounds(game.clone());
        while !game.status().is_over() {
            let hint = game.hint(&mut player).unwrap();
            check_hint(&hint, &game);
            let proof = hint.reason().proof();
            by_many_clues += usize::from(proof.iter().any(|one| one.clues.len() > 2));
            by_total += usize::from(proof.iter().any(|one| one.total));
            game.play(hint.chosen()).unwrap();
        }
        assert_eq!(game.status(), Status::Won);
    }
    assert!(by_many_clues > 10 && by_total > 10);
}

#[test]
fn the_referee_refuses_a_deduction_without_its_premise_its_clue_or_the_total() {
    let chain = game("oxo.x.");
    let proof = hint(&chain).reason().proof().to_vec();
    assert!(!Referee::default().follows(&proof[1], chain.view()));

    let counted = game("oxo/.x.");
    let whole = hint(&counted).reason().proof()[0].clone();
    let (mut without_clue, mut without_total) = (whole.clone(), whole.clone());
    without_clue.clues.clear();
    without_total.total = false;
    let follows = |deduction| Referee::default().follows(deduction, counted.view());
    assert!(follows(&whole) && !follows(&without_clue) && !follows(&without_total));
}

#[test]
fn a_hint_names_the_total_and_leans_on_no_mine_that_it_does_not_show() {
    assert_eq!(
        hint(&game("oxo/.x.")).to_string(),
        "step 2 1  # the 2 at 1 3 and the mine total of 2 leave no room for a mine here"
    );
}

#[test]
fn a_hint_starts_from_what_is_rightly_flagged_and_keeps_the_whole_proof() {
    let [bare, flagged] = ["oxo.x.", "oFo.x."].map(|picture| hint(&game(picture)).reason().clone());
    assert_eq!(
        bare.to_string(),
        "the 1 at 1 1 forces a mine at 1 2, so the 1 at 1 3 has all its mines"
    );
    assert_eq!(flagged.to_string(), "the 1 at 1 3 has all its mines");
    assert_eq!(
        (flagged.proof(), flagged.told()),
        (bare.proof(), &bare.proof()[1..])
    );
}

#[test]
fn a_board_that_single_clues_clear_gets_hints_by_single_clues() {
    let settings =
        settings(9, 9, 14, Rules::NoGuess).with_difficulty(Some(demine::Difficulty::Single));
    for seed in 0..60 {
        let mut game = Game::new(settings.unwrap(), Seed::new(seed));
        while !game.status().is_over() {
            let hint = hint(&game);
            assert!(
                hint.reason()
                    .proof()
                    .iter()
                    .all(|one| one.clues.len() == 1 && !one.total),
                "{hint}"
            );
            game.play(hint.chosen()).unwrap();
        }
    }
}

#[test]
fn the_safe_cell_of_a_review_is_the_nearest_and_is_proved() {
    let mut proofs = 0;
    for seed in 0..300 {
        let mut game = Game::new(settings(8, 8, 14, Rules::Modern), Seed::new(seed));
        game.step(Cell::new(4, 4)).unwrap();
        let before = game.clone();
        let found = analyze(
            game.position(),
            Some(14),
            &Options::default().best_step(false),
        )
        .unwrap();
        let risky = Vec::from_iter(
            game.size()
                .cells()
                .filter(|&cell| found.probability(cell) > Some(0.0)),
        );
        let played = risky[seed as usize % risky.len()];
        game.step(played).unwrap();
        let review = demine::review::Reviewer::default().review(&game);
        let distance = |cell: &Cell| {
            cell.row().abs_diff(played.row()).pow(2) + cell.col().abs_diff(played.col()).pow(2)
        };
        if let Some(&nearest) = found.safe().iter().min_by_key(|cell| distance(cell)) {
            let (mut referee, proof) = (Referee::default(), review.proof(1).unwrap().proof());
            proof
                .iter()
                .for_each(|deduction| referee.accept(deduction, before.view()));
            assert_eq!(
                (review.steps()[1].appraisal.better, referee.knows(nearest)),
                (Some(nearest), Some(false))
            );
            proofs += 1;
        }
    }
    assert!(proofs > 200);
}

#[test]
fn of_the_safe_cells_a_hint_takes_the_one_with_the_shortest_proof() {
    assert_eq!(
        hint(&game("x...x/xxoxx/ox.xo")).to_string(),
        "step 1 2  # the 3 at 3 1 forces mines at 2 2 and 3 2; \
         the 3 at 3 5 forces mines at 2 4 and 3 4; so the 4 at 2 3 has all its mines"
    );
    assert_eq!(
        hint(&game("x...x/xxoxx/ox.xo/xxxxx/o....")).to_string(),
        "step 5 2  # the 5 at 3 1 forces mines at 4 1 and 4 2, so the 2 at 5 1 has all its mines"
    );
}

#[test]
fn one_clue_that_forces_all_the_mines_needed_is_taken_rather_than_two() {
    assert_eq!(
        hint(&game("x...x/xxoxx/oxoxo")).reason().to_string(),
        "the 4 at 3 3 forces mines at 2 2, 2 4, 3 2 and 3 4, so the 4 at 2 3 has all its mines"
    );
}

#[test]
fn a_long_proof_counts_its_routine_deductions_in_words_and_lists_them_as_data() {
    let game = game(&format!("{}..", "xox".repeat(20)));
    let hint = hint(&game);
    check_hint(&hint, &game);
    assert_eq!(hint.reason().proof().len(), 21);
    assert_eq!(
        hint.reason().to_string(),
        "20 numbers, each on its own, force 40 mines, \
         so the mine total of 40 leaves no room for a mine here"
    );
}

#[test]
fn where_only_mines_are_left_the_total_proves_a_flag() {
    let game = game("xxx");
    let hint = hint(&game);
    check_hint(&hint, &game);
    assert_eq!(
        hint.to_string(),
        "flag 1 1  # the mine total of 3 forces a mine here"
    );
}

#[test]
fn rounds_prove_a_mine_once_whoever_flagged_it() {
    for picture in ["oxo../ooo../...../x.x.x", "oFo../ooo../...../x.x.x"] {
        let (mut game, mut player) = (game(picture), Player::new(Level::Fast));
        let mut proofs = 0;
        while !game.status().is_over() {
            for hint in game.play_round(&mut player).unwrap() {
                let is_of_the_mine = |one: &&Deduction| one.mines.contains(&Cell::new(1, 2));
                proofs += hint.reason().proof().iter().filter(is_of_the_mine).count();
            }
        }
        assert_eq!(proofs, 1, "{picture}");
    }
}

/// The largest board with every safe cell open but one, which lies behind mines in a corner.
#[test]
fn the_last_cell_of_the_largest_board_gets_a_whole_proof_and_a_short_line() {
    let size = Size::new(255, 255).unwrap();
    let corner = Cell::new(1, 1);
    let is_mine = |&cell: &Cell| {
        size.neighbours(corner).any(|beside| beside == cell)
            || cell.row() % 3 == 0 && cell.col() % 3 == 0
    };
    let layout = Layout::new(size, size.cells().filter(is_mine)).unwrap();
    let mut game = Game::load(layout, Rules::Classic);
    for cell in size
        .cells()
        .filter(|cell| *cell != corner && !is_mine(cell))
    {
        game.step(cell).unwrap();
    }
    let hint = hint(&game);
    let (last, lead_up) = hint.reason().proof().split_last().unwrap();
    let mines: usize = lead_up.iter().map(|one| one.mines.len()).sum();
    assert_eq!((last.total, &last.safe[..]), (true, &[corner][..]));
    assert_eq!(mines, game.mines() as usize);
    assert!(hint.to_string().len() < 200, "{hint}");
}
