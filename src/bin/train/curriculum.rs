//! The boards that the networks are trained on.

use demine::{Rules, Settings, Size};

/// Mostly expert boards, with the other presets, and boards of any shape and density among them.
pub fn settings_of(game: u64) -> Settings {
    let (rules, rows, cols, mines) = match game % 20 {
        0..=11 => (Rules::Classic, 16, 30, 99),
        12..=13 => (Rules::Modern, 16, 30, 99),
        14..=15 => (Rules::Classic, 16, 16, 40),
        16..=17 => (Rules::Classic, 9, 9, 10),
        _ => {
            let (rows, cols, percent) = (5 + game % 19, 5 + game % 37, 12 + game % 17);
            (
                Rules::Classic,
                rows as u32,
                cols as u32,
                (rows * cols * percent / 100) as u32,
            )
        }
    };
    let size = Size::new(rows, cols).expect("no side is longer than 41");
    Settings::new(size, Some(mines), rules).expect("the mines are 12% to 28% of at least 25 cells")
}
