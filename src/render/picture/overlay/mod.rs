//! Grid lines on a transparent ground.

mod options;

use std::ops::{Range, RangeInclusive};

pub use options::{Border, Edge, Lengths, OverlayOptions, Padding, Preset};

use super::field::{add_diagonals, walls};
use crate::base::{Density, Diagnostic, Result, Size, limits};
use crate::puzzle::Houses;
use crate::render::draw::{Lines, Rect, Ruling, Scene, Style, snapped};

/// With no size given, a picture is near this many pixels on its longer side, as far as these sizes of cell allow.
const DEFAULT_SIDE: u32 = 1024;
const DEFAULT_CELLS: RangeInclusive<u32> = 4..=64;
/// Diagonals lie over a game's digits, so they have only this share of the thin lines' strength, out of 255.
const DIAGONAL_STRENGTH: u8 = 0x58;

/// The overlay for a board of this size, at one of the options' densities. A sudoku's has its `houses`, which must
/// be of that size.
pub fn scene(
    (columns, rows): (usize, usize),
    houses: Option<&Houses>,
    style: &Style,
    options: &OverlayOptions,
    density: Density,
) -> Result<Scene> {
    limits::check_cells(columns, rows)?;
    if density.factor() == 0.0 {
        return Err(Diagnostic::error("the density is 0, so the picture has no pixels"));
    }
    let axes = Axis::both(columns as u32, rows as u32, thick_every(houses, options), options)?;
    let widths = LineWidths::new(axes[0].pitch().min(axes[1].pitch()), options, density)?;
    let axes = axes.map(|axis| axis.scaled(density.factor()));
    let [(width, across), (height, down)] = axes.map(|axis| axis.rule(&widths, options.border));
    let [line_across, line_down] = axes.map(|axis| {
        let shift = axis.shift(&widths, options.border);
        move |index: usize| widths.line(axis.boundary(index as u32) + shift, widths.thick)
    });
    let thin_color = options.thin_color.or(options.color).unwrap_or(style.thin_line(false));
    let thick_color = options.thick_color.or(options.color).unwrap_or(style.thick_line());
    // The ground keeps the lines' colour, so that a linear filter leaves no dark fringe around light lines.
    let mut scene = Scene::new(width, height, thin_color.with_alpha(0), style)?;
    if let Some(houses) = houses {
        let [[left, right], [top, bottom]] = axes.map(|axis| axis.cell_ends(&widths, options.border));
        // Without thin lines, the diagonals still have to show.
        let width = if widths.thin > 0.0 { widths.thin } else { widths.thick / 2.0 };
        let color = thin_color.faded(DIAGONAL_STRENGTH);
        add_diagonals(&mut scene, houses, Rect { left, top, right, bottom }, width, 0, color);
    }
    let walls = match houses {
        Some(Houses::Jigsaw(regions)) => walls(regions, line_across, line_down),
        _ => Vec::new(),
    };
    scene.lines(Lines { across, down, walls, thin_color, thick_color });
    Ok(scene)
}

/// The columns and the rows from one thick line to the next, or 0 for none.
fn thick_every(houses: Option<&Houses>, options: &OverlayOptions) -> [u32; 2] {
    let (width, height) = match (houses.map(Houses::box_size), options.every, options.preset) {
        // Any other thick line would pass for the wall of a region.
        (Some(None), ..) => (0, 0),
        (_, Some(every), _) => return [every.width, every.height],
        (Some(Some(size)), None, None | Some(Preset::Sudoku)) => (size.width(), size.height()),
        (_, None, preset) => preset.unwrap_or(Preset::Nonogram).block_size(),
    };
    [width as u32, height as u32]
}

/// The grid's measures in one direction. Pairs are for its start and its end.
#[derive(Clone, Copy)]
struct Axis {
    cells: u32,
    every: u32,
    length: f64,
    spacing: f64,
    padding: [f64; 2],
    bordered: [bool; 2],
}

impl Axis {
    /// Across, then down.
    fn both(columns: u32, rows: u32, every: [u32; 2], options: &OverlayOptions) -> Result<[Self; 2]> {
        if options.size.is_some() && (options.cell.is_some() || options.spacing.is_some() || options.padding.is_some())
        {
            return Err(Diagnostic::error("an overlay takes `size`, or `cell`, `spacing` and `padding`, but not both"));
        }
        let pair = |lengths: Lengths| [lengths.width, lengths.height];
        let default_cell = (DEFAULT_SIDE / columns.max(rows)).clamp(*DEFAULT_CELLS.start(), *DEFAULT_CELLS.end());
        let cell = options.cell.map_or([default_cell.into(); 2], pair);
        let spacing = pair(options.spacing.unwrap_or_default());
        if [0, 1].into_iter().any(|axis| cell[axis].min(cell[axis] + spacing[axis]) < 1.0) {
            let [width, height] = [0, 1].map(|axis| cell[axis] + spacing[axis].min(0.0));
            return Err(Diagnostic::error(format!("the cells are {width}x{height}, so they have no pixels")));
        }
        if let Some(Size { width, height }) = options.size.filter(|size| size.width < columns || size.height < rows) {
            let message =
                format!("a size of {width}x{height} leaves less than a pixel for each of {columns}x{rows} cells");
            return Err(Diagnostic::error(message));
        }
        let padding = options.padding.unwrap_or_default();
        let padding = [[padding.left, padding.right], [padding.top, padding.bottom]].map(|ends| ends.map(f64::from));
        let edges = [[Edge::Left, Edge::Right], [Edge::Top, Edge::Bottom]];
        Ok([0, 1].map(|axis| {
            let (cells, spacing, padding) = ([columns, rows][axis], spacing[axis], padding[axis]);
            let laid_out = padding[0] + f64::from(cells) * (cell[axis] + spacing) - spacing + padding[1];
            let length = options.size.map_or(laid_out, |size| pair(size.into())[axis]);
            let bordered = edges[axis].map(|edge| !options.omit.contains(&edge));
            Self { cells, every: every[axis], length, spacing, padding, bordered }
        }))
    }

    fn scaled(self, factor: f64) -> Self {
        let padding = self.padding.map(|end| end * factor);
        Self { length: (self.length * factor).round(), spacing: self.spacing * factor, padding, ..self }
    }

    /// The middle of the gap before cell `index`. Dividing last keeps halves exact, and they decide the snapping.
    fn boundary(&self, index: u32) -> f64 {
        let stretch = self.length - self.padding[0] - self.padding[1] + self.spacing;
        self.padding[0] - self.spacing / 2.0 + f64::from(index) * stretch / f64::from(self.cells)
    }

    fn pitch(&self) -> f64 {
        self.boundary(1) - self.boundary(0)
    }

    /// How far the grid is from the picture's edge, to make room for a centred border.
    fn shift(&self, widths: &LineWidths, border: Border) -> f64 {
        match border {
            Border::Inside => 0.0,
            Border::Center => -widths.line(0.0, widths.thick).start.floor(),
        }
    }

    /// The pixels at which the first cell starts and the last ends.
    fn cell_ends(&self, widths: &LineWidths, border: Border) -> [i32; 2] {
        [self.padding[0], self.length - self.padding[1]].map(|end| (end + self.shift(widths, border)).round() as i32)
    }

    /// The picture's length, and the lines within it.
    fn rule(&self, widths: &LineWidths, border: Border) -> (u64, Ruling) {
        let (grid, sides, picture) = match border {
            Border::Inside => {
                let [before, after] = self.padding.map(|padding| (padding - widths.thick).max(0.0));
                let (start, end) = (before, self.length - after);
                let cells = self.padding[0]..self.length - self.padding[1];
                (cells, [start..start + widths.thick, end - widths.thick..end], 0.0..self.length)
            }
            Border::Center => {
                let sides = [0.0, self.length].map(|edge| widths.line(edge, widths.thick));
                let picture = sides[0].start.floor()..sides[1].end.ceil();
                (0.0..self.length, sides, picture)
            }
        };
        let start = if self.bordered[0] { sides[0].start } else { grid.start };
        let end = if self.bordered[1] { sides[1].end } else { grid.end };
        let place = |span: Range<f64>| span.start - picture.start..span.end - picture.start;
        let mut ruling = Ruling { extent: place(start..end), thin: Vec::new(), thick: Vec::new() };
        for (side, is_drawn) in sides.into_iter().zip(self.bordered) {
            if is_drawn {
                ruling.thick.push(place(side));
            }
        }
        for index in 1..self.cells {
            if widths.thick > 0.0 && index.is_multiple_of(self.every) {
                ruling.thick.push(place(widths.line(self.boundary(index), widths.thick)));
            } else {
                ruling.thin.push(place(widths.line(self.boundary(index), widths.thin)));
            }
        }
        ((picture.end - picture.start) as u64, ruling)
    }
}

/// The widths of lines in pixels, which are whole unless they are anti-aliased.
#[derive(Clone, Copy)]
struct LineWidths {
    thin: f64,
    thick: f64,
    antialias: bool,
}

impl LineWidths {
    /// `pitch` is measured at density 1, so that every density shows the same design.
    fn new(pitch: f64, options: &OverlayOptions, density: Density) -> Result<Self> {
        let (thin, thick) = match pitch {
            20.0.. => (2.0, 6.0),
            16.0.. => (2.0, 4.0),
            10.0.. => (1.0, 3.0),
            5.0.. => (1.0, 2.0),
            2.0.. => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        let width = |name: &str, requested: Option<f64>, default: f64| {
            let width = requested.unwrap_or(default);
            if width.is_nan() || width < 0.0 {
                return Err(Diagnostic::error(format!("{name} lines cannot be {width} pixels wide")));
            } else if width > pitch {
                let pitch = (pitch * 100.0).floor() / 100.0;
                let message = format!("{name} lines of {width} pixels are wider than a cell of {pitch}");
                return Err(Diagnostic::error(message).with_hint(format!("lower --{name}, or make the grid larger")));
            }
            let exact = width * density.factor();
            Ok(if options.antialias || exact == 0.0 { exact } else { exact.round().max(1.0) })
        };
        let (thin, thick) = (width("thin", options.thin, thin)?, width("thick", options.thick, thick)?);
        Ok(Self { thin, thick, antialias: options.antialias })
    }

    fn line(&self, center: f64, width: f64) -> Range<f64> {
        if self.antialias { center - width / 2.0..center + width / 2.0 } else { snapped(center, width) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::Color;
    use crate::render::bitmap::Bitmap;
    use crate::render::draw::rasterize;
    use crate::testing::seeded;

    fn draw(size: (usize, usize), preset: Preset, options: &OverlayOptions) -> Bitmap {
        let options = &OverlayOptions { preset: Some(preset), ..options.clone() };
        rasterize(scene(size, None, &Style::default(), options, Density::ONE).unwrap())
    }

    fn of_size(width: u32, height: u32) -> OverlayOptions {
        OverlayOptions { size: Some(Size { width, height }), ..OverlayOptions::default() }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn lines_start_where_the_formula_says(
            columns in 1..30u32, pitch in 8..20u32, spare in 0..30u32, thin in 1..4u32, thick in 1..7u32,
        ) {
            let width = columns * pitch + spare;
            let options = OverlayOptions { thin: Some(thin.into()), thick: Some(thick.into()), ..of_size(width, 20) };
            let pixels = draw((columns as usize, 1), Preset::Nonogram, &options).to_pixels();
            let inner = (1..columns).map(|i| {
                let w = if i % 5 == 0 { thick } else { thin };
                let start = (2 * i * width - w * columns + columns) / (2 * columns);
                start..start + w
            });
            let lines: Vec<_> = inner.chain([0..thick, width - thick..width]).collect();
            let expected: Vec<_> = (0..width).map(|x| lines.iter().any(|line| line.contains(&x))).collect();
            prop_assert_eq!(pixels.row(10).iter().map(|&color| color == Color::BLACK).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_large_overlay_is_a_few_hundred_tiles() {
        let bitmap = draw((9, 9), Preset::Sudoku, &of_size(4096, 4096));
        assert_eq!((bitmap.width(), bitmap.tiles().values().len()), (4096, 19 * 19));
    }

    #[test]
    fn the_defaults_suit_every_board() {
        for (side, pixels) in [(1, 64), (10, 640), (30, 1020), (1024, 4096)] {
            let bitmap = draw((side, 1), Preset::Nonogram, &OverlayOptions::default());
            assert_eq!(bitmap.width(), pixels);
        }
    }
}
