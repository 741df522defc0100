//! What the keys mean. One table for each activity serves the keyboard, the key bar and the help.

use ratatui::crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};

/// What a person asks for, by key or by mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Step,
    Flag,
    Chord,
    Hide,
    ThrowAway,
    Digit(u8),
    More,
    Less,
    Hint,
    HeatMap,
    Undo,
    Redo,
    Restart,
    NewGame,
    NextDifficulty,
    Games,
    /// A line of a menu.
    Choose(usize),
    Pause,
    Review,
    PlayOn,
    Train,
    SaveReplay,
    Forward,
    Backward,
    ToStart,
    ToEnd,
    NextMistake,
    PreviousMistake,
    Help,
    Leave,
}

pub struct Binding {
    /// `None` for a line of help alone.
    pub intent: Option<Intent>,
    pub keys: &'static [KeyCode],
    /// The keys, as people are told them.
    pub label: &'static str,
    /// For the key bar.
    pub word: &'static str,
    pub help: &'static str,
}

const fn bind(
    intent: Intent,
    keys: &'static [KeyCode],
    [label, word, help]: [&'static str; 3],
) -> Binding {
    Binding {
        intent: Some(intent),
        keys,
        label,
        word,
        help,
    }
}

const fn explain(label: &'static str, help: &'static str) -> Binding {
    Binding {
        intent: None,
        keys: &[],
        label,
        word: "",
        help,
    }
}

#[rustfmt::skip]
mod tables {
    use super::*;

    const MOVE: Binding = explain("arrows hjkl", "move; with shift, by five. The wheel scrolls");
    const MAP: Binding = bind(Intent::HeatMap, &[Char('m')], ["m", "map", "heat map: each cell's chance of a mine, in percent"]);
    const SAVE: Binding = bind(Intent::SaveReplay, &[Char('s')], ["s", "save", "save the finished game as a replay, in this folder"]);
    const TRAIN: Binding = bind(Intent::Train, &[Char('t')], ["t", "train", "drill the finished game's mistakes and long pauses"]);
    const HELP: Binding = bind(Intent::Help, &[Char('?'), KeyCode::F(1)], ["?", "help", "this help"]);

    pub const GAME: &[Binding] = &[
        MOVE,
        bind(Intent::Step, &[Char(' '), Enter], ["space", "step", "or click: step on a cell, or chord on a number"]),
        bind(Intent::Flag, &[Char('f')], ["f", "flag", "or right click: set a flag, or take it away"]),
        bind(Intent::Chord, &[Char('c')], ["c", "chord", "or middle click: step all around a number that has its flags"]),
        bind(Intent::Hint, &[Char('i')], ["i", "hint", "hint, with its clues marked; again, its proof step by step"]),
        MAP,
        bind(Intent::Undo, &[Char('u')], ["u", "undo", "undo a move, even a fatal one, or a restart or new game"]),
        bind(Intent::Redo, &[Char('y')], ["y", "redo", "redo"]),
        bind(Intent::Restart, &[Char('r')], ["r", "restart", "restart with the same mines"]),
        bind(Intent::NewGame, &[Char('n'), KeyCode::F(2)], ["n", "new", "or click the face: new game"]),
        explain("1 2 3", "new beginner, intermediate or expert game"),
        bind(Intent::NextDifficulty, &[Char('d')], ["d", "difficulty", "new game that needs no guess; again, a harder one"]),
        bind(Intent::Games, &[Char('o')], ["o", "open", "go on with another game that you left"]),
        bind(Intent::Pause, &[Char('p')], ["p", "pause", "pause"]),
        bind(Intent::Review, &[Char('v')], ["v", "review", "review the finished game, move by move"]),
        TRAIN,
        SAVE,
        HELP,
        bind(Intent::Leave, &[Char('q')], ["q", "quit", "quit, or go back; `demine play` goes on with the game"]),
    ];

    pub const LIST: &[Binding] = &[
        bind(Intent::Backward, &[Up, Char('k')], ["up", "", "the game above"]),
        bind(Intent::Forward, &[Down, Char('j')], ["down", "", "the game below"]),
        bind(Intent::Step, &[Enter, Char(' '), Char('p')], ["enter", "go on", "or click: go on with this game, and start its clock"]),
        bind(Intent::Games, &[Char('o'), Esc], ["o", "back", "back to a game that has ended, or go on with this one"]),
        bind(Intent::ThrowAway, &[Char('x'), Delete], ["x", "throw away", "throw this game away"]),
        bind(Intent::Undo, &[Char('u')], ["u", "undo", "bring back one that was just thrown away"]),
        bind(Intent::NewGame, &[Char('n'), KeyCode::F(2)], ["n", "new", "new game"]),
        explain("1 2 3", "new beginner, intermediate or expert game"),
        HELP,
        bind(Intent::Leave, &[Char('q')], ["q", "quit", "quit"]),
    ];

    pub const VIEWER: &[Binding] = &[
        bind(Intent::Pause, &[Char(' '), Char('p')], ["space", "play", "play or pause"]),
        bind(Intent::Backward, &[Left, Char(',')], ["left", "back", "one move back"]),
        bind(Intent::Forward, &[Right, Char('.')], ["right", "on", "one move on"]),
        bind(Intent::ToStart, &[Home, Char('r')], ["home", "start", "to the start"]),
        bind(Intent::ToEnd, &[End, Char('e')], ["end", "end", "to the end"]),
        bind(Intent::More, &[Char('+'), Char('='), Up], ["+", "faster", "faster"]),
        bind(Intent::Less, &[Char('-'), Down], ["-", "slower", "slower"]),
        bind(Intent::NextMistake, &[Char('n')], ["n", "mistake", "to the next mistake"]),
        bind(Intent::PreviousMistake, &[Char('b')], ["b", "", "to the mistake before"]),
        bind(Intent::PlayOn, &[Char('g')], ["g", "go on", "play on from here yourself, with the same mines"]),
        bind(Intent::Hint, &[Char('i')], ["i", "why", "explain the safe cell; again, its proof step by step"]),
        TRAIN,
        MAP,
        explain("hjkl", "move; with shift, by five. The wheel scrolls"),
        SAVE,
        HELP,
        bind(Intent::Leave, &[Char('q'), Esc], ["q", "leave", "leave"]),
    ];

    pub const DRILL: &[Binding] = &[
        MOVE,
        bind(Intent::Step, &[Char(' '), Enter], ["space", "step", "or click: answer with this cell; then, go on"]),
        bind(Intent::Flag, &[Char('f')], ["f", "flag", "or right click: a flag, to help you think"]),
        bind(Intent::Forward, &[Char('n')], ["n", "next", "the next problem; one that is not solved comes back"]),
        bind(Intent::Hint, &[Char('i')], ["i", "proof", "after the answer, its proof step by step"]),
        MAP,
        HELP,
        bind(Intent::Leave, &[Char('q'), Esc], ["q", "leave", "leave"]),
    ];

    pub const ANALYSIS: &[Binding] = &[
        MOVE,
        explain("0 to 8", "open a cell with this number"),
        bind(Intent::Step, &[Char(' '), Enter], ["space", "number", "or click: open a cell, or raise its number"]),
        bind(Intent::Hide, &[Char('.'), Backspace, Delete], [".", "hide", "or middle click: hide a cell again"]),
        bind(Intent::Flag, &[Char('f')], ["f", "flag", "or right click: a flag, which proves nothing"]),
        bind(Intent::More, &[Char('+'), Char('=')], ["+", "mine", "one more mine in all"]),
        bind(Intent::Less, &[Char('-')], ["-", "mine", "one less"]),
        bind(Intent::PlayOn, &[Char('g')], ["g", "go on", "play on from here, with mines that are drawn to fit"]),
        MAP,
        bind(Intent::Undo, &[Char('u')], ["u", "undo", "undo an edit"]),
        bind(Intent::Restart, &[Char('r')], ["r", "revert", "back to the position that was opened"]),
        HELP,
        bind(Intent::Leave, &[Char('q')], ["q", "quit", "quit, and print the position if it was edited"]),
    ];
}

pub use tables::{ANALYSIS, DRILL, GAME, LIST, VIEWER};

/// The key as it is without Caps Lock, and with a Latin layout in place of a Cyrillic one.
pub fn as_latin(key: KeyCode) -> KeyCode {
    const CYRILLIC: &str = "йцукенгшщзфыівапролдячсмитьбю";
    const LATIN: &str = "qwertyuiopassdfghjklzxcvbnm,.";
    let Char(typed) = key else {
        return key;
    };
    let small = typed.to_lowercase().next().unwrap_or(typed);
    let mut pairs = CYRILLIC.chars().zip(LATIN.chars());
    Char(
        pairs
            .find(|pair| pair.0 == small)
            .map_or(small, |pair| pair.1),
    )
}

pub fn intent_of(key: KeyCode, bindings: &[Binding]) -> Option<Intent> {
    if let Char(digit @ '0'..='8') = key {
        return Some(Intent::Digit(digit as u8 - b'0'));
    }
    let binding = bindings.iter().find(|binding| binding.keys.contains(&key));
    binding?.intent
}

/// The rows down and the columns right by which a key moves the cursor.
pub fn stride_of(key: KeyCode, has_shift: bool) -> Option<(i32, i32)> {
    const LEAP: i32 = 5;
    const PAGE: i32 = 15;
    const ACROSS: i32 = demine_core::Size::MAX_SIDE as i32;
    let (down, right) = match key {
        Left | Char('h') => (0, -1),
        Down | Char('j') => (1, 0),
        Up | Char('k') => (-1, 0),
        Right | Char('l') => (0, 1),
        PageUp => return Some((-PAGE, 0)),
        PageDown => return Some((PAGE, 0)),
        Home => return Some((0, -ACROSS)),
        End => return Some((0, ACROSS)),
        _ => return None,
    };
    let length = if has_shift { LEAP } else { 1 };
    Some((down * length, right * length))
}
