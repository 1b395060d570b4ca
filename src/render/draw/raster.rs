//! Paints a scene into tiles.

use std::collections::HashMap;
use std::iter::zip;
use std::ops::Range;

use tiny_skia::Transform;

use super::figure::{Stencil, stencil_of};
use super::stencils::Stencils;
use super::{Lines, Rect, Scene, Shape, Text};
use crate::base::{Color, Grid};
use crate::render::bitmap::Bitmap;

/// Cuts the picture wherever some shape changes, and paints each tile as its top left pixel.
pub fn rasterize(scene: Scene) -> Bitmap {
    // A thumbnail is nothing but cells, which are tiles already.
    if let ([(area, Shape::Cells { pitch, colors })], None) = (&scene.shapes[..], scene.backdrop)
        && *area == scene.bounds
    {
        return Bitmap::of_squares(colors.clone(), *pitch as u32);
    }
    let (columns, rows) = strips(&scene);
    Stencils::with(&scene.font, |stencils| paint(&scene, columns, rows, stencils))
}

/// The same pixels in bands, from the top down, each of which takes little memory. Their heights follow from the width.
pub fn rasterize_in_bands(scene: Scene) -> impl Iterator<Item = Bitmap> {
    const BAND_PIXELS: i32 = 1 << 22;
    let ((columns, rows), height) = (strips(&scene), BAND_PIXELS / scene.bounds.right);
    let tops = (0..rows.end).step_by(height as usize);
    let bands = tops.map(move |top| rows.part(top..rows.end.min(top + height)));
    bands.map(move |rows| Stencils::with(&scene.font, |stencils| paint(&scene, columns.clone(), rows, stencils)))
}

/// The columns and the rows of tiles.
fn strips(scene: &Scene) -> (Strips, Strips) {
    let (mut across, mut down) = (Cuts::new(scene.bounds.right), Cuts::new(scene.bounds.bottom));
    for &(area, ref shape) in &scene.shapes {
        cut(area, shape, &mut across, &mut down);
    }
    (across.into_strips(), down.into_strips())
}

fn paint(scene: &Scene, columns: Strips, rows: Strips, stencils: &mut Stencils) -> Bitmap {
    let tiles = Grid::filled(columns.starts.len(), rows.starts.len(), scene.ground);
    let mut canvas = Canvas { tiles, columns, rows };
    let mut images = HashMap::new();
    for &(area, ref shape) in &scene.shapes {
        match shape {
            Shape::Figure(..) | Shape::Image(..) if !canvas.reaches(area) => {}
            Shape::Fill(color) => canvas.fill(area, *color),
            Shape::Patch(color) => canvas.paint(area, |_, _, _| *color),
            Shape::Cells { pitch, colors } => canvas.copy_cells(area, *pitch, colors),
            Shape::Figure(figure, color) => canvas.stamp(area, stencils.of_figure(*figure, &scene.font), *color),
            Shape::Shadow(shadow, color) => canvas.stamp(area, stencils.of_shadow(*shadow), *color),
            Shape::Image(tile, tint) => {
                let size = (area.width() as usize, area.height() as usize);
                let pixels = images.entry((tile.digest, size, tint)).or_insert_with(|| tile.pixels(size, *tint));
                canvas.paint(area, |x, y, under| pixels[(x, y)].over(under));
            }
            Shape::Text(text, color) => {
                if let Some(stencil) = text_stencil(text) {
                    canvas.stamp(text_reach(area), &stencil, *color);
                }
            }
            Shape::Lines(lines) => canvas.rule(area, lines),
        }
    }
    if let Some(backdrop) = scene.backdrop {
        canvas.paint(scene.bounds, |_, _, color| color.over(backdrop));
    }
    Bitmap::new(canvas.tiles, canvas.columns.lengths(), canvas.rows.lengths())
}

fn cut(area: Rect, shape: &Shape, across: &mut Cuts, down: &mut Cuts) {
    match shape {
        Shape::Fill(_) | Shape::Patch(_) => {
            across.add([area.left, area.right]);
            down.add([area.top, area.bottom]);
        }
        Shape::Cells { pitch, .. } => {
            across.add((area.left..=area.right).step_by(*pitch as usize));
            down.add((area.top..=area.bottom).step_by(*pitch as usize));
        }
        Shape::Figure(figure, _) => cut_borders(area, figure.border(), across, down),
        Shape::Shadow(shadow, _) => cut_borders(area, Some(shadow.border()), across, down),
        Shape::Image(..) => cut_borders(area, None, across, down),
        Shape::Text(..) => cut_borders(text_reach(area), None, across, down),
        Shape::Lines(lines) => {
            across.add(lines.edges_across());
            down.add(lines.edges_down());
        }
    }
}

/// Cuts at every pixel that lies within `border` of a side, or without one at every pixel.
fn cut_borders(area: Rect, border: Option<i32>, across: &mut Cuts, down: &mut Cuts) {
    for (cuts, start, end) in [(across, area.left, area.right), (down, area.top, area.bottom)] {
        let border = border.unwrap_or(i32::MAX).min(end - start);
        cuts.add(start..=start + border);
        cuts.add(end - border..=end);
    }
}

/// Letters may lean past the ends of their lines.
fn text_reach(area: Rect) -> Rect {
    area.inset(-(area.height() / 4 + 1))
}

fn text_stencil(text: &Text) -> Option<Stencil> {
    let reach = text_reach(Rect::new(0, 0, text.width, text.height));
    let outline = text.outline.clone()?.transform(Transform::from_translate(-reach.left as f32, -reach.top as f32))?;
    Some(stencil_of(reach.width(), reach.height(), &outline))
}

/// For each pixel along one axis, whether a tile starts there.
struct Cuts(Vec<bool>);

impl Cuts {
    fn new(length: i32) -> Self {
        let mut cuts = vec![false; length as usize];
        cuts[0] = true;
        Self(cuts)
    }

    fn add(&mut self, pixels: impl IntoIterator<Item = i32>) {
        for pixel in pixels {
            if let Some(cut) = usize::try_from(pixel).ok().and_then(|pixel| self.0.get_mut(pixel)) {
                *cut = true;
            }
        }
    }

    fn into_strips(self) -> Strips {
        let end = self.0.len() as i32;
        Strips::new((0..end).filter(|&pixel| self.0[pixel as usize]).collect(), end)
    }
}

/// The columns or the rows of tiles.
#[derive(Clone)]
struct Strips {
    starts: Vec<i32>,
    end: i32,
    /// For each pixel up to the end, how many strips start before it.
    counts: Vec<usize>,
}

impl Strips {
    fn new(starts: Vec<i32>, end: i32) -> Self {
        let mut counts = Vec::with_capacity(end as usize + 1);
        for (index, &start) in starts.iter().chain([&end]).enumerate() {
            counts.resize(start as usize + 1, index);
        }
        Self { starts, end, counts }
    }

    fn within(&self, pixels: Range<i32>) -> Range<usize> {
        let first_from = |pixel: i32| self.counts[pixel.clamp(0, self.end) as usize];
        first_from(pixels.start)..first_from(pixels.end.max(pixels.start))
    }

    fn part(&self, pixels: Range<i32>) -> Self {
        Self::new([&[pixels.start], &self.starts[self.within(pixels.start + 1..pixels.end)]].concat(), pixels.end)
    }

    fn lengths(&self) -> Vec<u32> {
        let ends = self.starts[1..].iter().chain([&self.end]);
        self.starts.iter().zip(ends).map(|(start, end)| end.abs_diff(*start)).collect()
    }
}

struct Canvas {
    tiles: Grid<Color>,
    columns: Strips,
    rows: Strips,
}

impl Canvas {
    fn reaches(&self, area: Rect) -> bool {
        area.top < self.rows.end && self.rows.starts[0] < area.bottom
    }

    fn copy_cells(&mut self, area: Rect, pitch: i32, colors: &Grid<Color>) {
        let columns = self.columns.within(area.left..area.right);
        let cell_of = |start: i32, origin: i32| ((start - origin) / pitch) as usize;
        let sources: Vec<_> = self.columns.starts[columns.clone()].iter().map(|&x| cell_of(x, area.left)).collect();
        for row in self.rows.within(area.top..area.bottom) {
            let cells = colors.row(cell_of(self.rows.starts[row], area.top));
            for (tile, &source) in self.tiles.row_mut(row)[columns.clone()].iter_mut().zip(&sources) {
                *tile = cells[source];
            }
        }
    }

    /// A stencil that is smaller than `area` repeats its middle row and column.
    fn stamp(&mut self, area: Rect, stencil: &Stencil, color: Color) {
        let (width, height) = (stencil.width() as i32, stencil.height() as i32);
        let (middle, last_left) = (area.left + width / 2, area.right - width);
        let [before, after] =
            [area.left..middle, last_left + width / 2 + 1..area.right].map(|it| self.columns.within(it));
        // Each pixel before the middle and after it has a tile of its own, unless it is outside the picture.
        let hidden = [area.left, last_left + width / 2 + 1].map(|left| (-left).clamp(0, width / 2) as usize);
        let (first, last) = (hidden[0], (width as usize / 2 + 1 + hidden[1]).min(width as usize));
        for row in self.rows.within(area.top..area.bottom) {
            let y = self.rows.starts[row] - area.top;
            let line = stencil.row(y.min(height / 2).max(y - (area.height() - height)) as usize);
            let tiles = self.tiles.row_mut(row);
            if line.iter().all(|&coverage| coverage == line[0]) {
                lay_over(&mut tiles[before.start..after.end], color.faded(line[0]));
                continue;
            }
            for (columns, coverages) in [(before.clone(), &line[first..]), (after.clone(), &line[last..])] {
                for (tile, &coverage) in zip(&mut tiles[columns], coverages).filter(|(_, coverage)| **coverage > 0) {
                    *tile = color.faded(coverage).over(*tile);
                }
            }
            lay_over(&mut tiles[before.end..after.start], color.faded(line[line.len() / 2]));
        }
    }

    fn fill(&mut self, area: Rect, color: Color) {
        let columns = self.columns.within(area.left..area.right);
        for row in self.rows.within(area.top..area.bottom) {
            lay_over(&mut self.tiles.row_mut(row)[columns.clone()], color);
        }
    }

    fn rule(&mut self, picture: Rect, lines: &Lines) {
        let mut sampler = lines.sampler(picture, &self.columns.starts);
        for (row, &y) in self.rows.starts.iter().enumerate() {
            let tiles = self.tiles.row_mut(row);
            for &(column, color) in sampler.row(y) {
                tiles[column] = color.over(tiles[column]);
            }
        }
    }

    /// `color_at` takes a pixel, counted from the corner of `area`, and the colour that it has so far.
    fn paint(&mut self, area: Rect, color_at: impl Fn(usize, usize, Color) -> Color) {
        let columns = self.columns.within(area.left..area.right);
        for row in self.rows.within(area.top..area.bottom) {
            let y = (self.rows.starts[row] - area.top) as usize;
            let tiles = self.tiles.row_mut(row);
            for column in columns.clone() {
                tiles[column] = color_at((self.columns.starts[column] - area.left) as usize, y, tiles[column]);
            }
        }
    }
}

fn lay_over(tiles: &mut [Color], color: Color) {
    match (color.alpha(), tiles.first()) {
        (u8::MAX, _) => tiles.fill(color),
        (0, _) | (_, None) => {}
        // Most tiles are like the first.
        (_, Some(&first)) => {
            let blended = color.over(first);
            tiles.iter_mut().for_each(|tile| *tile = if *tile == first { blended } else { color.over(*tile) });
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::render::draw::{Corner, Figure, Font, Rounded, Style};
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn tiles_equal_painting_every_pixel(
            shapes in prop::collection::vec((-5..20, -5..20, 0..15, 0..15, any::<[u8; 4]>()), 0..8),
        ) {
            let mut scene = Scene::new(16, 12, Color::WHITE, &Style::default()).unwrap();
            let mut expected = Grid::filled(16, 12, Color::WHITE);
            for (left, top, width, height, channels) in shapes {
                let color = Color::from_rgba(channels);
                scene.fill(Rect::new(left, top, width, height), color);
                for y in top.max(0)..(top + height).min(12) {
                    for x in left.max(0)..(left + width).min(16) {
                        let pixel = &mut expected[(x as usize, y as usize)];
                        *pixel = color.over(*pixel);
                    }
                }
            }
            prop_assert_eq!(rasterize(scene).to_pixels(), expected);
        }
    }

    #[test]
    fn bands_make_up_the_whole_picture() {
        let scene = || {
            let mut scene = Scene::new(16384, 600, Color::WHITE, &Style::default()).unwrap();
            scene.fill(Rect::new(0, 100, 9, 450), Color::BLACK.with_alpha(100));
            let shape = Rounded::new((20, 30), Corner { radius: 9, step: 1 });
            scene.figure(Rect::new(2, 250, 20, 30), Figure::Rounded(shape), Color::BLACK);
            scene
        };
        let lines = |bitmap: Bitmap| -> Vec<_> {
            let rows = bitmap.tiles().rows().zip(bitmap.row_heights());
            rows.flat_map(|(row, &height)| vec![row.to_vec(); height as usize]).collect()
        };
        let bands: Vec<_> = rasterize_in_bands(scene()).map(lines).collect();
        assert_eq!(bands.len(), 3);
        assert_eq!(bands.concat(), lines(rasterize(scene())));
    }

    #[test]
    fn a_stretched_stencil_equals_the_whole_figure() {
        let shape = Rounded::new((23, 30), Corner { radius: 4, step: 2 });
        for figure in [Figure::Rounded(shape), Figure::Frame(shape, 2), Figure::Lip(shape, 4)] {
            let mut scene = Scene::new(23, 30, Color::TRANSPARENT, &Style::default()).unwrap();
            scene.figure(scene.bounds, figure, Color::BLACK);
            let whole = stencil_of(23, 30, &figure.outline(&Font::default()));
            assert_eq!(rasterize(scene).to_pixels().map(|color| color.alpha()), whole, "{figure:?}");
        }
    }

    #[test]
    fn a_figure_that_reaches_out_of_the_picture_is_cut_off() {
        let shape = Rounded::new((12, 9), Corner { radius: 4, step: 0 });
        for figure in [Figure::Frame(shape, 1), Figure::Cross { side: 8, tenths: 15, dot: 0 }] {
            let draw = |width: u64, left: i32| {
                let mut scene = Scene::new(width, 9, Color::WHITE, &Style::default()).unwrap();
                scene.figure(Rect::new(left, 0, 12, 9), figure, Color::BLACK);
                rasterize(scene).to_pixels()
            };
            let whole = draw(40, 14);
            for left in -14..8 {
                assert_eq!(draw(6, left), Grid::from_fn(6, 9, |x, y| whole[(x + (14 - left) as usize, y)]), "{left}");
            }
        }
    }

    #[test]
    fn a_translucent_outline_is_even() {
        let color = Color::BLACK.with_alpha(100);
        let mut scene = Scene::new(6, 5, Color::TRANSPARENT, &Style::default()).unwrap();
        scene.outline(scene.bounds, 2, Corner::default(), color);
        let in_hole = |x, y| (2..4).contains(&x) && y == 2;
        let expected = Grid::from_fn(6, 5, |x, y| if in_hole(x, y) { Color::TRANSPARENT } else { color });
        assert_eq!(rasterize(scene).to_pixels(), expected);
    }
}
