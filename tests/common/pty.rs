//! A program on a pseudo-terminal, and the screen that a terminal would make of its output.
#![allow(dead_code, reason = "each test program uses a part")]

use std::ffi::CString;
use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::fd::OwnedFd;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{grantpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

/// Far more than anything takes, so that only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(60);

const FLAGS: OFlags = OFlags::RDWR.union(OFlags::NOCTTY).union(OFlags::CLOEXEC);

/// Our end of a new pseudo-terminal, and a way to open the program's end.
pub fn open_pty() -> (File, impl Fn() -> OwnedFd) {
    // On macOS, `openpt` cannot keep the terminal from the children of other tests.
    let ours = rustix::fs::open("/dev/ptmx", FLAGS, Mode::empty()).unwrap();
    grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
    let name: CString = ptsname(&ours, Vec::new()).unwrap();
    let theirs = move || rustix::fs::open(name.as_c_str(), FLAGS, Mode::empty()).unwrap();
    (File::from(ours), theirs)
}

pub struct Pty {
    /// `None` after a hang-up.
    ours: Option<File>,
    child: Child,
    output: Vec<u8>,
    terminal: vt100::Parser,
}

impl Pty {
    /// Starts `command` in a session of its own, so that it cannot reach the terminal of whoever runs the tests.
    pub fn run(mut command: Command, rows: u16, cols: u16) -> Self {
        let (ours, theirs) = open_pty();
        set_size(&ours, rows, cols);
        command.stdin(theirs()).stdout(theirs()).stderr(theirs());
        #[allow(unsafe_code, reason = "only this can run between fork and exec")]
        // SAFETY: `setsid` is one system call, which neither locks nor allocates.
        unsafe {
            let leave_the_session = || Ok(rustix::process::setsid().map(drop)?);
            std::os::unix::process::CommandExt::pre_exec(&mut command, leave_the_session);
        }
        Self {
            child: command.spawn().unwrap(),
            ours: Some(ours),
            output: Vec::new(),
            terminal: vt100::Parser::new(side(rows), side(cols), 0),
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.ours().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn resize(&mut self, rows: u16, cols: u16) {
        set_size(self.ours(), rows, cols);
        self.terminal.screen_mut().set_size(side(rows), side(cols));
        self.signal(Signal::WINCH);
    }

    pub fn hang_up(&mut self) {
        self.ours = None;
    }

    /// Reads until the screen shows `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.text().contains(text))
    }

    /// Reads until a whole frame has been drawn of which `holds`.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        const END_OF_FRAME: &[u8] = b"\x1b[?25l";
        let began = Instant::now();
        loop {
            let is_whole = self.output.ends_with(END_OF_FRAME) || !self.screen().alternate_screen();
            if is_whole && holds(self) {
                return self;
            }
            let goes_on = self.read() && began.elapsed() < PATIENCE;
            assert!(goes_on, "never saw {what:?}:\n{}", self.text());
        }
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let began = Instant::now();
        loop {
            let is_open = self.ours.is_some() && self.read();
            match self.child.try_wait().unwrap() {
                Some(status) if !is_open => return status,
                _ => assert!(began.elapsed() < PATIENCE, "it runs on:\n{}", self.text()),
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn wait_until_stopped(&mut self) {
        let (_, status) = waitpid(Some(Pid::from_child(&self.child)), WaitOptions::UNTRACED)
            .unwrap()
            .unwrap();
        assert!(status.stopped());
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    /// The screen's characters, one row a line.
    pub fn text(&self) -> String {
        let (_, cols) = self.screen().size();
        self.screen()
            .rows(0, cols.get())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// All that the program has written.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    pub fn is_restored(&self) -> bool {
        let (screen, modes) = (self.screen(), tcgetattr(self.ours()).unwrap().local_modes);
        modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && screen.bgcolor() == vt100::Color::Default
    }

    fn ours(&self) -> &File {
        self.ours.as_ref().expect("it has not hung up")
    }

    /// Takes in what comes within a moment, and tells whether the program's end is still open.
    fn read(&mut self) -> bool {
        let moment = Timespec::try_from(Duration::from_millis(50)).unwrap();
        let mut ready = [PollFd::new(self.ours(), PollFlags::IN)];
        if poll(&mut ready, Some(&moment)).unwrap_or(0) == 0 {
            return true;
        }
        let mut bytes = [0; 1 << 14];
        let length = self.ours().read(&mut bytes).unwrap_or(0);
        self.terminal.process(&bytes[..length]);
        self.output.extend(&bytes[..length]);
        length > 0
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}

fn set_size(terminal: &File, rows: u16, cols: u16) {
    let size = Winsize {
        ws_row: rows,
        ws_col: cols,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    tcsetwinsize(terminal, size).unwrap();
}
