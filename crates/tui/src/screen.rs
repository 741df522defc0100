//! Taking the terminal over, and giving it back on every way out.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::{env, panic, thread};

use anyhow::{Context, ensure};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};
use ratatui::{Frame, Terminal};

/// Enough for a whole frame, which then appears at once.
const FRAME_BYTES: usize = 1 << 16;

/// A static, because the panic hook has to give the terminal back before the message is printed.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub fn require_a_terminal() -> anyhow::Result<()> {
    let is_dumb = env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    ensure!(
        io::stdout().is_terminal() && !is_dumb,
        "play needs a terminal that can move its cursor; `demine` alone plays line by line"
    );
    Ok(())
}

/// Whether the terminal has gone away since then. No signal says so under `nohup`.
pub fn has_hung_up() -> bool {
    !io::stdout().is_terminal()
}

/// The terminal in raw mode, on its alternate screen and reporting the mouse, until this is dropped.
pub struct Screen {
    /// Never dropped: that would print, and so panic, once the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Screen {
    pub fn take() -> anyhow::Result<Self> {
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let terminal = Terminal::new(CrosstermBackend::new(output))?;
        let screen = Self {
            terminal: ManuallyDrop::new(terminal),
        };
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            usual_hook(panic);
        }));
        take_over().context("cannot take over the terminal")?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> anyhow::Result<()> {
        ensure!(
            IS_TAKEN.load(Ordering::SeqCst),
            "stopped by the fault above"
        );
        self.terminal.draw(draw)?;
        Ok(())
    }

    /// Gives the terminal back for as long as `meanwhile` takes.
    pub fn lend(&mut self, meanwhile: impl FnOnce()) -> io::Result<()> {
        give_back();
        meanwhile();
        take_over()?;
        // This forgets what was drawn.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// What fails here has a terminal that is gone, and nothing to restore.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let plain = style::SetAttribute(style::Attribute::Reset);
        let _ = execute!(io::stdout(), DisableMouseCapture, plain);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Keys, clicks and resizes. A thread reads them, since a read never returns after a hang-up.
pub fn events() -> io::Result<Receiver<io::Result<Event>>> {
    const MOST_WAITING: usize = 1024;
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(receiver)
}

#[cfg(all(test, unix))]
#[path = "../../../tests/common/pty.rs"]
mod pty;

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::pty::Pty;
    use super::*;

    /// The test runs itself again on a pseudo-terminal, where this names the thread that panics.
    const PANIC_IN: &str = "DEMINE_TEST_PANIC_IN";

    fn take_the_screen_and_panic(place: &str) {
        let mut screen = Screen::take().unwrap();
        if place == "main" {
            panic!("a planted fault");
        }
        let _ = thread::spawn(|| panic!("a planted fault")).join();
        screen.draw(|_| {}).unwrap();
    }

    #[test]
    fn a_panic_in_any_thread_restores_the_terminal_and_can_be_read() {
        if let Ok(place) = env::var(PANIC_IN) {
            return take_the_screen_and_panic(&place);
        }
        for place in ["main", "background"] {
            let mut command = Command::new(env::current_exe().unwrap());
            command.args(["a_panic_in_any_thread", "--nocapture"]);
            command.env_clear().env(PANIC_IN, place);
            let mut pty = Pty::run(command, 50, 100);
            assert!(!pty.wait_for_exit().success());
            assert!(pty.output().contains("\x1b[?1049h"), "it was never taken");
            assert!(pty.is_restored());
            assert!(pty.text().contains("a planted fault"), "{}", pty.text());
        }
    }
}
