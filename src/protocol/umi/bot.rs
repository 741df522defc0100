//! The built-in player's side of a conversation in UMI.

use std::io::{self, Read, Write};
use std::str::SplitWhitespace;
use std::time::{Duration, Instant};

use crate::protocol::{LineBuffer, command_text};
use crate::solver::{Impossible, Level, Player, View};
use crate::{Cell, Move, Position, Rules, Tile};

/// Answers an arena on `input` and `output`, until `quit` or the end of the input.
pub fn serve(level: Level, mut input: impl Read, mut output: impl Write) -> io::Result<()> {
    let mut bot = BuiltinBot {
        level,
        player: Player::new(level),
        game: None,
        position: None,
    };
    let (mut lines, mut input_ended) = (LineBuffer::default(), false);
    loop {
        while let Some(line) = lines.next_line() {
            let text = line.ok().and_then(|line| command_text(line).ok());
            let mut words = text.unwrap_or_default().split_whitespace();
            match words.next().map(str::to_ascii_lowercase).as_deref() {
                Some("umi") => bot.introduce(&mut output)?,
                Some("newgame") => (bot.game, bot.position) = (read_game(words), None),
                Some("isready") => writeln!(output, "readyok")?,
                Some("position") => bot.position = words.next().map(str::parse),
                Some("go") => bot.answer(read_movetime(words), &mut output)?,
                Some("quit") => return output.flush(),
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

/// The player's next steps. A fifth of `movetime` is kept back for the answer to arrive in.
pub fn choose_steps<'a>(
    player: &'a mut Player,
    view: View<'_>,
    movetime: Option<Duration>,
) -> Result<&'a [Cell], Impossible> {
    match movetime.and_then(|movetime| Instant::now().checked_add(movetime - movetime / 5)) {
        Some(deadline) => player.steps_before(view, deadline),
        None => player.steps(view),
    }
}

struct BuiltinBot {
    level: Level,
    player: Player,
    /// The number of mines, and the rules.
    game: Option<(u32, Rules)>,
    position: Option<Result<Position, crate::PositionError>>,
}

impl BuiltinBot {
    fn introduce(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(
            output,
            "id name demine {} {}\numiok",
            env!("CARGO_PKG_VERSION"),
            self.level
        )
    }

    fn answer(&mut self, movetime: Option<Duration>, output: &mut impl Write) -> io::Result<()> {
        match self.moves(movetime) {
            Ok(moves) => {
                for (earlier, chosen) in moves.iter().enumerate() {
                    write!(output, "{}{chosen}", if earlier > 0 { "; " } else { "" })?;
                }
                writeln!(output)
            }
            Err(why) => writeln!(output, "info {why}\nresign"),
        }
    }

    fn moves(
        &mut self,
        movetime: Option<Duration>,
    ) -> Result<Vec<Move>, Box<dyn std::error::Error>> {
        let (mines, rules) = self
            .game
            .ok_or("go needs newgame ROWS COLS MINES RULES before it")?;
        let position = self
            .position
            .as_ref()
            .ok_or("go needs a position before it")?;
        let position = position.as_ref().map_err(Clone::clone)?;
        let steps = choose_steps(
            &mut self.player,
            View::new(position, mines, rules),
            movetime,
        )?;
        let first = *steps.first().ok_or("no cell is left to open")?;
        let unflagged = steps
            .iter()
            .filter(|&&cell| position.tile(cell) != Some(Tile::Flag));
        let moves: Vec<_> = unflagged.copied().map(Move::Step).collect();
        // The bot sets no flags, but a position from somewhere else may have one in its way.
        Ok(if moves.is_empty() {
            vec![Move::Unflag(first), Move::Step(first)]
        } else {
            moves
        })
    }
}

/// The size is left to the position, and rules that this release does not know count as classic.
fn read_game(mut words: SplitWhitespace<'_>) -> Option<(u32, Rules)> {
    let mines = words.nth(2)?.parse().ok()?;
    Some((
        mines,
        words
            .next()
            .and_then(|rules| rules.parse().ok())
            .unwrap_or(Rules::Classic),
    ))
}

fn read_movetime(mut words: SplitWhitespace<'_>) -> Option<Duration> {
    words.find(|word| word.eq_ignore_ascii_case("movetime"))?;
    words.next()?.parse().ok().map(Duration::from_millis)
}
