//! From a line as it was typed, exported or drawn, to the symbols of its cells.

use super::Span;
use crate::formats::error::TextPlace;

/// The upright lines of a table or a box.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What chats write in place of an emoji.
#[rustfmt::skip]
const SHORTCODES: [(&str, char); 19] = [
    (":zero:", '0'), (":one:", '1'), (":two:", '2'), (":three:", '3'), (":four:", '4'),
    (":five:", '5'), (":six:", '6'), (":seven:", '7'), (":eight:", '8'),
    (":bomb:", '💣'), (":boom:", '💥'), (":collision:", '💥'), (":triangular_flag_on_post:", '🚩'),
    (":triangular_flag:", '🚩'), (":question:", '❓'), (":x:", '❌'), (":blue_square:", '🟦'),
    (":white_large_square:", '⬜'), (":black_large_square:", '⬛'),
];

/// What turns the character before it into an emoji or a keycap.
pub const EMOJI_MARKS: [char; 3] = ['\u{fe0e}', '\u{fe0f}', '\u{20e3}'];

/// Whether a character may stand between words.
pub fn is_separator(found: char) -> bool {
    found.is_whitespace() || found == ',' || found == ';'
}

/// Whether a character is one that editors and spreadsheets leave at the ends of a line.
pub fn is_padding(found: char) -> bool {
    is_separator(found) || found == '"'
}

/// Whether a character stands between or around cells, and is never one.
pub fn is_gap(found: char) -> bool {
    matches!(
        found,
        '\'' | '`' | '‘' | '’' | '“' | '”' | '[' | ']' | '(' | ')' | '>'
    ) || is_padding(found)
        || BARS.contains(&found)
}

/// Whether a line is a spreadsheet's row of nothing but blank cells.
pub fn is_blank_row(text: &str) -> bool {
    text.chars().all(is_padding) && text.contains([',', ';', '\t', '"'])
}

/// The parts between commas or semicolons, or else between brackets, a table's bars or tabs.
pub fn fields(line: Span) -> Vec<Span> {
    let line = match line.text.rfind(']') {
        Some(end) if is_list(line.text) => line.split_at(end).0,
        _ => line,
    };
    let text = line.text.trim();
    if text.contains([',', ';']) {
        return line.split(|found| matches!(found, ',' | ';')).collect();
    }
    if text.starts_with('[') && text.contains(']') {
        return line.split(|found| found == ']').collect();
    }
    // A chat hides a cell between double bars.
    if !text.contains(BARS) || text.starts_with("||") {
        return line.split(|found| found == '\t').collect();
    }
    let mut fields: Vec<_> = line.split(|found| BARS.contains(&found)).collect();
    fields.truncate(fields.len() - usize::from(text.ends_with(BARS)));
    fields.split_off(usize::from(text.starts_with(BARS)))
}

/// Whether a line is in brackets, as a list is in a program.
pub fn is_list(text: &str) -> bool {
    let text = text.trim_matches(is_separator);
    text.starts_with('[') && text.ends_with(']')
}

/// Each symbol with its place. An emoji is one, however it is spelled, and a keycap is its digit.
pub fn symbols(text: Span) -> impl Iterator<Item = (TextPlace, char)> {
    let mut chars = text.text.chars();
    let mut next = text.place;
    std::iter::from_fn(move || {
        loop {
            let (place, rest, mut symbol) = (next, chars.as_str(), chars.next()?);
            next = place.plus(1);
            if symbol == ':'
                && let Some(&(code, emoji)) =
                    SHORTCODES.iter().find(|known| rest.starts_with(known.0))
            {
                (symbol, chars, next) = (emoji, rest[code.len()..].chars(), place.plus(code.len()));
            }
            if matches!(symbol, '.'..=':' | 'A'..='Z' | 'a'..='z')
                || !(is_gap(symbol) || EMOJI_MARKS.contains(&symbol))
            {
                return Some((place, symbol));
            }
        }
    })
}

/// The symbols that `text` would have as a row, or as rows that are joined by `/`.
pub fn cells(text: &str) -> impl Iterator<Item = char> {
    let all = symbols(Span::new(TextPlace::START, text));
    all.map(|(_, symbol)| symbol)
        .filter(|&symbol| symbol != '/')
}

/// How many those are.
pub fn width(text: &str) -> usize {
    cells(text).count()
}
