use std::fmt::Debug;

use demine::solver::Level;
use demine::{
    Board, Face, Game, Layout, Move, Position, Rules, Seed, Settings, Size, Status, Tile,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

use crate::{cell, game, settings};

#[track_caller]
fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, written: Value) {
    assert_eq!(to_value(&value).unwrap(), written);
    assert_eq!(from_value::<T>(written).unwrap(), value);
}

#[test]
fn each_value_has_its_documented_form() {
    let layout: Layout = "x../...".parse().unwrap();
    check(cell(3, 1), json!([3, 1]));
    check(layout.size(), json!([2, 3]));
    check("F1./11.".parse::<Position>().unwrap(), json!("F1./11."));
    check(Move::Flag(cell(3, 1)), json!("flag 3 1"));
    check(Seed::new(u64::MAX), json!("18446744073709551615"));
    check(
        (Rules::NoGuess, Status::Won, Level::Max),
        json!(["noguess", "won", "max"]),
    );
    check(
        (Tile::Open(3), Face::WrongFlag),
        json!([{"open": 3}, "wrong_flag"]),
    );
    check(
        settings(9, 8, 10, Rules::Classic),
        json!({"rows": 9, "cols": 8, "mines": 10, "rules": "classic"}),
    );
    check(
        Board::new(layout).with_start(cell(2, 3)).unwrap(),
        json!({"layout": "x../...", "start": [2, 3]}),
    );
    check(
        game("x..").stats().unwrap(),
        json!({"bbbv": 1, "bbbv_solved": 0, "openings": 1, "clicks": 0, "undos": 0}),
    );
}

#[test]
fn a_game_is_its_save() {
    let mut game = game("x.x");
    game.flag(cell(1, 1)).unwrap();
    assert_eq!(to_value(&game).unwrap(), json!(game.save()));
    assert_eq!(from_value::<Game>(json!(game.save())).unwrap().flags(), 1);
}

#[test]
fn what_could_not_be_built_is_not_read() {
    fn refusal<T: DeserializeOwned + Debug>(written: Value) -> String {
        from_value::<T>(written).unwrap_err().to_string()
    }
    let too_many = json!({"rows": 3, "cols": 3, "mines": 9, "rules": "classic"});
    assert!(refusal::<Settings>(too_many).contains("1 to 8 mines"));
    assert!(refusal::<Size>(json!([0, 3])).contains("1 to 255"));
    assert!(refusal::<Layout>(json!("x2")).contains("cell 1 2"));
    assert!(refusal::<Board>(json!({"layout": "x.", "start": [2, 1]})).contains("row 2"));
    assert!(refusal::<Game>(json!("demine1.AAAA")).contains("damaged"));
}
