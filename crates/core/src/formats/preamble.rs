//! What is skipped on the way to a board or a position, in case it turns out to matter.

use super::error::{Result, TextPlace};
use super::pasted::{LONGEST_ROW, MOST_LINES, Notation, Wanted};
use super::text::{Kind, Line, is_bare_link, is_blank_row, is_padding};
use super::{ReadError, analysis_link, url};

/// How many of the nearest titles with a URL are kept, and how much of each URL.
const MOST_CITED: usize = 64;
const LONGEST_CITED: usize = 256;

const CUT_OFF: &str =
    "this URL holds no board, and may be cut off; if it is a title, start it with #";

/// The lines since the board before, or since the start of the file.
#[derive(Default)]
pub(super) struct Preamble {
    /// The nearest of them, if there are any.
    pub last: Option<Line>,
    pub has_comment: bool,
    /// The nearest title or comment, unless an empty line comes after it.
    pub heading: Option<Line>,
    /// The blank rows that come last, which may be the top of the board.
    pub blank_rows: Vec<Line>,
    /// The first of a spreadsheet's other blank rows, unless they are the margin above a title.
    stray_blanks: Option<TextPlace>,
    /// The first title that is a URL alone.
    bare_link: Option<TextPlace>,
    /// The URLs in titles.
    cited: Vec<(TextPlace, String)>,
    analysis_link: Option<TextPlace>,
}

impl Preamble {
    pub fn has_gap(&self) -> bool {
        self.last.is_some()
    }

    pub fn push(&mut self, line: Line, kind: Kind) {
        let is_blank = !line.text.is_empty() && line.text.chars().all(is_padding);
        if is_blank && self.blank_rows.len() < MOST_LINES && line.text.len() <= LONGEST_ROW {
            self.blank_rows.push(line.clone());
        } else if !Notation::of(Wanted::Layout).is_rule(&line.text) {
            let mut rows = std::mem::take(&mut self.blank_rows)
                .into_iter()
                .chain([line.clone()]);
            let stray = rows
                .find(|row| is_blank_row(&row.text))
                .map(|row| row.place());
            self.stray_blanks = self.stray_blanks.or(stray.filter(|_| kind != Kind::Title));
            self.heading = (kind != Kind::Blank).then(|| line.clone());
        }
        match kind {
            Kind::Blank => {}
            Kind::Comment => self.has_comment = true,
            Kind::Title | Kind::Row => self.note_title(&line),
        }
        self.last = Some(line);
    }

    fn note_title(&mut self, title: &Line) {
        if is_bare_link(title.span()) {
            self.bare_link.get_or_insert(title.place());
        }
        if analysis_link::starts(title.span()) {
            self.analysis_link.get_or_insert(title.place());
        }
        if let Some(url) = url::find(title.span()) {
            if self.cited.len() == MOST_CITED {
                self.cited.remove(0);
            }
            let start = url.text.chars().take(LONGEST_CITED).collect();
            self.cited.push((url.place, start));
        }
    }

    /// The first blank row that belongs to no board, if none follows.
    fn first_blank_row(&self) -> Option<TextPlace> {
        let last = self.blank_rows.iter().find(|row| is_blank_row(&row.text));
        self.stray_blanks.or(last.map(Line::place))
    }

    /// Refuses blank rows that belong to no board, in a file whose blank cells are cells.
    pub fn refuse_stray_blanks(&self, is_at_end: bool) -> Result<()> {
        let first = if is_at_end {
            self.first_blank_row()
        } else {
            self.stray_blanks
        };
        first.map_or(Ok(()), |place| {
            Err(place.error(
                "ambiguous: these blank cells may be rows of a board, or only space; \
                 write . in them, or remove them",
            ))
        })
    }

    /// Refuses a URL that may be what is left of one like that on the `neighbour`'s line.
    ///
    /// Above the first board, a title may name the site or the page that a list of URLs is from.
    pub fn refuse_cut_off_links(&self, neighbour: &Line, is_first: bool) -> Result<()> {
        if let Some(place) = self.bare_link {
            return Err(place.error(CUT_OFF));
        }
        if self.cited.is_empty() {
            return Ok(());
        }
        let Some(whole) = url::find(neighbour.span()).map(|url| url.text) else {
            return Ok(());
        };
        let may_name_source = is_first && is_bare_link(neighbour.span());
        let page = (whole.find('?').or(whole.find('#'))).map_or(whole, |end| &whole[..=end]);
        let is_cut_off = |cited: &str| match page.strip_prefix(cited) {
            Some(rest) => !(may_name_source && is_address(cited, rest)),
            None => cited.starts_with(page),
        };
        match self.cited.iter().find(|(_, cited)| is_cut_off(cited)) {
            Some((place, _)) => Err(place.error(CUT_OFF)),
            None => Ok(()),
        }
    }

    /// The error for a file that ends at `end` without a board or a position, as `wanted` says.
    pub fn nothing_found(&self, end: TextPlace, wanted: &str) -> ReadError {
        let error = end.error(format_args!("the file ends without a {wanted}"));
        let link = self.bare_link.or(self.cited.first().map(|cited| cited.0));
        let hint = if let Some(TextPlace { line, .. }) = self.analysis_link {
            format!("the link on line {line} {}", analysis_link::IS_NO_LAYOUT)
        } else if let Some(TextPlace { line, .. }) = link {
            format!("the URL on line {line} holds none, and may be cut off")
        } else if self.first_blank_row().is_some() {
            "a spreadsheet of nothing but blank cells needs . in them".to_owned()
        } else {
            return error;
        };
        error.adding(&hint)
    }
}

/// Whether `start`, which `rest` continues, ends where the name of a site or of a page does.
fn is_address(start: &str, rest: &str) -> bool {
    start.contains('.') && (start.ends_with('/') || rest.starts_with(['/', '?', '#']))
}
