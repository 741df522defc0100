use demine_core::formats::PositionReader;
use demine_core::problems::Problem;
use demine_core::{Board, Cell, Game, Layout, Move, Recorded, Rules, Seed, Settings};

/// One board of a match, as every bot gets it.
pub(crate) enum Deal {
    /// The seed gives the layout in every release, around the start cell or the bot's first step.
    Seeded(Settings, Seed, Option<Cell>),
    /// The layout is given, so a log has to hold it.
    Fixed(Board, Rules),
    /// A seeded board as a log has it, with the layout that its rules had laid by the game's end.
    Relaid(Settings, Seed, Option<Cell>, Board),
    /// A problem of an exam, with a game on which the bot may set flags. No step is played on that.
    Problem(Box<(Problem, Game)>),
}

impl Deal {
    /// The board that `seed` deals. Under `noguess` rules it is made now, and needs a `start`.
    pub fn seeded(
        settings: Settings,
        seed: Seed,
        start: Option<Cell>,
    ) -> Result<Self, demine_core::Error> {
        let start = start.map(|cell| settings.size().check(cell)).transpose()?;
        match start {
            Some(start) if settings.rules() == Rules::NoGuess => {
                let board = Board::new(Layout::deal(settings, seed, start)?).with_start(start)?;
                Ok(Self::Fixed(board, Rules::NoGuess))
            }
            _ => Ok(Self::Seeded(settings, seed, start)),
        }
    }

    /// That of a `line` of a file of problems.
    pub fn problem(line: &str) -> Result<Self, Box<dyn std::error::Error>> {
        let (position, mines) = PositionReader::new(line.as_bytes())
            .next()
            .ok_or("there is no problem")??;
        let problem = Problem::new(position, mines)?;
        let game = Game::from_position(problem.view(), Seed::new(0))?;
        Ok(Self::Problem((problem, game).into()))
    }

    /// The cell that is stepped on before a bot sees the board.
    pub fn start(&self) -> Option<Cell> {
        match *self {
            Self::Seeded(.., start) | Self::Relaid(_, _, start, _) => start,
            Self::Fixed(ref board, _) => board.start(),
            Self::Problem(_) => None,
        }
    }

    /// How many steps of the game's review come before the bot's own.
    pub fn steps_by_the_arena(&self) -> usize {
        usize::from(self.start().is_some() && !matches!(self, Self::Fixed(..)))
    }

    /// The game as a bot first sees it.
    pub fn game(&self) -> Game {
        match *self {
            Self::Seeded(settings, seed, start) => {
                let mut game = Game::new(settings, seed);
                step_on_start(&mut game, start);
                game
            }
            Self::Fixed(ref board, rules) => Game::load(board.clone(), rules),
            Self::Problem(ref posed) => posed.1.clone(),
            Self::Relaid(settings, seed, start, ref board) => {
                let mut game = Game::dealt_as(settings, seed, board.clone());
                step_on_start(&mut game, start);
                game
            }
        }
    }

    /// The same in place, which for a seeded board allocates nothing.
    pub fn lay_out(&self, game: &mut Game) {
        match *self {
            Self::Seeded(settings, seed, start) => {
                game.deal(settings, seed);
                step_on_start(game, start);
            }
            _ => *game = self.game(),
        }
    }
}

fn step_on_start(game: &mut Game, start: Option<Cell>) {
    if let Some(start) = start {
        game.play_as_recorded(Move::Step(start))
            .expect("the start cell is on the board, and only noguess dealing gives up");
    }
}
