use std::borrow::Cow;
use std::sync::Arc;

use demine_core::Game;
use demine_core::review::Reviewer;

use super::boards::BoardOrder;
use super::seat::Seat;
use crate::deal::Deal;
use crate::log::{Answer, BotEffort, Commentary, GameReview, PackedBoard, Record};
use crate::outcome::Ending;
use crate::referee::Referee;
use crate::results::Tries;
use crate::review::review_game;
use crate::{ArenaError, KeepMoves};

/// What all workers know.
pub struct Briefing {
    pub names: Vec<String>,
    /// Each bot's games that a resumed log holds already; otherwise empty.
    pub logged: Vec<Tries>,
    /// Whether those that ended in a fault are played again.
    pub redo_faults: bool,
    /// `None` without a log.
    pub keep_moves: Option<KeepMoves>,
    /// Whether the log keeps `info` lines.
    pub keep_info: bool,
    pub reviews: bool,
}

/// Plays one board at a time, with every bot in turn.
pub struct Worker {
    seats: Vec<Seat>,
    briefing: Arc<Briefing>,
    /// Made for the first board, and then reused.
    referee: Option<Referee>,
    /// It works between games, when no bot of this worker is on the clock.
    reviewer: Option<Reviewer>,
}

/// One board's results. Its room is reused for later boards.
#[derive(Default)]
pub struct MatchRound {
    pub game: u64,
    /// How each bot's game ended and, unless it was in the log already, what it took.
    pub scores: Vec<(Ending, Option<Played>)>,
    /// The lines for the log.
    pub lines: Vec<u8>,
}

/// What a game took of a bot, and what its review found.
pub struct Played {
    pub effort: BotEffort,
    pub review: Option<GameReview>,
    pub answer: Option<Answer>,
    /// The number of earlier tries.
    pub redo: u64,
}

impl Worker {
    pub fn new(seats: Vec<Seat>, briefing: Arc<Briefing>) -> Self {
        Self {
            seats,
            reviewer: briefing.reviews.then(Reviewer::default),
            briefing,
            referee: None,
        }
    }

    /// Fills in `round`, whose game is set, with the board that `order` stands for.
    pub fn play(&mut self, order: BoardOrder, round: &mut MatchRound) -> Result<(), ArenaError> {
        let Briefing {
            names,
            logged,
            redo_faults,
            keep_moves,
            keep_info,
            ..
        } = &*self.briefing;
        let game = round.game;
        let latest = |place: usize| logged.get(place)?.outcomes.get(game);
        let known = |place: usize| {
            Some((
                latest(place)
                    .filter(|outcome| !(*redo_faults && outcome.is_fault()))?
                    .into(),
                None,
            ))
        };
        round.lines.clear();
        round.scores.clear();
        round.scores.extend((0..names.len()).map_while(known));
        if round.scores.len() == names.len() {
            return Ok(());
        }
        let deal = order.deal().map_err(|why| ArenaError::Board {
            game,
            why: why.to_string(),
        })?;
        let keeps_any = keep_moves.is_some_and(|keep| keep != KeepMoves::None);
        let referee = self
            .referee
            .get_or_insert_with(|| Referee::new(&deal, keeps_any));
        for (place, seat) in self.seats.iter_mut().enumerate().skip(round.scores.len()) {
            if let Some(score) = known(place) {
                round.scores.push(score);
                continue;
            }
            referee.begin(&deal);
            if *keep_info {
                referee.keep_info();
            }
            let ending = seat.play(referee, game)?;
            let reviewer = self.reviewer.as_mut();
            let review = reviewer.map(|reviewer| review_game(reviewer, &deal, referee.game()));
            let redo = latest(place).map_or(0, |_| logged[place].redo(game).saturating_add(1));
            let fresh = Played {
                effort: referee.effort,
                review,
                answer: referee.answer(),
                redo,
            };
            if let Some(keep) = keep_moves {
                let info = referee.take_info();
                let played = referee
                    .packed()
                    .filter(|_| keep.keeps(ending.outcome) && fresh.answer.is_none());
                let board = played.and_then(|_| board_to_log(&deal, referee.game()));
                record(game, &names[place], &ending, &fresh, board, played, info)
                    .write(&mut round.lines);
            }
            round.scores.push((ending, Some(fresh)));
        }
        Ok(())
    }

    /// Ends the worker's programs.
    pub fn leave(self) {
        self.seats.into_iter().for_each(Seat::leave);
    }
}

/// The board of a game that has ended, unless the seed gives it in every release.
fn board_to_log(deal: &Deal, game: &Game) -> Option<PackedBoard> {
    let is_needed = matches!(deal, Deal::Fixed(..)) || game.rules().forgives_forced_guesses();
    Some(PackedBoard::new(&is_needed.then(|| game.board())?.ok()?))
}

fn record<'a>(
    game: u64,
    bot: &'a str,
    ending: &'a Ending,
    fresh: &Played,
    board: Option<PackedBoard>,
    played: Option<&'a str>,
    commentary: Commentary,
) -> Record<'a> {
    let BotEffort {
        turns,
        retries,
        moves,
        micros,
        slowest,
    } = fresh.effort;
    let (result, why) = (ending.outcome, ending.why.as_deref().map(Cow::from));
    let (info, info_dropped) = commentary.into_parts();
    Record {
        game,
        bot: bot.into(),
        result,
        turns,
        retries,
        moves,
        micros,
        slowest,
        why,
        board: board.map(Cow::Owned),
        played: played.map(Cow::from),
        info,
        info_dropped,
        review: fresh.review.clone(),
        answer: fresh.answer.clone(),
        redo: fresh.redo,
    }
}
