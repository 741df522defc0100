//! A person at `demine play`: a home of their own, a mouse, and eyes for the board.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::BINARY;
use crate::pty::Pty;

/// A board that one clue at a time clears from its start cell.
pub const BOARD: &str = "....x../......./...x.../......x start=1,1\n";
pub const OPENED: &str = "0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 . . . . / 0 0 1 . . . .";

pub const LEFT: u8 = 0;
pub const MIDDLE: u8 = 1;
pub const RIGHT: u8 = 2;

/// A scratch folder that is the home and the current folder, with [`BOARD`] in `board.txt`.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("board.txt", BOARD);
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn stored(&self, name: &str) -> PathBuf {
        self.path(".local/state/demine").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn store(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.stored("")).unwrap();
        fs::write(self.stored(name), contents).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0);
        command.env_clear().env("TERM", "xterm-256color");
        command.env("HOME", self.0.path());
        command
    }

    /// `demine play` on 80×24, once it has drawn its first frame.
    #[track_caller]
    pub fn play(&self, arguments: &str) -> Pty {
        started(self.command(&format!("play {arguments}")))
    }

    /// `demine play`, in the game that was left last.
    #[track_caller]
    pub fn resume(&self) -> Pty {
        let mut pty = self.play("");
        pty.wait_for("The games that you left")
            .send("\r")
            .wait_for("space step");
        pty
    }

    /// What the files of the games that were left hold.
    pub fn left_games(&self) -> Vec<String> {
        let files = fs::read_dir(self.stored("games")).into_iter().flatten();
        let paths = files
            .map(|file| file.unwrap().path())
            .filter(|path| path.extension().is_some());
        paths
            .filter_map(|path| fs::read_to_string(path).ok())
            .collect()
    }

    /// What a run says that must not start.
    #[track_caller]
    pub fn refusal(&self, arguments: &str) -> String {
        let mut pty = Pty::run(self.command(&format!("play {arguments}")), 24, 300);
        assert_eq!(pty.wait_for_exit().code(), Some(2), "{}", pty.text());
        assert!(pty.is_restored());
        pty.text()
    }
}

#[track_caller]
pub fn started(command: Command) -> Pty {
    let mut pty = Pty::run(command, 24, 80);
    pty.wait_for("? help");
    pty
}

/// What can be done with a board that is all in sight.
impl Pty {
    /// The screen's row and column of a cell's character, found as a person would: by the rulers.
    #[track_caller]
    pub fn place_of(&self, row: u16, col: u16) -> (u16, u16) {
        self.try_place_of(row, col).expect("the rulers start at 1")
    }

    fn try_place_of(&self, row: u16, col: u16) -> Option<(u16, u16)> {
        let text = self.text();
        let lines: Vec<&str> = text.lines().collect();
        let starts_with_one = |line: &&str| line.split_whitespace().next() == Some("1");
        let ruler = lines.iter().position(starts_with_one)?;
        let one = lines[ruler].find('1')?;
        let width = lines[ruler].find('5').map_or(3, |five| (five - one) / 4);
        Some((
            ruler as u16 + row,
            (one + width * usize::from(col - 1)) as u16,
        ))
    }

    pub fn look_at(&self, row: u16, col: u16) -> &vt100::Cell {
        let (y, x) = self.place_of(row, col);
        self.screen().cell(y, x).unwrap()
    }

    /// The labels of a board whose cells are three characters wide, with `0` for a blank one.
    pub fn board(&self, rows: u16, cols: u16) -> Option<String> {
        let label = |row, col| {
            let (y, x) = self.try_place_of(row, col)?;
            let text = self.screen().contents_between(y, x - 1, y, x + 2);
            let label = text.trim_matches([' ', '[', ']', '>']);
            Some(if label.is_empty() { "0" } else { label }.to_owned())
        };
        let line = |row| {
            Some(
                (1..=cols)
                    .map(|col| label(row, col))
                    .collect::<Option<Vec<_>>>()?
                    .join(" "),
            )
        };
        Some(
            (1..=rows)
                .map(line)
                .collect::<Option<Vec<_>>>()?
                .join(" / "),
        )
    }

    /// Waits for a board such as `0 1 . / 0 1 F`.
    #[track_caller]
    pub fn wait_for_board(&mut self, board: &str) -> &mut Self {
        let rows = board.split('/').count();
        let cols = board.split('/').next().unwrap().split_whitespace().count();
        self.wait_until(board, |pty| {
            pty.board(rows as u16, cols as u16).as_deref() == Some(board)
        })
    }

    /// Clicks each of `cells`.
    #[track_caller]
    pub fn click(&mut self, button: u8, cells: &[(u16, u16)]) -> &mut Self {
        for &(row, col) in cells {
            self.click_screen(button, self.place_of(row, col));
        }
        self
    }

    /// Clicks on the first `text` on the screen.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let find = |(y, line): (usize, &str)| Some((y as u16, line.find(text)? as u16));
        self.click_screen(LEFT, screen.lines().enumerate().find_map(find).unwrap())
    }

    fn click_screen(&mut self, button: u8, (y, x): (u16, u16)) -> &mut Self {
        let report = format!("\x1b[<{button};{};{}", x + 1, y + 1);
        self.send(&format!("{report}M{report}m"))
    }

    /// Quits, and checks that all went well.
    #[track_caller]
    pub fn quit(&mut self) -> &mut Self {
        assert!(self.send("q").wait_for_exit().success(), "{}", self.text());
        assert!(self.is_restored());
        self
    }
}
