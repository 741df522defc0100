//! Bots ranked, in one match and over several.

use serde_json::json;

use crate::support::{Folder, SMALL, assert_holds, scripted};

const NAME: &str = "=1+1|<b>";

fn two_matches() -> Folder {
    let folder = Folder::new();
    let weak = format!("--bot examples/bots/first-hidden.sh --name '{NAME}'");
    folder.text(&format!(
        "arena {weak} --bot builtin:fast --name fast {SMALL} --games 40 --log small"
    ));
    let lone = scripted("echo resign");
    folder.text(&format!("arena {lone} {weak} --bot builtin:fast --name fast --preset beginner --seed 1 --games 30 --log beginner"));
    folder
}

#[test]
fn bots_are_ranked_by_their_mean_and_one_that_lacks_a_column_has_none() {
    let folder = two_matches();
    folder.refuses("report small beginner", "--leaderboard");
    let found = folder.json("report --leaderboard small beginner small");
    let bots = found["leaderboard"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(bots.iter().map(|bot| json!([bot["name"], bot["rank"]]))),
        [json!(["fast", 1]), json!([NAME, 2]), json!(["scripted", 3])]
    );
    let rate = |log: &str, place: usize| {
        folder.json(&format!("report {log}"))["bots"][place]["win_rate"]
            .as_f64()
            .unwrap()
    };
    let (score, interval) = (bots[0]["score"].as_f64().unwrap(), &bots[0]["ci95"]);
    assert!((score - (rate("small", 1) + rate("beginner", 2)) / 2.0).abs() < 1e-12);
    assert!((0.05..0.15).contains(&(score - interval[0].as_f64().unwrap())));
    assert_eq!(
        json!([
            bots[2]["score"],
            bots[2]["columns"][0],
            bots[2]["columns"][1]["games"]
        ]),
        json!([null, null, 30])
    );
    assert_eq!(found["columns"][1]["name"], "beginner, classic");
    folder.write("both", folder.read("small") + &folder.read("beginner"));
    assert_eq!(folder.json("report --leaderboard both"), found);
}

#[test]
fn faults_are_counted_in_every_form() {
    let folder = Folder::new();
    folder.text(&format!(
        "arena {} {SMALL} --games 3 --log log",
        scripted("echo nonsense")
    ));
    for report in ["report log", "report --leaderboard log"] {
        let csv = folder.text(&format!("{report} --table csv"));
        let last = Vec::from_iter(csv.lines().filter_map(|line| line.rsplit(',').next()));
        assert_eq!(last, ["faults", "3"]);
    }
    assert_holds(&folder.text("report --leaderboard log --svg -"), "3 faults");
}

#[test]
fn names_stay_text_in_every_form() {
    let folder = two_matches();
    for report in ["report --leaderboard small beginner", "report small"] {
        let csv = folder.text(&format!("{report} --table csv"));
        assert!(
            csv.lines().nth(2).unwrap().starts_with("'=1+1|<b>,"),
            "{csv}"
        );
        assert_holds(
            &folder.text(&format!("{report} --table markdown")),
            r"| =1+1\|\<b\> |",
        );
        let picture = folder.text(&format!("{report} --svg -"));
        assert!(
            roxmltree::Document::parse(&picture)
                .unwrap()
                .descendants()
                .any(|node| node.text() == Some(NAME))
        );
    }
}

#[test]
fn a_report_ranks_its_bots_and_groups_their_mistakes_by_pattern() {
    let folder = two_matches();
    let text = folder.text("report small --review");
    assert!(text.find("fast").unwrap() < text.find(NAME).unwrap());
    assert_holds(&text, "overlooked");
    let weak = &folder.json("report small --review")["bots"][0];
    let (review, count) = (&weak["review"], |count: &serde_json::Value| {
        count.as_u64().unwrap()
    });
    let grouped: u64 = review["mistakes_by_pattern"]
        .as_object()
        .unwrap()
        .values()
        .map(count)
        .sum();
    let faulty: u64 = ["worse_guess", "needless_guess", "known_mine"]
        .map(|verdict| count(&review["steps"][verdict]))
        .iter()
        .sum();
    assert!(
        weak["rank"] == 2
            && count(&review["mistakes_by_pattern"]["basic"]) > 10
            && (faulty / 2..=faulty).contains(&grouped)
    );
}
