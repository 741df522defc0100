//! Bots with the habits that could upset an adjustment for luck.

use demine::solver::{Level, Player};
use demine::{Cell, Game, Move, Tile};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    Strong,
    Fast,
    /// It looks at one clue at a time, and otherwise guesses anywhere.
    Weak,
    /// Like the weak one, but it guesses by flagging a clue's neighbours at random, and chording.
    Chording,
    /// It is `fast`, but resigns at one guess in ten.
    Resigning,
    /// It is `fast`, but sends a second guess in the same line as every other one.
    Hasty,
}

impl Habit {
    pub const ALL: [Self; 6] = [
        Self::Strong,
        Self::Fast,
        Self::Weak,
        Self::Chording,
        Self::Resigning,
        Self::Hasty,
    ];
}

pub struct Bot {
    habit: Habit,
    player: Player,
}

impl Bot {
    pub fn new(habit: Habit) -> Self {
        let level = match habit {
            Habit::Strong => Level::Strong,
            _ => Level::Fast,
        };
        let player = Player::new(level);
        Self { habit, player }
    }

    pub fn play(&mut self, game: &mut Game, random: &mut impl Rng) {
        while !game.status().is_over() {
            let Some(line) = self.answer(game, random) else {
                return;
            };
            game.play_all(&line).unwrap();
        }
    }

    /// A line of moves, unless it resigns.
    fn answer(&mut self, game: &Game, random: &mut impl Rng) -> Option<Vec<Move>> {
        if matches!(self.habit, Habit::Weak | Habit::Chording) {
            let mut line = by_single_clues(game);
            if line.is_empty() && self.habit == Habit::Chording {
                line = any_chord(game, random).unwrap_or_default();
            }
            if line.is_empty() {
                line.push(any_step(game, random)?);
            }
            return Some(line);
        }
        let steps = self.player.steps(game.view()).unwrap();
        let mut line: Vec<_> = steps.iter().copied().map(Move::Step).collect();
        match self.habit {
            _ if !self.player.is_guessing() => {}
            Habit::Resigning if random.random_bool(0.1) => return None,
            Habit::Hasty if random.random_bool(0.5) => line.extend(any_step(game, random)),
            _ => {}
        }
        Some(line)
    }
}

/// Each clue that has hidden neighbours: its cell, those, and the flags that it still lacks.
fn clues(game: &Game) -> impl Iterator<Item = (Cell, Vec<Cell>, usize)> {
    game.size().cells().filter_map(move |cell| {
        let Tile::Open(number @ 1..) = game.position().tile(cell)? else {
            return None;
        };
        let around = |tile| {
            let neighbours = game.size().neighbours(cell);
            neighbours.filter(move |&other| game.position().tile(other) == Some(tile))
        };
        let hidden: Vec<_> = around(Tile::Hidden).collect();
        let lacking = usize::from(number).checked_sub(around(Tile::Flag).count())?;
        (hidden.len() >= lacking.max(1)).then_some((cell, hidden, lacking))
    })
}

fn by_single_clues(game: &Game) -> Vec<Move> {
    let mut line = Vec::new();
    for (cell, hidden, lacking) in clues(game) {
        if lacking == 0 {
            line.push(Move::Chord(cell));
        } else if lacking == hidden.len() {
            line.extend(hidden.into_iter().map(Move::Flag));
        }
    }
    line
}

fn any_chord(game: &Game, random: &mut impl Rng) -> Option<Vec<Move>> {
    let clues: Vec<_> = clues(game).collect();
    let (cell, hidden, lacking) = clues.choose(random)?;
    let first = random.random_range(0..=hidden.len() - lacking);
    let flags = hidden[first..][..*lacking].iter().copied().map(Move::Flag);
    Some(flags.chain([Move::Chord(*cell)]).collect())
}

fn any_step(game: &Game, random: &mut impl Rng) -> Option<Move> {
    let is_hidden = |&cell: &Cell| game.position().tile(cell) == Some(Tile::Hidden);
    let hidden: Vec<_> = game.size().cells().filter(is_hidden).collect();
    hidden.choose(random).copied().map(Move::Step)
}
