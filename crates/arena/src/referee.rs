use demine_core::solver::View;
use demine_core::text::printable;
use demine_core::{Game, Move, Status};
use demine_protocol::umi::BotReply;
use demine_protocol::{Refusal, command_text, parse_moves};

use super::deal::Deal;
use super::exam::Sitting;
use super::log::{Answer, BotEffort, Commentary, PackedMoves};
use super::outcome::{Ending, Outcome};
use crate::quote;

/// The turns in a row without progress at which a game ends as illegal.
const STALL_LIMIT: u32 = 100;

/// What the referee makes of an answer.
pub(crate) enum Ruling {
    /// It was played, and the game goes on or awaits its grade.
    PlayOn,
    /// It left the position as it was, so the bot could be asked again.
    Refused(IllegalAnswer),
    Over(Ending),
}

/// An answer that cannot be played.
pub(crate) struct IllegalAnswer {
    /// What is wrong with it, on one printable line for the bot.
    pub message: String,
    /// The same for the game's record, which also needs the answer.
    why: String,
}

impl IllegalAnswer {
    fn new(line: &[u8], message: &str) -> Self {
        let message = printable(message);
        let why = format!("it answered {}: {message}", quote(line));
        Self { message, why }
    }

    pub fn too_long() -> Self {
        Self {
            message: "a line is at most 1 MiB long".to_owned(),
            why: "it sent a line of more than 1 MiB".to_owned(),
        }
    }
}

impl From<IllegalAnswer> for Ending {
    fn from(answer: IllegalAnswer) -> Self {
        Self::fault(Outcome::Illegal, answer.why)
    }
}

/// Plays a bot's answers on a game, and says when and how the game ends.
pub(crate) struct Referee {
    game: Game,
    /// In an exam, what takes the first step in place of the game.
    sitting: Option<Sitting>,
    /// The moves so far, if anyone wants them.
    packed: Option<PackedMoves>,
    /// The bot's `info` lines so far, if anyone wants them.
    commentary: Option<Commentary>,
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
            sitting: None,
            packed: keeps_moves.then(PackedMoves::default),
            commentary: None,
            effort: BotEffort::default(),
            most_flags: 0,
            stalled_turns: 0,
            moves: Vec::new(),
        }
    }

    /// Keeps `info` lines from now on, until they are taken.
    pub fn keep_info(&mut self) {
        self.commentary = Some(Commentary::default());
    }

    pub fn take_info(&mut self) -> Commentary {
        self.commentary.take().unwrap_or_default()
    }

    /// Starts over on `deal`.
    pub fn begin(&mut self, deal: &Deal) {
        deal.lay_out(&mut self.game);
        if let Deal::Problem(posed) = deal {
            self.sitting.get_or_insert_default().set(&posed.0);
        }
        self.packed.iter_mut().for_each(PackedMoves::clear);
        (self.effort, self.most_flags, self.stalled_turns) = Default::default();
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn view(&self) -> View<'_> {
        View::new(self.game.position(), self.game.mines(), self.game.rules())
    }

    /// In an exam, the problem and what the bot made of it.
    pub fn answer(&mut self) -> Option<Answer> {
        self.sitting.as_mut()?.answer()
    }

    pub fn is_over(&self) -> bool {
        self.game.status().is_over() || self.sitting.as_ref().is_some_and(Sitting::is_answered)
    }

    /// The packed moves of the game, if they were kept.
    pub fn packed(&self) -> Option<&str> {
        self.packed.as_ref()?.text()
    }

    /// The end that the rules have put to the game, if any. In an exam this grades the answer, which takes time.
    pub fn ending(&mut self) -> Option<Ending> {
        if let Some(sitting) = &mut self.sitting {
            return sitting.outcome().map(Ending::from);
        }
        match self.game.status() {
            Status::Playing => None,
            Status::Won => Some(Outcome::Won.into()),
            Status::Lost => Some(Outcome::Lost.into()),
        }
    }

    /// Makes a move that is on the board. Those after the game's end are dropped.
    #[inline]
    pub fn play(&mut self, chosen: Move) {
        if let Some(sitting) = &mut self.sitting {
            if sitting.is_answered() {
                return;
            }
            if sitting.takes(chosen, &self.game) {
                return self.effort.moves += 1;
            }
        }
        if self.game.play(chosen).is_ok() && self.game.changes().len() > 0 {
            self.effort.moves += 1;
            if let Some(packed) = &mut self.packed {
                packed.push(self.game.size(), chosen);
            }
        }
    }

    /// Takes a line that a bot sent after `go`, and rules on it if it is an answer.
    pub fn hear(&mut self, line: &[u8]) -> Option<Ruling> {
        let refuse = |message: String| Ruling::Refused(IllegalAnswer::new(line, &message));
        match self.overhear(line) {
            BotReply::Aside | BotReply::Info(_) => None,
            BotReply::Resign => Some(Ruling::Over(Outcome::Resigned.into())),
            _ => Some(self.play_line(line).unwrap_or_else(refuse)),
        }
    }

    /// Reads a line that a bot sent at any time during the game, and plays nothing.
    pub fn overhear<'a>(&mut self, line: &'a [u8]) -> BotReply<'a> {
        let reply = BotReply::read(line);
        if let (BotReply::Info(text), Some(commentary)) = (reply, &mut self.commentary) {
            commentary.push(self.effort.moves, text);
        }
        reply
    }

    fn play_line(&mut self, line: &[u8]) -> Result<Ruling, String> {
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
        if self.is_over() {
            // An answer to a problem is graded off the clock.
            let ending = self.sitting.is_none().then(|| self.ending()).flatten();
            return Ok(ending.map_or(Ruling::PlayOn, Ruling::Over));
        }
        if self.effort.moves == moves_before || before.as_ref() == Some(self.game.position()) {
            return Err(
                "that changes nothing (cells are row first, counted from 1, \
                        and a step on an open or flagged cell does nothing)"
                    .to_owned(),
            );
        }
        let progressed =
            self.game.open_cells() > open_before || self.game.flags() > self.most_flags;
        self.most_flags = self.most_flags.max(self.game.flags());
        self.stalled_turns = if progressed {
            0
        } else {
            self.stalled_turns + 1
        };
        if self.stalled_turns == STALL_LIMIT {
            let message = format!(
                "that makes {STALL_LIMIT} turns in a row that neither open a cell \
                 nor raise the highest number of flags"
            );
            return Ok(Ruling::Over(IllegalAnswer::new(line, &message).into()));
        }
        Ok(Ruling::PlayOn)
    }
}
