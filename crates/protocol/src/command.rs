//! What a line asks for.

use demine_core::solver::{Density, Level};
use demine_core::{Board, Cell, ErrorKind, Layout, Move, Position, Preset, Rules, Seed, Setup};

use super::arguments::{Arguments, Key, Usage};
use super::move_line::{parse_cell, plain_move, starts_a_move};
use super::words::{is_separator, is_whole_number, look_up, shorten};
use super::{Code, Notation, Quoted, Refusal, command_text};

pub(crate) enum Command<'a> {
    Move(Move),
    /// A line for [`parse_moves`](super::parse_moves), which needs the board's size.
    Moves(&'a str),
    New {
        board: BoardRequest,
        rules: Option<Rules>,
        seed: Option<Seed>,
    },
    Load {
        board: Board,
        rules: Option<Rules>,
    },
    Position {
        position: Position,
        mines: u32,
        rules: Option<Rules>,
        seed: Option<Seed>,
    },
    Reveal(Cell),
    Undo,
    Redo,
    Restart,
    Save,
    Restore(&'a str),
    Board,
    Solution,
    Status,
    Stats,
    Hint,
    Auto,
    Analyze {
        /// In place of the game's.
        position: Option<Box<Setup>>,
        density: Option<Density>,
        candidates: u32,
    },
    Review,
    Set(Setting),
    Help,
    Quit,
}

/// The board that `new` asks for.
#[derive(Clone, Copy)]
pub(crate) enum BoardRequest {
    AsBefore,
    Preset(Preset),
    Custom {
        rows: u32,
        cols: u32,
        mines: Option<u32>,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Notation(Notation),
    Reply(MoveReply),
    Level(Level),
}

/// The body of the reply to a line of moves.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum MoveReply {
    #[default]
    Board,
    Changes,
    Nothing,
}

pub(crate) const HELP: &[&str] = &[
    "step R C                 open the cell in row R and column C, from 1; or just: R C",
    "flag R C, unflag R C     set a flag, or take it away",
    "chord R C                step around a number that has all its flags",
    "s R C, f R C, c R C      short for step, flag and chord",
    "MOVE; MOVE; ...          several moves, with one reply",
    "undo, redo               take back the latest move, or make it again",
    "restart                  begin the same layout again",
    "new [ROWS COLS [MINES] | PRESET] [rules=R] [seed=N]",
    "                         deal a game; the presets are beginner, intermediate and expert,",
    "                         and the rules are kata, classic, modern, noguess, forgiving and strict",
    "load LAYOUT [rules=R] [start=R,C]",
    "                         play a layout such as x../.../..x",
    "position POSITION mines=N [rules=R] [seed=N]",
    "                         play on from a position such as .1./..., on mines drawn to fit it",
    "reveal R C               tell the player of a mine, as after a lost life",
    "save                     show the whole game as one word",
    "restore WORD             go on with the game of that word",
    "board, render            show the board",
    "solution                 show the mines and every number",
    "status                   show the status code, size, mines, flags, rules and seed",
    "stats                    show the 3BV, how much of it is solved, and the clicks",
    "hint                     show the solver's next step, and why",
    "auto                     let the solver play to the end",
    "analyze [POSITION [mines=N | mines-left=N | density=P] [cut=SIDES]] [candidates=N]",
    "                         show the best step, and each hidden cell's chance of a mine",
    "review                   show each step's risk, and what it cost",
    "set notation dot|dash    write a hidden cell as . or as -",
    "set reply board|changes|none",
    "                         choose what the reply to a move shows",
    "set level fast|strong|max",
    "                         choose how hard the solver thinks about a guess",
    "help                     show this list",
    "quit                     stop",
];

const NEW: Usage = Usage {
    synopsis: "new [ROWS COLS [MINES] | PRESET] [rules=R] [seed=N]",
    keys: &[Key::Rules, Key::Seed],
};
const LOAD: Usage = Usage {
    synopsis: "load LAYOUT [rules=R] [start=R,C]",
    keys: &[Key::Rules, Key::Start],
};
const ANALYZE: Usage = Usage {
    synopsis: "analyze [POSITION [mines=N | mines-left=N | density=P] [cut=SIDES]] [candidates=N]",
    keys: &[
        Key::Mines,
        Key::MinesLeft,
        Key::Density,
        Key::Cut,
        Key::Candidates,
    ],
};
const POSITION: Usage = Usage {
    synopsis: "position POSITION mines=N [rules=R] [seed=N]",
    keys: &[Key::Mines, Key::MinesLeft, Key::Cut, Key::Rules, Key::Seed],
};
const SET: Usage = Usage {
    synopsis: "set notation dot|dash, set reply board|changes|none, or set level fast|strong|max",
    keys: &[],
};

impl<'a> Command<'a> {
    /// The command on a line, unless it is empty or a comment.
    #[inline]
    pub(crate) fn on_line(line: &'a [u8]) -> Result<Option<Self>, Refusal> {
        if let Some(plain) = plain_move(line) {
            return Ok(Some(Self::Move(plain)));
        }
        match command_text(line)? {
            "" => Ok(None),
            text => Self::parse(text).map(Some),
        }
    }

    fn parse(text: &'a str) -> Result<Self, Refusal> {
        if starts_a_move(text) {
            return Ok(Self::Moves(text));
        }
        let (name, rest) = text.split_once(is_separator).unwrap_or((text, ""));
        let bare = match name.to_ascii_lowercase().as_str() {
            "new" => return parse_new(&Arguments::parse(rest, NEW)?),
            "load" => return parse_load(&Arguments::parse(rest, LOAD)?),
            "position" => return parse_position(&Arguments::parse(rest, POSITION)?),
            "reveal" => {
                return rest
                    .parse()
                    .map(Self::Reveal)
                    .map_err(|_| Refusal::syntax("reveal takes a row and a column"));
            }
            "analyze" | "analyse" => return parse_analyze(&Arguments::parse(rest, ANALYZE)?),
            "set" => return parse_set(&Arguments::parse(rest, SET)?),
            "restore" => return parse_restore(rest),
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "restart" => Self::Restart,
            "save" => Self::Save,
            "stats" => Self::Stats,
            "review" => Self::Review,
            "board" | "render" => Self::Board,
            "solution" => Self::Solution,
            "status" => Self::Status,
            "hint" => Self::Hint,
            "auto" => Self::Auto,
            "help" => Self::Help,
            "quit" => Self::Quit,
            _ => {
                let message = format!("{} is not a command; help lists them", Quoted(name));
                return Err(Refusal::new(Code::UnknownCommand, message));
            }
        };
        match rest.trim() {
            "" => Ok(bare),
            rest => Err(Refusal::syntax(format!(
                "{name} takes nothing after it, not {}",
                Quoted(rest)
            ))),
        }
    }
}

fn parse_new(arguments: &Arguments) -> Result<Command<'static>, Refusal> {
    let side = |word| parse_count(word, "rows or columns", ErrorKind::BadSize);
    let board = match arguments.plain[..] {
        [] => BoardRequest::AsBefore,
        [word] if !is_whole_number(word) => {
            BoardRequest::Preset(word.parse().map_err(|presets| {
                NEW.refuse(format_args!("{} is not a preset ({presets})", Quoted(word)))
            })?)
        }
        [rows, cols] | [rows, cols, _] => BoardRequest::Custom {
            rows: side(rows)?,
            cols: side(cols)?,
            mines: arguments
                .plain
                .get(2)
                .copied()
                .map(parse_mines)
                .transpose()?,
        },
        _ => return Err(NEW.refuse("a size is two numbers, and a third for the mines")),
    };
    Ok(Command::New {
        board,
        rules: arguments.parsed(Key::Rules, parse_rules)?,
        seed: arguments.parsed(Key::Seed, parse_seed)?,
    })
}

fn parse_load(arguments: &Arguments) -> Result<Command<'static>, Refusal> {
    let rules = arguments.parsed(Key::Rules, parse_rules)?;
    let mut board = Board::new(grid_text(arguments, LOAD)?.parse::<Layout>()?);
    if let Some(&[row, col]) = arguments.value(Key::Start) {
        let start = parse_cell(row, col, board.layout().size())?;
        board = board.with_start(start)?;
    }
    Ok(Command::Load { board, rules })
}

fn parse_restore(rest: &str) -> Result<Command<'_>, Refusal> {
    match rest.trim() {
        "" => Err(Refusal::syntax("restore takes the word that save gave")),
        word => Ok(Command::Restore(word)),
    }
}

fn parse_position(arguments: &Arguments) -> Result<Command<'static>, Refusal> {
    let Setup {
        position, mines, ..
    } = parse_setup(arguments, POSITION)?;
    Ok(Command::Position {
        position,
        mines: mines.ok_or_else(|| POSITION.refuse("the mine total is missing"))?,
        rules: arguments.parsed(Key::Rules, parse_rules)?,
        seed: arguments.parsed(Key::Seed, parse_seed)?,
    })
}

/// A position with its cut and its total.
fn parse_setup(arguments: &Arguments, usage: Usage) -> Result<Setup, Refusal> {
    let totals = [Key::Mines, Key::MinesLeft, Key::Density].into_iter();
    if totals.filter_map(|key| arguments.value(key)).count() > 1 {
        return Err(usage.refuse("the number of mines is given in two ways"));
    }
    let mines = arguments.parsed(Key::Mines, parse_mines)?;
    let mut position: Position = grid_text(arguments, usage)?.parse()?;
    if let Some(sides) = arguments.value(Key::Cut) {
        position = position.with_cut(
            sides
                .join(",")
                .parse()
                .map_err(|fault| usage.refuse(fault))?,
        )?;
    }
    let total = |word: &str| match word.parse() {
        Ok(left) => Ok(position.total_with(left)?),
        Err(_) => Err(usage.refuse(format_args!(
            "{} is not a number of mines left",
            Quoted(word)
        ))),
    };
    let mines = mines.or(arguments.parsed(Key::MinesLeft, total)?);
    Ok(Setup::new(position, mines))
}

fn parse_analyze(arguments: &Arguments) -> Result<Command<'static>, Refusal> {
    let parse_count = |word: &str| {
        let fault = || {
            ANALYZE.refuse(format_args!(
                "{} is not a number of candidates",
                Quoted(word)
            ))
        };
        word.parse().map_err(|_| fault())
    };
    let mut of_a_position = [Key::Mines, Key::MinesLeft, Key::Density, Key::Cut].into_iter();
    let is_of_the_game =
        arguments.plain.is_empty() && of_a_position.all(|key| arguments.value(key).is_none());
    Ok(Command::Analyze {
        density: arguments.parsed(Key::Density, |word| {
            word.parse().map_err(|fault| ANALYZE.refuse(fault))
        })?,
        candidates: arguments.parsed(Key::Candidates, parse_count)?.unwrap_or(0),
        position: match is_of_the_game {
            true => None,
            false => Some(parse_setup(arguments, ANALYZE)?.into()),
        },
    })
}

/// The plain words as one grid. They may break only at a `/`, since any other space could be meant
/// to part cells, or rows.
fn grid_text(arguments: &Arguments, usage: Usage) -> Result<String, Refusal> {
    let words = &arguments.plain;
    if words.is_empty() {
        return Err(usage.refuse("the rows are missing"));
    }
    let is_stray = |pair: &&[&str]| !pair[0].ends_with('/') && !pair[1].starts_with('/');
    match words.windows(2).find(is_stray) {
        Some(pair) => Err(usage.refuse(format_args!(
            "rows are joined by /, but {} stands apart",
            Quoted(pair[1])
        ))),
        None => Ok(words.concat()),
    }
}

fn parse_set(arguments: &Arguments) -> Result<Command<'static>, Refusal> {
    const REPLIES: [(&str, MoveReply); 3] = [
        ("board", MoveReply::Board),
        ("changes", MoveReply::Changes),
        ("none", MoveReply::Nothing),
    ];
    let [name, value] = arguments.plain[..] else {
        return Err(SET.refuse("set takes a name and a value"));
    };
    let setting = match name.to_ascii_lowercase().as_str() {
        "notation" => value.parse().ok().map(Setting::Notation),
        "reply" => look_up(value, &REPLIES).map(Setting::Reply),
        "level" => value.parse().ok().map(Setting::Level),
        _ => return Err(SET.refuse(format_args!("{} is not a setting", Quoted(name)))),
    };
    let unknown_value = || SET.refuse(format_args!("{name} cannot be {}", Quoted(value)));
    setting.map(Command::Set).ok_or_else(unknown_value)
}

fn parse_rules(word: &str) -> Result<Rules, Refusal> {
    word.parse()
        .map_err(|names| Refusal::syntax(format!("{names}, not {}", Quoted(word))))
}

fn parse_seed(word: &str) -> Result<Seed, Refusal> {
    word.parse().map_err(|_| {
        Refusal::syntax(format!(
            "a seed is a number from 0 to {}, not {}",
            u64::MAX,
            Quoted(word)
        ))
    })
}

fn parse_mines(word: &str) -> Result<u32, Refusal> {
    parse_count(word, "mines", ErrorKind::BadMineCount)
}

/// A number of `things`. One that is negative or enormous is refused as `kind`, like any other out of range.
fn parse_count(word: &str, things: &str, kind: ErrorKind) -> Result<u32, Refusal> {
    word.parse().map_err(|_| {
        if is_whole_number(word) {
            let number = shorten(word);
            let message = format!("no board has {number} {things}; the largest is 255 by 255");
            Refusal::new(Code::Engine(kind), message)
        } else {
            Refusal::syntax(format!(
                "{} is not a whole number of {things}",
                Quoted(word)
            ))
        }
    })
}
