//! What every board has, and how large each part is: a field on a ground or a card, a title, and the tints on cells.

use super::options::{LEAST_CELL, Spot};
use super::{BoardOptions, poster};
use crate::base::{Color, Diagnostic, Grid, Result, Size, limits};
use crate::puzzle::Line;
use crate::puzzle::solve::hint::{Hint, MISTAKE};
use crate::render::draw::{Align, Face, Measures, Rect, Scene, Style, Text, TextRoom};
use crate::render::picture::View;
use crate::render::picture::card::Card;
use crate::render::picture::field::Field;
use crate::render::picture::reveal;
use crate::render::picture::tile::{self, LEAST_DIGIT_HEIGHT};

/// A board in the making.
pub struct Frame<'a> {
    pub scene: Scene,
    pub field: Field,
    /// The field, and the clues to its left and above it.
    pub content: Rect,
    /// A reveal that has no place beside the board, and so takes that of the cells.
    reveal: Option<&'a Grid<Color>>,
    brief: Brief<'a>,
}

impl<'a> Frame<'a> {
    pub fn new(mut plan: BoardPlan, brief: Brief<'a>) -> Result<Self> {
        let Brief { view, style, options, .. } = brief;
        let (own_width, own_height) = limits::check_pixels(plan.width, plan.height)?;
        let (width, height) = options.size.map_or((own_width, own_height), |size| (size.width, size.height));
        let mut scene =
            Card::canvas(plan.card, width.into(), height.into(), style.theme.empty, options.background, style)?;
        let (mut area, mut reveal) = (scene.bounds.centered((own_width as i32, own_height as i32)), brief.reveal);
        if let Some((board, panel)) = plan.poster {
            let background = options.background.filter(|color| color.alpha() == u8::MAX);
            // What is behind a clear background is unknown, so there one card carries all.
            if let (Some(card), None) = (plan.card, background) {
                card.draw(&mut scene, board.joined(panel.inset(-(plan.margin as i32))));
                plan.card = None;
                area = card.body(board);
            } else {
                area = board;
            }
            let color = background.map_or(style.theme.clue, |background| style.theme.clue.legible_on(background));
            let (title, reveal) = (
                brief.title.map(|title| (title, color)),
                reveal.take_if(|_| !brief.is_in_replay).map(|it| (it, plan.card)),
            );
            poster::draw(&mut scene, panel, title, reveal, style)?;
        }
        if let Some(card) = plan.card {
            area = card.draw(&mut scene, area);
        }
        let mut content = area.inset(plan.margin as i32);
        if let Some(title) = plan.title {
            scene.text(content.left, content.top, title, style.theme.clue);
            content.top += plan.title_room as i32;
        }
        let measures = plan.metrics.measures;
        let [left, top] = plan.gutters.map(|gutter| gutter as i32 + measures.border() / 2);
        let field = Field::new(view, content.left + left, content.top + top, measures);
        Ok(Self { scene, field, content, reveal, brief })
    }

    /// Whether there is a reveal to draw in place of the cells.
    pub fn draw_reveal(&mut self) -> bool {
        let area = self.field.whole_area();
        self.reveal.inspect(|pixels| reveal::draw(&mut self.scene, area, pixels, self.brief.style)).is_some()
    }

    pub fn rule(&mut self) {
        let bounds = self.scene.bounds;
        self.field.rule(&mut self.scene, bounds, self.brief.view.houses(), false, self.brief.style);
    }

    /// Tints the hovered row and column, the selection and a hint's cells. Digits drawn afterwards stay clear.
    pub fn tint(&mut self) {
        let Brief { style, options, hint, .. } = self.brief;
        if let Some(Spot { x, y }) = options.highlight {
            self.tint_line(Line::Row(y), style.hover_tint());
            self.tint_line(Line::Column(x), style.hover_tint());
        }
        if let Some(selection) = options.select {
            self.tint_area(self.field.area(selection.columns(), selection.rows()), style.selection_tint());
        }
        let Some(&Hint { x, y, reason, ref cells, .. }) = hint else { return };
        match reason {
            "row" => self.tint_line(Line::Row(y), style.hint_tint()),
            "column" => self.tint_line(Line::Column(x), style.hint_tint()),
            _ => {
                let color = if reason == MISTAKE { style.mark_tint() } else { style.hint_tint() };
                for cell in cells {
                    self.tint_area(self.field.cell_area(cell % self.field.columns, cell / self.field.columns), color);
                }
            }
        }
    }

    /// With its clue.
    fn tint_line(&mut self, line: Line, color: Color) {
        let (field, mut whole) = (self.field, self.content);
        if field.measures.is_shaped {
            let faces = field.faces(field.whole_area());
            let has_clues = field.left - whole.left > field.measures.border();
            whole = if has_clues { Rect { right: faces.right, bottom: faces.bottom, ..whole } } else { faces };
        }
        let strip = match line {
            Line::Row(y) => {
                let cell = self.tinted(field.cell_area(0, y));
                Rect { top: cell.top, bottom: cell.bottom, ..whole }
            }
            Line::Column(x) => {
                let cell = self.tinted(field.cell_area(x, 0));
                Rect { left: cell.left, right: cell.right, ..whole }
            }
        };
        self.scene.rounded(strip, field.measures.corner, color);
    }

    fn tint_area(&mut self, cells: Rect, color: Color) {
        self.scene.rounded(self.tinted(cells), self.field.measures.corner, color);
    }

    /// What a tint covers of some cells.
    fn tinted(&self, cells: Rect) -> Rect {
        if self.field.measures.is_shaped { self.field.faces(cells) } else { cells }
    }
}

/// What a board is to show, and how.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub view: &'a View,
    pub title: Option<&'a str>,
    pub reveal: Option<&'a Grid<Color>>,
    pub is_in_replay: bool,
    pub style: &'a Style,
    pub options: &'a BoardOptions,
    pub hint: Option<&'a Hint>,
}

impl Brief<'_> {
    /// A hint for a cell that is still empty, and so has room to show its value.
    pub fn advice(&self) -> Option<&Hint> {
        self.hint.filter(|hint| hint.reason != MISTAKE)
    }
}

/// The sizes that follow from that of a cell.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub measures: Measures,
    pub face: Face,
}

/// A board's parts, from the inside out.
pub struct BoardPlan {
    pub metrics: Metrics,
    /// The room for clues to the left of the border and above it.
    pub gutters: [u64; 2],
    pub title: Option<Text>,
    /// What the title adds to the height.
    pub title_room: u64,
    pub margin: u64,
    pub card: Option<Card>,
    /// The size of the whole board, with its margin and its card.
    pub width: u64,
    pub height: u64,
    /// On a tall or wide canvas, the place of the board, and the room for its title and its reveal.
    pub poster: Option<(Rect, Rect)>,
}

impl BoardPlan {
    /// Digits take `digit_percent` of a cell's height, unless the options give a font size.
    pub fn new(
        brief: Brief,
        default_cell: u32,
        digit_percent: i32,
        gutters: impl Fn(Metrics) -> [u64; 2],
    ) -> Result<Self> {
        let at = |cell: u32, title| {
            let metrics = Metrics::new(brief, cell, digit_percent)?;
            Self::of(Brief { title, ..brief }, metrics, gutters(metrics))
        };
        let (cell, title) = (brief.options.cell, brief.title);
        let Some(canvas) = brief.options.size else { return at(cell.unwrap_or(default_cell), title) };
        let largest =
            |room, title| at(cell.unwrap_or_else(|| largest_cell(brief, room, |cell| at(cell, title))), title);
        let mut plan = largest(canvas, title)?;
        if title.is_some() || brief.reveal.is_some() && !brief.is_in_replay {
            let beside = poster::room_for_board(canvas).and_then(|room| largest(room, None).ok());
            if let Some(beside) = beside.filter(|it| it.fits(canvas, 0)) {
                let poster = poster::split(canvas, (beside.width as i32, beside.height as i32));
                plan = if poster.is_some() { Self { poster, ..beside } } else { plan };
            }
        }
        if plan.fits(canvas, 0) {
            return Ok(plan);
        }
        let (Self { width, height, .. }, cell) = (&plan, plan.metrics.measures.cell);
        let message = format!("with cells of {cell} pixels the board is {width}x{height}, which does not fit {canvas}");
        Err(Diagnostic::error(message)
            .with_hint("raise --size, or use `thumbgen render --size` for a picture without clues"))
    }

    fn of(Brief { view, title, style, options, .. }: Brief, metrics: Metrics, gutters: [u64; 2]) -> Result<Self> {
        let (cell, (columns, rows)) = (metrics.measures.cell, view.size());
        let length = |gutter: u64, cells: usize| gutter + metrics.measures.border() as u64 + cells as u64 * cell as u64;
        let (width, height) = (length(gutters[0], columns), length(gutters[1], rows));
        let card = Card::new(cell, style);
        let margin = options.margin.map_or(Card::margin(card, cell) as u64, u64::from);

        let (mut fitted, mut title_room) = (None, 0);
        if let Some(title) = title {
            const WIDTH_IN_LETTER_HEIGHTS: i32 = 22;
            let width = width.min(limits::MAX_PIXELS.into()) as i32;
            let letter_height = (width / WIDTH_IN_LETTER_HEIGHTS).max(cell / 2).max(LEAST_DIGIT_HEIGHT);
            let room = TextRoom { width, letter_height, most_lines: 3, align: Align::Center };
            let text = Text::fit(title, room, style.font())?;
            (title_room, fitted) = ((text.height + letter_height / 2) as u64, Some(text));
        }
        let around = 2 * margin + card.map_or(0, Card::spread) as u64;
        let (width, height) = (width + around, height + title_room + around);
        Ok(Self { metrics, gutters, title: fitted, title_room, margin, card, width, height, poster: None })
    }

    fn fits(&self, canvas: Size, air: u32) -> bool {
        let air = 2 * u64::from(air);
        self.width + air <= canvas.width.into() && self.height + air <= canvas.height.into()
    }
}

/// The least cell size if none fits.
fn largest_cell(brief: Brief, canvas: Size, plan_at: impl Fn(u32) -> Result<BoardPlan>) -> u32 {
    // A card that touched the canvas would look cut off.
    let air = if brief.style.look().card.is_some() { canvas.width.min(canvas.height) / 32 } else { 0 };
    let (columns, rows) = brief.view.size();
    let sizes: Vec<u32> = (LEAST_CELL..=(canvas.width / columns as u32).min(canvas.height / rows as u32)).collect();
    // A size that is refused is too small for the font, so the answer lies above it.
    let fitting = sizes.partition_point(|&cell| plan_at(cell).map_or(true, |plan| plan.fits(canvas, air)));
    sizes[..fitting].last().copied().unwrap_or(LEAST_CELL)
}

impl Metrics {
    fn new(Brief { view, style, options, .. }: Brief, cell: u32, digit_percent: i32) -> Result<Self> {
        // Before any digit is drawn at this size. The clues and margins can only add to it.
        let (columns, rows) = view.size();
        limits::check_pixels(columns as u64 * u64::from(cell), rows as u64 * u64::from(cell))?;
        let measures = style.measures(cell as i32, true);
        let mut face = tile::digit_face(measures, digit_percent, LEAST_DIGIT_HEIGHT, style);
        if let Some(size) = options.font_size {
            let (height, room) = (style.font().digit_height(size), measures.face());
            if height > room as u64 {
                return Err(Diagnostic::error(format!("a font size of {size} does not fit cells of {cell} pixels"))
                    .with_hint("lower --font-size, or raise --cell"));
            } else if face != Face::Bitmap {
                face = Face::of_height(height as i32, room, style.font());
            }
        }
        Ok(Self { measures, face })
    }
}
