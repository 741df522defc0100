//! What a bot last wrote to its standard error: on one line in a log, and on its own lines for people.

use demine_core::text::printable;

const LEAD: &str = "its standard error ended with";

/// The clause that quotes `tail` at the end of a message.
pub(crate) fn quoted(tail: &[u8]) -> String {
    let between_backslashes = Vec::from_iter(tail.split(|&byte| byte == b'\\').map(printable));
    format!("{LEAD} \"{}\"", between_backslashes.join(r"\\"))
}

/// `message`, in which such a quotation of several lines has them again, each after `indent`.
pub fn with_quoted_lines(message: &str, indent: &str) -> String {
    let quotation = message.split_once(&format!("{LEAD} \""));
    let Some((before, (tail, after))) =
        quotation.and_then(|(before, rest)| Some((before, rest.rsplit_once('"')?)))
    else {
        return message.to_owned();
    };
    let unfold = |text: &str| {
        text.replace(r"\r\n", "\n")
            .replace(r"\n", "\n")
            .replace(r"\t", "    ")
    };
    let text = Vec::from_iter(tail.split(r"\\").map(unfold)).join(r"\");
    match text.contains('\n') {
        true => format!(
            "{before}{LEAD}:\n{indent}{}{after}",
            text.replace('\n', &format!("\n{indent}"))
        ),
        false => format!("{before}{LEAD} \"{text}\"{after}"),
    }
}
