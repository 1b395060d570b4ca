//! Follows recipes as a helper does, and compares the result with the preview that is drawn directly.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use fastrand::Rng;

use super::*;
use crate::base::Size;
use crate::engine::manifest::PieceRecord;
use crate::puzzle::{BoxSize, OwnColors};
use crate::render::draw::{Crosses, Palette, Theme};

fn paste(picture: &mut Grid<Color>, piece: &PieceRecord, left: i32, top: i32) {
    let (mut runs, mut pixels) = (BASE64_STANDARD.decode(&piece.pixels).unwrap().into_iter(), Vec::new());
    while let Some(start) = runs.next() {
        let color = (start < 128).then(|| Color::from_rgba([(); 4].map(|()| runs.next().unwrap())));
        for _ in 0..=start % 128 {
            pixels.push(color.unwrap_or_else(|| pixels[pixels.len() - piece.width as usize]));
        }
    }
    assert_eq!(pixels.len() as i32, piece.width * piece.height);
    for (at, color) in (0..).zip(pixels) {
        picture[((left + piece.x + at % piece.width) as usize, (top + piece.y + at / piece.width) as usize)] = color;
    }
}

/// The indexes in a state set of what a cell shows.
fn states(view: &View, cell: usize) -> Vec<usize> {
    match view {
        View::Nonogram { cells, .. } => usize::from(cells.cells()[cell].state()).checked_sub(1).into_iter().collect(),
        View::Sudoku { givens, save, .. } => match (givens.digits()[cell], usize::from(save.digits().digits()[cell])) {
            (_, 0) => {
                (0..16).filter(|bit| save.marks(cell) >> bit & 1 == 1).map(|bit| 2 * givens.side() + bit).collect()
            }
            (0, digit) => vec![givens.side() + digit - 1],
            (_, digit) => vec![digit - 1],
        },
        View::Art(_) => Vec::new(),
    }
}

fn compose(baked: &Recipes, view: &View) -> Grid<Color> {
    let recipe = baked.recipes.values().next().unwrap();
    let ground = &baked.pieces[&recipe.ground];
    let mut picture = Grid::filled(ground.width as usize, ground.height as usize, Color::BLACK);
    paste(&mut picture, ground, 0, 0);
    let (tiles, indexes): (Vec<_>, Vec<_>) = (recipe.tiles.split(' ').collect(), recipe.cells.split(' ').collect());
    let area = Rect::new(recipe.x, recipe.y, recipe.width, recipe.height);
    for (cell, place) in cell_areas(area, (recipe.columns, recipe.rows)).into_iter().enumerate() {
        let tile = tiles[if tiles.len() > 1 { indexes[cell].parse().unwrap() } else { 0 }];
        let (blank, set) = tile.split_once(':').unwrap_or((tile, ""));
        paste(&mut picture, &baked.pieces[blank], place.left, place.top);
        let Some(set) = baked.state_sets.get(set) else { continue };
        for state in states(view, cell) {
            paste(&mut picture, &baked.pieces[set.pieces.split(' ').nth(state).unwrap()], place.left, place.top);
        }
    }
    picture
}

fn nonogram(style: &Style, rng: &mut Rng) -> View {
    let colors = OwnColors::new(vec![Color::hex(0xd04020), Color::rgba(0, 90, 200, 140)], Some(Color::hex(0xffeecc)));
    let cells = Grid::from_fn(rng.usize(1..14), rng.usize(1..14), |_, _| Cell::from_state(rng.u8(..4)).unwrap());
    View::Nonogram { cells: Board::from_grid(cells), palette: Palette::new(&colors, 2, style).unwrap() }
}

fn sudoku(houses: Houses, rng: &mut Rng) -> View {
    let (side, cells) = (houses.side() as u8, 0..houses.cell_count());
    let digits: Vec<_> = cells.clone().map(|_| if rng.bool() { 0 } else { rng.u8(1..=side) }).collect();
    let givens: Vec<_> = digits.iter().map(|&digit| if rng.bool() { 0 } else { digit }).collect();
    let save = SudokuSave::new(SudokuGrid::new(digits), cells.map(|_| rng.u16(..) >> (16 - side)).collect());
    View::Sudoku { houses, givens: SudokuGrid::new(givens), save }
}

#[test]
fn copied_pieces_give_the_pixels_of_the_preview() {
    let mut rng = Rng::with_seed(1);
    let shapes = [Houses::Diagonal("3x2".parse().unwrap()), Houses::Jigsaw("1112312233423444".parse().unwrap())];
    for (round, theme) in ["classic", "dark", "paper", "mask", "soft", "soft-dark", "pixel"].into_iter().enumerate() {
        let style = &Style::new(Theme::named(theme).unwrap(), Crosses::Show);
        let size = Some(Size { width: rng.u32(48..140), height: rng.u32(48..140) });
        let background = (round % 3 == 2).then_some(Color::rgba(9, 200, 9, 100));
        let options = &PreviewOptions { size, grid: round % 2 == 1, background, ..PreviewOptions::default() };
        let art = Grid::from_fn(rng.usize(1..40), 9, |_, _| Color::rgba(rng.u8(..), 7, 7, rng.u8(..4) * 85));
        for (kind, view) in [
            (RecipeKind::Board, nonogram(style, &mut rng)),
            (RecipeKind::Card, nonogram(style, &mut rng)),
            (RecipeKind::Board, sudoku(Houses::Boxes(BoxSize::CLASSIC), &mut rng)),
            (RecipeKind::Board, sudoku(shapes[round % 2].clone(), &mut rng)),
            (RecipeKind::Reveal, View::Art(art)),
        ] {
            let baker = Baker { style, options, filter: Filter::Nearest };
            let baked = baker.bake(RecipeKey { kind, id: String::new() }, &view).unwrap();
            assert!(compose(&baked, &view) == baker.draw(kind, &view).unwrap(), "{theme} {options:?} {view:?}");
        }
    }
}

#[test]
fn a_preview_that_is_too_large_has_no_recipe() {
    let (style, view) = (&Style::default(), View::Art(Grid::filled(1, 1, Color::BLACK)));
    let has_recipe = |scale| {
        let options = &PreviewOptions { scale: Some(scale), ..PreviewOptions::default() };
        let key = RecipeKey { kind: RecipeKind::Reveal, id: String::new() };
        Baker { style, options, filter: Filter::Nearest }.bake(key, &view).is_some()
    };
    assert_eq!([1024, 1025].map(has_recipe), [true, false]);
}
