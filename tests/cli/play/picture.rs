//! The README's picture, which is the real screen as SVG.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use demine::solver::{Level, Player};
use demine::{Cell, Game, Move, Preset, Rules, Seed};
use demine_core::drawing::svg::{Colour, Escaped};
use vt100::Color;

use super::seat::Home;

const PICTURE: &str = "docs/images/play.svg";

/// Of a character, in pixels.
const WIDTH: u16 = 9;
const HEIGHT: u16 = 18;
const BASELINE: u16 = 14;
const INK: Colour = Colour([0xdd; 3]);
const PAGE: Colour = Colour([0x1c; 3]);

/// An expert game that is played by hints until half of it is open and a hint needs two clues together.
fn game_under_way() -> Option<Game> {
    (1..).find_map(|seed| {
        let mut game = Game::new(
            Preset::Expert.settings(Rules::Modern).unwrap(),
            Seed::new(seed),
        );
        game.step(Cell::new(8, 6)).unwrap();
        let mut player = Player::new(Level::Fast);
        loop {
            let hint = game.hint(&mut player).ok()?;
            let proof = hint.reason().proof();
            if proof.last()?.clues.len() == 2 && game.open_cells() > 170 {
                return (game.open_cells() < 230).then_some(game);
            }
            for &mine in proof.iter().flat_map(|deduction| &deduction.mines) {
                game.play(Move::Flag(mine)).unwrap();
            }
            game.play(hint.chosen()).unwrap();
        }
    })
}

/// One of xterm's 256 colours. The first sixteen are each terminal's own, and are not in this picture.
fn colour(colour: Color, default: Colour) -> Colour {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match colour {
        Color::Idx(grey @ 232..) => Colour([8 + 10 * (grey - 232); 3]),
        Color::Idx(cube @ 16..) => Colour([36, 6, 1].map(|unit| level((cube - 16) / unit % 6))),
        _ => default,
    }
}

fn svg(screen: &vt100::Screen) -> String {
    let (rows, cols) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (cols * WIDTH, rows * HEIGHT);
    let (mut grounds, mut letters) = (String::new(), String::new());
    for row in 0..rows {
        let cells: Vec<_> = (0..cols)
            .map(|col| (col, screen.cell(row, col).unwrap()))
            .collect();
        for run in cells.chunk_by(|one, other| one.1.bgcolor() == other.1.bgcolor()) {
            let (x, y, length) = (run[0].0 * WIDTH, row * HEIGHT, run.len() as u16 * WIDTH);
            let fill = colour(run[0].1.bgcolor(), PAGE);
            if fill != PAGE {
                write!(
                    grounds,
                    r#"<path d="M{x} {y}h{length}v{HEIGHT}H{x}z" fill="{fill}"/>"#
                )
                .unwrap();
            }
        }
        let look = |cell: &vt100::Cell| (cell.fgcolor(), cell.bold(), cell.dim());
        let mut written = cells;
        written.retain(|(_, cell)| !cell.contents().trim().is_empty());
        for run in written.chunk_by(|one, other| look(one.1) == look(other.1)) {
            // Each character has its own place, as viewers differ in their fonts and in what they do with spaces.
            let text: String = run.iter().map(|(_, cell)| cell.contents()).collect();
            let x = Vec::from_iter(run.iter().map(|(col, _)| (col * WIDTH).to_string())).join(" ");
            let y = row * HEIGHT + BASELINE;
            let fill = colour(run[0].1.fgcolor(), INK);
            let weight = match look(run[0].1) {
                (_, true, _) => r#" font-weight="bold""#,
                (_, _, true) => r#" opacity=".6""#,
                _ => "",
            };
            write!(
                letters,
                r#"<text x="{x}" y="{y}" fill="{fill}"{weight}>{}</text>"#,
                Escaped(&text)
            )
            .unwrap();
        }
        grounds.push('\n');
        letters.push('\n');
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="15" shape-rendering="crispEdges">
<title>demine play</title>
<rect width="{width}" height="{height}" fill="{PAGE}"/>
{grounds}{letters}</svg>
"#
    )
}

#[test]
fn the_readmes_picture_is_the_real_screen() {
    let home = Home::new();
    let saved = game_under_way().unwrap().save();
    let left = serde_json::json!({"saved": saved, "time": 74_000, "ranked": false, "moves": []});
    home.store("game.json", left.to_string());
    let drawn = svg(home.play("").send("\ri").wait_for("Step ").screen());

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(PICTURE);
    if std::env::var_os("DEMINE_REFRESH_PICTURE").is_some() {
        fs::write(&path, &drawn).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == drawn,
        "{PICTURE} is stale; run: DEMINE_REFRESH_PICTURE=1 cargo test --test cli readmes_picture"
    );
}
