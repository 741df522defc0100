//! Beginning a game on a layout or at a position that is given.

use std::sync::Arc;

use super::history::Effect;
use super::{Game, Origin};
use crate::solver::View;
use crate::{Board, Error, Layout, Move, Position, Rules, Seed, Settings, Tile};

impl Game {
    /// A game on a given layout; a start cell is stepped on at once. Its mines never move, unless the rules
    /// [forgive forced guesses](Rules::forgives_forced_guesses).
    pub fn load(board: impl Into<Board>, rules: Rules) -> Self {
        let board = board.into();
        let start = board.start();
        Self::on_layout(board.into_layout(), rules, Origin::Loaded { start }, None)
    }

    /// A game that begins at the position of `view`, with its flags and its known mines, on a layout that is
    /// [drawn](Layout::draw) for it. Undo stops there, and a restart goes back there.
    ///
    /// If nothing is open or known and the rules protect the first step, it is a [new game](Game::new).
    ///
    /// ```
    /// use demine::solver::View;
    /// use demine::{Cell, Game, Rules, Seed, Status};
    ///
    /// let position = ".1.".parse()?;
    /// let mut game = Game::from_position(View::new(&position, 1, Rules::Strict), Seed::new(7))?;
    /// assert_eq!(game.step(Cell::new(1, 1))?, Status::Won);
    /// game.restart();
    /// assert_eq!(game.position(), &position);
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn from_position(view: View, seed: Seed) -> Result<Self, Error> {
        let (position, rules) = (view.position(), view.rules());
        view.check_whole()?;
        let is_untouched = view.known_mines().is_empty() && !position.is_begun();
        if is_untouched && rules.protects_first_step() {
            let mut game = Self::new(
                Settings::new(position.size(), Some(view.mines()), rules)?,
                seed,
            );
            game.play_all(&Vec::from_iter(
                position.flags().into_iter().map(Move::Flag),
            ))?;
            return Ok(game);
        }
        let given = Some(Arc::new(position.clone()));
        let mut game =
            Self::on_layout(Layout::draw(view, seed)?, rules, Origin::Drawn(seed), given);
        view.known_mines()
            .iter()
            .try_for_each(|&mine| game.reveal_mine(mine))?;
        Ok(game)
    }

    /// A game that begins at a `position` which `layout` fits.
    pub(crate) fn load_at(layout: Layout, position: Position, rules: Rules) -> Self {
        Self::on_layout(
            layout,
            rules,
            Origin::Loaded { start: None },
            Some(Arc::new(position)),
        )
    }

    /// The position at which a game [from one](Game::from_position) began.
    pub fn start_position(&self) -> Option<&Position> {
        self.given.as_deref()
    }

    /// A game whose mines lie already.
    pub(super) fn on_layout(
        layout: Layout,
        rules: Rules,
        origin: Origin,
        given: Option<Arc<Position>>,
    ) -> Self {
        let mut game = Self {
            given,
            ..Self::untouched(layout, rules, origin)
        };
        game.survey();
        game.set_up();
        game
    }

    /// Gets the field ready for the layout. A given position may have closed cells beside its zeros.
    pub(super) fn survey(&mut self) {
        self.field.survey(&self.layout);
        for (cell, tile) in self
            .given
            .iter()
            .flat_map(|given| given.size().cells().zip(given.tiles()))
        {
            if tile == Tile::Open(0) {
                self.field.stop_at(cell);
            }
        }
    }

    /// Shows the start cell or the given position. That is part of the board, so it is no click and cannot be taken back.
    pub(super) fn set_up(&mut self) {
        if let Some(start) = self.start() {
            self.carry_out(start, Effect::Step);
            self.history.clear();
        } else if let Some(given) = self.given.clone() {
            for (cell, tile) in given.size().cells().zip(given.tiles()) {
                if matches!(tile, Tile::Open(_)) {
                    self.field.open_alone(cell, &self.layout);
                }
            }
            given
                .flags()
                .into_iter()
                .for_each(|flag| self.plant_flag(flag));
            self.judge();
        }
    }

    /// The layout, with the cell from which it keeps the rules' promise: the [start cell](Game::start),
    /// or else the [first step](Game::first_step).
    pub fn board(&self) -> Result<Board, Error> {
        let start = self.start().or(self.first_step());
        Ok(Board::started(self.layout()?.clone(), start))
    }

    /// A game on the same layout, as it was before the first of its moves but without flags, if the mines are laid.
    pub(crate) fn at_its_beginning(&self) -> Option<Self> {
        let origin = Origin::Loaded {
            start: self.start(),
        };
        let mut game = Self::on_layout(
            self.layout().ok()?.clone(),
            self.rules,
            origin,
            self.given.clone(),
        );
        game.pull_all_flags();
        Some(game)
    }

    /// Makes no move of it.
    pub(super) fn pull_all_flags(&mut self) {
        for flag in self.position().flags() {
            self.field.forget_changes();
            self.pull_flag(flag);
        }
    }
}
