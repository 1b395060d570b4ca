//! What an Aseprite file holds, and how a frame of it is flattened. Pixels stay packed until then.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use super::blend;
use crate::base::limits::MAX_ART_PIXELS;
use crate::base::{Color, Diagnostic, Grid, Result, zlib};

#[derive(Default)]
pub struct Sprite<'a> {
    pub width: usize,
    pub height: usize,
    /// 4 for RGBA, 2 for grey with alpha, and 1 for an index into the palette.
    pub pixel_bytes: usize,
    /// The index that is transparent in every layer but the background.
    pub transparent_index: u8,
    /// From the bottom up, each group before its members.
    pub layers: Vec<SpriteLayer>,
    pub frames: Vec<SpriteFrame<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    /// For a frame, the first tag that is on it alone.
    pub tags: HashMap<usize, String>,
    pub slices: Vec<Slice>,
    /// How many more pixels flattening may unpack or paint, so that a small file cannot take unbounded time.
    pub pixels_left: Cell<u64>,
}

pub struct SpriteLayer {
    pub name: String,
    /// The index of its group.
    pub parent: Option<usize>,
    pub kind: LayerKind,
    /// A reference layer, which the artist traces over, is never exported, and so counts as hidden.
    pub is_visible: bool,
    pub is_background: bool,
    pub blend_mode: u16,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Image,
    Group,
    /// A group whose members are flattened by themselves, and then blended in as one.
    IsolatedGroup,
    /// With the id of its tileset.
    Tilemap(u32),
}

pub struct SpriteFrame<'a> {
    pub palette: Rc<Vec<Color>>,
    /// By layer.
    pub cels: HashMap<usize, Cel<'a>>,
}

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub left: i64,
    pub top: i64,
    pub opacity: u8,
    /// How many layers it is drawn above its own.
    pub z_index: i64,
    /// Pixels, or in a tilemap one 32-bit number for each tile.
    pub image: PackedImage<'a>,
    /// In a tilemap: the bits of a tile's index, and those that mirror it across, down and diagonally.
    pub tile_masks: Option<[u32; 4]>,
}

#[derive(Clone, Copy)]
pub struct PackedImage<'a> {
    pub width: usize,
    pub height: usize,
    pub bytes: &'a [u8],
    pub is_compressed: bool,
}

pub struct Tileset<'a> {
    pub tile_height: usize,
    /// The tiles, one below the other. `None` if they are in another file.
    pub image: Option<PackedImage<'a>>,
}

/// A named rectangle.
pub struct Slice {
    pub name: String,
    /// From each of these frames on: its left, top, width and height.
    pub keys: Vec<(usize, [i64; 4])>,
}

impl Sprite<'_> {
    /// The visible layers that are in no group.
    pub fn visible_roots(&self) -> Vec<usize> {
        let is_visible_root = |&index: &usize| self.layers[index].is_visible && self.layers[index].parent.is_none();
        (0..self.layers.len()).filter(is_visible_root).collect()
    }

    /// For each layer, whether it is one of the `roots`, a visible member of one, or a group that holds one.
    pub fn shown_with(&self, roots: &[usize]) -> Vec<bool> {
        let mut shown = vec![false; self.layers.len()];
        for &root in roots {
            shown[root] = true;
        }
        for (index, layer) in self.layers.iter().enumerate() {
            shown[index] |= layer.is_visible && layer.parent.is_some_and(|parent| shown[parent]);
        }
        for (index, layer) in self.layers.iter().enumerate().rev() {
            if let Some(parent) = layer.parent {
                shown[parent] |= shown[index];
            }
        }
        shown
    }

    /// The layers that are `shown`, blended from the bottom up.
    pub fn flatten(&self, frame: usize, shown: &[bool]) -> Result<Grid<Color>> {
        self.flatten_group(None, &self.frames[frame], shown)
    }

    fn flatten_group(&self, group: Option<usize>, frame: &SpriteFrame, shown: &[bool]) -> Result<Grid<Color>> {
        self.spend(self.width, self.height)?;
        self.spend(self.layers.len(), 1)?;
        let mut canvas = Grid::filled(self.width, self.height, Color::TRANSPARENT);
        // A z-index counts places among the layers that are blended together, hidden ones too.
        let members = (0..self.layers.len()).filter(|&index| self.isolated_group_of(index) == group);
        let mut members: Vec<_> = members.zip(0..).filter(|&(index, _)| shown[index]).collect();
        let z_index = |index: &usize| frame.cels.get(index).map_or(0, |cel| cel.z_index);
        members.sort_by_key(|(index, place)| (place + z_index(index), z_index(index)));
        for (index, _) in members {
            let layer = &self.layers[index];
            if layer.kind == LayerKind::IsolatedGroup {
                let pixels = self.flatten_group(Some(index), frame, shown)?;
                paint(&mut canvas, (0, 0), (self.width, self.height), layer, u8::MAX, |x, y| pixels[(x, y)]);
            } else if let Some(cel) = frame.cels.get(&index) {
                self.paint_cel(&mut canvas, cel, layer, &frame.palette)?;
            }
        }
        // Editors leave any colour under alpha 0.
        Ok(canvas.map(|&color| if color.alpha() == 0 { Color::TRANSPARENT } else { color }))
    }

    fn isolated_group_of(&self, layer: usize) -> Option<usize> {
        self.layers[layer].parent.filter(|&parent| self.layers[parent].kind == LayerKind::IsolatedGroup)
    }

    fn paint_cel(&self, canvas: &mut Grid<Color>, cel: &Cel, layer: &SpriteLayer, palette: &[Color]) -> Result<()> {
        let color_at = |pixels: &[u8], index: usize| match pixels[index * self.pixel_bytes..][..self.pixel_bytes] {
            [red, green, blue, alpha] => Color::rgba(red, green, blue, alpha),
            [grey, alpha] => Color::rgba(grey, grey, grey, alpha),
            [index] if index != self.transparent_index || layer.is_background => palette[usize::from(index)],
            _ => Color::TRANSPARENT,
        };
        let (corner, PackedImage { width, height, .. }) = ((cel.left, cel.top), cel.image);
        let Some([index_mask, mirrors_x, mirrors_y, transposes]) = cel.tile_masks else {
            let pixels = self.unpack(&cel.image, self.pixel_bytes)?;
            paint(canvas, corner, (width, height), layer, cel.opacity, |x, y| color_at(&pixels, y * width + x));
            return Ok(());
        };

        let LayerKind::Tilemap(tileset) = layer.kind else { return Err(damaged("a plain layer has tiles")) };
        let tileset = self.tilesets.get(&tileset).ok_or_else(|| damaged("a tilemap has no tileset"))?;
        let image =
            tileset.image.ok_or_else(|| Diagnostic::error("a tileset is in another file, which is not read"))?;
        let (tiles, map) = (self.unpack(&image, self.pixel_bytes)?, self.unpack(&cel.image, 4)?);
        let (tile_width, tile_height) = (image.width, tileset.tile_height);
        self.spend(self.width, self.height)?;
        paint(canvas, corner, (width * tile_width, height * tile_height), layer, cel.opacity, |x, y| {
            let tile = u32::from_le_bytes(map.as_chunks().0[y / tile_height * width + x / tile_width]);
            let (x, y) = (x % tile_width, y % tile_height);
            let x = if tile & mirrors_x != 0 { tile_width - 1 - x } else { x };
            let y = if tile & mirrors_y != 0 { tile_height - 1 - y } else { y };
            let (x, y) = if tile & transposes != 0 { (y, x) } else { (x, y) };
            let index = (tile & index_mask) as usize;
            if x >= tile_width || y >= tile_height || index >= image.height / tile_height {
                return Color::TRANSPARENT;
            }
            color_at(&tiles, (index * tile_height + y) * tile_width + x)
        });
        Ok(())
    }

    fn unpack(&self, image: &PackedImage, pixel_bytes: usize) -> Result<Vec<u8>> {
        /// Deflate packs no better than this, so a larger claim is false, and is not allocated.
        const BEST_RATIO: usize = 1040;
        self.spend(image.width, image.height)?;
        let length = image.width * image.height * pixel_bytes;
        let too_few = || damaged("a cel has fewer pixels than its size says");
        if !image.is_compressed {
            return image.bytes.get(..length).map(<[u8]>::to_vec).ok_or_else(too_few);
        } else if length / BEST_RATIO > image.bytes.len() {
            return Err(too_few());
        }
        let mut bytes = vec![0; length];
        match zlib::decompress(image.bytes, &mut bytes) {
            Some(found) if found == length => Ok(bytes),
            Some(_) => Err(too_few()),
            None => Err(damaged("a cel's pixels cannot be unpacked")),
        }
    }

    /// Counts a rectangle of pixels against the limit.
    pub fn spend(&self, width: usize, height: usize) -> Result<()> {
        let pixels = (width as u64).saturating_mul(height as u64);
        let Some(left) = self.pixels_left.get().checked_sub(pixels).filter(|_| pixels <= MAX_ART_PIXELS) else {
            let message =
                format!("the sprite's layers are past the limit of {} megapixels", 4 * (MAX_ART_PIXELS >> 20));
            return Err(Diagnostic::error(message).with_hint("export the pictures that you need as PNG"));
        };
        self.pixels_left.set(left);
        Ok(())
    }
}

/// Blends a picture of some size into the canvas, as far as it lies on it.
fn paint(
    canvas: &mut Grid<Color>,
    (left, top): (i64, i64),
    (width, height): (usize, usize),
    layer: &SpriteLayer,
    cel_opacity: u8,
    color_at: impl Fn(usize, usize) -> Color,
) {
    let opacity = blend::scale(layer.opacity, cel_opacity);
    let on_canvas = |start: i64, length: usize, side: usize| start.max(0)..(start + length as i64).min(side as i64);
    for y in on_canvas(top, height, canvas.height()) {
        for x in on_canvas(left, width, canvas.width()) {
            let below = &mut canvas[(x as usize, y as usize)];
            *below = blend::blend(*below, color_at((x - left) as usize, (y - top) as usize), layer.blend_mode, opacity);
        }
    }
}

pub fn damaged(cause: &str) -> Diagnostic {
    Diagnostic::error(format!("the Aseprite file is damaged: {cause}"))
}
