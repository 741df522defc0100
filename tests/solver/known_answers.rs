//! Positions whose answers were worked out elsewhere.

use demine::Cell;
use demine::formats::read_position;
use demine::solver::{Analysis, Options, analyze};
use serde_json::Value;

use crate::{analysis, assert_close};

fn cases() -> impl Iterator<Item = (Value, Analysis)> {
    include_str!("../data/positions.jsonl").lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let mines = case["mines"].as_u64().unwrap() as u32;
        let analysis = analysis(case["position"].as_str().unwrap(), mines);
        (case, analysis)
    })
}

#[test]
fn every_case_has_its_layouts_chances_and_best_step() {
    let mut endgames = 0;
    for (case, analysis) in cases() {
        assert!(analysis.is_exact());
        let layouts: f64 = case["layouts"].as_str().unwrap().parse().unwrap();
        assert_close(analysis.layouts_log10().unwrap(), layouts.log10());
        for cell in analysis.size().cells() {
            let expected =
                case["probability"][cell.row() as usize - 1][cell.col() as usize - 1].as_f64();
            assert_close(
                analysis.probability(cell).unwrap_or(-1.0),
                expected.unwrap_or(-1.0),
            );
            assert_eq!(analysis.safe().contains(&cell), expected == Some(0.0));
            assert_eq!(
                analysis.certain_mines().contains(&cell),
                expected == Some(1.0)
            );
        }
        if let Some(win_chance) = case["win_chance"].as_f64() {
            let best = analysis.best().unwrap();
            assert_close(best.win_chance.unwrap(), win_chance);
            let step = serde_json::json!([best.cell.row(), best.cell.col()]);
            assert!(
                case["best"].as_array().unwrap().contains(&step),
                "{step} in {case}"
            );
            endgames += 1;
        }
    }
    assert_eq!(endgames, 16);
}

fn public(name: &str) -> Analysis {
    let folder = std::env::var("DEMINE_PUBLIC_DATA").expect("DEMINE_PUBLIC_DATA names the folder");
    let file = std::fs::File::open(format!("{folder}/{name}.mine")).unwrap();
    let (position, mines) = read_position(file).unwrap();
    let analysis = analyze(&position, mines, &Options::default()).unwrap();
    assert!(analysis.is_exact());
    analysis
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn public_data_has_the_published_endgame() {
    let analysis = public("hill-readme-endgame");
    let best = analysis.best().unwrap();
    assert_close(analysis.layouts_log10().unwrap(), 1008f64.log10());
    assert_eq!(best.cell, Cell::new(3, 15));
    assert_close(best.safety, 2.0 / 3.0);
    assert_close(best.win_chance.unwrap(), 466.0 / 1008.0);
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn public_data_has_the_published_chances() {
    for (name, row, col, chance) in [
        ("toollib-lattice-21x10", 2, 21, 0.071_198_478_699_174_27),
        ("toollib-8x8-a", 1, 2, 0.075_471_698_113_207_54),
        ("toollib-8x8-a", 4, 1, 0.537_735_849_056_603_8),
        ("toollib-7x8", 1, 4, 0.544_444_444_444_444_5),
        ("toollib-7x8", 2, 1, 0.088_888_888_888_888_9),
    ] {
        assert_close(
            public(name).probability(Cell::new(row, col)).unwrap(),
            chance,
        );
    }
    let layouts: f64 = 4.554_792_137_853_592e39;
    assert_close(
        public("toollib-lattice-21x10").layouts_log10().unwrap(),
        layouts.log10(),
    );
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn public_data_has_chances_that_add_up_to_the_mines() {
    for (name, mines) in [("toollib-prob-gt-1", 540.0), ("toollib-expert", 99.0)] {
        let analysis = public(name);
        let chances: Vec<f64> = analysis
            .size()
            .cells()
            .filter_map(|cell| analysis.probability(cell))
            .collect();
        assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)));
        assert_close(chances.iter().sum(), mines);
    }
}
