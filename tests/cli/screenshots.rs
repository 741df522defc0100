//! Pictures, wherever a position is read.

use std::io::Cursor;
use std::path::Path;

use demine::{Position, Sides, Tile};
use demine_screenshot::{Screenshot, Unreadable};
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use predicates::str::contains;

use crate::{demine, stdout};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/screenshots");

/// Each file that a folder lists, with its kind, whether its label is sure, and its position.
fn listed(folder: &Path) -> Vec<(String, bool, Position)> {
    let entry = |line: &str| {
        let [name, kind, sure, cut, .., position] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let whole: Position = position.replace(['x', '?'], ".").parse().unwrap();
        (
            name.to_owned(),
            (kind, sure) == ("plain", "yes"),
            whole.with_cut(cut.parse().unwrap_or(Sides::NONE)).unwrap(),
        )
    };
    std::fs::read_to_string(folder.join("screenshots.tsv"))
        .unwrap()
        .lines()
        .skip(1)
        .map(entry)
        .collect()
}

fn light_page() -> (RgbImage, Position) {
    (
        image::open(Path::new(FOLDER).join("page-light.png"))
            .unwrap()
            .into_rgb8(),
        listed(FOLDER.as_ref()).remove(0).2,
    )
}

fn read(picture: &RgbImage) -> Result<Screenshot, Unreadable> {
    Screenshot::of_pixels(picture.width(), picture.to_vec())
}

fn board_alone() -> RgbImage {
    image::load_from_memory(&read(&light_page().0).unwrap().board_png())
        .unwrap()
        .into_rgb8()
}

fn file(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn a_board_is_found_on_a_whole_page_in_light_and_dark_and_its_total_is_that_of_the_counter() {
    for ((name, _, position), mines) in listed(FOLDER.as_ref()).into_iter().zip([40, 10]) {
        demine(&format!("convert {name} --to position"))
            .current_dir(FOLDER)
            .assert()
            .stdout(format!("{position} mines={mines}\n"))
            .stderr("");
    }
}

#[test]
fn awkward_skins_are_read_to_their_edges_and_no_further() {
    let folder = Path::new(FOLDER).join("drawn");
    for (name, _, position) in listed(&folder) {
        let read = Screenshot::read(&std::fs::read(folder.join(&name)).unwrap());
        assert_eq!(read.unwrap().position(), &position, "{name}");
    }
}

#[test]
fn it_reads_the_same_at_any_scale_and_in_any_format() {
    let (page, position) = light_page();
    for (scale, format) in [
        (0.62, ImageFormat::WebP),
        (0.83, ImageFormat::Jpeg),
        (1.37, ImageFormat::Png),
    ] {
        let [width, height] =
            [page.width(), page.height()].map(|side| (scale * f64::from(side)) as u32);
        let scaled = imageops::resize(&page, width, height, FilterType::Triangle);
        assert_eq!(
            Screenshot::read(&file(&scaled, format)).unwrap().position(),
            &position,
            "{scale}"
        );
    }
}

#[test]
fn a_crop_is_cut_where_it_leaves_the_board_and_shows_no_wrong_number() {
    let ((_, whole), board) = (light_page(), board_alone());
    let pixel = |cells: f64| (cells * f64::from(board.width()) / 16.0).round() as u32;
    for (left, top, right, bottom) in [
        (0.0, 0.0, 9.4, 8.0),
        (1.5, 0.6, 10.5, 10.3),
        (2.0, 1.0, 9.0, 11.0),
    ] {
        let crop = imageops::crop_imm(
            &board,
            pixel(left),
            pixel(top),
            pixel(right - left),
            pixel(bottom - top),
        )
        .to_image();
        let read = read(&crop).unwrap();
        let (position, [cols, rows]) = (
            read.position(),
            [left, top].map(|first: f64| first.ceil() as u32),
        );
        assert_eq!(
            (position.cut(), read.mines(), position.size().cols()),
            (Sides::ALL, None, right as u32 - cols)
        );
        for (cell, tile) in position.size().cells().zip(position.tiles()) {
            assert!(
                tile == Tile::Hidden
                    || whole.tile(demine::Cell::new(cell.row() + rows, cell.col() + cols))
                        == Some(tile),
                "{left}: {cell}"
            );
        }
    }
}

#[test]
fn without_a_counter_the_total_is_not_assumed_and_the_answer_names_its_density() {
    let folder = tempfile::tempdir().unwrap();
    let (mut board, position) = (board_alone(), light_page().1);
    let (covered, side) = (
        position
            .size()
            .cells()
            .find(|&cell| position.tile(cell) == Some(Tile::Open(2)))
            .unwrap(),
        board.width() / 16,
    );
    let blot = RgbImage::from_fn(side * 2 / 3, side * 2 / 3, |x, y| {
        Rgb([if (x / 3 + y / 3) % 2 == 0 { 0 } else { 255 }; 3])
    });
    imageops::replace(
        &mut board,
        &blot,
        ((covered.col() - 1) * side + side / 6).into(),
        ((covered.row() - 1) * side + side / 6).into(),
    );
    let run = |flags: &str| {
        demine(&format!("analyze - {flags}"))
            .current_dir(&folder)
            .write_stdin(file(&board, ImageFormat::Png))
            .assert()
            .success()
    };
    run("--svg answer.svg")
        .stdout(contains("taking 15.6% of cells for mines"))
        .stderr(contains(format!(
            "1 cell in doubt, and taken for hidden: {},{}",
            covered.row(),
            covered.col()
        )));
    let picture = std::fs::read_to_string(folder.path().join("answer.svg")).unwrap();
    assert!(
        roxmltree::Document::parse(&picture)
            .unwrap()
            .descendants()
            .any(|node| node.has_tag_name("image"))
    );
    let found: serde_json::Value = serde_json::from_str(&stdout(run("--json --mines 40"))).unwrap();
    assert_eq!(
        (&found["mines"], &found["doubtful"][0]),
        (&40.into(), &serde_json::json!(covered))
    );
}

#[test]
fn of_two_boards_the_larger_is_taken_and_that_is_said() {
    let (small, (large, position)) = (
        image::open(Path::new(FOLDER).join("page-dark.jpg"))
            .unwrap()
            .into_rgb8(),
        light_page(),
    );
    let mut both =
        RgbImage::from_pixel(small.width() + large.width(), small.height(), Rgb([90; 3]));
    imageops::replace(&mut both, &small, 0, 0);
    imageops::replace(&mut both, &large, small.width().into(), 0);
    let read = read(&both).unwrap();
    assert_eq!(
        (read.position(), &read.notes()[..]),
        (
            &position,
            &["the picture has 2 boards; the largest is taken".to_owned()][..]
        )
    );
}

#[test]
fn what_shows_no_board_is_refused() {
    let noise = |x: u32, y: u32| {
        Rgb([(x.wrapping_mul(2_654_435_761) ^ y.wrapping_mul(40_503))
            .wrapping_mul(x + y)
            .to_le_bytes()[2]; 3])
    };
    let squared_paper = |x: u32, y: u32| {
        Rgb([if x.is_multiple_of(20) || y.is_multiple_of(20) {
            150
        } else {
            255
        }; 3])
    };
    let panel = imageops::crop_imm(&light_page().0, 660, 0, 340, 640).to_image();
    for picture in [
        RgbImage::new(1, 1),
        RgbImage::new(3000, 2),
        RgbImage::from_fn(300, 300, noise),
        RgbImage::from_fn(500, 400, squared_paper),
        panel,
    ] {
        assert_eq!(read(&picture), Err(Unreadable::NoBoard));
    }
    let png = file(&RgbImage::new(8, 8), ImageFormat::Png);
    demine("analyze -")
        .write_stdin(&png[..40])
        .assert()
        .code(2)
        .stderr(contains("cannot be decoded"));
    demine("convert -")
        .write_stdin(png)
        .assert()
        .code(2)
        .stderr(contains("--to position"));
    let whole = file(&light_page().0, ImageFormat::Jpeg);
    let half = Screenshot::read(&whole[..whole.len() / 2]);
    assert!(matches!(half, Err(Unreadable::Damaged(_))));
    for other in [&b"GIF89a\x10\0\x10\0"[..], b"\0\0\0\x18ftypheic"] {
        demine("analyze -")
            .write_stdin(other)
            .assert()
            .code(2)
            .stderr(contains("only PNG, JPEG and WebP"));
    }
    // Its header says 60,000 pixels each way.
    let mut jpeg = file(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = jpeg
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0xea, 0x60, 0xea, 0x60]);
    assert_eq!(Screenshot::read(&jpeg), Err(Unreadable::TooLarge));
}

#[test]
#[ignore = "needs DEMINE_PUBLIC_DATA"]
fn public_data_screenshots_are_read() {
    let folder = Path::new(&std::env::var("DEMINE_PUBLIC_DATA").unwrap()).join("screenshots");
    let plain = listed(&folder).into_iter().filter(|entry| entry.1);
    let is_right = |(name, _, position): &(String, bool, Position)| {
        Screenshot::read(&std::fs::read(folder.join(name)).unwrap())
            .is_ok_and(|read| read.position() == position)
    };
    assert!(plain.filter(is_right).count() >= 25);
}
