//! The event loop: from keys and clicks to intents, and from scenes to the screen.

use std::io;
use std::process::ExitCode;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, bail};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position as Point;

use super::activity::Activity;
use super::display::Painter;
use super::keys::{Intent, as_latin, intent_of, stride_of};
use super::screen::{self, Screen};
use super::signals::{self, Signals};

/// How often clocks, replays, signals and background work are looked at.
const TICK: Duration = Duration::from_millis(25);

/// The cells that a notch of the wheel scrolls by.
const NOTCH: i32 = 3;

const SIGINT: u8 = 2;
const SIGHUP: u8 = 1;

/// What the program around the screen decides.
pub struct Host<'a> {
    /// Whether the terminal takes colour.
    pub shows_colour: bool,
    /// The number of a signal to stop, such as that of a plain `kill`, if one has come.
    pub stop_signal: &'a dyn Fn() -> Option<u8>,
    /// Writes to standard output, once the screen is given back.
    pub print: fn(String) -> io::Result<()>,
}

/// Runs `activity` on the whole terminal, until the person leaves or a signal comes.
pub fn run(activity: Box<dyn Activity>, host: Host) -> anyhow::Result<ExitCode> {
    let signals = Signals::catch(host.stop_signal)?;
    let mut app = App::new(activity, host.shows_colour);
    let ended = app.run_on(Screen::take()?, &signals);
    let last_words = app.close()?;
    if screen::has_hung_up() {
        return Ok(killed_by(SIGHUP));
    }
    (host.print)(last_words)?;
    ended
}

/// The exit status with which shells report a signal.
fn killed_by(signal: u8) -> ExitCode {
    ExitCode::from(128 + signal)
}

/// What an event asks of the loop itself.
enum Flow {
    GoOn,
    Suspend,
    End(ExitCode),
}

struct App {
    activity: Box<dyn Activity>,
    /// Those that wait under it, each of which opened the next.
    beneath: Vec<Box<dyn Activity>>,
    /// Those that have been left, but could not be closed.
    left: Vec<Box<dyn Activity>>,
    painter: Painter,
}

impl App {
    fn new(activity: Box<dyn Activity>, shows_colour: bool) -> Self {
        Self {
            painter: Painter::new(activity.size(), shows_colour),
            activity,
            beneath: Vec::new(),
            left: Vec::new(),
        }
    }

    fn run_on(&mut self, mut screen: Screen, signals: &Signals) -> anyhow::Result<ExitCode> {
        let events = screen::events()?;
        let mut is_outdated = true;
        loop {
            if let Some(signal) = signals.ending() {
                return Ok(killed_by(signal));
            }
            if screen::has_hung_up() {
                return Ok(killed_by(SIGHUP));
            }
            if self.update() || is_outdated {
                screen.draw(|frame| self.painter.draw(frame, &*self.activity))?;
            }
            let (flow, had_event) = match events.recv_timeout(TICK) {
                Ok(event) => (self.take(event.context("cannot read the terminal")?), true),
                Err(RecvTimeoutError::Timeout) => (Flow::GoOn, false),
                Err(RecvTimeoutError::Disconnected) => bail!("cannot read the terminal"),
            };
            is_outdated = had_event;
            if let Flow::End(status) = flow {
                return Ok(status);
            }
            if signals.take_suspension() || matches!(flow, Flow::Suspend) {
                self.activity.set_covered(true);
                screen.lend(signals::suspend)?;
                self.activity.set_covered(self.painter.shows_help);
                is_outdated = true;
            }
        }
    }

    /// Tells whether the scene has changed.
    fn update(&mut self) -> bool {
        let mut cursor = self.painter.viewport.cursor();
        let mut has_changed = self.activity.update(&mut cursor);
        if let Some(mut opened) = self.activity.opens() {
            opened.update(&mut cursor);
            self.beneath
                .push(std::mem::replace(&mut self.activity, opened));
            self.painter.viewport.set_size(self.activity.size());
            has_changed = true;
        }
        self.painter.viewport.jump_to(cursor);
        has_changed
    }

    fn take(&mut self, event: Event) -> Flow {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.take_key(key),
            Event::Mouse(mouse) => self.take_mouse(mouse),
            _ => Flow::GoOn,
        }
    }

    fn take_key(&mut self, key: KeyEvent) -> Flow {
        let code = as_latin(key.code);
        self.painter.has_foreign_key = matches!(code, KeyCode::Char(typed) if !typed.is_ascii());
        match (code, key.modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => return Flow::End(killed_by(SIGINT)),
            (KeyCode::Char('z'), KeyModifiers::CONTROL) => return Flow::Suspend,
            (_, KeyModifiers::CONTROL) => {}
            _ if self.painter.shows_help => self.show_help(false),
            (code, modifiers) => {
                if let Some(intent) = intent_of(code, self.activity.bindings()) {
                    return self.follow(intent);
                }
                if let Some(stride) = stride_of(code, modifiers.contains(KeyModifiers::SHIFT)) {
                    self.painter.viewport.walk(stride);
                }
            }
        }
        Flow::GoOn
    }

    /// As in the classic game, a flag is set as the button goes down, and a step is made as it comes up.
    fn take_mouse(&mut self, mouse: MouseEvent) -> Flow {
        use MouseButton::{Left, Middle, Right};
        use MouseEventKind::{Down, ScrollDown, ScrollLeft, ScrollRight, ScrollUp, Up};

        if self.painter.shows_help {
            self.show_help(!matches!(mouse.kind, Down(_)));
            return Flow::GoOn;
        }
        let point = Point::new(mouse.column, mouse.row);
        let is_on_a_cell = self.painter.viewport.point_at(point);
        let was_pressed =
            matches!(mouse.kind, Up(_)) && std::mem::take(&mut self.painter.is_pressed);
        let has = |modifier| mouse.modifiers.contains(modifier);
        let viewport = &mut self.painter.viewport;
        match mouse.kind {
            ScrollUp if has(KeyModifiers::SHIFT) => viewport.scroll((0, -NOTCH)),
            ScrollDown if has(KeyModifiers::SHIFT) => viewport.scroll((0, NOTCH)),
            ScrollUp => viewport.scroll((-NOTCH, 0)),
            ScrollDown => viewport.scroll((NOTCH, 0)),
            ScrollLeft => viewport.scroll((0, -NOTCH)),
            ScrollRight => viewport.scroll((0, NOTCH)),
            Down(Left) if !is_on_a_cell => {
                if let Some(intent) = self.painter.button_at(point) {
                    return self.follow(intent);
                }
            }
            _ if !is_on_a_cell => {}
            Down(Left) if has(KeyModifiers::CONTROL) => return self.follow(Intent::Flag),
            Down(Right) if !self.painter.is_pressed => return self.follow(Intent::Flag),
            Down(_) => self.painter.is_pressed = true,
            Up(Left) if was_pressed => return self.follow(Intent::Step),
            Up(Middle | Right) if was_pressed => return self.follow(Intent::Chord),
            _ => {}
        }
        Flow::GoOn
    }

    fn follow(&mut self, intent: Intent) -> Flow {
        match intent {
            Intent::Help => self.show_help(true),
            Intent::Leave => match self.beneath.pop() {
                Some(beneath) => {
                    let mut left = std::mem::replace(&mut self.activity, beneath);
                    left.set_covered(true);
                    // What cannot be kept now is tried again at the end, which says why not.
                    if left.close().is_err() {
                        self.left.push(left);
                    }
                    self.painter.viewport.set_size(self.activity.size());
                }
                None => return Flow::End(ExitCode::SUCCESS),
            },
            _ => {
                let mut cursor = self.painter.viewport.cursor();
                self.activity.react(intent, &mut cursor);
                self.painter.viewport.set_size(self.activity.size());
                self.painter.viewport.jump_to(cursor);
            }
        }
        Flow::GoOn
    }

    fn show_help(&mut self, is_shown: bool) {
        self.painter.shows_help = is_shown;
        self.activity.set_covered(is_shown);
    }

    fn close(self) -> anyhow::Result<String> {
        let all = self
            .left
            .into_iter()
            .chain([self.activity])
            .chain(self.beneath);
        let mut last_words = Vec::from_iter(all.map(|mut activity| activity.close()))
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        last_words.dedup();
        Ok(last_words.concat())
    }
}
