use super::deal::Deal;
use super::log::{BotEffort, Trail};
use super::outcome::{Ending, Outcome};
use super::text::quote;
use crate::protocol::umi::BotReply;
use crate::protocol::{Refusal, command_text, parse_moves};
use crate::text::printable;
use crate::{Game, Move, Status};

/// The turns in a row without progress at which a game ends as illegal.
const STALL_LIMIT: u32 = 100;

/// Plays a bot's answers on a game, and says when and how the game ends.
pub(super) struct Referee {
    game: Game,
    /// The moves so far, if anyone wants them.
    trail: Option<Trail>,
    pub effort: BotEffort,
    most_flags: u32,
    stalled_turns: u32,
    /// Room that is reused for each answer's moves.
    moves: Vec<Move>,
}

impl Referee {
    pub fn new(deal: &Deal, keeps_moves: bool) -> Self {
        Self {
            game: deal.game(),
            trail: keeps_moves.then(Trail::default),
            effort: BotEffort::default(),
            most_flags: 0,
            stalled_turns: 0,
            moves: Vec::new(),
        }
    }

    /// Starts over on `deal`.
    pub fn begin(&mut self, deal: &Deal) {
        deal.lay_out(&mut self.game);
        self.trail.iter_mut().for_each(Trail::clear);
        (self.effort, self.most_flags, self.stalled_turns) = Default::default();
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The packed moves of the game, if they were kept.
    pub fn trail(&self) -> Option<&str> {
        self.trail.as_ref()?.text()
    }

    /// The end that the rules have put to the game, if any.
    pub fn ending(&self) -> Option<Ending> {
        match self.game.status() {
            Status::Playing => None,
            Status::Won => Some(Outcome::Won.into()),
            Status::Lost => Some(Outcome::Lost.into()),
        }
    }

    /// Makes a move that is on the board. Those after the game's end are dropped.
    #[inline]
    pub fn play(&mut self, chosen: Move) {
        if self.game.play(chosen).is_ok() && self.game.changes().len() > 0 {
            self.effort.moves += 1;
            if let Some(trail) = &mut self.trail {
                trail.push(self.game.size(), chosen);
            }
        }
    }

    /// Takes a line that a bot sent after `go`.
    ///
    /// `None` is a line that is no answer, and `Some(None)` an answer after which play goes on.
    pub fn hear(&mut self, line: &[u8]) -> Option<Option<Ending>> {
        match BotReply::read(line) {
            BotReply::Aside => None,
            BotReply::Resign => Some(Some(Outcome::Resigned.into())),
            _ => Some(self.play_line(line).unwrap_or_else(|why| {
                let why = format!("it answered {}: {}", quote(line), printable(why));
                Some(Ending::fault(Outcome::Illegal, why))
            })),
        }
    }

    fn play_line(&mut self, line: &[u8]) -> Result<Option<Ending>, String> {
        let text = command_text(line).map_err(|_| "that is not UTF-8 text")?;
        parse_moves(text, self.game.size(), &mut self.moves)
            .map_err(|Refusal { message, .. }| message)?;
        let (open_before, moves_before) = (self.game.open_cells(), self.effort.moves);
        // Only an unflag can undo a change, so other answers are spared the copy.
        let may_undo = self
            .moves
            .iter()
            .any(|chosen| matches!(chosen, Move::Unflag(_)));
        let before = may_undo.then(|| self.game.position().clone());
        for index in 0..self.moves.len() {
            self.play(self.moves[index]);
        }
        if let Some(ending) = self.ending() {
            return Ok(Some(ending));
        }
        let progressed =
            self.game.open_cells() > open_before || self.game.flags() > self.most_flags;
        self.most_flags = self.most_flags.max(self.game.flags());
        self.stalled_turns = if progressed {
            0
        } else {
            self.stalled_turns + 1
        };
        if self.effort.moves == moves_before || before.as_ref() == Some(self.game.position()) {
            return Err(
                "that changes nothing (cells are row first, counted from 1, \
                        and a step on an open or flagged cell does nothing)"
                    .to_owned(),
            );
        }
        if self.stalled_turns == STALL_LIMIT {
            return Err(format!(
                "that makes {STALL_LIMIT} turns in a row that neither open a cell \
                 nor raise the highest number of flags"
            ));
        }
        Ok(None)
    }
}
