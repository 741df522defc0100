//! The Universal Minesweeper Interface: the lines that an arena and a bot exchange.

mod builtin;
mod conversation;

use std::io::Write;
use std::time::Duration;

pub use builtin::{choose_steps, serve};
pub use conversation::{UmiAnswer, UmiBot, converse};
use demine_core::{Game, Position, Rules, Size};

use super::command_text;

/// The version that `umi` announces.
const VERSION: u32 = 1;

/// What `newgame` tells a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewGame {
    /// The board's size.
    pub size: Size,
    /// The number of mines.
    pub mines: u32,
    /// The rule set.
    pub rules: Rules,
    /// The game's number, from 1.
    pub number: u64,
}

impl NewGame {
    /// The announcement of `game` as game `number`.
    pub fn of(game: &Game, number: u64) -> Self {
        Self {
            size: game.size(),
            mines: game.mines(),
            rules: game.rules(),
            number,
        }
    }
}

/// A line from the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// Opens the conversation.
    Umi,
    /// Announces a game.
    NewGame(NewGame),
    /// Asks a bot that wants it to say `readyok` before its clock starts.
    IsReady,
    /// Says, in one line, why the latest answer was refused.
    Error(&'a str),
    /// Shows the whole position.
    Position(&'a Position),
    /// Asks for a line of moves within this time.
    Go(Duration),
    /// Tells whether the game was won.
    GameOver {
        /// False for any other end.
        won: bool,
    },
    /// Ends the conversation.
    Quit,
}

impl Request<'_> {
    /// Appends the request, with its newline.
    pub fn write(self, line: &mut Vec<u8>) {
        let written = match self {
            Self::Umi => writeln!(line, "umi {VERSION}"),
            Self::NewGame(NewGame {
                size,
                mines,
                rules,
                number,
            }) => {
                writeln!(
                    line,
                    "newgame {} {} {mines} {rules} {number}",
                    size.rows(),
                    size.cols()
                )
            }
            Self::IsReady => writeln!(line, "isready"),
            Self::Error(message) => writeln!(line, "error {message}"),
            Self::Position(position) => return write_position(position, line),
            Self::Go(movetime) => writeln!(line, "go movetime {}", movetime.as_millis() as u64),
            Self::GameOver { won } => {
                writeln!(line, "gameover {}", if won { "won" } else { "lost" })
            }
            Self::Quit => writeln!(line, "quit"),
        };
        written.expect("a vector takes any bytes");
    }
}

/// This is written every turn, so it copies rows rather than formatting them.
fn write_position(position: &Position, line: &mut Vec<u8>) {
    line.extend_from_slice(b"position ");
    for row in position.symbols().chunks(position.size().cols() as usize) {
        line.extend_from_slice(row);
        line.push(b'/');
    }
    line.pop();
    line.push(b'\n');
}

/// A line from a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotReply<'a> {
    /// A comment or an empty line.
    Aside,
    /// `info`, with its text.
    Info(&'a [u8]),
    /// `id name`, with the name.
    Name(&'a [u8]),
    /// `feature isready`.
    WantsIsReady,
    /// `umiok`.
    UmiOk,
    /// `readyok`.
    ReadyOk,
    /// `resign`.
    Resign,
    /// Anything else, which after `go` has to be moves.
    Other,
}

impl<'a> BotReply<'a> {
    /// Tells lines apart by their first word, in any letter case.
    pub fn read(line: &'a [u8]) -> Self {
        let (first, rest) = split_word(line);
        let is = |word: &str| first.eq_ignore_ascii_case(word.as_bytes());
        match split_word(rest) {
            _ if is("step") => Self::Other,
            _ if is("info") => Self::Info(rest),
            _ if command_text(line).is_ok_and(str::is_empty) => Self::Aside,
            _ if is("umiok") => Self::UmiOk,
            _ if is("readyok") => Self::ReadyOk,
            _ if is("resign") => Self::Resign,
            (key, name) if is("id") && key.eq_ignore_ascii_case(b"name") => Self::Name(name),
            (key, _) if is("feature") && key.eq_ignore_ascii_case(b"isready") => Self::WantsIsReady,
            _ => Self::Other,
        }
    }

    /// False for the lines that a bot may send at any time.
    pub fn is_answer(self) -> bool {
        !matches!(self, Self::Aside | Self::Info(_))
    }
}

/// The first word of `line`, and the rest without the spaces around it.
fn split_word(line: &[u8]) -> (&[u8], &[u8]) {
    let line = line.trim_ascii();
    let end = line
        .iter()
        .position(u8::is_ascii_whitespace)
        .unwrap_or(line.len());
    (&line[..end], line[end..].trim_ascii_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_are_written_as_the_manual_shows_them() {
        let position: Position = "F1./11.".parse().unwrap();
        let game = NewGame {
            size: position.size(),
            mines: 1,
            rules: Rules::Classic,
            number: 731,
        };
        let mut lines = Vec::new();
        for request in [
            Request::Umi,
            Request::NewGame(game),
            Request::IsReady,
            Request::Error("no"),
            Request::Position(&position),
            Request::Go(Duration::from_secs(1)),
            Request::GameOver { won: false },
            Request::Quit,
        ] {
            request.write(&mut lines);
        }
        let expected = "umi 1\nnewgame 2 3 1 classic 731\nisready\nerror no\n\
                        position F1./11.\ngo movetime 1000\ngameover lost\nquit\n";
        assert_eq!(String::from_utf8(lines).unwrap(), expected);
    }

    #[test]
    fn replies_are_told_apart_in_any_case_and_spacing() {
        assert_eq!(BotReply::read(b" UMIOK "), BotReply::UmiOk);
        assert_eq!(
            BotReply::read(b"id\tName  My Bot #2 "),
            BotReply::Name(b"My Bot #2")
        );
        assert_eq!(BotReply::read(b"resign # no idea"), BotReply::Resign);
        for aside in [&b""[..], b" \t", b"# note"] {
            assert_eq!(BotReply::read(aside), BotReply::Aside);
        }
        assert_eq!(BotReply::read(b"info"), BotReply::Info(b""));
        assert_eq!(BotReply::read(b"Info \xff #1 "), BotReply::Info(b"\xff #1"));
        assert_eq!(
            BotReply::read(b"Feature  IsReady 2"),
            BotReply::WantsIsReady
        );
        assert_eq!(BotReply::read(b"ReadyOK"), BotReply::ReadyOk);
        for other in [&b"information"[..], b"feature", b"feature ponder"] {
            assert_eq!(BotReply::read(other), BotReply::Other);
        }
    }
}
