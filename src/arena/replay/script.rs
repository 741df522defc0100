//! A replay as a script for the line protocol, whose comments tell the story, or as JSON.

use std::io::{self, BufRead, Write};

use serde::Serialize;

use super::Replay;
use super::risk::{Assessor, Risk};
use crate::arena::deal::Deal;
use crate::arena::text::count;
use crate::protocol::{Look, Notation, Picture};
use crate::{Game, Move};

/// When a replay shows the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ShowBoards {
    /// Before every move, and at the end
    All,
    /// Before every guess, and at the end
    #[default]
    Guesses,
    /// Never
    None,
}

#[derive(Serialize)]
struct JsonMove {
    #[serde(rename = "move")]
    chosen: String,
    #[serde(flatten)]
    risk: Option<Risk>,
}

impl Replay {
    /// Writes the game as commands that play it again, with each step's risk in a comment.
    pub fn write(&self, boards: ShowBoards, look: Look, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "# game {} of {}\n{}",
            self.game,
            self.bot,
            self.setup().join("\n")
        )?;
        let (mut guesses, mut needless) = (0, 0);
        let end = self.walk(|before, chosen, risk| {
            let is_guess = risk.is_some_and(|risk| risk.guess);
            guesses += u64::from(is_guess);
            needless += u64::from(risk.is_some_and(|risk| risk.needless));
            if boards == ShowBoards::All || (boards == ShowBoards::Guesses && is_guess) {
                write_board(before, look, out)?;
            }
            match risk {
                Some(risk) => writeln!(out, "{chosen}  # {risk}"),
                None => writeln!(out, "{chosen}"),
            }
        })?;
        if boards != ShowBoards::None {
            write_board(&end, look, out)?;
        }
        writeln!(
            out,
            "# {}, {guesses} guessed, {needless} without need",
            count(self.moves.len() as u64, "move")
        )?;
        match &self.why {
            Some(why) => writeln!(out, "# {}: {why}", self.result),
            None => writeln!(out, "# {}", self.result),
        }
    }

    /// Writes the game as one line of JSON.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let mut moves = Vec::new();
        let end = self.walk(|_, chosen, risk| {
            moves.push(JsonMove {
                chosen: chosen.to_string(),
                risk,
            });
            Ok(())
        })?;
        let object = serde_json::json!({
            "game": self.game,
            "bot": self.bot,
            "result": self.result,
            "why": self.why,
            "setup": self.setup(),
            "moves": moves,
            "board": end.to_string().lines().collect::<Vec<_>>(),
        });
        writeln!(out, "{object}")
    }

    /// The commands that lead to the position that the bot first saw.
    fn setup(&self) -> Vec<String> {
        match &self.deal {
            Deal::Fixed(board, rules) => vec![format!("load {board} rules={rules}")],
            Deal::Seeded(settings, seed, start) => {
                let (size, rules, mines) =
                    (settings.size(), settings.rules(), self.deal.game().mines());
                let new = format!(
                    "new {} {} {mines} rules={rules} seed={seed}",
                    size.rows(),
                    size.cols()
                );
                let first_step = start.map(|cell| format!("{}  # the arena's", Move::Step(cell)));
                std::iter::once(new).chain(first_step).collect()
            }
        }
    }

    /// Shows `visit` each move with the game before it, and gives the game at its end.
    fn walk(
        &self,
        mut visit: impl FnMut(&Game, Move, Option<Risk>) -> io::Result<()>,
    ) -> io::Result<Game> {
        let (mut game, mut assessor) = (self.deal.game(), Assessor::default());
        for &chosen in &self.moves {
            visit(&game, chosen, assessor.assess(&game, chosen))?;
            game.play(chosen)
                .expect("the moves were tried when the replay was made");
        }
        Ok(game)
    }
}

/// Writes the board as comments.
fn write_board(game: &Game, look: Look, out: &mut impl Write) -> io::Result<()> {
    let mut picture = Vec::new();
    Picture::of_game(game, Notation::Dot).write(&mut picture, look)?;
    picture
        .lines()
        .try_for_each(|line| writeln!(out, "# {}", line?))
}
