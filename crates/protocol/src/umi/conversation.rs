//! A bot's side of a conversation in UMI, for any way of choosing moves.

use std::fmt::{self, Display};
use std::io::{self, Read, Write};
use std::str::SplitWhitespace;
use std::time::Duration;

use demine_core::solver::View;
use demine_core::text::{LineBuffer, printable};
use demine_core::{Move, Position, PositionError, Rules};

use crate::command_text;

/// What chooses the moves in a conversation. An error of its own ends that.
pub trait UmiBot {
    /// Why it, or the conversation, failed.
    type Error: From<io::Error>;

    /// What `id name` says.
    fn name(&self) -> String;

    /// The answer to `go`.
    fn answer(&mut self, view: View, movetime: Option<Duration>) -> Result<UmiAnswer, Self::Error>;

    /// Whether it asks for `isready`, which takes the next two calls off the clock.
    fn works_between_games(&self) -> bool {
        false
    }

    /// Game `number`, counted from 1, begins.
    fn begin_game(&mut self, _number: u64) -> Result<(), Self::Error> {
        Ok(())
    }

    /// A game has ended.
    fn end_game(&mut self, _is_won: bool) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// A bot's answer to `go`. It displays as its lines, without the last line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UmiAnswer {
    /// At least one move.
    Moves(Vec<Move>),
    /// It gives the game up, for this reason.
    Resign(String),
}

impl UmiAnswer {
    /// Gives the game up.
    pub fn resign(reason: impl Display) -> Self {
        Self::Resign(reason.to_string())
    }
}

impl Display for UmiAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.iter().enumerate().try_for_each(|(earlier, chosen)| {
                write!(f, "{}{chosen}", if earlier > 0 { "; " } else { "" })
            }),
            Self::Resign(reason) => write!(f, "info {reason}\nresign"),
        }
    }
}

/// Has `bot` answer an arena on `input` and `output`, until `quit` or the end of the input.
pub fn converse<B: UmiBot>(
    bot: &mut B,
    mut input: impl Read,
    mut output: impl Write,
) -> Result<(), B::Error> {
    let mut told = Told::default();
    let (mut lines, mut input_ended) = (LineBuffer::default(), false);
    loop {
        while let Some(line) = lines.next_line() {
            let text = line.ok().and_then(|line| command_text(line).ok());
            let mut words = text.unwrap_or_default().split_whitespace();
            match words.next().map(str::to_ascii_lowercase).as_deref() {
                Some("umi") => introduce(bot, &mut output)?,
                Some("newgame") => {
                    told = Told::of_new_game(&mut words);
                    let number = words.next().and_then(|number| number.parse().ok());
                    bot.begin_game(number.unwrap_or(1))?;
                }
                Some("isready") => writeln!(output, "readyok")?,
                Some("position") => told.position = words.next().map(str::parse),
                Some("go") => {
                    let answer = match told.view() {
                        Ok(view) => bot.answer(view, read_movetime(words))?,
                        Err(resignation) => resignation,
                    };
                    writeln!(output, "{answer}")?;
                }
                Some("gameover") => {
                    let result = words.next().unwrap_or_default();
                    bot.end_game(result.eq_ignore_ascii_case("won"))?;
                }
                Some("quit") => return Ok(output.flush()?),
                _ => {}
            }
        }
        output.flush()?;
        if input_ended {
            return Ok(());
        }
        input_ended = lines.fill_from(&mut input)? == 0;
    }
}

fn introduce(bot: &impl UmiBot, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "id name {}", printable(bot.name()))?;
    if bot.works_between_games() {
        writeln!(output, "feature isready")?;
    }
    writeln!(output, "umiok")
}

/// What the arena has said of the game.
#[derive(Default)]
struct Told {
    /// The number of mines, and the rules.
    game: Option<(u32, Rules)>,
    position: Option<Result<Position, PositionError>>,
}

impl Told {
    /// The size is left to the position, and rules that this release does not know count as classic.
    fn of_new_game(words: &mut SplitWhitespace<'_>) -> Self {
        let mines = words.nth(2).and_then(|mines| mines.parse().ok());
        let rules = words.next().and_then(|rules| rules.parse().ok());
        Self {
            game: mines.map(|mines| (mines, rules.unwrap_or(Rules::Classic))),
            position: None,
        }
    }

    fn view(&self) -> Result<View<'_>, UmiAnswer> {
        match (self.game, &self.position) {
            (Some((mines, rules)), Some(Ok(position))) => Ok(View::new(position, mines, rules)),
            (None, _) => Err(UmiAnswer::resign(
                "go needs newgame ROWS COLS MINES RULES before it",
            )),
            (_, None) => Err(UmiAnswer::resign("go needs a position before it")),
            (_, Some(Err(malformed))) => Err(UmiAnswer::resign(malformed)),
        }
    }
}

fn read_movetime(mut words: SplitWhitespace<'_>) -> Option<Duration> {
    words.find(|word| word.eq_ignore_ascii_case("movetime"))?;
    words.next()?.parse().ok().map(Duration::from_millis)
}
