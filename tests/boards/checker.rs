//! A slow, plain player that never guesses. It takes boards as text and uses nothing of the crate.

use std::collections::BTreeSet;

type Cells = BTreeSet<usize>;
type Counts = BTreeSet<usize>;

/// So many of these undecided cells are mines.
struct Clue {
    cells: Cells,
    mines: usize,
}

struct Checker {
    rows: usize,
    cols: usize,
    /// Read only to give the number of a cell that was proved safe.
    is_mine: Vec<bool>,
    numbers: Vec<Option<usize>>,
    undecided: Cells,
    flagged: Cells,
}

/// Whether certain moves alone clear a board that is written `ROW/ROW/... start=R,C`.
pub fn needs_no_guess(board: &str) -> bool {
    let (rows, start) = board.split_once(" start=").unwrap();
    let rows: Vec<&str> = rows.split_terminator('/').collect();
    let start: Vec<usize> = start.split(',').map(|line| line.parse().unwrap()).collect();
    let is_mine: Vec<bool> = rows.concat().chars().map(|cell| cell == 'x').collect();
    let (area, mines) = (is_mine.len(), is_mine.iter().filter(|&&mine| mine).count());
    let mut checker = Checker {
        rows: rows.len(),
        cols: rows[0].len(),
        is_mine,
        numbers: vec![None; area],
        undecided: (0..area).collect(),
        flagged: Cells::new(),
    };
    checker.open((start[0] - 1) * checker.cols + start[1] - 1);
    while checker.undecided.len() + checker.flagged.len() > mines {
        let clues = checker.clues();
        let (mut safe, certain_mines) = compare_clues(&clues);
        if safe.is_empty() && certain_mines.is_empty() {
            safe = try_every_layout(&clues, &checker.undecided, mines - checker.flagged.len());
            if safe.is_empty() {
                return false;
            }
        }
        safe.into_iter().for_each(|cell| checker.open(cell));
        checker
            .undecided
            .retain(|cell| !certain_mines.contains(cell));
        checker.flagged.extend(certain_mines);
    }
    true
}

impl Checker {
    fn around(&self, cell: usize) -> Vec<usize> {
        let near = |at: usize, length: usize| at.saturating_sub(1)..length.min(at + 2);
        let (rows, cols) = (
            near(cell / self.cols, self.rows),
            near(cell % self.cols, self.cols),
        );
        rows.flat_map(|row| cols.clone().map(move |col| row * self.cols + col))
            .collect()
    }

    fn open(&mut self, cell: usize) {
        assert!(!self.is_mine[cell], "stepped on a mine");
        let mines = self
            .around(cell)
            .into_iter()
            .filter(|&other| self.is_mine[other]);
        self.numbers[cell] = Some(mines.count());
        self.undecided.remove(&cell);
    }

    fn clues(&self) -> Vec<Clue> {
        let frontier: Cells = self
            .undecided
            .iter()
            .flat_map(|&cell| self.around(cell))
            .collect();
        let clue = |&cell: &usize| {
            let number = self.numbers[cell]?;
            let around: Cells = self.around(cell).into_iter().collect();
            let mines = number - (&around & &self.flagged).len();
            let cells = &around & &self.undecided;
            Some(Clue { cells, mines })
        };
        frontier.iter().filter_map(clue).collect()
    }
}

/// The safe cells and the mines that follow from one clue, or else from two.
fn compare_clues(clues: &[Clue]) -> (Cells, Cells) {
    let (mut safe, mut mines) = (Cells::new(), Cells::new());
    for clue in clues {
        if clue.mines == 0 {
            safe.extend(&clue.cells);
        } else if clue.mines == clue.cells.len() {
            mines.extend(&clue.cells);
        }
    }
    if !safe.is_empty() || !mines.is_empty() {
        return (safe, mines);
    }
    for clue in clues {
        for other in clues
            .iter()
            .filter(|other| !other.cells.is_disjoint(&clue.cells))
        {
            let own = &clue.cells - &other.cells;
            if clue.mines == other.mines + own.len() {
                safe.extend(&other.cells - &clue.cells);
                mines.extend(own);
            }
        }
    }
    (safe, mines)
}

/// Cells that are tied together by clues, and what trying all their layouts has shown.
#[derive(Default)]
struct Group {
    cells: Vec<usize>,
    /// The numbers of mines that the group can hold.
    counts: Counts,
    /// Each cell that can be a mine, with the group's number of mines then.
    mine_at_count: BTreeSet<(usize, usize)>,
}

/// The cells that are a mine in no layout that fits the clues and has `mines` undecided mines.
fn try_every_layout(clues: &[Clue], undecided: &Cells, mines: usize) -> Cells {
    let mut groups: Vec<Group> = Vec::new();
    let mut ungrouped = undecided.clone();
    for clue in clues {
        let mut cells: Vec<usize> = (&clue.cells & &ungrouped).into_iter().collect();
        ungrouped.retain(|cell| !cells.contains(cell));
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            next += 1;
            for clue in clues.iter().filter(|clue| clue.cells.contains(&cell)) {
                cells.extend(clue.cells.iter().filter(|cell| ungrouped.remove(cell)));
            }
        }
        let mut group = Group {
            cells,
            ..Group::default()
        };
        try_layouts(&mut group, clues, &mut Vec::new());
        groups.push(group);
    }
    let free = ungrouped.len();
    groups.push(Group {
        counts: (0..=free).collect(),
        mine_at_count: (1..=free)
            .flat_map(|count| ungrouped.iter().map(move |&cell| (cell, count)))
            .collect(),
        cells: Vec::new(),
    });

    let mut safe = undecided.clone();
    for (index, group) in groups
        .iter()
        .enumerate()
        .filter(|(_, group)| !group.mine_at_count.is_empty())
    {
        let mut elsewhere = Counts::from([0]);
        for other in groups[..index].iter().chain(&groups[index + 1..]) {
            let sums = |&sum: &usize| other.counts.iter().map(move |count| sum + count);
            elsewhere = elsewhere.iter().flat_map(sums).collect();
        }
        for &(cell, count) in &group.mine_at_count {
            if count <= mines && elsewhere.contains(&(mines - count)) {
                safe.remove(&cell);
            }
        }
    }
    safe
}

/// Tries both values for each of the group's cells after those that are `chosen`.
fn try_layouts(group: &mut Group, clues: &[Clue], chosen: &mut Vec<bool>) {
    let Some(&cell) = group.cells.get(chosen.len()) else {
        let count = chosen.iter().filter(|&&is_mine| is_mine).count();
        let mines = group
            .cells
            .iter()
            .zip(chosen)
            .filter(|(_, is_mine)| **is_mine);
        group
            .mine_at_count
            .extend(mines.map(|(&cell, _)| (cell, count)));
        group.counts.insert(count);
        return;
    };
    for is_mine in [false, true] {
        chosen.push(is_mine);
        let fits = |clue: &Clue| {
            let choices = group.cells.iter().zip(&*chosen);
            let own = choices.filter(|(cell, _)| clue.cells.contains(cell));
            let (mines, safe) = own.fold((0, 0), |(mines, safe), (_, &is_mine)| {
                (mines + usize::from(is_mine), safe + usize::from(!is_mine))
            });
            mines <= clue.mines && safe <= clue.cells.len() - clue.mines
        };
        if clues
            .iter()
            .filter(|clue| clue.cells.contains(&cell))
            .all(fits)
        {
            try_layouts(group, clues, chosen);
        }
        chosen.pop();
    }
}

#[test]
fn the_checker_will_not_guess_a_50_50() {
    assert!(!needs_no_guess("..x/... start=1,1"));
}

#[test]
fn the_checker_uses_the_mine_total() {
    assert!(needs_no_guess("..x../ start=1,1"));
    assert!(!needs_no_guess("..x.x/ start=1,1"));
}
