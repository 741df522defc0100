//! Where everything goes on the screen. An expert board leaves no line of 80×24 to spare:
//!
//! ```text
//! title
//!     mines   face   clock
//!     column ruler
//!   1 the board, with its row ruler
//!     gauge
//! three lines of remarks
//! key bar
//! ```

use demine_core::text::printable;
use demine_core::{Cell, Face, Size, Status};
use ratatui::Frame;
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use super::theme::Theme;
use super::viewport::Viewport;
use crate::activity::Activity;
use crate::keys::{Binding, Intent};
use crate::scene::{Gauge, Menu, Remark, Scene};

/// The title, the counters, the ruler, the gauge and the key bar.
const FIXED_LINES: u16 = 5;
const REMARK_LINES: u16 = 3;
/// Below this, remarks get one line so that some of the board can be seen.
const LOW_HEIGHT: u16 = 14;
const LEAST_WIDTH: u16 = 24;
const LEAST_HEIGHT: u16 = FIXED_LINES + 2;

/// Three digits and a space.
const ROW_RULER_WIDTH: u16 = 4;
/// Longer lines are hard to read.
const TEXT_WIDTH: u16 = 78;
const LEAST_COUNTERS_WIDTH: u16 = 18;
const LEAST_GAUGE_WIDTH: u16 = 56;
/// The rulers number every fifth line.
const RULER_STEP: u32 = 5;

pub struct Painter {
    pub viewport: Viewport,
    pub shows_help: bool,
    /// Whether a mouse button is down on the board.
    pub is_pressed: bool,
    /// Whether the latest key was one of another alphabet.
    pub has_foreign_key: bool,
    theme: Theme,
    /// What can be clicked, as it was drawn last.
    buttons: Vec<(Rect, Intent)>,
}

impl Painter {
    pub fn new(size: Size, has_colour: bool) -> Self {
        Self {
            viewport: Viewport::new(size),
            shows_help: false,
            is_pressed: false,
            has_foreign_key: false,
            theme: Theme { has_colour },
            buttons: Vec::new(),
        }
    }

    pub fn button_at(&self, point: Point) -> Option<Intent> {
        let button = self.buttons.iter().find(|(area, _)| area.contains(point));
        button.map(|&(_, intent)| intent)
    }

    pub fn draw(&mut self, frame: &mut Frame, activity: &dyn Activity) {
        let (screen, size) = (frame.area(), activity.size());
        self.buttons.clear();
        if screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT {
            self.viewport.hide();
            let plea = Paragraph::new("Enlarge the window, or quit with q.");
            return frame.render_widget(plea.wrap(Wrap { trim: true }), screen);
        }
        let mut scene = activity.scene(self.viewport.cursor());
        if self.has_foreign_key {
            let advice =
                "The keys are Latin or Russian letters. Switch the layout, or use the mouse.";
            scene.remarks.insert(0, Remark::Bad(advice.to_owned()));
        }
        let bottom = match &scene.menu {
            Some(menu) => self.draw_menu(frame, menu),
            None => self.draw_board(frame, &scene, size),
        };
        let below = Rect::new(0, bottom + 1, screen.width, screen.height - bottom - 2);
        self.draw_remarks(frame, middle_of(below, TEXT_WIDTH, below.height), &scene);
        let last_line = Rect::new(0, screen.height - 1, screen.width, 1);
        self.draw_key_bar(frame, last_line, &scene, activity.bindings());
        if self.shows_help {
            draw_help(frame, activity.bindings());
        }
    }

    /// Draws the board and all around it, and gives the line of the gauge.
    fn draw_board(&mut self, frame: &mut Frame, scene: &Scene, size: Size) -> u16 {
        let screen = frame.area();
        let (board, cell_width) = self.place_board(screen, size);
        let centred = |y, width| middle_of(Rect::new(0, y, screen.width, 1), width, 1);
        self.draw_title(frame, centred(0, screen.width), scene, size);
        let counters = centred(
            board.y - 2,
            board.width.max(LEAST_COUNTERS_WIDTH + board.width % 2),
        );
        self.draw_counters(frame, counters, scene);
        self.draw_rulers(frame, board, cell_width);
        self.draw_cells(frame, board, cell_width, scene);
        if let Some(gauge) = &scene.gauge {
            self.draw_gauge(
                frame,
                centred(board.bottom(), board.width.max(LEAST_GAUGE_WIDTH)),
                gauge,
            );
        }
        board.bottom()
    }

    /// Draws as many lines as fit, the selected one among them, and gives the screen's line after them.
    fn draw_menu(&mut self, frame: &mut Frame, menu: &Menu) -> u16 {
        let screen = frame.area();
        let line_at = |y, width| middle_of(Rect::new(0, y, screen.width, 1), width, 1);
        self.viewport.hide();
        frame.render_widget(self.banner(menu.title), line_at(0, screen.width));
        let (head, lines) = menu.table.split_once('\n').unwrap_or_default();
        let (width, mut y) = (head.len() as u16 + 2, 2);
        frame.render_widget(
            Line::styled(format!("  {head}"), Style::new().dim()),
            line_at(y, width),
        );
        let room = usize::from(
            screen
                .height
                .saturating_sub(FIXED_LINES + REMARK_LINES)
                .max(1),
        );
        for (index, line) in lines
            .lines()
            .enumerate()
            .skip((menu.selected + 1).saturating_sub(room))
            .take(room)
        {
            y += 1;
            let line = match index == menu.selected {
                true => Line::styled(format!("> {line}"), Style::new().reversed()),
                false => Line::from(format!("  {line}")),
            };
            frame.render_widget(line, line_at(y, width));
            self.buttons
                .push((line_at(y, width), Intent::Choose(index)));
        }
        y + 1
    }

    fn banner(&self, title: &str) -> Line<'static> {
        let name = Span::styled(" demine  ", Style::new().bold());
        Line::from(vec![name, Span::raw(printable(title))]).style(self.theme.banner())
    }

    /// The board's area, and the width of a cell: three characters if the whole board then fits, or else two.
    fn place_board(&mut self, screen: Rect, size: Size) -> (Rect, u16) {
        let remarks = if screen.height < LOW_HEIGHT {
            1
        } else {
            REMARK_LINES
        };
        let height = screen.height - FIXED_LINES - remarks;
        let spare = height.saturating_sub(size.rows() as u16);
        let width = screen.width - 2 * ROW_RULER_WIDTH;
        let cell_width = (width / size.cols() as u16).clamp(2, 3);
        let room = Rect::new(ROW_RULER_WIDTH, 3 + spare / 3, width, height);
        (self.viewport.fit(room, cell_width), cell_width)
    }

    fn draw_title(&self, frame: &mut Frame, area: Rect, scene: &Scene, size: Size) {
        frame.render_widget(self.banner(&scene.title), area);

        let mut in_sight = String::new();
        for (name, shown, all) in [
            ("rows", self.viewport.rows(), size.rows()),
            ("columns", self.viewport.cols(), size.cols()),
        ] {
            if shown != (1..=all) {
                in_sight += &format!(" {name} {}-{} ", shown.start(), shown.end());
            }
        }
        frame.render_widget(Line::from(in_sight).right_aligned(), area);
    }

    fn draw_counters(&mut self, frame: &mut Frame, area: Rect, scene: &Scene) {
        let counter = |text: String| Line::from(Span::styled(text, self.theme.counter()));
        if let Some(mines) = scene.mines_left {
            frame.render_widget(counter(format!(" {mines:03} ")), area);
        }
        let Some(time) = scene.time else {
            return;
        };
        frame.render_widget(
            counter(format!(" {:03} ", time.as_secs())).right_aligned(),
            area,
        );
        let face = match scene.status {
            Status::Won => " B-) ",
            Status::Lost => " X-( ",
            _ if self.is_pressed => " :-o ",
            _ => " :-) ",
        };
        let button = middle_of(area, face.len() as u16, 1);
        frame.render_widget(Span::styled(face, self.theme.face()), button);
        self.buttons.push((button, Intent::NewGame));
    }

    /// Hints name cells by row and column. The cursor's own numbers are always there, and stand out.
    fn draw_rulers(&self, frame: &mut Frame, board: Rect, cell_width: u16) {
        let cursor = self.viewport.cursor();
        let style = |line: u32, cursor: u32, crowds: u32| match line.abs_diff(cursor) {
            0 => Some(Style::new().bold()),
            distance if distance <= crowds => None,
            _ => (line == 1 || line.is_multiple_of(RULER_STEP)).then(|| Style::new().dim()),
        };
        let buffer = frame.buffer_mut();
        for (y, row) in (board.y..).zip(self.viewport.rows()) {
            if let Some(style) = style(row, cursor.row(), 0) {
                buffer.set_string(board.x - ROW_RULER_WIDTH, y, format!("{row:>3}"), style);
            }
        }
        for (x, col) in (board.x..)
            .step_by(cell_width.into())
            .zip(self.viewport.cols())
        {
            let number = col.to_string();
            let crowds = u32::from(number.len() >= cell_width.into());
            if let Some(style) = style(col, cursor.col(), crowds) {
                buffer.set_string(x + 2 - number.len() as u16, board.y - 1, number, style);
            }
        }
    }

    fn draw_cells(&self, frame: &mut Frame, board: Rect, cell_width: u16, scene: &Scene) {
        let cursor = self.viewport.cursor();
        let is_chording = matches!((scene.square)(cursor).face, Face::Open(1..));
        let is_held_down = |cell: Cell| {
            let distance =
                (cell.row().abs_diff(cursor.row())).max(cell.col().abs_diff(cursor.col()));
            self.is_pressed && scene.status == Status::Playing && distance <= u32::from(is_chording)
        };
        for (y, row) in (board.y..).zip(self.viewport.rows()) {
            for (x, col) in (board.x..)
                .step_by(cell_width.into())
                .zip(self.viewport.cols())
            {
                let cell = Cell::new(row, col);
                let mut square = (scene.square)(cell);
                if square.face == Face::Hidden && is_held_down(cell) {
                    square = Face::Open(0).into();
                }
                let (text, style) = self.theme.cell(square, cell, cell_width, cell == cursor);
                frame.buffer_mut().set_string(x, y, text, style);
            }
        }
    }

    fn draw_gauge(&self, frame: &mut Frame, area: Rect, gauge: &Gauge) {
        /// The bar keeps its length while the label changes.
        const LABEL_WIDTH: usize = 30;
        let label = format!("{:>LABEL_WIDTH$} ", gauge.label);
        let length = usize::from(area.width).saturating_sub(label.len());
        let filled = ((gauge.share * length as f64).round() as usize).min(length);
        let bar = [
            Span::raw(label),
            Span::styled("━".repeat(filled), self.theme.gauge()),
            Span::styled("─".repeat(length - filled), Style::new().dim()),
        ];
        frame.render_widget(Line::from_iter(bar), area);
    }

    fn draw_remarks(&self, frame: &mut Frame, area: Rect, scene: &Scene) {
        let lines = scene.remarks.iter().map(|remark| {
            let (text, style) = self.theme.remark(remark);
            Line::styled(printable(text), style)
        });
        let remarks = Paragraph::new(lines.collect::<Vec<_>>()).centered();
        frame.render_widget(remarks.wrap(Wrap { trim: true }), area);
    }

    /// Help and the way out, and before them as many of the scene's offers as fit.
    fn draw_key_bar(&mut self, frame: &mut Frame, area: Rect, scene: &Scene, keys: &[Binding]) {
        let button = |&intent: &Intent| {
            let binding = keys.iter().find(|binding| binding.intent == Some(intent))?;
            let label = Span::styled(binding.label, Style::new().bold());
            let line = Line::from_iter([" ".into(), label, format!(" {} ", binding.word).into()]);
            Some((line, intent))
        };
        let offers = scene.offers.iter().chain(&[Intent::Help, Intent::Leave]);
        let mut buttons: Vec<_> = offers.filter_map(button).collect();
        let width_of = |buttons: &[(Line, Intent)]| {
            let widths = buttons.iter().map(|(line, _)| line.width() as u16);
            widths.sum::<u16>()
        };
        while width_of(&buttons) > area.width && buttons.len() > 2 {
            buttons.remove(buttons.len() - 3);
        }
        frame.buffer_mut().set_style(area, self.theme.banner());
        let mut x = middle_of(area, width_of(&buttons), 1).x;
        for (line, intent) in buttons {
            let place = Rect::new(x, area.y, line.width() as u16, 1).intersection(area);
            frame.render_widget(line, place);
            self.buttons.push((place, intent));
            x = place.right();
        }
    }
}

fn draw_help(frame: &mut Frame, bindings: &[Binding]) {
    const LEGEND: &str = "F flag   !F wrong flag   * mine   X fatal mine   ok safe   x proved mine";
    let line = |binding: &Binding| {
        let keys = Span::styled(format!("{:>11}  ", binding.label), Style::new().bold());
        Line::from_iter([keys, binding.help.into()])
    };
    let mut lines: Vec<_> = bindings.iter().map(line).collect();
    lines.extend([Line::default(), Line::from(LEGEND).centered()]);
    let area = middle_of(frame.area(), TEXT_WIDTH, lines.len() as u16 + 2);
    let border = Block::bordered().padding(Padding::horizontal(1));
    let border = border.title(" Keys ").title_bottom(" Any key goes back ");
    // The clock stands still, so nothing of the board may be seen.
    frame.render_widget(Clear, frame.area());
    frame.render_widget(Paragraph::new(lines).block(border), area);
}

/// The middle of `area`, at most as wide and as high as asked.
fn middle_of(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let (left, top) = ((area.width - width) / 2, (area.height - height) / 2);
    Rect::new(area.x + left, area.y + top, width, height)
}
