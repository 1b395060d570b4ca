//! What an Aseprite file holds. Pixels stay packed until a frame is flattened.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::base::Color;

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
    #[cfg(feature = "import")]
    pub tags: Vec<FrameTag>,
    #[cfg(feature = "import")]
    pub slices: Vec<Slice>,
    /// How many more pixels flattening may unpack or paint, so that a small file cannot take any time.
    pub pixels_left: Cell<u64>,
}

pub struct SpriteLayer {
    #[cfg(feature = "import")]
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
    /// `is_isolated` if its members are flattened by themselves, and then blended in as one.
    Group {
        is_isolated: bool,
    },
    Tilemap {
        tileset: u32,
    },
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

/// A name for some frames.
#[cfg(feature = "import")]
pub struct FrameTag {
    pub name: String,
    pub frames: std::ops::RangeInclusive<usize>,
}

/// A named rectangle.
#[cfg(feature = "import")]
pub struct Slice {
    pub name: String,
    /// From each of these frames on: its left, top, width and height.
    pub keys: Vec<(usize, [i64; 4])>,
}

impl Sprite<'_> {
    /// For each layer, whether an export shows it.
    pub fn visible_layers(&self) -> Vec<bool> {
        let mut shown: Vec<bool> = Vec::new();
        for layer in &self.layers {
            shown.push(layer.is_visible && layer.parent.is_none_or(|parent| shown[parent]));
        }
        shown
    }
}
