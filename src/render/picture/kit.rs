//! The pieces that a game builds its play screen from, drawn as boards draw them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::card::Card;
use super::field::Field;
use super::tile::{self, CLUE_DIGIT_PERCENT, Hand, SUDOKU_DIGIT_PERCENT, TilePainter};
use crate::base::{Color, Density, Diagnostic, Result};
use crate::puzzle::{Houses, Ink};
use crate::render::draw::{DIGITS, Face, Measures, Rect, Scene, Style};

const USUAL_CELL: u32 = 48;
const CELLS: std::ops::RangeInclusive<u32> = 8..=512;

/// Tiles, frames, a card and digits, for a game's play screen.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", default, deny_unknown_fields)]
pub struct KitOptions {
    /// Pixels from one cell to the next, at density 1 [default: 48]
    pub cell: Option<u32>,
    /// Draw at each of these multiples of that size, such as [1, 1.5, 2] [default: those of previews]
    pub density: Vec<Density>,
    /// Whether each digit has a picture of its own, besides its place in a bitmap font [default: true]
    pub single_digits: Option<bool>,
}

impl KitOptions {
    pub fn check(&self) -> Result<()> {
        Density::each_once(&self.density).into_iter().try_for_each(|density| self.cell_at(density).map(drop))
    }

    fn cell_at(&self, density: Density) -> Result<i32> {
        let cell = (f64::from(self.cell.unwrap_or(USUAL_CELL)) * density.factor()).round() as u32;
        if CELLS.contains(&cell) {
            return Ok(cell as i32);
        }
        let range = format!("they can have from {} to {}", CELLS.start(), CELLS.end());
        Err(Diagnostic::error(format!("at density {density} cells would have {cell} pixels, and {range}")))
    }
}

pub struct KitPiece {
    /// Such as `filled` or `given_7`.
    pub name: String,
    pub scene: Scene,
    pub usage: Usage,
}

/// What a game must know of a piece besides its pixels.
#[derive(Clone, Debug)]
pub enum Usage {
    Whole,
    /// It stretches between its borders. It reaches `outset` pixels past each side of what it frames.
    NineSlice {
        border: i32,
        outset: i32,
    },
    /// A bitmap font: its glyphs from left to right, each with its width.
    Font {
        glyphs: Vec<(char, i32)>,
        baseline: i32,
    },
}

/// The game that a kit is for.
#[derive(Clone, Copy)]
pub struct KitGame {
    /// Whether its engine blends in linear light, and so would give translucent pieces other colours than boards have.
    pub blends_linearly: bool,
    pub has_nonograms: bool,
    /// The highest digit that gets pictures of its own, if there is any sudoku.
    pub sudoku_side: Option<usize>,
}

/// The kit at one density.
pub fn pieces(style: &Style, options: &KitOptions, density: Density, game: KitGame) -> Result<Vec<KitPiece>> {
    let measures = style.measures(options.cell_at(density)?, true);
    let mut kit = Kit { style, measures, blends_linearly: game.blends_linearly, pieces: Vec::new() };
    kit.add_cells()?;
    kit.add_layers()?;
    kit.add_nine_slices()?;
    kit.add_digits(game.sudoku_side.unwrap_or(Houses::CLASSIC.side()), options.single_digits.unwrap_or(true))?;
    kit.pieces.retain(|piece| match piece.name.split('_').next().unwrap_or_default() {
        "filled" | "crossed" | "ink" | "cross" | "band" | "chip" | "clue" | "done" | "white" | "symbol" => {
            game.has_nonograms
        }
        "given" | "entered" | "wrong" | "note" | "conflict" => game.sudoku_side.is_some(),
        _ => true,
    });
    Ok(kit.pieces)
}

struct Kit<'a> {
    style: &'a Style,
    measures: Measures,
    blends_linearly: bool,
    pieces: Vec<KitPiece>,
}

impl<'a> Kit<'a> {
    /// A whole cell in each state, with its share of gaps and thin lines. Side by side they make a board.
    fn add_cells(&mut self) -> Result<()> {
        let (style, tiles) = (self.style, self.tiles());
        let theme = &style.theme;
        for name in ["empty", "shaded", "filled", "crossed", "given", "entered"] {
            let mut scene = self.canvas(self.measures.cell, self.measures.cell, theme.empty)?;
            tiles.empty(&mut scene, 0, 0, name == "shaded");
            match name {
                "filled" => tiles.fill(&mut scene, 0, 0, theme.filled),
                "crossed" => tiles.cross(&mut scene, 0, 0, theme.crossed),
                "given" => tiles.under_digit(&mut scene, 0, 0, Hand::Given),
                "entered" => tiles.under_digit(&mut scene, 0, 0, Hand::Entered),
                _ => {}
            }
            let (thin_lines, unlimited) =
                (Measures { thick: 0, ..self.measures }, scene.bounds.inset(-self.measures.cell));
            Field::of_one_cell(thin_lines).rule(&mut scene, unlimited, None, false, style);
            self.add(name, scene, Usage::Whole);
        }
        Ok(())
    }

    /// What is laid over an empty cell.
    fn add_layers(&mut self) -> Result<()> {
        let (style, tiles) = (self.style, self.tiles());
        type Paint<'a> = fn(&TilePainter<'a>, &mut Scene, usize, usize, Color);
        let layers: [(&str, Paint, Color); 4] = [
            ("ink", TilePainter::fill, Color::WHITE),
            ("cross", TilePainter::cross, style.theme.crossed),
            ("cross_wrong", TilePainter::cross, style.theme.conflict),
            ("conflict", TilePainter::tint, self.on_cell(style.conflict_tint())),
        ];
        for (name, paint, color) in layers {
            let mut scene = self.canvas(self.measures.cell, self.measures.cell, color)?;
            paint(&tiles, &mut scene, 0, 0, color);
            self.add(name, scene, Usage::Whole);
        }
        for ink in Ink::all() {
            let Some(symbol) = style.symbol(ink, self.measures) else { break };
            let mut scene = self.canvas(self.measures.cell, self.measures.cell, Color::WHITE)?;
            scene.figure(tiles.field.face(0, 0), symbol, Color::WHITE);
            self.add(&format!("symbol_{}", ink.index() + 1), scene, Usage::Whole);
        }
        Ok(())
    }

    fn add_nine_slices(&mut self) -> Result<()> {
        let (style, measures) = (self.style, self.measures);
        // Between the borders lies at least one pixel, even of a cell that is a circle.
        let cells_for = |border: i32| 2 * border / measures.cell + 1;
        let border = (measures.cell - measures.face() + 1) / 2 + measures.corner.radius.max(1);
        let side = cells_for(border) * measures.cell;
        for (name, color) in [("highlight", style.hover_tint()), ("band", self.band()), ("chip", Color::WHITE)] {
            let mut scene = self.canvas(side, side, color)?;
            scene.rounded(self.tiles().field.faces(scene.bounds), measures.corner, color);
            self.add(name, scene, Usage::NineSlice { border, outset: 0 });
        }

        let outset = (measures.frame() + 1) / 2;
        let border = outset + border + measures.frame();
        let side = cells_for(border - outset) * measures.cell + 2 * outset;
        let (mut scene, tiles) = (self.canvas(side, side, style.theme.highlight)?, self.tiles());
        let cells = scene.bounds.inset(outset);
        scene.rounded(tiles.field.faces(cells), measures.corner, style.selection_tint());
        tiles.frame(&mut scene, cells, style.theme.highlight);
        self.add("selection", scene, Usage::NineSlice { border, outset });

        let card = Card::in_color(style.ground(), measures.cell, style);
        let (border, outset) = card.slices();
        let side = (2 * border + measures.cell / 4) as u64;
        let mut scene = Card::canvas(Some(card), side, side, style.ground(), None, style)?;
        let body = scene.bounds.inset(outset);
        card.draw(&mut scene, card.around(body));
        self.add("card", scene, Usage::NineSlice { border, outset });
        Ok(())
    }

    fn add_digits(&mut self, sudoku_side: usize, has_singles: bool) -> Result<()> {
        let (style, measures, theme) = (self.style, self.measures, &self.style.theme);
        let [large, clue] = [SUDOKU_DIGIT_PERCENT, CLUE_DIGIT_PERCENT]
            .map(|it| tile::digit_face(measures, it, tile::LEAST_DIGIT_HEIGHT, style));
        let (note_side, note) = tile::note_size(measures, sudoku_side, style);
        let done = if self.blends_linearly { style.dim_clue().over(self.band()) } else { style.dim_clue() };
        let in_cells = [("given", theme.given), ("entered", theme.entered), ("wrong", theme.conflict)];
        let in_clues = [("clue", theme.clue), ("done", done), ("white", Color::WHITE)];
        let note_color = self.on_cell(style.note());
        for (role, color) in in_cells {
            self.add_font(role, large, color)?;
        }
        self.add_font("note", note, note_color)?;
        for (role, color) in in_clues {
            self.add_font(role, clue, color)?;
        }
        if !has_singles {
            return Ok(());
        }
        let (cell, slot) = (self.tiles().field, Rect::new(0, 0, note_side, note_side));
        for digit in 1..=sudoku_side as u8 {
            for (role, color) in in_cells {
                self.add_digit(role, digit, large, color, cell.cell_area(0, 0), cell.face(0, 0))?;
            }
            self.add_digit("note", digit, note, note_color, slot, slot)?;
        }
        for digit in 0..10 {
            let slot = Rect::new(0, 0, self.glyph_width(clue, digit), line_height(clue));
            for (role, color) in in_clues {
                self.add_digit(role, digit, clue, color, slot, slot)?;
            }
        }
        Ok(())
    }

    /// A colour that lies on an empty cell. What a studio's tile has there is not known.
    fn on_cell(&self, color: Color) -> Color {
        if self.blends_linearly && self.style.look().tiles.is_empty() {
            color.over(self.style.theme.empty)
        } else {
            color
        }
    }

    fn band(&self) -> Color {
        if self.blends_linearly { self.style.band().over(self.style.ground()) } else { self.style.band() }
    }

    fn add_digit(
        &mut self,
        role: &str,
        digit: u8,
        face: Face,
        color: Color,
        picture: Rect,
        centered_in: Rect,
    ) -> Result<()> {
        let mut scene = self.canvas(picture.width(), picture.height(), color)?;
        scene.digit(centered_in, digit, face, color);
        self.add(&format!("{role}_{}", &DIGITS[digit.into()..=digit.into()]), scene, Usage::Whole);
        Ok(())
    }

    fn add_font(&mut self, role: &str, face: Face, color: Color) -> Result<()> {
        let mut glyphs: Vec<_> =
            DIGITS.chars().zip(0..).map(|(symbol, digit)| (symbol, self.glyph_width(face, digit))).collect();
        glyphs.push((' ', face.height() * 2 / 3));
        let height = line_height(face);
        let mut scene = self.canvas(glyphs.iter().map(|(_, width)| width).sum(), height, color)?;
        let mut left = 0;
        for (digit, &(_, width)) in (0..DIGITS.len() as u8).zip(&glyphs) {
            scene.digit(Rect::new(left, 0, width, height), digit, face, color);
            left += width;
        }
        self.add(&format!("{role}_font"), scene, Usage::Font { glyphs, baseline: (height + face.height()) / 2 });
        Ok(())
    }

    /// With half the room between two digits on each side, which also keeps a filter from reaching the next.
    fn glyph_width(&self, face: Face, digit: u8) -> i32 {
        let font = self.style.font();
        face.digit(digit, font).size().0 + (face.gap(font) + 1) / 2 * 2
    }

    fn tiles(&self) -> TilePainter<'a> {
        TilePainter { field: Field::of_one_cell(self.measures), style: self.style }
    }

    /// Clear pixels keep the piece's colour, so that a linear filter leaves no dark fringe.
    fn canvas(&self, width: i32, height: i32, color: Color) -> Result<Scene> {
        Scene::new(width as u64, height as u64, color.with_alpha(0), self.style)
    }

    fn add(&mut self, name: &str, scene: Scene, usage: Usage) {
        self.pieces.push(KitPiece { name: name.to_owned(), scene, usage });
    }
}

fn line_height(face: Face) -> i32 {
    face.height() + 2 * (face.height() / 5).max(1)
}
