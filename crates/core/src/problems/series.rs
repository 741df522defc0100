//! Making problems from dealt games.

use super::problem::Problem;
use crate::interrupt::checkpoint;
use crate::solver::{Level, Options, Pattern, Player, Spotter, Topic, View, analyze};
use crate::{
    Cell, ErrorKind, Game, HasKind, Move, Position, Recorded, Rules, Seed, Settings, Tile,
};

/// A search gives up after so many cells of games in a row without a problem, which takes a few seconds.
const MOST_CELLS: u64 = 3_000_000;
/// Setting a game up takes as long as this many of its cells.
const CELLS_PER_GAME: u64 = 100;
/// A game is left once so many of its positions have been too hard for patterns.
const MOST_HARD_POSITIONS: u32 = 12;

/// The most layouts of a guess, whose every step is searched to the end.
const MOST_LAYOUTS: u32 = 500;
/// Half of a guess's steps must be this far behind the best one's chance of winning.
const CLEAR_GAP: f64 = 0.05;
/// None may be about as far behind as a best guess is allowed to be.
const UNCLEAR_GAPS: std::ops::Range<f64> = 0.005..0.02;

/// The problems of one topic in the games that a seed deals. They repeat within a release.
///
/// For a pattern, nothing simpler is left on the board, and the mines that single clues prove are flagged. For a
/// guess, no cell is safe, every step's chance of winning is exact, and the steps differ clearly.
#[derive(Clone, Copy, Debug)]
pub struct ProblemSeries {
    settings: Settings,
    seed: Seed,
    topic: Topic,
}

/// No more problems of a topic were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no problem of the kind {topic} was found in {games} games in a row; try another size or number of mines"
)]
pub struct NoProblem {
    topic: Topic,
    games: u64,
}

impl HasKind for NoProblem {
    fn kind(&self) -> ErrorKind {
        ErrorKind::GaveUp
    }
}

impl ProblemSeries {
    /// Those of a `topic`, from games that begin in the centre.
    pub fn new(settings: Settings, seed: Seed, topic: Topic) -> Self {
        Self {
            settings,
            seed,
            topic,
        }
    }

    /// At most one from each game, for as long as they are found. Nothing follows an error.
    pub fn problems(self) -> impl Iterator<Item = Result<Problem, NoProblem>> + Send + Sync {
        let games = (MOST_CELLS / (CELLS_PER_GAME + u64::from(self.settings.size().area()))).max(1);
        let mut search = Some(Search {
            series: self,
            games: 0,
            player: Player::new(Level::Fast),
            spotter: Spotter::default(),
        });
        std::iter::from_fn(move || {
            let going = search.as_mut()?;
            let found = (0..games)
                .take_while(|_| checkpoint().is_ok())
                .find_map(|_| going.try_the_next_game());
            search.take_if(|_| found.is_none());
            Some(found.ok_or(NoProblem {
                topic: self.topic,
                games,
            }))
        })
    }
}

struct Search {
    series: ProblemSeries,
    games: u64,
    player: Player,
    spotter: Spotter,
}

impl Search {
    /// Plays by the simplest means, and without ever hitting a mine, until the topic comes up.
    fn try_the_next_game(&mut self) -> Option<Problem> {
        let ProblemSeries {
            settings,
            seed,
            topic,
        } = self.series;
        self.games += 1;
        let mut game = Game::new(settings, seed.for_board(self.games));
        self.spotter.start(game.view());
        let (mut steps, mut hard_positions) = (vec![settings.size().centre()], 0);
        while hard_positions < MOST_HARD_POSITIONS {
            self.open(&mut game, &steps)?;
            let simplest = self.spotter.simplest();
            let is_due = match simplest {
                Some((pattern, _)) => topic == Topic::Pattern(pattern),
                None => topic >= Topic::Pattern(Pattern::Total),
            };
            if is_due && let Some(problem) = self.problem_at(&game) {
                return Some(problem.with_comment(topic.name()));
            }
            hard_positions += u32::from(simplest.is_none() || is_due);
            steps = match simplest {
                Some((_, safe)) => safe,
                None => self.steps_without_a_pattern(&game)?,
            };
        }
        None
    }

    /// Gives nothing if that ends the game.
    fn open(&mut self, game: &mut Game, cells: &[Cell]) -> Option<()> {
        for &cell in cells {
            game.play_as_recorded(Move::Step(cell))
                .ok()
                .filter(|status| !status.is_over())?;
            for cell in game.changes() {
                self.spotter.open(cell, game.layout().ok()?.number(cell)?);
            }
        }
        Some(())
    }

    /// The player's, or in place of a guess that would fail, the nearest cell that is safe.
    fn steps_without_a_pattern(&mut self, game: &Game) -> Option<Vec<Cell>> {
        let (layout, view) = (
            game.layout().ok()?,
            View::new(game.position(), game.mines(), Rules::Forgiving),
        );
        Some(match *self.player.steps(view).ok()? {
            [guess] if layout.is_mine(guess) => {
                let hidden = layout
                    .size()
                    .cells()
                    .filter(|&cell| game.position().tile(cell) == Some(Tile::Hidden));
                let distance = |cell: &Cell| {
                    cell.row().abs_diff(guess.row()) + cell.col().abs_diff(guess.col())
                };
                vec![
                    hidden
                        .filter(|&cell| !layout.is_mine(cell))
                        .min_by_key(distance)?,
                ]
            }
            ref steps => steps.to_vec(),
        })
    }

    fn problem_at(&mut self, game: &Game) -> Option<Problem> {
        let (topic, mut position) = (self.series.topic, game.position().clone());
        if topic == Topic::Guess && !is_a_clear_guess(&position, game.mines()) {
            return None;
        }
        if topic != Topic::BASIC {
            self.spotter
                .mines()
                .try_for_each(|mine| position.set(mine, Tile::Flag))
                .ok()?;
        }
        let problem = Problem::of(position, game.mines());
        (topic == Topic::Guess || self.player.topic(problem.view()) == Some(topic))
            .then_some(problem)
    }
}

fn is_a_clear_guess(position: &Position, mines: u32) -> bool {
    let analysis = |options: Options| analyze(position, Some(mines), &options).ok();
    let is_small = |log10: f64| log10 <= f64::from(MOST_LAYOUTS).log10();
    let chances = analysis(Options::default().best_step(false));
    let small = chances
        .filter(|found| found.safe().is_empty() && found.layouts_log10().is_some_and(is_small));
    let rated = small.and_then(|_| analysis(Options::default().candidates(u32::MAX)));
    rated
        .filter(|found| found.are_candidates_exact())
        .is_some_and(|found| {
            let (steps, best) = (found.candidates(), found.win_estimate().unwrap_or_default());
            let gaps = || steps.iter().map(|step| best - step.win_estimate);
            2 * gaps().filter(|&gap| gap >= CLEAR_GAP).count() >= steps.len()
                && !gaps().any(|gap| UNCLEAR_GAPS.contains(&gap))
        })
}
