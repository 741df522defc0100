//! Reads a Minesweeper position from a picture of any skin.
//!
//! `periods` finds where the picture repeats, and a `lattice` is fitted there. From a `foothold` of a few cells, the board's `extent`
//! grows by whole `lines`, and then its `glyphs` are read. What is in doubt is read as less: a cell as hidden, and a side as cut.

mod board;
mod counter;
mod doubts;
mod extent;
mod foothold;
mod glyphs;
mod labels;
mod lattice;
mod likeness;
mod lines;
mod network;
mod periods;
mod picture;
mod scout;
mod search;
mod side;
mod survey;
mod tiles;

use std::io::{BufRead, Cursor, Read};

use demine_core::text::count;
use demine_core::{Cell, ErrorKind, HasKind, Position, Sides};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};
use picture::{Area, Picture};

/// The most pixels in a picture.
pub const MAX_PIXELS: u64 = 50_000_000;
/// The most bytes in its file.
pub const MAX_BYTES: u64 = 200 << 20;

/// The doubtful cells that a note names.
const MOST_NAMED: usize = 12;

/// The position that a picture shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Screenshot {
    position: Position,
    mines: Option<u32>,
    doubtful: Vec<Cell>,
    area: Area,
    crop: RgbImage,
    other_boards: usize,
}

/// Why a picture gives no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// The file is no whole PNG, JPEG or WebP.
    #[error("the picture cannot be decoded: {0}")]
    Damaged(String),
    /// It is a picture of another kind.
    #[error("only PNG, JPEG and WebP pictures are read; save it as one of those")]
    OtherFormat,
    /// It is past [`MAX_PIXELS`] or [`MAX_BYTES`].
    #[error("a picture has at most 50 megapixels, and its file 200 MiB; crop it to the board")]
    TooLarge,
    /// Nothing in it looks like a board.
    #[error(
        "no board was found in the picture; it must be upright, with cells of 10 pixels or more"
    )]
    NoBoard,
    /// Its cells show something else than digits.
    #[error("the picture has a grid, but its numbers cannot be made out")]
    Illegible,
    /// Its numbers contradict one another.
    #[error("the picture has a grid, but no layout fits the numbers as they were read")]
    Inconsistent,
}

impl HasKind for Unreadable {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadBoard
    }
}

/// Whether a file that begins with `head` is a picture, of a kind that is read or of another common one.
pub fn is_picture(head: &[u8]) -> bool {
    is_readable(head)
        || matches!(
            head,
            [b'G', b'I', b'F', b'8', ..]
                | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]
                | [0, 0, _, _, b'f', b't', b'y', b'p', ..]
        )
}

/// Whether a JPEG file ends within its last scan. The decoder would fill the rest with grey, which looks like hidden cells.
fn is_cut_short(file: &[u8]) -> bool {
    let last = |marker: u8| file.windows(2).rposition(|two| two == [0xff, marker]);
    file.starts_with(&[0xff, 0xd8]) && last(0xd9) < last(0xda)
}

fn is_readable(head: &[u8]) -> bool {
    matches!(
        image::guess_format(head),
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)
    )
}

/// All the bytes of `file` if it is a picture, but only one more than [`MAX_BYTES`]. Any other file is left unread.
pub fn take_picture(file: &mut impl BufRead) -> std::io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if is_picture(file.fill_buf()?) {
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
}

impl Screenshot {
    /// That of a PNG, JPEG or WebP `file`.
    pub fn read(file: &[u8]) -> Result<Self, Unreadable> {
        if is_picture(file) && !is_readable(file) {
            return Err(Unreadable::OtherFormat);
        } else if is_cut_short(file) && file.len() as u64 <= MAX_BYTES {
            return Err(Unreadable::Damaged("its file is cut short".to_owned()));
        }
        let refusal = |error| match error {
            ImageError::Limits(_) => Unreadable::TooLarge,
            error => Unreadable::Damaged(error.to_string().trim().to_owned()),
        };
        let reader = ImageReader::with_format(
            Cursor::new(file),
            image::guess_format(file).map_err(refusal)?,
        );
        let mut decoder = reader.into_decoder().map_err(refusal)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS || file.len() as u64 > MAX_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let orientation = decoder.orientation().map_err(refusal)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(refusal)?;
        image.apply_orientation(orientation);
        // Unlike `into_rgb8`, this is compiled here, and so is optimised although `image` is not.
        let pixels = image.to::<Rgb<u8>>();
        drop(image);
        Self::of_pixels(pixels.width(), pixels.into_raw())
    }

    /// That of rows of `width` pixels, each as red, green and blue.
    pub fn of_pixels(width: u32, pixels: Vec<u8>) -> Result<Self, Unreadable> {
        if pixels.len() as u64 > 3 * MAX_PIXELS {
            return Err(Unreadable::TooLarge);
        }
        let height = pixels
            .len()
            .checked_div(3 * width as usize)
            .filter(|height| 3 * height * width as usize == pixels.len());
        let height = height
            .ok_or_else(|| Unreadable::Damaged("its pixels do not fill whole rows".to_owned()))?;
        search::search(&Picture::new([width as usize, height], pixels))
    }

    /// What the board shows, with the sides at which it is cut.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Takes it to be cut at just these `sides`, for someone who knows better.
    pub fn set_cut(&mut self, sides: Sides) {
        self.position = self
            .position
            .clone()
            .with_cut(sides)
            .expect("a board is read with room for every cut");
        self.mines.take_if(|_| !sides.is_empty());
    }

    /// A preset's mine total, if the size, the counter and the flags all agree with it.
    pub fn mines(&self) -> Option<u32> {
        self.mines
    }

    /// The cells that could not be made out, and are taken for hidden.
    pub fn doubtful(&self) -> &[Cell] {
        &self.doubtful
    }

    /// The board alone, as a PNG file. Nothing else of the picture is in it.
    pub fn board_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.crop
            .write_with_encoder(PngEncoder::new(&mut file))
            .expect("a vector takes any picture");
        file
    }

    /// What its user should be told about the reading.
    pub fn notes(&self) -> Vec<String> {
        let named = Vec::from_iter(
            self.doubtful
                .iter()
                .take(MOST_NAMED)
                .map(|cell| format!("{},{}", cell.row(), cell.col())),
        )
        .join(" ");
        let more = if self.doubtful.len() > MOST_NAMED {
            " and others"
        } else {
            ""
        };
        let cut = Vec::from_iter(self.position.cut().names()).join(" and ");
        let notes = [
            (self.other_boards > 0).then(|| {
                format!(
                    "the picture has {}; the largest is taken",
                    count(self.other_boards + 1, "board")
                )
            }),
            (!named.is_empty()).then(|| {
                format!(
                    "{} in doubt, and taken for hidden: {named}{more}",
                    count(self.doubtful.len(), "cell")
                )
            }),
            (!cut.is_empty()).then(|| {
                format!("the board may go on beyond the picture, so it is taken as cut: {cut}")
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}
