//! Bakes the pieces from which a helper composes previews.
//!
//! They are cut from real previews: one of the blank board, and one for each state with every cell in that state. Since
//! no state reaches out of its cell, copying them gives the very pixels of any board, in any theme.

mod piece;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use piece::Cutout;
use rayon::prelude::*;

use super::read::Contents;
use super::record;
use super::target::PackLook;
use crate::base::{Color, Diagnostic, Grid, Result};
use crate::engine::manifest::{Filter, RecipeKey, RecipeKind, RecipeRecord, Recipes, StateSetRecord};
use crate::puzzle::{Board, Cell, Houses, Ink, Shape, SudokuGrid, SudokuSave};
use crate::render::draw::{Rect, Scene, Style, rasterize};
use crate::render::picture::View;
use crate::render::picture::cover::{self, Cover};
use crate::render::picture::preview::{self, PreviewOptions};

/// A larger picture is none for a level list, and would swell the manifest.
const LARGEST_SIDE: i32 = 1024;
/// Smaller cells of a card or a reveal take fewer bytes as one piece.
const SMALLEST_CUT_CELL: i32 = 4;

/// All recipes of one look, but for previews that are too large. Those are an error if the target asks for densities.
pub fn bake_all(contents: &Contents, look: PackLook) -> Result<Recipes> {
    let (style, mut wanted) = (look.style(), BTreeMap::new());
    // A level that the game adds has the theme's colours, and is no jigsaw.
    for shape in contents.shapes.iter().filter(|shape| !matches!(shape, Shape::Sudoku(Houses::Jigsaw(_)))) {
        let most_inks = if look.target.shapes.contains(shape) { 1 + style.theme.inks.len() } else { 1 };
        for view in (1..=most_inks.min(Ink::COUNT)).flat_map(|inks| View::blank(shape, inks, style)) {
            if let Shape::Nonogram(..) = shape {
                wanted.insert(RecipeKey { kind: RecipeKind::Card, id: shape.to_string() }, Cow::Owned(view.clone()));
            }
            wanted.insert(RecipeKey::board(&shape.to_string(), &record::palette(&view, style)), Cow::Owned(view));
        }
    }
    let shared = wanted.keys().cloned().collect();
    for level in &contents.levels {
        let view = &level.thumbnails[look.theme];
        let key = RecipeKey::board(&level.record.shape, &record::palette(view, style));
        wanted.entry(key).or_insert(Cow::Borrowed(view));
    }

    let options = &look.preview();
    let baker = Baker { style, options, filter: Filter::of_preview(style, options) };
    let reveals = contents.levels.par_iter().filter_map(|level| {
        let key = RecipeKey { kind: RecipeKind::Reveal, id: level.record.id.clone() };
        Some((key, Cow::Owned(View::Art(level.reveal.as_ref()?.pixels()))))
    });
    let bake = |(key, view): (RecipeKey, Cow<View>)| match baker.bake(key.clone(), &view) {
        // Only some players' screens would show the fault.
        None if !look.target.preview.density.is_empty() => {
            let (density, subject) = (look.density, key.id.split(' ').next().unwrap_or_default());
            let message = format!(
                "at density {density} the preview of `{subject}` is past a helper's limit of {LARGEST_SIDE} pixels"
            );
            Err(Diagnostic::error(message).with_hint("lower the size or the density, or set `pieces = false`"))
        }
        baked => Ok(baked.unwrap_or_default()),
    };
    let baked =
        wanted.into_par_iter().chain(reveals).map(bake).reduce(|| Ok(Recipes::default()), |a, b| Ok(a?.joined(b?)));
    Ok(Recipes { shared, ..baked? })
}

struct Baker<'a> {
    style: &'a Style,
    options: &'a PreviewOptions,
    filter: Filter,
}

impl Baker<'_> {
    /// One recipe with all that it uses, unless the preview is too large. Of a board, only shape and colours count.
    fn bake(&self, key: RecipeKey, view: &View) -> Option<Recipes> {
        let (area, mut size) = (preview::cell_area(view, self.style, self.options).ok()?, view.size());
        let views = if key.kind == RecipeKind::Board { uniform_views(view) } else { vec![view.clone()] };
        let mut pictures = views.iter().map(|view| self.draw(key.kind, view));
        let mut blank = pictures.next()??;
        if key.kind != RecipeKind::Board && area.width() < size.0 as i32 * SMALLEST_CUT_CELL {
            size = (1, 1);
        }

        let (cells, mut shelf) = (cell_areas(area, size), Shelf::default());
        let mut tiles: Vec<_> = cells.iter().map(|&cell| vec![shelf.add(Cutout::whole(&blank, cell))]).collect();
        for picture in pictures {
            let picture = picture?;
            for (tile, &cell) in tiles.iter_mut().zip(&cells) {
                tile.push(shelf.add(Cutout::change(&blank, &picture, cell)));
            }
        }
        // With its middle cleared, one ground serves boards of every colour.
        for y in area.top..area.bottom {
            blank.row_mut(y as usize)[area.left as usize..area.right as usize].fill(Color::TRANSPARENT);
        }
        let ground = shelf.add(Cutout::whole(&blank, Rect::new(0, 0, blank.width() as i32, blank.height() as i32)));

        let (mut baked, ids) = shelf.into_records();
        let (tiles, cells) = spell_tiles(&tiles, &ids, &mut baked);
        let record = RecipeRecord {
            key: key.clone(),
            filter: self.filter,
            ground: ids[ground].clone(),
            x: area.left,
            y: area.top,
            width: area.width(),
            height: area.height(),
            columns: size.0,
            rows: size.1,
            tiles,
            cells,
        };
        baked.recipes.insert(key, record);
        Some(baked)
    }

    fn draw(&self, kind: RecipeKind, view: &View) -> Option<Grid<Color>> {
        let scene = match kind {
            RecipeKind::Card => cover::scene(view, Cover::Unsolved, self.style, self.options),
            RecipeKind::Board | RecipeKind::Reveal => preview::scene_with_digits(view, self.style, self.options),
        };
        let is_small = |scene: &Scene| scene.bounds.width().max(scene.bounds.height()) <= LARGEST_SIDE;
        Some(rasterize(scene.ok().filter(is_small)?).to_pixels())
    }
}

/// The blank board, and then one for each state in the order of a state set.
fn uniform_views(view: &View) -> Vec<View> {
    let (columns, rows) = view.size();
    match view {
        View::Nonogram { palette, .. } => {
            let states = (0..palette.by_state().len() as u8).filter_map(Cell::from_state);
            let boards = states.map(|cell| Board::from_grid(Grid::filled(columns, rows, cell)));
            boards.map(|cells| View::Nonogram { cells, palette: palette.clone() }).collect()
        }
        View::Sudoku { houses, .. } => {
            let all = |digit: u8| SudokuGrid::new(vec![digit; columns * rows]);
            let uniform = |given: u8, digit: u8, marks: u16| View::Sudoku {
                houses: houses.clone(),
                givens: all(given),
                save: SudokuSave::new(all(digit), vec![marks; columns * rows]),
            };
            let digits = 1..=columns as u8;
            let mut views = vec![uniform(0, 0, 0)];
            views.extend(digits.clone().map(|digit| uniform(digit, digit, 0)));
            views.extend(digits.clone().map(|digit| uniform(0, digit, 0)));
            views.extend(digits.map(|digit| uniform(0, 0, 1 << (digit - 1))));
            views
        }
        View::Art(_) => vec![view.clone()],
    }
}

/// Each cell, row by row. Where cells outnumber pixels, a helper takes their mean, and one pixel stands for all.
fn cell_areas(area: Rect, (columns, rows): (usize, usize)) -> Vec<Rect> {
    let (width, height) = (area.width() / columns as i32, area.height() / rows as i32);
    if width == 0 || height == 0 {
        return vec![Rect::new(area.left, area.top, 1, 1)];
    }
    let cell =
        |x: usize, y: usize| Rect::new(area.left + x as i32 * width, area.top + y as i32 * height, width, height);
    Grid::from_fn(columns, rows, cell).values().to_vec()
}

/// A recipe's `tiles` and `cells`, from the numbers of each cell's pieces. It adds the state sets to `baked`.
fn spell_tiles(cells: &[Vec<usize>], ids: &[String], baked: &mut Recipes) -> (String, String) {
    let (mut tiles, mut indexes, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    for pieces in cells {
        let index = *known.entry(pieces).or_insert_with(|| {
            let mut tile = ids[pieces[0]].clone();
            if pieces.len() > 1 {
                let pieces = pieces[1..].iter().map(|&piece| &*ids[piece]).collect::<Vec<_>>().join(" ");
                let id = piece::id_of(&pieces);
                tile += &format!(":{id}");
                baked.state_sets.insert(id.clone(), StateSetRecord { id, pieces });
            }
            tiles.push(tile);
            tiles.len() - 1
        });
        indexes.push(index.to_string());
    }
    (tiles.join(" "), if tiles.len() > 1 { indexes.join(" ") } else { String::new() })
}

/// Numbers the different pieces of a recipe, so that each is encoded once.
#[derive(Default)]
struct Shelf(HashMap<Cutout, usize>);

impl Shelf {
    fn add(&mut self, piece: Cutout) -> usize {
        let next = self.0.len();
        *self.0.entry(piece).or_insert(next)
    }

    /// The pieces, and the id of each by its number.
    fn into_records(self) -> (Recipes, Vec<String>) {
        let (mut baked, mut ids) = (Recipes::default(), vec![String::new(); self.0.len()]);
        for (piece, number) in self.0 {
            let record = piece.record();
            ids[number].clone_from(&record.id);
            baked.pieces.insert(record.id.clone(), record);
        }
        (baked, ids)
    }
}

#[cfg(test)]
mod tests;
