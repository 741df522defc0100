//! Problems, their grades, and drills.

use demine::problems::{Drill, NotAProblem, Problem, ProblemSeries};
use demine::review::Reviewer;
use demine::solver::{Options, Pattern, Topic, analyze};
use demine::{Cell, Error, Preset, Rules, Seed, Tile};

use crate::oracle::Oracle;
use crate::settings;

fn problem(position: &str, mines: u32) -> Result<Problem, NotAProblem> {
    Problem::new(position.parse().unwrap(), Some(mines))
}

#[test]
fn each_kind_is_found_on_expert_boards_with_nothing_simpler_and_a_seed_repeats_them() {
    for topic in Topic::all() {
        let series = ProblemSeries::new(
            Preset::Expert.settings(Rules::Modern).unwrap(),
            Seed::new(1),
            topic,
        );
        let problems = || Vec::from_iter(series.problems().take(2).map(Result::unwrap));
        assert_eq!(problems(), problems());
        for problem in problems() {
            let position = problem.view().position();
            let flags_around = |clue| {
                position
                    .size()
                    .neighbours(clue)
                    .filter(|&cell| position.tile(cell) == Some(Tile::Flag))
                    .count() as u8
            };
            let clears = |clue| {
                position.tile(clue) == Some(Tile::Open(flags_around(clue)))
                    && position
                        .size()
                        .neighbours(clue)
                        .any(|cell| position.tile(cell) == Some(Tile::Hidden))
            };
            assert_eq!(problem.topic(), topic, "{problem}");
            assert!(
                topic == Topic::BASIC || !position.size().cells().any(clears),
                "{problem}"
            );
        }
    }
}

#[test]
fn a_guess_is_solved_by_just_the_steps_that_win_most() {
    let mut reviewer = Reviewer::default();
    for problem in ProblemSeries::new(settings(5, 5, 7, Rules::Modern), Seed::new(1), Topic::Guess)
        .problems()
        .take(8)
    {
        let problem = problem.unwrap();
        let mut oracle = Oracle::new(problem.view().position());
        let (layouts, cells) = (oracle.layouts(Some(7)), Vec::from_iter(oracle.closed()));
        let best = oracle.wins(&layouts) as f64;
        let mut solved = 0;
        for &(index, cell) in &cells {
            let gap = (best - oracle.wins_after(&layouts, index).unwrap_or(0) as f64)
                / layouts.len() as f64;
            let grade = problem.grade(cell, &mut reviewer).unwrap();
            assert!(
                grade.step().appraisal.is_cost_exact && grade.is_solved() == (gap < 0.005),
                "{cell} in {problem}"
            );
            solved += usize::from(grade.is_solved());
        }
        assert!(solved > 0 && 2 * solved <= cells.len(), "{problem}");
    }
}

#[test]
fn a_kind_that_cannot_be_had_ends_the_series() {
    let mut problems = ProblemSeries::new(
        settings(3, 3, 1, Rules::Classic),
        Seed::new(1),
        Topic::Pattern(Pattern::OneFour),
    )
    .problems();
    assert!(problems.next().unwrap().is_err() && problems.next().is_none());
}

#[test]
fn a_safe_step_solves_a_problem_and_any_other_is_shown_the_safe_cell() {
    let (problem, reviewer) = (problem("1.1...", 2).unwrap(), &mut Reviewer::default());
    let safe = analyze(problem.view().position(), Some(2), &Options::default())
        .unwrap()
        .safe()[0];
    assert!(problem.grade(safe, reviewer).unwrap().is_solved());
    let missed = problem.grade(Cell::new(1, 6), reviewer).unwrap();
    assert!(
        !missed.is_solved() && missed.to_string().contains("1 4 was safe"),
        "{missed}"
    );
    assert_eq!(
        problem.grade(Cell::new(1, 1), reviewer),
        Err(Error::AlreadyOpen(Cell::new(1, 1)))
    );
    assert_eq!(self::problem("1.", 1), Err(NotAProblem::Finished));
}

#[test]
fn a_drill_brings_a_missed_problem_back_after_three_others() {
    let mut drill = Drill::new(
        (0..5).map(|number| problem(".1.", 1).unwrap().with_comment(&number.to_string())),
    );
    let mut order = String::new();
    while let Some(problem) = drill.problem() {
        order += problem.comment();
        drill.go_on(order != "0");
    }
    assert_eq!(
        (order.as_str(), drill.solved(), drill.solved_at_once()),
        ("012304", 5, 4)
    );
}
