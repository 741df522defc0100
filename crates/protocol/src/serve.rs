//! The loop that reads commands and writes replies.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use demine_core::ErrorKind;
use demine_core::text::{LineBuffer, decoded};

use super::command::Command;
use super::reply::Reply;
use super::{Code, Look, Refusal, Session, json, text};

/// As much as a pipe holds.
const OUTPUT_BUFFER: usize = 1 << 16;

/// How replies are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presentation {
    /// One line of JSON a reply, instead of text.
    pub json: bool,
    /// How text replies draw a board.
    pub look: Look,
    /// Whether a person is typing, who is shown the board first and then prompted.
    pub interactive: bool,
}

/// How the commands of a session fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundness {
    /// None was refused, unless because the game was over, which no script can foresee.
    Sound,
    /// At least one was at fault.
    Faulty,
}

/// Answers the commands in `input` until it ends, one is `quit`, or the reader closes `output`.
///
/// Replies are gathered while more commands are at hand, and flushed before each wait for input.
pub fn serve(
    session: &mut Session,
    input: impl Read,
    output: impl Write,
    presentation: Presentation,
) -> io::Result<Soundness> {
    let mut replies = Replies {
        out: BufWriter::with_capacity(OUTPUT_BUFFER, output),
        presentation,
        verdict: Soundness::Sound,
    };
    match converse(session, input, &mut replies).and_then(|()| replies.out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(replies.verdict),
    }
}

fn converse(
    session: &mut Session,
    input: impl Read,
    replies: &mut Replies<impl Write>,
) -> io::Result<()> {
    let presentation = replies.presentation;
    if presentation.interactive && !presentation.json {
        replies.write(session.execute(Command::Board))?;
    }
    replies.prompt_and_flush()?;
    let (mut input, mut lines) = (BufReader::new(input), LineBuffer::default());
    // The decoder waits for three bytes, and whoever has sent a shorter line waits for the reply.
    let mut input: Box<dyn Read> = match input.fill_buf()? {
        [] | [b'\n' | b'\r'] | [_, b'\n' | b'\r'] => Box::new(input),
        _ => Box::new(decoded(input)),
    };
    loop {
        let is_at_the_end = lines.fill_from(&mut input)? == 0;
        while let Some(line) = lines.next_line() {
            match line
                .map_err(Refusal::too_long)
                .and_then(Command::on_line)
                .transpose()
            {
                None => {}
                Some(Ok(Command::Quit)) => return Ok(()),
                Some(command) => {
                    replies.write(command.and_then(|command| session.execute(command)))?
                }
            }
        }
        if is_at_the_end {
            if presentation.interactive {
                writeln!(replies.out)?;
            }
            return Ok(());
        }
        replies.prompt_and_flush()?;
    }
}

struct Replies<W: Write> {
    out: BufWriter<W>,
    presentation: Presentation,
    verdict: Soundness,
}

impl<W: Write> Replies<W> {
    fn write(&mut self, answer: Result<Reply, Refusal>) -> io::Result<()> {
        if answer
            .as_ref()
            .is_err_and(|refusal| refusal.code != Code::Engine(ErrorKind::GameOver))
        {
            self.verdict = Soundness::Faulty;
        }
        match (&answer, self.presentation.json) {
            (Ok(reply), false) => text::write_reply(&mut self.out, reply, self.presentation.look),
            (Err(refusal), false) => text::write_refusal(&mut self.out, refusal),
            (Ok(reply), true) => json::write_line(&mut self.out, reply),
            (Err(refusal), true) => json::write_line(&mut self.out, refusal),
        }
    }

    fn prompt_and_flush(&mut self) -> io::Result<()> {
        if self.presentation.interactive {
            self.out.write_all(b"> ")?;
        }
        self.out.flush()
    }
}
