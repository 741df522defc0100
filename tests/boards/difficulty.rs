//! Grading boards, and dealing puzzles of a grade.

use std::collections::BTreeMap;

use demine::{Board, Cell, Difficulty, ErrorKind, Layout, Preset, Rules, Seed, Settings, Size};
use predicates::str::contains;

use crate::checker::needs_no_guess;
use crate::support::*;

/// A cell is a bit, in reading order.
type Cells = u32;

/// Grades a tiny board by the definition: it tries every way to mine the cells in question.
struct Oracle {
    around: Vec<Cells>,
    all: Cells,
    mines: Cells,
    open: Cells,
    proved_mines: Cells,
}

impl Oracle {
    fn grade(board: &Board) -> Difficulty {
        let size = board.layout().size();
        let bit = |cell: Cell| 1 << ((cell.row() - 1) * size.cols() + cell.col() - 1);
        let is_enough = |&means: &Difficulty| {
            let around = |cell| size.neighbours(cell).map(bit).sum();
            let mut oracle = Self {
                around: size.cells().map(around).collect(),
                all: size.cells().map(bit).sum(),
                mines: board.layout().mine_cells().map(bit).sum(),
                open: bit(board.start().unwrap()),
                proved_mines: 0,
            };
            while oracle.deduce(means) {}
            oracle.open | oracle.mines == oracle.all
        };
        let enough = Difficulty::ALL.iter().copied().find(is_enough);
        enough.unwrap_or(Difficulty::Guess)
    }

    /// Opens and marks what `means` decide, and tells whether that is anything.
    fn deduce(&mut self, means: Difficulty) -> bool {
        let unknown = self.all & !self.open & !self.proved_mines;
        let open = (0..self.around.len()).filter(|cell| self.open >> cell & 1 == 1);
        let clues: Vec<Cells> = open.map(|cell| self.around[cell] & unknown).collect();
        let clues: Vec<Cells> = clues.into_iter().filter(|&cells| cells != 0).collect();
        let with_each = |&one: &Cells| clues.iter().map(move |&other| vec![one, other]);
        let groups: Vec<Vec<Cells>> = match means {
            Difficulty::Single => clues.iter().map(|&clue| vec![clue]).collect(),
            Difficulty::Pair => clues.iter().flat_map(with_each).collect(),
            Difficulty::Chain => vec![clues],
            Difficulty::Total => vec![[clues, vec![unknown]].concat()],
            _ => vec![],
        };
        let decided = groups
            .iter()
            .fold(0, |all, sums| all | self.decided_by(sums));
        self.open |= decided & !self.mines;
        self.proved_mines |= decided & self.mines;
        decided != 0
    }

    /// The cells that are the same in all layouts with the right number of mines in each of `sums`.
    fn decided_by(&self, sums: &[Cells]) -> Cells {
        let cells = sums.iter().fold(0, |all, sum| all | sum);
        let subsets = std::iter::successors(Some(cells), |&subset| {
            (subset != 0).then(|| (subset - 1) & cells)
        });
        let fits = |layout: &Cells| {
            let is_right =
                |sum: Cells| (layout & sum).count_ones() == (self.mines & sum).count_ones();
            sums.iter().copied().all(is_right)
        };
        let agree = |same, layout: Cells| same & !(layout ^ self.mines);
        subsets.filter(fits).fold(cells, agree)
    }
}

fn board(text: &str) -> Board {
    try_read(text).unwrap().remove(0)
}

fn puzzle(size: Size, mines: u32, difficulty: Difficulty, seed: u64, start: Cell) -> Board {
    let layout = Layout::deal_puzzle(size, mines, difficulty, Seed::new(seed), start).unwrap();
    assert_eq!((layout.mines(), layout.number(start)), (mines, Some(0)));
    Board::new(layout).with_start(start).unwrap()
}

#[test]
fn a_board_has_the_first_difficulty_whose_means_open_all_its_safe_cells() {
    let mut seen = BTreeMap::new();
    for seed in 0..3000 {
        let (rows, cols) = [(4, 5), (3, 6), (2, 8), (4, 4)][seed as usize % 4];
        let size = Size::new(rows, cols).unwrap();
        let rules = [Rules::Modern, Rules::Modern, Rules::Classic][seed as usize % 3];
        let settings = Settings::new(size, Some(2 + seed % 5), rules).unwrap();
        let start = Cell::new(1 + seed / 5 % rows, 1 + seed / 60 % cols);
        let layout = Layout::deal(settings, Seed::new(seed.into()), start).unwrap();
        let board = Board::new(layout).with_start(start).unwrap();
        let expected = Oracle::grade(&board);
        assert_eq!(board.difficulty(), Some(expected), "{board}");
        *seen.entry(expected).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), Difficulty::ALL.len(), "{seen:?}");
}

#[test]
fn a_tiny_puzzle_is_of_its_difficulty_by_the_definition_whether_drawn_or_repaired() {
    let (size, start) = (Size::new(4, 5).unwrap(), Cell::new(1, 3));
    for &difficulty in Difficulty::ALL {
        for seed in 0..16 {
            let board = puzzle(size, 4 + seed % 4, difficulty, seed.into(), start);
            assert_eq!(Oracle::grade(&board), difficulty, "{board}");
        }
    }
}

#[test]
fn every_difficulty_is_dealt_on_the_presets_and_on_denser_boards() {
    let presets = Preset::ALL.iter().map(|one| (one.size(), one.mines()));
    for (size, mines) in presets.chain([(Preset::Expert.size(), 150)]) {
        for (&difficulty, seed) in Difficulty::ALL.iter().cycle().zip(0..10) {
            let board = puzzle(
                size,
                mines,
                difficulty,
                seed,
                Cell::new(1 + seed as u32 / 2, 4),
            );
            assert_eq!(board.difficulty(), Some(difficulty), "{board}");
            let is_solvable = needs_no_guess(&board.to_string());
            assert_eq!(is_solvable, difficulty != Difficulty::Guess, "{board}");
        }
    }
}

#[test]
fn a_board_without_a_start_has_no_difficulty_and_a_start_on_a_mine_is_a_guess() {
    assert_eq!(board("..x/").difficulty(), None);
    let on_a_mine = board("..x/ start=1,3");
    assert_eq!(on_a_mine.difficulty(), Some(Difficulty::Guess));
}

#[test]
fn a_start_that_opens_nothing_leaves_a_guess() {
    let lone_number = board("x../.../... start=2,2");
    assert_eq!(lone_number.difficulty(), Some(Difficulty::Guess));
}

#[test]
fn a_puzzle_that_cannot_be_dealt_is_refused_with_the_cause() {
    let refusal = |mines, start| {
        let size = Size::new(1, 5).unwrap();
        let dealt = Layout::deal_puzzle(size, mines, Difficulty::Pair, Seed::new(1), start);
        dealt.unwrap_err().kind()
    };
    assert_eq!(refusal(1, Cell::new(1, 1)), ErrorKind::GaveUp);
    assert_eq!(refusal(3, Cell::new(1, 1)), ErrorKind::BadMineCount);
    assert_eq!(refusal(1, Cell::new(2, 1)), ErrorKind::OutOfRange);
}

#[test]
fn generate_deals_the_difficulty_asked_for_and_json_names_it() {
    for difficulty in Difficulty::ALL {
        let flags = format!("--difficulty {difficulty} --bbbv 15.. --seed 1 --count 5 --to json");
        let boards = output_of(&format!("generate --preset beginner {flags}"));
        let named = format!(r#""start":[5,5],"difficulty":"{difficulty}"}}"#);
        assert_eq!(boards.matches(&named).count(), 5, "{boards}");
    }
}

#[test]
fn generate_refuses_a_difficulty_that_the_rules_or_the_board_cannot_have() {
    for (flags, message) in [
        ("--rules kata --difficulty pair", "deals noguess boards"),
        ("--rules noguess --difficulty guess", "deals modern boards"),
        (
            "--rows 3 --cols 4 --mines 3 --difficulty chain",
            "gave-up at board 1: no layout of difficulty chain",
        ),
    ] {
        let run = demine(&format!("generate {flags}")).assert();
        run.code(2).stdout("").stderr(contains(message));
    }
}

#[test]
fn generate_picks_a_difficulty_from_a_file_whose_boards_have_start_cells() {
    let pick = |flags: &str| {
        let mut command = demine(&format!("generate --board - --difficulty total {flags}"));
        command.write_stdin("..x/\n..x../\n..x.x/\n").assert()
    };
    pick("--start 1,1").success().stdout("..x../ start=1,1\n");
    pick("").code(2).stderr(contains("board 1 has no start"));
}
