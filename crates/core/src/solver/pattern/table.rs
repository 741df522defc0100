//! The patterns. A picture holds in any rotation and mirror image, and says this of each cell:
//!
//! | in the example it is hidden | it is not | |
//! |---|---|---|
//! | | `1` to `4` | a clue with so many mines still to be found |
//! | `x` | `+` | a mine, if it is hidden. As many of these are hidden as the picture has `x` |
//! | `o` | `,` | safe, if it is hidden |
//! | `?` | `_` | anything |
//! | `.` | | hidden |
//! | | `-` | not hidden: open, known, or off the board |

use crate::names;

macro_rules! patterns {
    ($($(#[$doc:meta])* $pattern:ident $name:literal [$($picture:literal),*])+) => {
        /// The name that players give a deduction, once each number is reduced by its known mines. They compare
        /// by how hard they are.
        ///
        /// ```
        /// use demine::solver::Pattern;
        ///
        /// assert_eq!("1-2-1".parse(), Ok(Pattern::OneTwoOne));
        /// assert_eq!(Pattern::OneTwoOne.picture().unwrap(), "o x o x o\n  1 2 1\n");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Pattern {
            $($(#[$doc])* $pattern,)+
        }

        names!(Pattern, "patterns": $($pattern => $name),+);

        impl Pattern {
            /// Each has its rows joined by `/`.
            pub(super) const fn pictures(self) -> &'static [&'static str] {
                match self {
                    $(Self::$pattern => &[$($picture),*],)+
                }
            }
        }
    };
}

patterns! {
    /// One clue has all its mines, or no other place for them.
    Basic "basic" []
    /// A 1 whose cells all touch the 1 beside it.
    OneOne "1-1" ["-??o/-11,/-__,"]
    /// A 2 with one cell that the 1 beside it does not touch.
    OneTwo "1-2" ["o??x/,12+/,__+"]
    /// A 2 between two 1s, along a wall.
    OneTwoOne "1-2-1" ["oxoxo/,121,/,---,"]
    /// Two 2s between two 1s, along a wall.
    OneTwoTwoOne "1-2-2-1" ["ooxxoo/,1221,/,----,"]
    /// A 1-1 whose second 1 stands in a gap of the wall.
    Hole "hole" ["ooo/.1./_1_/---"]
    /// A 2 whose cells all touch the 2 beside it.
    TwoTwo "2-2" ["-??o/-22o/-_?o"]
    /// A 3 with two cells that the 1 beside it does not touch.
    OneThree "1-3" ["o??x/,13x/,__+"]
    /// A 4 with three such cells.
    OneFour "1-4" ["o??x/,14x/,__x"]
    /// A 3 with one cell that the 2 beside it does not touch.
    TwoThree "2-3" ["o??x/,23+/,??+"]
    /// A 4 with two such cells.
    TwoFour "2-4" ["o??x/,24x/,_?+"]

    /// A 1-1 whose clues have a line of cells between them.
    DistantOneOne "distant-1-1" ["ooo/o1o/???/-1-/---", "_ooo/_o1o/-??o/-1-_/---_"]
    /// A 1-2 whose clues have a line of cells between them.
    DistantOneTwo "distant-1-2" ["+++/+2x/???/o1,/,,,", "_+++/_+2+/o??x/,1,_/,,,_"]
    /// A 3 between two 1s, around a corner.
    OneThreeOneCorner "1-3-1-corner" ["o..x/,13./,-1./_,,o"]
    /// Three 2s around a corner.
    TwoTwoTwoCorner "2-2-2-corner" ["x..o/-22./--2./_--x"]
    /// The number of mines that are left decides.
    Total "total" []
}

impl Pattern {
    /// An example, as lines of text: `x` is a mine, `o` is safe, and `.` stays hidden. `basic` and `total` have none.
    pub fn picture(self) -> Option<String> {
        let shown = |symbol| match symbol {
            '?' => ['.', ' '],
            '+' | ',' | '_' | '-' => [' ', ' '],
            symbol => [symbol, ' '],
        };
        let rows = self
            .pictures()
            .first()?
            .split('/')
            .map(|row| String::from_iter(row.chars().flat_map(shown)));
        Some(
            rows.filter(|row| !row.trim().is_empty())
                .map(|row| row.trim_end().to_owned() + "\n")
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every way to hide cells and to lay mines in them.
    #[test]
    fn each_picture_proves_what_it_says_and_no_one_of_its_clues_does() {
        for picture in Pattern::ALL.iter().flat_map(|pattern| pattern.pictures()) {
            let rows = Vec::from_iter(picture.split('/'));
            let (width, symbols) = (rows[0].len(), rows.concat().into_bytes());
            let cells = |wanted: &[u8]| -> u32 {
                (0..symbols.len())
                    .map(|at| u32::from(wanted.contains(&symbols[at])) << at)
                    .sum()
            };
            let around = |at: usize| -> u32 {
                assert!(
                    (1..width - 1).contains(&(at % width))
                        && (1..rows.len() - 1).contains(&(at / width)),
                    "{picture}"
                );
                [at - width, at, at + width]
                    .iter()
                    .map(|middle| 0b111 << (middle - 1))
                    .sum()
            };
            let clues = (0..symbols.len()).filter(|&at| symbols[at].is_ascii_digit());
            let clues = Vec::from_iter(clues.map(|at| (around(at), u32::from(symbols[at] - b'0'))));
            let (mines, safe, example) = (cells(b"x+"), cells(b"o,"), cells(b"xo?."));
            let subsets = |set: u32| {
                std::iter::successors(Some(set), move |&some| {
                    (some != 0).then(|| (some - 1) & set)
                })
            };
            let layouts = |hidden, clues: &[(u32, u32)]| {
                let meets = |layout: &u32| {
                    clues
                        .iter()
                        .all(|(cells, needed)| (layout & cells).count_ones() == *needed)
                };
                Vec::from_iter(subsets(hidden).filter(meets))
            };
            // Hiding one more cell only adds layouts, so it is enough to hide all that may be.
            for hidden_mines in
                subsets(mines).filter(|some| some.count_ones() == cells(b"x").count_ones())
            {
                let all = layouts(hidden_mines | safe | cells(b"?_."), &clues);
                assert!(
                    all.iter()
                        .all(|layout| layout & (mines | safe) == hidden_mines),
                    "{picture}"
                );
            }
            assert!(!layouts(example, &clues).is_empty(), "{picture}");
            for &(cells, needed) in &clues {
                assert!(needed < (cells & example).count_ones(), "{picture}");
            }
        }
    }
}
