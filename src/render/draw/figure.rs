//! The shapes with an outline, and the pixels that they cover. A picture has few different ones, each in many places
//! and colours.

use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

use super::font::Font;
use super::{Corner, Mark, Number, outline, symbol};
use crate::base::Grid;
use crate::puzzle::Ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// A diagonal cross in a square of at least three pixels. Its strokes are `tenths` of a pixel wide. They have
    /// round ends, or in pixel art are made of squares of `dot` pixels.
    Cross {
        side: i32,
        tenths: i32,
        dot: i32,
    },
    /// Two strokes from corner to corner of a rectangle, `tenths` of a pixel wide.
    Diagonals {
        width: i32,
        height: i32,
        tenths: i32,
    },
    Rounded(Rounded),
    /// The outer pixels of a rectangle, up to this width.
    Frame(Rounded, i32),
    /// The lowest pixels of a rectangle, up to this height: the side of a tile that stands out from its ground.
    Lip(Rounded, i32),
    /// A sign of this height, in pixel art if `dot` is not 0.
    Mark {
        mark: Mark,
        height: i32,
        dot: i32,
    },
    /// What marks an ink, in a square.
    Symbol {
        ink: Ink,
        side: i32,
        is_pixel_art: bool,
    },
    Number(Number),
}

/// A rectangle with cut corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rounded {
    width: i32,
    height: i32,
    corner: Corner,
}

impl Figure {
    pub fn size(self) -> (i32, i32) {
        match self {
            Self::Cross { side, .. } | Self::Symbol { side, .. } => (side, side),
            Self::Diagonals { width, height, .. } => (width, height),
            Self::Rounded(shape) | Self::Frame(shape, _) | Self::Lip(shape, _) => (shape.width, shape.height),
            Self::Mark { mark, height, dot } => mark.size(height, dot),
            Self::Number(number) => number.size(),
        }
    }

    /// From the figure's top left corner, to be filled by the non-zero rule.
    pub fn outline(self, font: &Font) -> Path {
        match self {
            Self::Cross { side, tenths, dot: 0 } => cross(side as f32, side as f32, tenths as f32 / 10.0),
            Self::Diagonals { width, height, tenths } => cross(width as f32, height as f32, tenths as f32 / 10.0),
            Self::Cross { side, tenths, dot } => stepped_cross(side / dot, (tenths / 10 / dot).max(1), dot),
            Self::Rounded(shape) => shape.outline(0, true),
            Self::Frame(shape, width) if 2 * width >= shape.width.min(shape.height) => shape.outline(0, true),
            Self::Frame(shape, width) => outline::joined([shape.outline(0, true), shape.outline(width, false)]),
            Self::Lip(shape, height) => shape.lip(height as f32),
            Self::Mark { mark, height, dot } => mark.outline(height, dot),
            Self::Symbol { ink, side, is_pixel_art } => symbol::outline(ink, side, is_pixel_art),
            Self::Number(number) => number.outline(font),
        }
    }

    /// How far from each side a figure goes on changing. Between, its rows and its columns repeat.
    pub(super) fn border(self) -> Option<i32> {
        match self {
            Self::Rounded(shape) => Some(shape.corner.radius),
            Self::Frame(shape, width) | Self::Lip(shape, width) => Some(shape.corner.radius + width),
            Self::Cross { .. } | Self::Diagonals { .. } | Self::Mark { .. } | Self::Symbol { .. } | Self::Number(_) => {
                None
            }
        }
    }

    /// With a [`border`](Self::border), it has only one of the rows and of the columns that repeat.
    pub(super) fn stencil(self, font: &Font) -> Stencil {
        let border = self.border().unwrap_or_default();
        let small = match self {
            Self::Rounded(shape) => Self::Rounded(shape.shortened(border)),
            Self::Frame(shape, width) => Self::Frame(shape.shortened(border), width),
            Self::Lip(shape, height) => Self::Lip(shape.shortened(border), height),
            other => other,
        };
        let (width, height) = small.size();
        let stencil = stencil_of(width, height, &small.outline(font));
        // The scan converter rounds each side its own way, so a symmetric figure is mirrored from one half.
        let (width, height) = (stencil.width(), stencil.height());
        match self {
            Self::Cross { .. } | Self::Diagonals { .. } | Self::Rounded(_) | Self::Frame(..) => {
                Grid::from_fn(width, height, |x, y| stencil[(x.min(width - 1 - x), y.min(height - 1 - y))])
            }
            Self::Lip(..) => Grid::from_fn(width, height, |x, y| stencil[(x.min(width - 1 - x), y)]),
            Self::Mark { .. } | Self::Symbol { .. } | Self::Number(_) => stencil,
        }
    }
}

impl Rounded {
    /// At least one pixel each way.
    pub fn new((width, height): (i32, i32), corner: Corner) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, corner: corner.within(width, height) }
    }

    /// With just one row and one column between its borders.
    fn shortened(self, border: i32) -> Self {
        Self { width: self.width.min(2 * border + 1), height: self.height.min(2 * border + 1), ..self }
    }

    fn outline(self, inset: i32, is_clockwise: bool) -> Path {
        let corner = self.corner.inset(inset).within(self.width - 2 * inset, self.height - 2 * inset);
        let sides = [inset, inset, self.width - inset, self.height - inset].map(|side| side as f32);
        outline::rounded(sides, corner, is_clockwise)
    }

    /// Between the lower side and a copy of it that is `height` further up.
    fn lip(self, height: f32) -> Path {
        let (right, radius) = (self.width as f32, self.corner.radius as f32);
        let lower_side = |bottom: f32| {
            [
                [(right, bottom - radius), (right, bottom), (right - radius, bottom)],
                [(radius, bottom), (0.0, bottom), (0.0, bottom - radius)],
            ]
        };
        let mut copy = lower_side(self.height as f32 - height);
        copy.as_flattened_mut().reverse();
        let mut path = PathBuilder::new();
        for points in lower_side(self.height as f32).into_iter().chain(copy) {
            self.corner.turn(&mut path, points);
        }
        path.close();
        path.finish().expect("the outline has sides")
    }
}

fn cross(width: f32, height: f32, weight: f32) -> Path {
    let weight = weight.min(width.min(height) / 2.0);
    let (near, right, bottom) = (weight / 2.0, width - weight / 2.0, height - weight / 2.0);
    let mut strokes = PathBuilder::new();
    for (from, to) in [(near, bottom), (bottom, near)] {
        strokes.move_to(near, from);
        strokes.line_to(right, to);
    }
    outline::stroked(strokes, weight)
}

/// `side` and `width` count dots.
fn stepped_cross(side: i32, width: i32, dot: i32) -> Path {
    let is_set = |x: i32, y: i32| (x - y).abs() < width || (x + y + 1 - side).abs() < width;
    let row = |y| (0..side).map(|x| if is_set(x, y) { '#' } else { '.' }).collect();
    outline::of_art(&(0..side).map(row).collect::<Vec<String>>(), dot)
}

/// How much of each pixel a shape covers, from 0 to 255.
pub type Stencil = Grid<u8>;

/// tiny-skia tells only four heights within a pixel apart, which shows in small curves. So a stencil with fewer
/// pixels than this is measured at [`FINER`] times its height.
const MOST_FINE_PIXELS: i32 = 1 << 18;
const FINER: usize = 4;
/// Coverage is kept in sixteen steps. No eye sees more, and a whole board then fits in one PNG palette.
const COVERAGE_STEP: usize = 17;

/// tiny-skia only measures coverage. Its own blending is premultiplied, which would shift translucent colours.
pub fn stencil_of(width: i32, height: i32, path: &Path) -> Stencil {
    let rows = if width * height <= MOST_FINE_PIXELS { FINER } else { 1 };
    let mut mask = Mask::new(width as u32, height as u32 * rows as u32).expect("a stencil has pixels");
    mask.fill_path(path, FillRule::Winding, true, Transform::from_scale(1.0, rows as f32));
    let fine = Grid::new(width as usize, mask.take());
    let coverage = |x: usize, y: usize| {
        let sum: usize = (0..rows).map(|row| usize::from(fine[(x, y * rows + row)])).sum();
        ((sum / rows + COVERAGE_STEP / 2) / COVERAGE_STEP * COVERAGE_STEP) as u8
    };
    Grid::from_fn(width as usize, height as usize, coverage)
}

/// The soft shadow of a card: a rectangle that fades in from its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shadow {
    shape: Rounded,
    /// The pixels from nothing to full strength.
    fade: i32,
}

impl Shadow {
    pub fn new(size: (i32, i32), corner: Corner, fade: i32) -> Self {
        let shape = Rounded::new(size, corner);
        Self { shape, fade: fade.clamp(1, (shape.width.min(shape.height) / 2).max(1)) }
    }

    /// As [`Figure::border`].
    pub(super) fn border(self) -> i32 {
        self.shape.corner.radius.max(self.fade)
    }

    pub(super) fn stencil(self) -> Stencil {
        let Rounded { width, height, corner } = self.shape.shortened(self.border());
        let strength = |x: usize, y: usize| {
            // How far the pixel's middle lies beyond the centre of the nearest corner's circle.
            let beyond =
                |at: usize, length: i32| (corner.radius - (at as i32).min(length - 1 - at as i32)) as f32 - 0.5;
            let (across, down) = (beyond(x, width), beyond(y, height));
            let distance =
                if across > 0.0 && down > 0.0 { (across * across + down * down).sqrt() } else { across.max(down) };
            self.strength_at(corner.radius as f32 - distance)
        };
        Grid::from_fn(width as usize, height as usize, strength)
    }

    /// The shadow as frames within frames, each with its strength, for formats that cannot blur. All share a centre.
    pub fn rings(self) -> Vec<(Figure, u8)> {
        const MOST_RINGS: i32 = 32;
        let Rounded { width, height, corner } = self.shape;
        let at_depth = |depth: i32| Rounded::new((width - 2 * depth, height - 2 * depth), corner.inset(depth));
        let (mut rings, mut depth, step) = (Vec::new(), 0, (self.fade - 1) / MOST_RINGS + 1);
        while depth < self.fade {
            rings.push((Figure::Frame(at_depth(depth), step), self.strength_at(depth as f32 + step as f32 / 2.0)));
            depth += step;
        }
        rings.push((Figure::Rounded(at_depth(depth)), u8::MAX));
        rings
    }

    /// A smooth step, which is close to the edge that a Gaussian blur leaves.
    fn strength_at(self, depth: f32) -> u8 {
        let share = (depth / self.fade as f32).clamp(0.0, 1.0);
        (255.0 * share * share * (3.0 - 2.0 * share)).round() as u8
    }
}
