//! Files as the other programs write them. This shares no code with the readers.

use super::script::Script;

/// A file of every format and version, by the name and version that a reader should give it.
pub fn all(game: &Script) -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("avf 0.52", avf(game)),
        ("rmv 1", rmv(game, 1)),
        ("rmv 2", rmv(game, 2)),
        ("evf 0", evf(game, 0)),
        ("evf 1", evf(game, 1)),
        ("evf 2", evf(game, 2)),
        ("evf 3", evf(game, 3)),
        ("evf 4", evf(game, 4)),
        ("mvf 0.96", early_mvf(game)),
        ("mvf 0.97", mvf(game, Title::Of097)),
        ("mvf 0.97", mvf(game, Title::None)),
        ("mvf 2006/7", mvf(game, Title::Of2007)),
        ("rawvf Rev6", rawvf(game)),
    ]
}

/// `value` in `width` bytes, the highest first.
fn be(value: impl TryInto<i64>, width: usize) -> Vec<u8> {
    value.try_into().ok().unwrap().to_be_bytes()[8 - width..].to_vec()
}

fn sides(game: &Script) -> (u8, u8) {
    let size = game.layout.size();
    (size.rows() as u8, size.cols() as u8)
}

/// The columns, the rows, the number of mines, and each mine's column and row, counted from `first`.
fn board(game: &Script, first: u32) -> Vec<u8> {
    let (rows, cols) = sides(game);
    let mut bytes = [vec![cols, rows], be(game.layout.mines(), 2)].concat();
    for mine in game.layout.mine_cells() {
        bytes.extend([mine.col(), mine.row()].map(|line| (line - 1 + first) as u8));
    }
    bytes
}

fn code(kind: &str) -> u8 {
    let kinds = [
        "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m",
    ];
    kinds.iter().position(|&known| known == kind).unwrap() as u8 + 1
}

pub fn avf(game: &Script) -> Vec<u8> {
    let (rows, cols) = sides(game);
    let mut file = vec![52, 30, 1, 12, 31];
    match (rows, cols, game.layout.mines()) {
        (8, 8, 10) => file.push(3),
        (16, 16, 40) => file.push(4),
        (16, 30, 99) => file.push(5),
        (.., mines) => file.extend([vec![6, cols - 1, rows - 1], be(mines, 2)].concat()),
    }
    for mine in game.layout.mine_cells() {
        file.extend([mine.row() as u8, mine.col() as u8]);
    }
    file.extend([
        0xd3,
        b'[',
        b'7',
        9,
        if game.has_marks { 17 } else { 127 },
        56,
    ]);
    let (seconds, hundredths) = (game.time / 1000 + 1, game.time % 1000 / 10);
    let dates = "3.9.2025.17:00:08:6660|3.17:00:14:081";
    file.extend(format!("[3|{dates}|HS|B{}T{seconds},{hundredths:02}]", game.bbbv).bytes());
    file.extend([7, 9, 200]);
    for &(time, kind, x, y) in &game.events {
        let codes = [1, 3, 5, 9, 145, 33, 65];
        let code = if kind == "sc" {
            11
        } else {
            codes[usize::from(code(kind)) - 1]
        };
        let (x, y, seconds) = (be(x, 2), be(y, 2), be(time / 1000 + 1, 2));
        let hundredths = (time % 1000 / 10) as u8;
        file.extend([
            code, x[0], seconds[1], x[1], hundredths, y[0], seconds[0], y[1],
        ]);
    }
    file.extend([0; 8]);
    file.extend(b"1234\rcs=\x01\r\xfe\rRealTime: 1.00\rSkin: 3.1\r");
    file.extend(&game.player);
    file.extend(b"\rMinesweeper Arbiter 0.52.3. Copyright \xa9 2005");
    file
}

pub fn rmv(game: &Script, version: u8) -> Vec<u8> {
    let (score, bbbv) = (f64::from(game.time / 10) / 100.0 + 1.0, game.bbbv);
    let result = format!("\nLEVEL:Custom#SCORE:{score:.2}#3BV:{bbbv}#\n").into_bytes();
    let player = [
        &[0, 2, game.player.len() as u8],
        &game.player[..],
        b"\x04nick",
    ]
    .concat();
    let preflags: Vec<_> = game.events.iter().filter(|event| event.1 == "pf").collect();
    let mut flags = be(preflags.len(), 2);
    for (_, _, x, y) in &preflags {
        flags.extend([(x / 16) as u8, (y / 16) as u8]);
    }
    let mut properties = vec![game.has_marks.into(), 0, 0, 3];
    if version == 2 {
        properties.extend([bbbv as u8, (bbbv >> 8) as u8, 16, 99]);
    }
    let mut sections = vec![
        (2, b"Vienna Minesweeper Copyright (C)".to_vec()),
        (2, player),
        (2, [be(1_700_000_000, 4), board(game, 0)].concat()),
        (2, flags),
        (2, properties),
        (4, rmv_events(game, preflags.len(), version)),
        (2, vec![0xab; 18]),
    ];
    let mut file = [b"*rmv".to_vec(), be(version, 2)].concat();
    if version == 1 {
        sections.insert(0, (2, result));
    } else {
        sections.insert(5, (2, b"\0\x01\x01k\x01v".to_vec()));
        file.extend([1, 5]);
    }
    file.extend(be(0, 4));
    file.extend(
        sections
            .iter()
            .flat_map(|(width, bytes)| be(bytes.len(), *width)),
    );
    file.extend(sections.into_iter().flat_map(|(_, bytes)| bytes));
    file
}

/// The preflags and the first press are left out.
fn rmv_events(game: &Script, preflags: usize, version: u8) -> Vec<u8> {
    let (mut bytes, corner) = match version {
        1 => (vec![0, 1, 2, 3, 4], (12, 56)),
        _ => (vec![], (0, 0)),
    };
    for pair in game.events[preflags..].windows(2) {
        let ((then, _, from_x, from_y), (time, kind, x, y)) = (pair[0], pair[1]);
        let (wait, right, down) = (time - then, x - from_x, y - from_y);
        if version == 2 && kind == "mv" && wait < 256 && right.abs() < 8 && down.abs() < 8 {
            bytes.extend([28, wait as u8, (right << 4 | down & 15) as u8]);
        } else {
            let place = [be(x + corner.0, 2), be(y + corner.1, 2)].concat();
            bytes.extend([vec![code(kind)], be(time, 3), vec![0], place, vec![9, 0, 0]].concat());
        }
    }
    let end = if game.is_won { 16 } else { 15 };
    [bytes, vec![end], be(game.time, 3), vec![0xff; 4]].concat()
}

pub fn evf(game: &Script, version: u8) -> Vec<u8> {
    let (rows, cols) = sides(game);
    let mut file = vec![version, u8::from(game.is_won) << 7 | 0x60];
    file.extend((version >= 3).then_some(0x40));
    file.extend([vec![rows, cols], be(game.layout.mines(), 2), vec![16, 0, 0]].concat());
    file.extend(
        [
            be(game.bbbv, 2),
            be(game.time, if version == 4 { 4 } else { 3 }),
        ]
        .concat(),
    );
    if version == 4 {
        file.extend([&b"PL"[..], &be(1 << 30, 8), &be(1 << 30, 8), b"Meta\0"].concat());
        file.extend([&game.player[..], b"\0contest\0id\0\0\x03dev"].concat());
    } else {
        file.extend(
            [
                b"Meta\0",
                &game.player[..],
                b"\0\0id\x001725\x001726\0Poland\0",
            ]
            .concat(),
        );
        file.extend(if version >= 2 { &b"device\0"[..] } else { b"" });
    }
    let cells: Vec<_> = game.layout.size().cells().collect();
    for eight in cells.chunks(8) {
        let bits = eight.iter().zip((0..8).rev());
        file.push(
            bits.map(|(&cell, bit)| u8::from(game.layout.is_mine(cell)) << bit)
                .sum(),
        );
    }
    if version == 4 {
        return [file, b"\0\x01metric\0".to_vec(), evf_changes(game)].concat();
    }
    for &(time, kind, x, y) in &game.events {
        file.extend([vec![code(kind)], be(time, 3), be(x, 2), be(y, 2)].concat());
    }
    file.extend(if version == 3 { vec![0; 33] } else { vec![255] });
    file
}

fn evf_changes(game: &Script) -> Vec<u8> {
    let (mut bytes, mut before) = (Vec::new(), (0, 0, 0));
    for &(time, kind, x, y) in &game.events {
        let mut wait = time - before.0;
        while wait > 255 {
            bytes.extend([vec![255], be(wait.min(65535), 2)].concat());
            wait -= wait.min(65535);
        }
        // A redrawn cell takes the time, and two metrics follow.
        bytes.extend([103, wait as u8, 1, 1]);
        bytes.extend(
            [
                vec![code(kind), 0],
                be(x - before.1, 2),
                be(y - before.2, 2),
            ]
            .concat(),
        );
        bytes.extend([&[200, 0][..], &[1; 10], &[201, 0, 0, 0], b"text\0"].concat());
        before = (time, x, y);
    }
    [bytes, vec![82, 0, 0, 0, 2, 0xab, 0xcd]].concat()
}

/// For each event the time, the buttons that are down (1 left, 2 middle, 4 right), and the place.
fn samples(game: &Script) -> impl Iterator<Item = (i32, u8, i32, i32)> {
    game.events.iter().scan(0, |buttons, &(time, kind, x, y)| {
        *buttons ^= match kind {
            "lc" | "lr" => 1,
            "mc" | "mr" => 2,
            "rc" | "rr" => 4,
            _ => 0,
        };
        Some((time, *buttons, x, y))
    })
}

fn clock(time: i32) -> Vec<u8> {
    [be(time / 1000, 2), be(time % 1000 / 10, 1)].concat()
}

/// The last release is left out, and what is left of an earlier game follows the samples.
pub fn early_mvf(game: &Script) -> Vec<u8> {
    let mut file = [board(game, 0), vec![game.has_marks.into(), 0]].concat();
    let mut samples: Vec<_> = samples(game).collect();
    if let [.., before, last] = &mut samples[..] {
        last.1 = before.1;
    }
    for (time, buttons, x, y) in samples.into_iter().chain([(0, 1, 9, 9)]) {
        file.extend([&clock(time)[1..], &[buttons], &be(x, 2), &be(y, 2), &[0]].concat());
    }
    let mut name = game.player.clone();
    name.resize(100, b' ');
    [file, clock(game.time), name, vec![0xcc; 22]].concat()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    Of097,
    Of2007,
    None,
}

/// The files of 0.97 state the clicks of [`Script::won`].
pub fn mvf(game: &Script, title: Title) -> Vec<u8> {
    const KEY: u16 = 4321;
    let (mut file, length) = match title {
        Title::Of097 => (b"\x11Minesweeper Clone\x092004-2005".to_vec(), 74),
        Title::Of2007 => (b"\x11Minesweeper Clone\x092004-2007".to_vec(), 71),
        Title::None => (vec![0, 0], 7),
    };
    file.resize(length, b'.');
    file.extend([5, 22, 7, 221, 15, 12, 19, 4, 1]);
    if title == Title::Of2007 {
        file.extend(be(game.time, 3));
    } else {
        file.extend(clock(game.time + 10));
        file.extend(
            [game.bbbv, game.bbbv, 1, 2, 3]
                .into_iter()
                .flat_map(|count| be(count, 2)),
        );
    }
    file.extend(
        [
            vec![game.has_marks.into()],
            board(game, 1),
            be(game.player.len(), 1),
        ]
        .concat(),
    );
    file.extend([&game.player[..], &be(KEY, 2), &be(game.events.len(), 3)].concat());
    for (time, buttons, x, y) in samples(game) {
        let buttons = u64::from(buttons.reverse_bits() >> 5);
        let [time, x, y] = [time, x, y].map(|field| field as u64);
        file.extend(match title {
            Title::Of2007 => shuffle(
                buttons | (y + 32) << 3 | (x + 32) << 14 | time << 25,
                6,
                KEY,
            ),
            _ => {
                let time = (time % 1000 / 10) | (time / 1000) << 7;
                shuffle(buttons | y << 3 | x << 12 | time << 21, 5, KEY)
            }
        });
    }
    file
}

fn shuffle(plain: u64, length: usize, key: u16) -> Vec<u8> {
    let (a, b) = (f64::from(key).sqrt(), (f64::from(key) + 1000.0).sqrt());
    let (c, e) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let (sin, cos) = (f64::sin, f64::cos);
    let values = [
        cos(c + 1000.0),
        sin(b.sqrt()),
        cos(c),
        sin(a.sqrt() + 1000.0),
        cos(e),
        sin(e),
    ];
    let digits = values
        .map(|value| format!("{:08.0}", value.abs() * 1e8))
        .concat();
    let digits = &digits[..8 * length];
    let places = ('0'..='9').flat_map(|digit| digits.match_indices(digit));
    let stored: u64 = (0..)
        .zip(places)
        .map(|(bit, (place, _))| (plain >> bit & 1) << place)
        .sum();
    stored.to_le_bytes()[..length].to_vec()
}

pub fn rawvf(game: &Script) -> Vec<u8> {
    let (rows, cols) = sides(game);
    let seconds = |time: i32| f64::from(time) / 1000.0;
    let marks = if game.has_marks { "On" } else { "Off" };
    let board = game
        .layout
        .to_string()
        .replace('x', "*")
        .replace('.', "0")
        .replace('/', "\r\n");
    let mut text = format!(
        "\r\nWidth: {cols}\r\nHeight: {rows}\r\nMarks: {marks}\r\nTime: {:.3}\r\nBBBV: {}\r\n\
         Board:\r\n{board}\r\nEvents:\r\n0.000 start\r\n",
        seconds(game.time),
        game.bbbv
    );
    for (time, kind, x, y) in &game.events {
        // The column and the row are not to be trusted.
        text += &format!(
            "{:.3} {kind} 1 1 ({x} {y}) (l)\r\nnumber1 2 4\r\n",
            seconds(*time)
        );
    }
    [
        b"RawVF_Version: Rev6\r\nPlayer: ",
        &game.player[..],
        text.as_bytes(),
    ]
    .concat()
}

/// `file` with `new` in place of the first `old`.
#[track_caller]
pub fn edited(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let start = file
        .windows(old.len())
        .position(|found| found == old)
        .unwrap();
    [&file[..start], new, &file[start + old.len()..]].concat()
}
