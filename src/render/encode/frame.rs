//! The frames of an animation, and what changes from one to the next.
//!
//! Frames are kept small: an encoder needs several at once, and one of a large board is 300 MiB of tiles.

use std::iter::{repeat_n, zip};
use std::ops::Range;

use super::palette::ColorTable;
use crate::base::{Color, Grid, zlib};
use crate::render::bitmap::Bitmap;

/// A picture as bands of equal width, from the top down. Only the band that is being worked on is unpacked.
#[derive(Clone)]
pub struct Frame {
    pub(super) bands: Vec<Band>,
}

/// Equal bitmaps give equal bands.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Band {
    packed_tiles: Vec<u8>,
    column_widths: Vec<u32>,
    row_heights: Vec<u32>,
}

impl Frame {
    /// There must be a band. All frames of an animation must have theirs at the same heights.
    pub fn new(bands: impl IntoIterator<Item = Bitmap>) -> Self {
        Self { bands: bands.into_iter().map(|bitmap| Band::pack(&bitmap)).collect() }
    }

    pub(super) fn size(&self) -> (u32, u32) {
        (self.bands[0].column_widths.iter().sum(), self.bands.iter().map(Band::height).sum())
    }

    pub(super) fn bitmaps(&self) -> impl Iterator<Item = Bitmap> {
        self.bands.iter().map(Band::unpack)
    }

    /// The colour of every tile.
    pub(super) fn colors(&self) -> impl Iterator<Item = Color> {
        self.bands.iter().flat_map(Band::colors)
    }

    pub(super) fn palette(&self) -> Option<ColorTable> {
        ColorTable::of(self.colors())
    }

    pub(super) fn recolored(&self, convert: impl Fn(Color) -> Color) -> Self {
        Self::new(self.bitmaps().map(|bitmap| bitmap.recolored(&convert)))
    }
}

impl Band {
    fn pack(bitmap: &Bitmap) -> Self {
        let tiles: Vec<_> = bitmap.tiles().values().iter().map(|color| color.to_rgba()).collect();
        Self {
            packed_tiles: zlib::compress(tiles.as_flattened(), 1),
            column_widths: bitmap.column_widths().to_vec(),
            row_heights: bitmap.row_heights().to_vec(),
        }
    }

    pub fn height(&self) -> u32 {
        self.row_heights.iter().sum()
    }

    pub fn unpack(&self) -> Bitmap {
        let tiles = Grid::new(self.column_widths.len(), self.colors());
        Bitmap::new(tiles, self.column_widths.clone(), self.row_heights.clone())
    }

    fn colors(&self) -> Vec<Color> {
        let mut tiles = vec![[0; 4]; self.column_widths.len() * self.row_heights.len()];
        let unpacked = zlib::decompress(&self.packed_tiles, tiles.as_flattened_mut());
        unpacked.expect("it was packed from so many tiles");
        tiles.into_iter().map(Color::from_rgba).collect()
    }
}

/// A rectangle of a frame.
pub struct Patch {
    pub pixels: Frame,
    /// The left and top, in the frame.
    pub corner: [u32; 2],
    /// True if it is laid over the frame before, which shows through its transparent pixels. If not, it replaces them.
    pub is_overlay: bool,
}

/// The pixels that hold every change.
struct Changes {
    across: Range<u32>,
    down: Range<u32>,
    are_opaque: bool,
}

impl Patch {
    pub fn whole(frame: Frame) -> Self {
        Self { pixels: frame, corner: [0, 0], is_overlay: false }
    }

    /// The smallest part of `new` that holds every change from `old`. It is never empty.
    ///
    /// It is an overlay of the changed pixels alone, unless one of them is not opaque.
    pub fn between(old: &Frame, new: &Frame) -> Self {
        assert_eq!(old.size(), new.size(), "frames are of one size");
        let (mut pairs, mut top) = (Vec::new(), 0);
        for (old, new) in zip(&old.bands, &new.bands) {
            pairs.push((old, new, top..top + new.height()));
            top += new.height();
        }
        let mut changes = None;
        for (old, new, rows) in pairs.iter().filter(|(old, new, _)| old != new) {
            add_changes(&old.unpack(), &new.unpack(), rows.start, &mut changes);
        }
        let changes = changes.unwrap_or(Changes { across: 0..1, down: 0..1, are_opaque: true });

        pairs.retain(|(_, _, rows)| rows.start < changes.down.end && changes.down.start < rows.end);
        let bands = pairs.iter().map(|(old, new, rows)| crop(&old.unpack(), &new.unpack(), rows.start, &changes));
        let corner = [changes.across.start, changes.down.start];
        Self { pixels: Frame::new(bands), corner, is_overlay: changes.are_opaque }
    }
}

/// `top` is that of the two bands in their frames.
fn add_changes(old: &Bitmap, new: &Bitmap, top: u32, changes: &mut Option<Changes>) {
    let columns = strips(old.column_widths(), new.column_widths(), 0, &(0..u32::MAX));
    for row in strips(old.row_heights(), new.row_heights(), top, &(0..u32::MAX)) {
        let (old_row, new_row) = (old.tiles().row(row.old), new.tiles().row(row.new));
        for column in columns.iter().filter(|column| old_row[column.old] != new_row[column.new]) {
            let (across, down) = (column.pixels.clone(), row.pixels.clone());
            let so_far = changes.get_or_insert(Changes { across, down, are_opaque: true });
            so_far.across = so_far.across.start.min(column.pixels.start)..so_far.across.end.max(column.pixels.end);
            so_far.down.end = row.pixels.end;
            so_far.are_opaque &= new_row[column.new].alpha() == u8::MAX;
        }
    }
}

/// The part of a band that is in the patch.
fn crop(old: &Bitmap, new: &Bitmap, top: u32, changes: &Changes) -> Bitmap {
    let columns = strips(old.column_widths(), new.column_widths(), 0, &changes.across);
    let rows = strips(old.row_heights(), new.row_heights(), top, &changes.down);
    let tiles = Grid::from_fn(columns.len(), rows.len(), |x, y| {
        let (old, new) = (old.tiles()[(columns[x].old, rows[y].old)], new.tiles()[(columns[x].new, rows[y].new)]);
        if changes.are_opaque && old == new { Color::TRANSPARENT } else { new }
    });
    let lengths = |strips: &[Strip]| strips.iter().map(|strip| strip.pixels.end - strip.pixels.start).collect();
    Bitmap::new(tiles, lengths(&columns), lengths(&rows))
}

/// Pixels along one axis that lie within one tile of the old frame and one of the new.
struct Strip {
    old: usize,
    new: usize,
    pixels: Range<u32>,
}

/// The strips `within` some pixels, of tiles that start at the pixel `first`.
fn strips(old_lengths: &[u32], new_lengths: &[u32], first: u32, within: &Range<u32>) -> Vec<Strip> {
    fn tile_of_each_pixel(lengths: &[u32]) -> impl Iterator<Item = usize> {
        lengths.iter().enumerate().flat_map(|(tile, &length)| repeat_n(tile, length as usize))
    }
    let tiles = zip(tile_of_each_pixel(old_lengths), tile_of_each_pixel(new_lengths));
    let mut strips: Vec<Strip> = Vec::new();
    for (pixel, (old, new)) in zip(first.., tiles).filter(|(pixel, _)| within.contains(pixel)) {
        match strips.last_mut() {
            Some(strip) if (strip.old, strip.new) == (old, new) => strip.pixels.end += 1,
            _ => strips.push(Strip { old, new, pixels: pixel..pixel + 1 }),
        }
    }
    strips
}
