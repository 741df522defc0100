//! Reinforcement-learning environments: series of games, in which an action is a step on a cell.
//!
//! A thousand [`Game`]s do not fit a processor's cache, and a step in each costs several times what it
//! does here. So the boards lie side by side in plain arrays, with no flags and no undoing, and a
//! `Game` is played again from the steps when one is wanted.

use std::ops::Range;

use super::encoding::{HIDDEN, MINE, read_tiles, solution};
use super::reward::Reward;
use crate::deal::{deal_into, mine_count};
use crate::{Board, Cell, Error, Game, Layout, Position, Rules, Seed, Settings, Size, Status};

/// How one environment's latest game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Episode {
    /// The seed of the series, whose boards are those of an arena match with that seed.
    pub series: Seed,
    /// Its board in that series, counted from 1; 0 before the first.
    pub number: u64,
    /// The number of mines.
    pub mines: u32,
    /// Whether it is won or lost.
    pub status: Status,
    /// Its actions on open cells.
    pub wasted_actions: u32,
    /// Whether it is cut short, at the most actions, or as it has wasted one for every cell. Without that, a policy
    /// that ignores the mask could go on for ever.
    pub is_truncated: bool,
    steps: u32,
    open_cells: u32,
}

impl Episode {
    fn new(settings: Settings, series: Seed, number: u64) -> Self {
        Self {
            series,
            number,
            mines: mine_count(settings, series.for_board(number)),
            status: Status::Playing,
            wasted_actions: 0,
            is_truncated: false,
            steps: 0,
            open_cells: 0,
        }
    }

    /// Whether it has begun, and has not ended.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.number > 0 && !self.status.is_over() && !self.is_truncated
    }

    fn seed(&self) -> Seed {
        self.series.for_board(self.number)
    }

    fn waste(&mut self, actions: u32, size: Size, most_actions: u32) {
        self.wasted_actions += actions;
        self.is_truncated =
            self.wasted_actions >= size.area() || self.steps + self.wasted_actions >= most_actions;
    }
}

/// Environments with the same settings, known by their indices. An action is a cell's place in
/// reading order, from 0.
#[derive(Clone, Debug)]
pub struct Environments {
    settings: Settings,
    reward: Reward,
    /// The actions after which an episode is truncated.
    most_actions: u32,
    episodes: Vec<Episode>,
    /// For each episode, the board that it was given in place of its series' own.
    loaded: Vec<Option<Box<Board>>>,
    /// For each episode that has begun under rules which lay the mines again, the game that does so.
    judged: Vec<Option<Box<Game>>>,
    /// These three have a stretch for each environment, as long as a board has cells.
    tiles: Vec<i8>,
    /// A stretch means nothing before its episode's first step.
    solutions: Vec<i8>,
    steps: Vec<u16>,
    /// Where each board is dealt.
    layout: Layout,
    /// The row and column, from 0, of the open zeros whose neighbours are still to be opened.
    spreading: Vec<(usize, usize)>,
}

impl Environments {
    /// `count` environments before their first episodes, whose series have the seeds from `first` on.
    pub fn new(count: usize, settings: Settings, reward: Reward, first: Seed) -> Self {
        let cells = count * settings.size().area() as usize;
        let series = (0..count as u64).map(|index| Seed::new(first.get().wrapping_add(index)));
        Self {
            settings,
            reward,
            most_actions: u32::MAX,
            loaded: vec![None; count],
            judged: vec![None; count],
            episodes: series
                .map(|series| Episode::new(settings, series, 0))
                .collect(),
            tiles: vec![HIDDEN; cells],
            solutions: vec![0; cells],
            steps: vec![0; cells],
            layout: Layout::empty(settings.size()),
            spreading: Vec::new(),
        }
    }

    /// The same, with every episode truncated after so many actions.
    #[must_use]
    pub fn with_most_actions(self, most_actions: u32) -> Self {
        Self {
            most_actions,
            ..self
        }
    }

    /// Puts `board`, which has the size of all, in place of that of an episode that has just begun.
    pub fn load(&mut self, index: usize, board: &Board) {
        let (size, stretch) = (self.size(), self.stretch(index));
        let (tiles, numbers) = (
            &mut self.tiles[stretch.clone()],
            &mut self.solutions[stretch],
        );
        numbers
            .iter_mut()
            .zip(solution(board.layout()))
            .for_each(|(kept, number)| *kept = number);
        let start = board
            .start()
            .filter(|&start| !board.layout().is_mine(start));
        let opened =
            start.map(|start| open(size, size.index(start), tiles, numbers, &mut self.spreading));
        let episode = &mut self.episodes[index];
        (episode.mines, episode.open_cells) = (board.layout().mines(), opened.unwrap_or(0));
        self.loaded[index] = Some(Box::new(board.clone()));
    }

    /// The board that an episode was given, if it was.
    pub fn loaded(&self, index: usize) -> Option<&Board> {
        self.loaded[index].as_deref()
    }

    /// Begins an episode: on the first board of a new `series`, or else on the next one.
    #[inline]
    pub fn reset(&mut self, index: usize, series: Option<Seed>) {
        let last = &self.episodes[index];
        let next = (last.series, last.number.wrapping_add(1));
        self.begin(index, series.map_or(next, |series| (series, 1)));
    }

    /// Takes up an episode that another environment had, from its series and number on.
    pub fn resume(
        &mut self,
        index: usize,
        (series, number): (Seed, u64),
        loaded: Option<Board>,
        wasted_actions: u32,
        steps: &[u16],
    ) -> Result<(), Error> {
        let size = self.size();
        self.begin(index, (series, number));
        if let Some(board) = loaded {
            self.load(index, &board);
        }
        for &action in steps {
            size.check(size.cell(action.into()))?;
            self.step(index, action)?;
        }
        self.episodes[index].waste(wasted_actions.min(size.area()), size, self.most_actions);
        Ok(())
    }

    fn begin(&mut self, index: usize, (series, number): (Seed, u64)) {
        self.episodes[index] = Episode::new(self.settings, series, number);
        (self.loaded[index], self.judged[index]) = (None, None);
        let stretch = self.stretch(index);
        self.tiles[stretch].fill(HIDDEN);
    }

    /// Steps on a cell of the board, and gives the reward. On an open cell that does nothing.
    pub fn step(&mut self, index: usize, action: u16) -> Result<f64, Error> {
        let (size, stretch, place) = (self.size(), self.stretch(index), usize::from(action));
        let is_judged = self.rules().forgives_forced_guesses();
        if is_judged && self.episodes[index].is_running() {
            self.judge(index, size.cell(place))?;
        }
        let episode = &mut self.episodes[index];
        let tiles = &mut self.tiles[stretch.clone()];
        let numbers = &mut self.solutions[stretch.clone()];
        if !episode.is_running() {
            return Err(Error::GameOver);
        }
        if tiles[place] != HIDDEN {
            episode.waste(1, size, self.most_actions);
            return Ok(0.0);
        }
        if episode.steps == 0 && self.loaded[index].is_none() && !is_judged {
            deal_into(
                &mut self.layout,
                self.settings,
                episode.seed(),
                size.cell(place),
            )?;
            for (kept, number) in numbers.iter_mut().zip(solution(&self.layout)) {
                *kept = number;
            }
        }
        self.steps[stretch][episode.steps as usize] = action;
        episode.steps += 1;
        episode.waste(0, size, self.most_actions);

        let safe_cells = size.area() - episode.mines;
        if numbers[place] == MINE {
            episode.status = Status::Lost;
            return Ok(self.reward.earned(Status::Lost, 0, safe_cells));
        }
        let opened = open(size, place, tiles, numbers, &mut self.spreading);
        episode.open_cells += opened;
        if episode.open_cells == safe_cells {
            episode.status = Status::Won;
        }
        Ok(self.reward.earned(episode.status, opened, safe_cells))
    }

    /// Has a game make the step, and takes the layout that it then has.
    #[inline(never)]
    fn judge(&mut self, index: usize, cell: Cell) -> Result<(), Error> {
        let mut game = self.judged[index]
            .take()
            .unwrap_or_else(|| Box::new(self.game(index)));
        // A board may be over at its start cell, which the episode finds out by itself.
        if !game.status().is_over() {
            game.step(cell)?;
        }
        let stretch = self.stretch(index);
        self.solutions[stretch]
            .iter_mut()
            .zip(solution(game.layout()?))
            .for_each(|(kept, number)| *kept = number);
        self.judged[index] = Some(game);
        Ok(())
    }

    /// The size of every board.
    #[inline]
    pub fn size(&self) -> Size {
        self.settings.size()
    }

    /// The rules of every game.
    pub fn rules(&self) -> Rules {
        self.settings.rules()
    }

    /// Each environment's latest episode.
    #[inline]
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// What every board shows, one after another.
    pub fn tiles(&self) -> &[i8] {
        &self.tiles
    }

    /// What one board shows.
    pub fn position(&self, index: usize) -> Position {
        read_tiles(self.size(), &self.tiles[self.stretch(index)]).expect("no mine is ever shown")
    }

    /// An episode's actions on hidden cells.
    pub fn steps(&self, index: usize) -> &[u16] {
        &self.steps[self.stretch(index)][..self.episodes[index].steps as usize]
    }

    /// An episode as a game.
    pub fn game(&self, index: usize) -> Game {
        let mut game = match self.loaded(index) {
            Some(board) => Game::load(board.clone(), self.rules()),
            None => Game::new(self.settings, self.episodes[index].seed()),
        };
        for &action in self.steps(index) {
            game.step(self.size().cell(action.into()))
                .expect("the episode has made this step");
        }
        game
    }

    #[inline]
    fn stretch(&self, index: usize) -> Range<usize> {
        let area = self.size().area() as usize;
        index * area..(index + 1) * area
    }
}

/// Shows the number of a hidden, safe cell and, by flood fill, all that a zero opens. It gives their count.
fn open(
    size: Size,
    place: usize,
    tiles: &mut [i8],
    numbers: &[i8],
    spreading: &mut Vec<(usize, usize)>,
) -> u32 {
    let (rows, cols) = (size.rows() as usize, size.cols() as usize);
    let around = |line: usize, lines: usize| line.saturating_sub(1)..lines.min(line + 2);
    tiles[place] = numbers[place];
    if numbers[place] == 0 {
        spreading.push((place / cols, place % cols));
    }
    let mut opened = 1;
    while let Some((zero_row, zero_col)) = spreading.pop() {
        for row in around(zero_row, rows) {
            for col in around(zero_col, cols) {
                let number = numbers[row * cols + col];
                let was_hidden = std::mem::replace(&mut tiles[row * cols + col], number) == HIDDEN;
                opened += u32::from(was_hidden);
                if was_hidden & (number == 0) {
                    spreading.push((row, col));
                }
            }
        }
    }
    opened
}
