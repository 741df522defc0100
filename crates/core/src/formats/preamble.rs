//! What is skipped on the way to a board or a position, in case it turns out to matter.

use super::error::{Result, TextPlace};
use super::text::{Kind, Line, is_bare_link, is_blank_row};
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
    /// The first of a spreadsheet's blank rows, unless they are the margin above a title.
    blank_rows: Option<TextPlace>,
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

    pub fn ends_in_blank_row(&self) -> bool {
        (self.last.as_ref()).is_some_and(|line| is_blank_row(&line.text))
    }

    pub fn push(&mut self, line: Line, kind: Kind) {
        match kind {
            Kind::Blank if is_blank_row(&line.text) => {
                self.blank_rows.get_or_insert(line.place());
            }
            Kind::Blank => {}
            Kind::Comment => self.has_comment = true,
            Kind::Title | Kind::Row => self.note_title(&line),
        }
        self.last = Some(line);
    }

    fn note_title(&mut self, title: &Line) {
        if self.ends_in_blank_row() {
            self.blank_rows = None;
        }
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

    /// Refuses blank rows, for a file in which blank cells are cells.
    pub fn refuse_blank_rows(&self) -> Result<()> {
        self.blank_rows.map_or(Ok(()), |place| {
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
        } else if self.blank_rows.is_some() {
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
