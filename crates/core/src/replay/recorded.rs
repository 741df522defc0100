//! A replay, and reading one.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};
use std::time::{Duration, SystemTime};

use super::course::{GameCourse, TimedMove};
use crate::formats::recording::{
    LARGEST_FILE, PlayMode, RawName, Recording, ReplayFormat, Timestamp, games_in_set,
    read_recording,
};
use crate::formats::{BoardReader, ReadError};
use crate::{Layout, Rules, Status};

/// A recorded game: its layout, its player, and its moves with their times.
///
/// The [module](super) has an example.
#[derive(Clone)]
pub struct Replay {
    pub(super) recording: Recording,
    pub(super) course: GameCourse,
    /// The rules by which its steps are judged.
    pub(super) rules: Rules,
    /// How many of its moves only set up the position at which its game began.
    pub(super) given_moves: usize,
}

/// No format has a place for what our own games may be besides their mode, so the program's name has it.
pub(super) const FROM_A_POSITION: &str = ", from a position";
pub(super) const AUTOMATIC_FLAGS: &str = ", automatic flags";

pub(super) fn note_of(rules: Rules) -> String {
    format!(", {rules} rules")
}

impl Replay {
    /// Reads a file in any [`ReplayFormat`], which is told from its content.
    ///
    /// A file that is cut off or damaged is refused with the byte, or the line, at which it goes wrong.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Self::from_bytes(&Self::bytes_of(source)?)
    }

    /// As much of `source` as it takes to read a replay or a set, or to find it too large.
    pub fn bytes_of(source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source
            .take(LARGEST_FILE as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The file of each game in `bytes`, for [`Replay::from_bytes`]: several in a set of Metasweeper's,
    /// and otherwise just `bytes`. Where a set is cut off, an error is the last.
    pub fn games_in(bytes: &[u8]) -> Vec<Result<&[u8], ReadError>> {
        games_in_set(bytes)
            .filter(|_| bytes.len() <= LARGEST_FILE)
            .unwrap_or_else(|| vec![Ok(bytes)])
    }

    /// As [`Replay::read`], for a file in memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let games = Self::games_in(bytes)
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let [bytes] = games[..] else {
            let cause = format!(
                "the file is a set of {} games, and only one is wanted here",
                games.len()
            );
            return Err(ReadError::Binary { byte: 1, cause });
        };
        let recording = read_recording(bytes).ok_or_else(|| not_a_replay(bytes))??;
        if recording.mode.is_recursive() {
            return Err(ReadError::Binary {
                byte: recording.mode_byte,
                cause: "in this game's mode a chord or a flag sets off others, which is not played here"
                    .to_owned(),
            });
        }
        let program = recording.program.decode();
        let judging = [
            (PlayMode::Strict, Rules::Strict),
            (PlayMode::Forgiving, Rules::Forgiving),
        ];
        let judged = judging
            .into_iter()
            .find(|&(mode, rules)| recording.mode == mode || program.contains(&note_of(rules)));
        Ok(Self::of(
            recording,
            judged.map_or(Rules::Classic, |(_, rules)| rules),
        ))
    }

    pub(super) fn of(mut recording: Recording, rules: Rules) -> Self {
        let course = GameCourse::of(&mut recording);
        let is_from_a_position =
            memchr::memmem::find(recording.program.bytes(), FROM_A_POSITION.as_bytes()).is_some();
        Self {
            given_moves: course
                .moves
                .partition_point(|one| is_from_a_position && one.time.is_zero()),
            course,
            recording,
            rules,
        }
    }

    /// The same game, under another player's name.
    #[must_use]
    pub fn with_player(mut self, name: &str) -> Self {
        self.recording.player = RawName::new(name);
        self
    }

    /// The same game in another mode, such as [`PlayMode::Cheat`] for one that a program played or helped.
    #[must_use]
    pub fn with_mode(mut self, mode: PlayMode) -> Self {
        self.recording.mode = mode;
        self
    }

    /// The same game, in which the program set each flag that has the time of the move before it. Those are no clicks.
    #[must_use]
    pub fn with_automatic_flags(mut self) -> Self {
        self.recording.program = RawName::new(&(self.program() + AUTOMATIC_FLAGS));
        Self::of(self.recording, self.rules)
    }

    /// Whether the move at `index` is such a flag.
    pub fn is_automatic(&self, index: usize) -> bool {
        self.course.has_automatic_flags
            && self
                .moves()
                .get(..=index)
                .is_some_and(TimedMove::ends_automatically)
    }

    /// The same game, begun at another time.
    #[must_use]
    pub fn with_date(mut self, date: SystemTime) -> Self {
        let since = date.duration_since(SystemTime::UNIX_EPOCH).ok();
        self.recording.started = since
            .and_then(|since| since.as_micros().try_into().ok())
            .map(Timestamp);
        self
    }

    /// When the game began, if the file says. The player's own time of day is taken for UTC.
    pub fn date(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_micros(self.recording.started?.0))
    }

    /// A number that copies of one game share, in whatever format, within one release.
    pub fn digest(&self) -> u64 {
        let seconds = |date: SystemTime| {
            date.duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs()
        };
        let hundredths = |one: &TimedMove| (one.chosen, one.time.as_millis() / 10);
        let moves = Vec::from_iter(self.moves().iter().map(hundredths));
        BuildHasherDefault::<DefaultHasher>::new().hash_one((
            self.layout(),
            moves,
            self.date().map(seconds),
        ))
    }

    /// Where the mines were.
    pub fn layout(&self) -> &Layout {
        &self.recording.layout
    }

    /// The player's name, which may be empty and may hold control characters.
    ///
    /// Most files do not say how it is encoded. A detector picks the likeliest encoding.
    pub fn player(&self) -> String {
        self.recording.player.decode().into_owned()
    }

    /// The player's name as the file has it, for a caller who knows its code page.
    pub fn player_bytes(&self) -> &[u8] {
        self.recording.player.bytes()
    }

    /// The program that recorded the game, decoded as the player's name is.
    pub fn program(&self) -> String {
        self.recording.program.decode().into_owned()
    }

    /// The format of the file, or `None` for a replay that was [made of moves](Self::from_moves).
    pub fn format(&self) -> Option<ReplayFormat> {
        self.recording.format
    }

    /// The version of that format, such as `0.52` or `4`. It is empty if there is none.
    pub fn version(&self) -> &str {
        &self.recording.version
    }

    /// The kind of game that the file says it was.
    pub fn mode(&self) -> PlayMode {
        self.recording.mode
    }

    /// The rules that it was played by once it had begun: `forgiving` or `strict` if the file says so, or else `classic`.
    pub fn rules(&self) -> Rules {
        Some(self.rules)
            .filter(|rules| rules.forgives_forced_guesses())
            .unwrap_or(Rules::Classic)
    }

    /// How the moves end the game. It is still playing if they just stop.
    pub fn status(&self) -> Status {
        self.course.status
    }

    /// How many of the first [moves](Self::moves) only set up the position that a game
    /// [began at](crate::Game::from_position). A review leaves them out.
    pub fn given_moves(&self) -> usize {
        self.given_moves
    }

    /// The moves that changed the board. Their times never fall, and are 0 up to the first step.
    ///
    /// A flag that becomes a question mark is taken away.
    pub fn moves(&self) -> &[TimedMove] {
        &self.course.moves
    }
}

fn not_a_replay(bytes: &[u8]) -> ReadError {
    let cause = match BoardReader::new(bytes).next() {
        _ if bytes.is_empty() => "the file is empty",
        Some(Ok(_)) => "the file has a board, but no moves",
        _ => "this is not how an avf, rmv, evf, evfs, mvf or rawvf file starts",
    };
    ReadError::Binary {
        byte: 1,
        cause: cause.to_owned(),
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("layout", self.layout())
            .field("moves", &self.moves().len())
            .field("status", &self.status())
            .finish_non_exhaustive()
    }
}
