//! A frame of an animation, kept small. An encoder needs several at once, and one of a large board is 300 MiB of tiles.

use libdeflater::Decompressor;

use super::compress::with_libdeflate;
use super::palette::ColorTable;
use crate::base::{Color, Grid};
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
            packed_tiles: with_libdeflate(tiles.as_flattened(), 1),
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
        let unpacked = Decompressor::new().zlib_decompress(&self.packed_tiles, tiles.as_flattened_mut());
        unpacked.expect("it was packed from so many tiles");
        tiles.into_iter().map(Color::from_rgba).collect()
    }
}
