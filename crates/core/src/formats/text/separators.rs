//! The characters between and around cells.

/// Whether a character may stand between cells.
pub fn is_separator(found: char) -> bool {
    found.is_whitespace() || found == ',' || found == ';'
}

/// Whether a character is one that editors and spreadsheets leave at the ends of a line.
pub fn is_padding(found: char) -> bool {
    is_separator(found) || found == '"'
}
