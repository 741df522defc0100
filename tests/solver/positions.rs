//! Positions with known layouts, for the tests of estimates and for their benchmark.

use demine::solver::{Level, Player};
use demine::{Cell, Game, Layout, Position, Preset, Rules, Seed, Settings, Size};

/// A position, and the layout behind it.
pub struct Sample {
    pub position: Position,
    pub layout: Layout,
}

/// Which cells are open, if they are safe.
#[derive(Clone, Copy, Debug)]
pub enum Clues {
    /// Every other cell of every other row.
    Lattice,
    /// The same, on a layout that has no mine in those cells.
    FullLattice,
    /// Three cells in ten, by chance.
    Scattered,
}

impl Clues {
    fn include(self, cell: Cell) -> bool {
        match self {
            Self::Lattice | Self::FullLattice => {
                cell.row().is_multiple_of(2) && cell.col().is_multiple_of(2)
            }
            Self::Scattered => {
                let hash = (cell.row() << 8 | cell.col()).wrapping_mul(0x9e37_79b9);
                ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 16) % 10 < 3
            }
        }
    }

    /// These clues on a square, which is dealt with mines in `percent` of its cells.
    pub fn sample(self, side: u32, percent: u32, seed: u64) -> Sample {
        let mut layout = square_layout(side, side * side * percent / 100, seed);
        if let Self::FullLattice = self {
            let elsewhere = layout.mine_cells().filter(|&cell| !self.include(cell));
            layout = Layout::new(layout.size(), elsewhere).unwrap();
        }
        Sample::showing(layout, |cell| self.include(cell))
    }
}

pub fn square_layout(side: u32, mines: u32, seed: u64) -> Layout {
    let settings = Settings::new(Size::new(side, side).unwrap(), Some(mines), Rules::Classic);
    Layout::deal(settings.unwrap(), Seed::new(seed), Cell::new(1, 1)).unwrap()
}

impl Sample {
    /// The position in which the safe cells that `is_open` picks are open.
    pub fn showing(layout: Layout, is_open: impl Fn(Cell) -> bool) -> Self {
        let mut text = String::new();
        for cell in layout.size().cells() {
            let number = layout.number(cell).filter(|_| is_open(cell));
            text.push(number.map_or('.', |number| char::from(b'0' + number)));
            text.extend((cell.col() == layout.size().cols()).then_some('/'));
        }
        let position = text.parse().unwrap();
        Self { position, layout }
    }
}

/// The positions in which the player guesses, after its first step, in so many expert `games`.
pub fn expert_guesses(games: u64) -> Vec<Sample> {
    let settings = Preset::Expert.settings(Rules::Classic).unwrap();
    let (mut player, mut guesses) = (Player::new(Level::Fast), Vec::new());
    for seed in 0..games {
        let mut game = Game::new(settings, Seed::new(seed));
        game.play_round(&mut player).unwrap();
        while !game.status().is_over() {
            let position = game.position().clone();
            let round = game.play_round(&mut player).unwrap();
            if round.iter().any(|hint| hint.reason().is_guess()) {
                let layout = game.layout().unwrap().clone();
                guesses.push(Sample { position, layout });
            }
        }
    }
    guesses
}
