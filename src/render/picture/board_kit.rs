//! A theme as the ready boards of Godot and the web need it.
//!
//! Those boards draw shapes, so that they are sharp at any size. Every length and shade that follows from the theme
//! alone is worked out here, by the code that draws `thumbgen board`, so that they need no copy of those rules.

use serde_json::{Map, Value, json};

use super::card::Card;
use super::tile::{self, CLUE_DIGIT_PERCENT, SUDOKU_DIGIT_PERCENT};
use crate::base::Color;
use crate::puzzle::Ink;
use crate::render::draw::{DIGITS, Face, Figure, Style, path_data};

/// The pixels from one cell to the next.
const LEAST_CELL: i32 = 12;
const LARGEST_CELL: i32 = 512;
/// The height at which outlines are written, in whole numbers.
const GLYPH_HEIGHT: i32 = 1000;

pub fn describe(theme: &str, style: &Style) -> Value {
    let style = &style.for_board(None);
    let (look, tiles) = (style.look(), &style.look().tiles);
    let has_tile = [
        ("empty", &tiles.empty),
        ("shaded", &tiles.empty),
        ("ink", &tiles.filled),
        ("cross", &tiles.crossed),
        ("given", &tiles.given),
        ("entered", &tiles.entered),
    ];
    json!({
        "theme": theme,
        "isShaped": look.shapes_cells(),
        "isPlain": look.is_plain(),
        "tiles": Vec::from_iter(has_tile.iter().filter(|(_, tile)| tile.is_some()).map(|(piece, _)| piece)),
        "tintsTile": tiles.tint,
        "colors": colors(style),
        "sizes": sizes(style),
        "digitRows": style.font().digit_rows().unwrap_or(0),
        "digits": glyphs(Face::Outline { height: GLYPH_HEIGHT, percent_wide: 100 }, style),
        "smallDigits": glyphs(Face::Bitmap, style),
        "symbols": symbols(style),
    })
}

fn colors(style: &Style) -> Map<String, Value> {
    let (theme, look) = (&style.theme, style.look());
    let optional =
        [("card", look.card), ("cardBorder", look.card_border), ("shadow", look.shadow), ("shade", look.shade)];
    let colors = [
        ("empty", theme.empty),
        ("shadedPaper", style.shaded_paper()),
        ("floor", style.floor()),
        ("crossed", theme.crossed),
        ("lip", style.lip()),
        ("thin", style.thin_line(false)),
        ("faint", style.thin_line(true)),
        ("thick", style.thick_line()),
        ("wall", style.wall()),
        ("diagonal", style.diagonal_line()),
        ("band", style.band()),
        ("clue", theme.clue),
        ("done", style.dim_clue()),
        ("given", theme.given),
        ("entered", theme.entered),
        ("note", style.muted()),
        ("conflict", theme.conflict),
        ("conflictTint", style.conflict_tint()),
        ("mistakeTint", style.mark_tint()),
        ("highlight", theme.highlight),
        ("hoverTint", style.hover_tint()),
        ("selectionTint", style.selection_tint()),
        ("hintTint", style.hint_tint()),
    ];
    let optional = optional.map(|(name, color)| (name, color.unwrap_or(Color::TRANSPARENT)));
    colors.into_iter().chain(optional).map(|(name, color)| (name.to_owned(), color.to_string().into())).collect()
}

/// A table with the names of the lengths in its first row, and a row for each size of cell. Large sizes are about 3%
/// apart.
fn sizes(style: &Style) -> Vec<String> {
    let cells = std::iter::successors(Some(LEAST_CELL), |cell| Some(cell + (cell / 32).max(1)));
    let row = |cell| lengths(cell, style).map(|(_, length)| length.to_string()).join(" ");
    let names = lengths(LEAST_CELL, style).map(|(name, _)| name).join(" ");
    [names].into_iter().chain(cells.take_while(|&cell| cell <= LARGEST_CELL).map(row)).collect()
}

fn lengths(cell: i32, style: &Style) -> [(&'static str, i32); 26] {
    let (measures, card) = (style.measures(cell, true), Card::new(cell, style));
    let Figure::Cross { side, tenths, dot } = style.cross_figure(measures) else { unreachable!("it is a cross") };
    let height = |percent| tile::digit_face(measures, percent, tile::LEAST_DIGIT_HEIGHT, style).height();
    let note_height = |digits| tile::note_size(measures, digits, style).1.height();
    let of_card = |length: fn(Card) -> i32| card.map_or(0, length);
    [
        ("cell", cell),
        ("face", measures.face()),
        ("gap", measures.gap),
        ("thin", measures.thin),
        ("thick", measures.thick),
        ("border", measures.border()),
        ("frame", measures.frame()),
        ("rim", measures.rim()),
        ("symbol", style.symbol_side(measures)),
        ("radius", measures.corner.radius),
        ("step", measures.corner.step),
        ("bevel", measures.bevel),
        ("dot", style.dot(cell)),
        ("cross", side),
        ("crossTenths", tenths),
        ("crossDot", dot),
        ("clue", height(CLUE_DIGIT_PERCENT)),
        ("digit", height(SUDOKU_DIGIT_PERCENT)),
        ("note2", note_height(4)),
        ("note3", note_height(9)),
        ("note4", note_height(16)),
        ("margin", Card::margin(card, cell)),
        ("cardRadius", of_card(|card| card.corner.radius)),
        ("cardBorder", of_card(|card| card.border.map_or(0, |(width, _)| width))),
        ("blur", of_card(|card| card.blur)),
        ("drop", of_card(|card| card.drop)),
    ]
}

/// Each digit's ink as an SVG path, with its size and its exact proportion.
fn glyphs(face: Face, style: &Style) -> Vec<Value> {
    let glyph = |digit| {
        let figure = Figure::Number(face.digit(digit, style.font()));
        let path = path_data(&figure.outline(style.font()), f32::round);
        let (width, height) = figure.size();
        json!({ "width": width, "height": height, "aspect": face.aspect(digit.into(), style.font()), "path": path })
    };
    (0..DIGITS.len() as u8).map(glyph).collect()
}

/// Each ink's symbol as an SVG path, if the theme has them.
fn symbols(style: &Style) -> Vec<Value> {
    let (side, look) = (GLYPH_HEIGHT, style.look());
    let glyph = |ink| {
        let outline = Figure::Symbol { ink, side, is_pixel_art: look.pixel_art }.outline(style.font());
        json!({ "width": side, "height": side, "aspect": 1, "path": path_data(&outline, f32::round) })
    };
    Ink::all().filter(|_| look.symbols).map(glyph).collect()
}
