//! A picture as a list of shapes in whole pixels. It says what is drawn, and leaves the painting to others.

use super::{Corner, Face, Figure, Font, Lines, Rect, Rounded, Shadow, Style, Text, Tile};
use crate::base::{Color, Grid, Result, limits};

/// Shapes, each laid over those before it. What falls outside the picture is cut off.
pub struct Scene {
    pub bounds: Rect,
    /// The colour of every pixel before the first shape.
    pub ground: Color,
    /// Each with the area that it takes.
    pub shapes: Vec<(Rect, Shape)>,
    /// The colour that the finished picture is laid on, which shows wherever the picture is translucent.
    pub backdrop: Option<Color>,
    pub font: Font,
}

pub enum Shape {
    Fill(Color),
    /// A rectangle that takes the place of what is under it, even if it is translucent.
    Patch(Color),
    /// Squares of `pitch` pixels that take the place of what is under them.
    Cells {
        pitch: i32,
        colors: Grid<Color>,
    },
    Figure(Figure, Color),
    /// A shadow that is nothing at the edge of its area, and reaches its colour further in.
    Shadow(Shadow, Color),
    /// An image, stretched over its area and multiplied by a tint.
    Image(Tile, Color),
    Text(Box<Text>, Color),
    /// Their area is the whole picture.
    Lines(Box<Lines>),
}

impl Scene {
    /// Refuses a size past the limit, after which every coordinate fits an `i32` with room to spare.
    pub fn new(width: u64, height: u64, ground: Color, style: &Style) -> Result<Self> {
        let (width, height) = limits::check_pixels(width, height)?;
        let bounds = Rect::new(0, 0, width as i32, height as i32);
        Ok(Self { bounds, ground, shapes: Vec::new(), backdrop: None, font: style.font().clone() })
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.shapes.push((area, Shape::Fill(color)));
    }

    pub fn patch(&mut self, area: Rect, color: Color) {
        self.shapes.push((area, Shape::Patch(color)));
    }

    pub fn rounded(&mut self, area: Rect, corner: Corner, color: Color) {
        if corner.radius == 0 {
            self.fill(area, color);
        } else {
            self.figure(area, Figure::Rounded(Rounded::new(area.size(), corner)), color);
        }
    }

    /// A frame just inside `area`. Its sides do not overlap, so a translucent one is even.
    pub fn outline(&mut self, area: Rect, width: i32, corner: Corner, color: Color) {
        if corner.radius > 0 {
            return self.figure(area, Figure::Frame(Rounded::new(area.size(), corner), width), color);
        }
        let hole = area.inset(width);
        self.fill(Rect { bottom: hole.top, ..area }, color);
        self.fill(Rect { top: hole.bottom, ..area }, color);
        self.fill(Rect { left: area.left, right: hole.left, ..hole }, color);
        self.fill(Rect { left: hole.right, right: area.right, ..hole }, color);
    }

    pub fn cells(&mut self, left: i32, top: i32, pitch: i32, colors: Grid<Color>) {
        let area = Rect::new(left, top, colors.width() as i32 * pitch, colors.height() as i32 * pitch);
        self.shapes.push((area, Shape::Cells { pitch, colors }));
    }

    /// A figure that is centred in `area`.
    pub fn figure(&mut self, area: Rect, figure: Figure, color: Color) {
        self.shapes.push((area.centered(figure.size()), Shape::Figure(figure, color)));
    }

    /// One of the font's [`DIGITS`](super::DIGITS), centred in `area`.
    pub fn digit(&mut self, area: Rect, digit: u8, face: Face, color: Color) {
        self.figure(area, Figure::Number(face.digit(digit, &self.font)), color);
    }

    pub fn image(&mut self, area: Rect, tile: &Tile, tint: Color) {
        self.shapes.push((area, Shape::Image(tile.clone(), tint)));
    }

    pub fn text(&mut self, left: i32, top: i32, text: Text, color: Color) {
        let area = Rect::new(left, top, text.width, text.height);
        self.shapes.push((area, Shape::Text(Box::new(text), color)));
    }

    pub fn lines(&mut self, lines: Lines) {
        self.shapes.push((self.bounds, Shape::Lines(Box::new(lines))));
    }
}
