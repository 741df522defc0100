//! URLs, alone on a line or inside a sentence.

use super::error::Result;
use super::text::{Span, is_separator, without_comment};

/// Whether a character ends a URL that stands in quotes, in brackets or in a Markdown link.
pub(super) fn is_boundary(found: char) -> bool {
    found.is_whitespace() || "\"'`()<>[]".contains(found)
}

/// `text` without the marks of the sentence that it ends.
pub(super) fn without_punctuation(text: Span) -> Span {
    let kept = text.text.trim_end_matches(['.', ',', ';', '!', '*', '…']);
    text.split_at(kept.len()).0
}

/// The first URL on a line, however little of it is left.
pub(super) fn find(line: Span) -> Option<Span> {
    let start = line.text.find("https:").or(line.text.find("http:"))?;
    let rest = line.split_at(start).1;
    let url = rest.split_while(|found| !is_boundary(found)).0;
    Some(without_punctuation(url))
}

/// The values of the parameter that `key` starts, such as `b=`.
pub(super) fn values<'a>(line: Span<'a>, key: &str) -> impl Iterator<Item = Span<'a>> {
    // The ; of an & that is written &amp; is a separator.
    let is_inside = |found: char| {
        found.is_ascii_alphanumeric()
            || !(is_separator(found) || is_boundary(found) || "?&#".contains(found))
    };
    let mut rest = without_comment(line);
    std::iter::from_fn(move || {
        loop {
            let (before, after) = rest.split_once(key)?;
            let value;
            (value, rest) = after.split_while(is_inside);
            if !before.text.ends_with(is_inside) {
                return Some(without_punctuation(value));
            }
        }
    })
}

/// The value of a parameter that must come once.
pub(super) fn only_value<'a>(line: Span<'a>, key: &str) -> Result<Span<'a>> {
    let mut values = values(line, key);
    match (values.next(), values.next()) {
        (Some(value), None) => Ok(value),
        (None, _) => Err(line.end().error(format_args!("the URL has no {key}"))),
        (_, Some(second)) => Err(second.error(format_args!("the line has a second {key}"))),
    }
}
